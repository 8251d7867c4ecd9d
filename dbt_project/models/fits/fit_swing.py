from hustings.seats.learned_tables import learned_tables
from hustings.warehouse.steps import run_step


def model(dbt, session):
    dbt.ref("quality_checks")  # the gate: a failed check skips this fit
    return run_step(
        dbt,
        session,
        learned_tables,
        baseline=dbt.ref("seat_baseline"),
        pairs=dbt.ref("seat_pairs"),
        groups=dbt.ref("seat_groups"),
        local_swings=dbt.ref("local_swings"),
        parties=dbt.ref("parties"),
        blocs=dbt.ref("seat_blocs"),
        interval=dbt.config.meta_get("interval"),
        seed=dbt.config.meta_get("seed"),
    )
