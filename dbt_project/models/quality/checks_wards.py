from hustings.warehouse.quality import run_checks


def model(dbt, session):
    return run_checks(
        dbt,
        session,
        ward_files=dbt.ref("ward_files"),
        ward_totals=dbt.ref("ward_totals"),
        comparisons=dbt.ref("comparison_totals"),
    )
