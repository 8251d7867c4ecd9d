"""All three models on British general elections, against surveys that none of them is given.

The hierarchical model is also given the seats' census, as it is in the warehouse.
"""

from benchmarks._flow_calls import voter_draws
from benchmarks._known_flows import british_cases, print_scores
from benchmarks._real_tables import real_tables

NEW_PARTY = "Ref"  # for the latent model: it contested only some seats before each election


def main() -> None:
    cases = british_cases()
    with real_tables("+seat_census") as tables:
        census = tables.table("seat_census").df()
    census = census.pivot(index="seat_id", columns="variable", values="value")
    jobs = {
        "hierarchical": [case.job(positions=case.positions) for case in cases],
        "with the census": [
            case.job(positions=case.positions, covariates=census.reindex(case.before.index))
            for case in cases
        ],
        "baseline": [case.job(model="baseline") for case in cases],
        "latent": [case.job(model="latent", new_party=NEW_PARTY) for case in cases],
    }
    cells = [case.cells for case in cases]
    print_scores(cases, {model: voter_draws(jobs[model], cells) for model in jobs})


if __name__ == "__main__":
    main()
