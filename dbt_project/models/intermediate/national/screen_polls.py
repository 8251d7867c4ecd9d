from hustings.readers.poll_screening import screen_polls
from hustings.warehouse.steps import run_step


def model(dbt, session):
    return run_step(
        dbt,
        session,
        screen_polls,
        dbt.ref("stg_polls"),
        dbt.ref("series_results"),
        dbt.ref("party_mapping"),
        dbt.ref("home_country").select("country, wider_country"),
    )
