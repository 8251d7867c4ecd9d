"""All three models on British general elections, against surveys that none of them is given."""

from benchmarks._flow_calls import voter_draws
from benchmarks._known_flows import british_cases, print_scores
from benchmarks.hierarchical_known_flows import job

NEW_PARTY = "Ref"  # for the latent model: it contested only some seats before each election


def main() -> None:
    cases = british_cases()
    jobs = {
        "hierarchical": [job(case, positions=case.positions) for case in cases],
        "baseline": [job(case, model="baseline") for case in cases],
        "latent": [job(case, model="latent", new_party=NEW_PARTY) for case in cases],
    }
    cells = [case.cells for case in cases]
    print_scores(cases, {model: voter_draws(jobs[model], cells) for model in jobs})


if __name__ == "__main__":
    main()
