from hustings.national.outlook import outlook_tables
from hustings.warehouse.steps import run_step


def model(dbt, session):
    return run_step(
        dbt,
        session,
        outlook_tables,
        dbt.ref("national_results"),
        dbt.ref("national_polls").filter("is_forecast and is_current"),
        dbt.ref("poll_replays"),
        dbt.ref("home_country"),
        interval=dbt.config.meta_get("interval"),
        seed=dbt.config.meta_get("seed"),
    )
