import numpy as np
import pandas as pd

from hustings.core import frames
from hustings.core.arrays import as_shares, group_sums


def test_shares_sum_to_one_and_a_row_of_zeros_stays_so():
    assert as_shares(np.array([[1.0, 3], [0, 0]])).tolist() == [[0.25, 0.75], [0, 0]]


def test_each_group_has_the_sum_of_its_rows_even_if_it_has_none():
    sums = group_sums(np.array([[1.0, 2], [3, 4], [5, 6]]), np.array([2, 0, 2]))
    assert sums.tolist() == [[3, 4], [0, 0], [6, 8]]


def test_a_grid_s_slices_make_its_long_table(monkeypatch):
    monkeypatch.setattr(frames, "SLICE_ROWS", 7)
    axes = {"ward": pd.Index(list("abcde")), "option": pd.Index(list("XYZ"))}
    votes = np.arange(15.0).reshape(5, 3)
    slices = list(frames.Grid(axes, {"votes": votes}).assign(model="m").slices())
    whole = frames.long_table(axes, votes=votes).assign(model="m")
    assert list(map(len, slices)) == [6, 6, 3]
    pd.testing.assert_frame_equal(pd.concat(slices, ignore_index=True), whole)
