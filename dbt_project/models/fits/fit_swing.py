from hustings.seats.learned_tables import learned_tables
from hustings.warehouse.steps import run_step


def model(dbt, session):
    dbt.ref("checks_areas")  # the gate: a failed check skips this fit
    dbt.ref("checks_wards")
    return run_step(
        dbt,
        session,
        learned_tables,
        baseline=dbt.ref("seat_baseline"),
        pairs=dbt.ref("seat_pairs"),
        groups=dbt.ref("seat_groups"),
        local={
            "results": dbt.ref("local_results"),
            "overlaps": dbt.ref("seat_overlaps"),
            "census": dbt.ref("area_census"),
            "by_elections": dbt.ref("by_election_pairs"),
        },
        parties=dbt.ref("parties"),
        blocs=dbt.ref("seat_blocs"),
        interval=dbt.config.meta_get("interval"),
        seed=dbt.config.meta_get("seed"),
    )
