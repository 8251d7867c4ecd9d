from hustings.readers.party_mapping import match_labels
from hustings.warehouse.steps import run_step


def model(dbt, session):
    spelt = "'' as party_id, {} as party_label"
    labels = (
        dbt.ref("stg_national_results")
        .select(spelt.format("party_label"))
        .union(dbt.ref("party_mapping").select(spelt.format("party")))
    )
    labels = labels.filter("party_label is not null").distinct()
    return run_step(dbt, session, match_labels, labels, dbt.ref("party_mapping"))
