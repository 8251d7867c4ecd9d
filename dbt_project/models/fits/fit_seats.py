from hustings.seats.tables import seat_tables
from hustings.warehouse.steps import run_step


def model(dbt, session):
    dbt.ref("checks_areas")  # the gate: a failed check skips this fit
    home = dbt.ref("home_country").select("country")
    return run_step(
        dbt,
        session,
        seat_tables,
        baseline=dbt.ref("seat_baseline"),
        groups=dbt.ref("seat_groups"),
        blocs=dbt.ref("seat_blocs"),
        learned=dbt.ref("seat_model"),
        signals=dbt.ref("seat_signals"),
        parties=dbt.ref("parties"),
        national_draws=dbt.ref("national_draws").join(home, "country"),  # spares fetching the rest
        seeds={
            "scenario_votes": dbt.ref("scenario_votes"),
            "scenario_flows": dbt.ref("scenario_flows"),
            "scenario_tactics": dbt.ref("scenario_tactics"),
        },
        country=home.fetchall()[0][0],
        interval=dbt.config.meta_get("interval"),
        seed=dbt.config.meta_get("seed"),
    )
