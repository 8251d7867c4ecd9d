from hustings.archetypes.tables import archetype_tables
from hustings.warehouse.steps import run_step


def model(dbt, session):
    dbt.ref("checks_areas")  # the gate: a failed check skips this fit
    return run_step(
        dbt,
        session,
        archetype_tables,
        dbt.ref("archetype_inputs"),
        dbt.ref("seat_swings"),
        dbt.ref("seat_groups"),
        dbt.ref("voter_group_terms"),
        k=dbt.config.meta_get("archetypes"),
        interval=dbt.config.meta_get("interval"),
        folds=dbt.config.meta_get("folds"),
        seed=dbt.config.meta_get("seed"),
    )
