from hustings.warehouse.inputs import load_inputs


def model(dbt, session):
    return load_inputs(dbt, session, dbt.ref("polling_days"))
