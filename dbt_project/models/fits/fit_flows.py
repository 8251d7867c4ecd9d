from hustings.flows.tables import fit_comparisons
from hustings.warehouse.steps import run_step


def model(dbt, session):
    dbt.ref("checks_wards")  # the gates: a failed check skips this fit
    dbt.ref("checks_areas")
    wards = dbt.ref("ward_pairs").select(
        "from_date, to_date, ward_id as area, council as district, option, "
        "if(from_stood, from_share * from_electorate, null) as from_voters, "
        "if(to_stood, to_share * to_electorate, null) as to_voters"
    )
    seats = dbt.ref("general_pairs").select(
        "from_date, to_date, seat_id as area, coalesce(region, nation, '') as district, option, "
        "from_voters, to_voters, nation"
    )
    comparisons = dbt.ref("comparisons").select("from_date, to_date, kind, is_latest")
    tables = [comparisons, wards, seats, dbt.ref("parties")]
    priors = [dbt.ref("flow_priors"), dbt.ref("flow_surveys")]
    return run_step(
        dbt,
        session,
        fit_comparisons,
        *tables,
        *priors,
        census=dbt.ref("compared_census"),
        places=dbt.ref("compared_places"),
        place_variables=dbt.config.meta_get("place_variables"),
        models=dbt.config.meta_get("models"),
        are_named=dbt.config.meta_get("are_named"),
        new_party=dbt.config.meta_get("new_party"),
        min_wards=dbt.config.meta_get("min_wards"),
        seed=dbt.config.meta_get("seed"),
        interval=dbt.config.meta_get("interval"),
        draws=dbt.config.meta_get("draws"),
        folds=dbt.config.meta_get("folds"),
    )
