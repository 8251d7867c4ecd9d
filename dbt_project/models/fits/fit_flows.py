from hustings.flows.tables import fit_comparisons
from hustings.warehouse.steps import run_step


def model(dbt, session):
    dbt.ref("checks_wards")  # the gate: a failed check skips this fit
    tables = [dbt.ref("ward_pairs"), dbt.ref("parties")]
    priors = [dbt.ref("flow_priors"), dbt.ref("flow_surveys")]
    return run_step(
        dbt,
        session,
        fit_comparisons,
        *tables,
        *priors,
        models=dbt.config.meta_get("models"),
        new_party=dbt.config.meta_get("new_party"),
        min_wards=dbt.config.meta_get("min_wards"),
        seed=dbt.config.meta_get("seed"),
        interval=dbt.config.meta_get("interval"),
        draws=dbt.config.meta_get("draws"),
        folds=dbt.config.meta_get("folds"),
    )
