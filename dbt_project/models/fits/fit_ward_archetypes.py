from hustings.archetypes.wards import ward_weights
from hustings.warehouse.steps import run_step


def model(dbt, session):
    return run_step(
        dbt,
        session,
        ward_weights,
        dbt.ref("ward_profiles").filter("has_census").select("ward_id, variable, value"),
        dbt.ref("archetype_profiles").filter("method = 'simplex'"),
    )
