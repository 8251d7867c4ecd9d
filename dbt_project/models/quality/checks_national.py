from hustings.warehouse.quality import run_checks


def model(dbt, session):
    totals = "*, sum(share) over (partition by country, election_date) as total"
    return run_checks(
        dbt,
        session,
        national_results=dbt.ref("series_results").select(totals),
        national_polls=dbt.ref("national_polls"),
    )
