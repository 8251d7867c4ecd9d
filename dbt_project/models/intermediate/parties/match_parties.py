from hustings.readers.party_mapping import match_labels
from hustings.warehouse.steps import run_step


def model(dbt, session):
    labels, mapping = dbt.ref("party_spellings"), dbt.ref("party_mapping")
    return run_step(dbt, session, match_labels, labels, mapping)
