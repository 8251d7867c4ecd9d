from hustings.warehouse.quality import run_checks


def model(dbt, session):
    return run_checks(
        dbt,
        session,
        file_overlaps=dbt.ref("file_overlaps"),
        file_growth=dbt.ref("file_growth"),
    )
