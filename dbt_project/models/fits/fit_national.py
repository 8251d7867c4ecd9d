from hustings.national.tables import past_tables
from hustings.warehouse.steps import run_step


def model(dbt, session):
    dbt.ref("checks_national")  # the gate: a failed check skips this fit
    dbt.ref("checks_areas")
    return run_step(
        dbt,
        session,
        past_tables,
        dbt.ref("national_results"),
        dbt.ref("national_polls").filter("is_forecast and not is_current"),
        dbt.ref("home_country"),
        horizons=dbt.config.meta_get("poll_horizons"),
        interval=dbt.config.meta_get("interval"),
        seed=dbt.config.meta_get("seed"),
    )
