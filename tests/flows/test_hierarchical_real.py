"""The hierarchical model on real elections. The benchmarks score all of them."""

import numpy as np
import pandas as pd

from benchmarks._hierarchical_data import error_index, split_ticket_districts
from benchmarks.hierarchical_split_ticket import fit_district
from benchmarks.hierarchical_wards import reference_score
from tests.shared_data import needs_real_data

pytestmark = needs_real_data


def test_counted_split_tickets_are_recovered_with_intervals_that_hold():
    districts = split_ticket_districts()[::6]
    tables, cells = zip(*map(fit_district, districts), strict=True)
    errors = [
        error_index(table.to_numpy(), district.truth.to_numpy())
        for table, district in zip(tables, districts, strict=True)
    ]
    assert np.mean(errors) < 5.8
    assert 0.75 < pd.concat(cells)["covered"].mean() < 0.85


def test_held_out_wards_are_predicted_with_intervals_that_hold():
    score = reference_score()
    assert score["hierarchical"] < 2.6
    assert 0.75 < score["covered"] < 0.85
