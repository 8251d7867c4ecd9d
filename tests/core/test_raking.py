import numpy as np
import pytest

from hustings.core.raking import rake


def test_a_flat_table_becomes_the_product_of_its_margins():
    raked = rake(np.ones((2, 3)), np.array([30.0, 70.0]), np.array([50.0, 30.0, 20.0]))
    assert raked == pytest.approx(np.array([[15, 9, 6], [35, 21, 14]]))


def test_every_table_meets_its_margins_and_keeps_its_odds_ratios():
    random = np.random.default_rng(0)
    pattern = random.lognormal(sigma=2, size=(3, 1, 4, 5))
    rows = 100 * random.dirichlet(np.ones(4), size=20)
    columns = 100 * random.dirichlet(np.ones(5), size=20)

    raked = rake(pattern, rows, columns)

    assert raked.shape == (3, 20, 4, 5)
    assert np.allclose(raked.sum(axis=-1), rows)
    assert np.allclose(raked.sum(axis=-2), columns)
    assert np.allclose(np.diff(np.diff(np.log(raked / pattern), axis=-1), axis=-2), 0)


def test_zero_cells_and_empty_margins_stay_zero():
    pattern = np.array([[1.0, 0, 1], [1, 1, 1], [1, 1, 1]])
    raked = rake(pattern, np.array([4.0, 6, 0]), np.array([7.0, 3, 0]))
    assert raked == pytest.approx(np.array([[4, 0, 0], [3, 3, 0], [0, 0, 0]]))


def test_columns_still_match_where_the_zeros_allow_no_solution():
    raked = rake(np.eye(2), np.array([9.0, 1]), np.array([5.0, 5]))
    assert raked == pytest.approx(np.diag([5, 5]))


def test_a_nearly_diagonal_table_meets_its_margins():
    totals = np.array([500.0, 300, 200])
    pattern = np.eye(3) + 1e-7 * np.arange(9).reshape(3, 3)
    assert rake(pattern, totals, totals).sum(axis=1) == pytest.approx(totals, rel=1e-8)
