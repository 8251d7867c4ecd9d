"""The hierarchical model on real elections. The benchmarks score all of them."""

import pandas as pd
import pytest

from benchmarks._flow_calls import voter_draws
from benchmarks._known_flows import known_cases, score
from tests.shared_data import needs_real_data

pytestmark = needs_real_data


@pytest.fixture(scope="module")
def cases():
    return known_cases()


@pytest.mark.parametrize(
    ("family", "step", "most_error"),
    [
        ("split_ticket", 6, 5.8),
        ("surveys_spain", 1, 7.0),
        ("surveys_abroad", 1, 4.8),
        ("preferences", 2, 1.5),
        ("turnout", 1, 4.5),
        ("party_turnout", 1, 5.0),
        ("race", 1, 2.0),
    ],
)
def test_known_flows_are_recovered_with_intervals_that_hold(cases, family, step, most_error):
    chosen = [case for case in cases if case.family == family][::step]
    jobs = [case.job(positions=case.positions) for case in chosen]
    draws = voter_draws(jobs, [case.cells for case in chosen])
    scores = pd.DataFrame(map(score, chosen, draws)).mean()
    assert scores["error_index"] < most_error
    assert 0.72 < scores["covered_uncertain"] < 0.93
