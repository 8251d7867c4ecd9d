from hustings.places.today import ward_estimates
from hustings.warehouse.steps import run_step


def model(dbt, session):
    return run_step(
        dbt,
        session,
        ward_estimates,
        dbt.ref("ward_standings"),
        dbt.ref("main_party_polls"),
        interval=dbt.config.meta_get("interval"),
    )
