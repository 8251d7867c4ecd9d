from hustings.readers.folder import read_folder
from hustings.warehouse.inputs import input_files, is_simulated
from hustings.warehouse.steps import run_step


def model(dbt, session):
    polling_days = dbt.ref("polling_days")
    return run_step(dbt, session, read_folder, input_files(), polling_days, is_simulated())
