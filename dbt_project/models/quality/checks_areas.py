from hustings.warehouse.quality import run_checks


def model(dbt, session):
    known = dbt.ref("census_variables").select("variable, true as is_share")
    census = dbt.ref("seat_census").join(known, "variable", how="left")
    return run_checks(
        dbt,
        session,
        seat_contests=dbt.ref("seat_contests"),
        census_coverage=dbt.ref("census_coverage"),
        seat_census=census.select("seat_id, variable, value, if(is_share, value, null) as share"),
    )
