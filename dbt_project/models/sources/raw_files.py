from hustings.readers.folder import read_folder
from hustings.warehouse.inputs import input_files, is_simulated
from hustings.warehouse.steps import run_step


def model(dbt, session):
    spellings = "concat_ws('|', party, name, labels, predecessors)"
    labels = dbt.ref("party_mapping").select(f"unnest(string_split({spellings}, '|')) as label")
    days = dbt.ref("polling_days")
    return run_step(dbt, session, read_folder, input_files(), days, labels, is_simulated())
