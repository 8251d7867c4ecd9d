"""What a table's numbers show of its columns, whatever the columns are called.

Values are rows x columns, with zero where blank.
"""

import numpy as np

from hustings.core.arrays import Flags, Floats

# A rule that holds in this share of the rows is the table's rule, and the other rows are slips.
MOST_ROWS = 0.8
FEWEST_ROWS = 3  # in fewer, any column may be the sum of others by chance
SAMPLE_ROWS = 400  # enough to show any rule, so that a large table costs no more than a small one
RATIO_ROWS = 40  # enough to show a ratio, which is tried for every pair of columns
_SLACK = 0.02  # the most, as a part of a sum, that rounding its terms is allowed to explain


def sample_of(values: Floats) -> Floats:
    """Rows from all through the table, with each column's largest, so that none looks empty."""
    values = np.nan_to_num(values) if len(values) <= SAMPLE_ROWS else _spaced(values)
    return values[values.any(axis=1)]


def _spaced(values: Floats) -> Floats:
    largest = [np.nan_to_num(column).argmax() for column in values.T]
    rows = np.union1d(np.linspace(0, len(values) - 1, SAMPLE_ROWS).astype(int), largest)
    return np.nan_to_num(values[rows])


def robust_sd(values: Floats) -> float:
    """The median distance from the median, scaled to be a normal's standard deviation."""
    return float(1.4826 * np.median(np.abs(values - np.median(values))))


def rounding_of(values: Floats) -> Floats:
    """Each column's last decimal place: 1 for whole numbers, and near 0 if it is not rounded."""
    steps = np.array([1, 0.1, 0.01, 0.001, 0.0001])
    scaled = values / steps[:, None, None]
    fits = (np.abs(scaled - scaled.round()) < 1e-6).all(axis=1)
    return np.where(fits.any(axis=0), steps[fits.argmax(axis=0)], 1e-9)


def parts_of(total: Floats, others: Floats, step: float) -> Flags | None:
    """Which two or more of the other columns add up to `total`, in any order, if any do."""
    slack = np.minimum(step * others.shape[1] / 2, _SLACK * total) + 1e-9 * total
    is_within = others <= (total + slack)[:, None]
    could = (is_within.mean(axis=0) >= MOST_ROWS) & others.any(axis=0)
    rows = (total > 0) & is_within[:, could].all(axis=1)
    if could.sum() < 2 or not rows.any():
        return None
    terms = others[:, could]
    ratios = terms[rows] / total[rows, None]
    if (ratios.sum(axis=1) >= 1 - _SLACK).mean() < MOST_ROWS:
        return None
    guesses = _guesses(ratios)
    misses = np.abs(terms @ guesses.T - total[:, None])
    best = guesses[np.minimum(misses, 2 * slack[:, None]).sum(axis=0).argmin()]
    if not _holds(total, terms @ best, slack):
        return None
    # A party that stands in few rows is lost among the slips, so each column gets a hearing.
    for term in [*range(len(best))] * 2:
        other = best ^ (np.arange(len(best)) == term)
        now, then = (np.abs(terms @ chosen - total) for chosen in (best, other))
        if then.sum() < now.sum() and (then > 1e-9 * total).sum() <= (now > 1e-9 * total).sum():
            best = other
    could[could] = best
    return could if best.sum() >= 2 else None


def _guesses(ratios: Floats) -> Flags:
    """Sets of columns that may add up to one: all; what least squares picks; or a run of them."""
    rows, columns = ratios.shape
    guesses = [np.ones(columns, dtype=bool)]
    if rows < 2 * columns:  # too few rows for least squares to tell
        start, stop = np.triu_indices(columns + 1, 2)
        guesses += list(
            (start[:, None] <= np.arange(columns)) & (np.arange(columns) < stop[:, None])
        )
    kept = ratios
    for _ in range(2):  # refitted without the worst rows, which may be slips
        misses = np.abs(ratios @ np.linalg.lstsq(kept, np.ones(len(kept)))[0] - 1)
        kept = ratios[misses.argsort()[: int(np.ceil(MOST_ROWS * rows))]]
    if np.sort(misses)[rows // 2] < _SLACK / 2:
        from scipy.optimize import nnls  # slow to import, and a table without totals needs none

        guesses.append(nnls(kept, np.ones(len(kept)), maxiter=50 * columns)[0] > 0.5)
    return np.array(guesses)


def _holds(total: Floats, added: Floats, slack: Floats) -> bool:
    rows = total > 0
    return bool((np.abs(added - total) <= slack)[rows].mean() >= MOST_ROWS)


def varies(column: Floats) -> bool:
    """Enough for its agreeing with other columns to be no accident."""
    return len(np.unique(column[column > 0].round(9))) >= FEWEST_ROWS


def is_ratio(rate: Floats, step: float, tops: Floats, bottoms: Floats) -> Flags:
    """Tops x bottoms: whether `rate` is the one as a per cent or fraction of the other."""
    whole = 100 if rate.max() > 1 else 1
    rows = np.flatnonzero(rate > 0)[:RATIO_ROWS]
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = whole * tops[rows, :, None] / bottoms[rows, None, :]
    # A whole step, since some publishers cut off digits rather than round them.
    agrees = np.abs(ratios - rate[rows, None, None]) <= step + 1e-6 * whole
    # Within a step of each other, the rows would agree with any steady ratio.
    is_telling = varies(rate) and np.ptp(rate[rows]) > 3 * step
    return (agrees.sum(axis=0) >= max(0.9 * len(rows), FEWEST_ROWS)) & is_telling


def leading_figures(values: Floats) -> tuple[Floats, Floats]:
    """For each column, how often it is the largest of the others; and their winner's margin."""
    if values.shape[1] < 3:
        return np.zeros(values.shape[1]), np.zeros(values.shape[1])
    third, second, first = np.split(np.sort(values, axis=1)[:, -3:], 3, axis=1)
    winner = np.where(values >= first, second, first)
    runner_up = np.where(values >= second, third, second)
    slack, is_filled = 1e-6 * first + 1.1 * (rounding_of(values) % 1).max(), values > 0
    rows = np.maximum(is_filled.sum(axis=0), max(len(values) / 2, 1))
    return (
        ((np.abs(values - winner) <= slack) & is_filled).sum(axis=0) / rows,
        ((np.abs(values - winner + runner_up) <= slack) & is_filled).sum(axis=0) / rows,
    )


def is_code(values: Floats) -> bool:
    """Whole numbers that never come back and yet lie side by side, as votes would not."""
    if len(values) < 5 or values.min() < 0:
        return False
    runs = values[np.concatenate([[True], values[1:] != values[:-1]])]  # a district's spans rows
    if len(runs) >= 12 and (runs[1:] - runs[:-1] == 1).mean() > 0.6:
        return True  # it counts, and may start again, as lists' numbers do in each area
    distinct = np.unique(runs)
    if len(distinct) < max(0.9 * len(runs), 2):
        return False
    gaps = np.diff(distinct)
    if (np.diff(runs) == 1).all() and (runs[0] > 0 or len(runs) == len(values)):
        return True
    neighbours = (gaps == 1).sum()
    # A small party's few votes lie side by side too, but seldom so often without a tie.
    enough = 5 if distinct[0] >= 100 or (np.diff(runs) > 0).all() else 20
    return bool(neighbours >= max(len(gaps) / 2, enough))
