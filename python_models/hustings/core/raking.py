"""Scale many tables to their margins at once (iterative proportional fitting)."""

import numpy as np

from hustings.core.arrays import Floats

_SWEEPS_PER_CHECK = 5  # a check forms every table, which a sweep need not
_PLAIN_SWEEPS = 60  # a table still unsettled after these also takes Newton steps, which cost more
_NOTHING = 1e-100  # stands in for a sum of zero, so that zeros stay zero


def rake(
    tables: Floats,
    row_totals: Floats,
    column_totals: Floats,
    *,
    tolerance: float = 1e-9,
    max_sweeps: int = 1000,
) -> Floats:
    """The tables with these margins that keep the odds ratios and zeros of `tables`.

    `tables` is ... x rows x columns, and its leading axes broadcast against those of the totals,
    whose two sums must agree. Each table stops once its rows are within `tolerance` of their
    totals, as a fraction of the whole table. Columns are scaled last, so where the zeros allow no
    solution it is the rows that miss.
    """
    rows, columns = tables.shape[-2:]
    batch = np.broadcast_shapes(tables.shape[:-2], row_totals.shape[:-1], column_totals.shape[:-1])
    raked = _batch_last(tables, batch, (rows, columns))
    row_targets = _batch_last(row_totals, batch, (rows,))
    column_targets = _batch_last(column_totals, batch, (columns,))

    unsettled, working = np.arange(raked.shape[-1]), raked
    for sweeps in range(0, max_sweeps, _SWEEPS_PER_CHECK):
        if sweeps >= _PLAIN_SWEEPS:
            working = _newton_step(working, row_targets)
        working = _sweep(working, row_targets, column_targets)
        miss = np.abs(working.sum(axis=1) - row_targets).sum(axis=0)
        keep = miss > tolerance * row_targets.sum(axis=0)
        if not keep.all():
            raked[..., unsettled[~keep]] = working[..., ~keep]
            unsettled, working = unsettled[keep], working.compress(keep, axis=-1)
            row_targets = row_targets.compress(keep, axis=-1)
            column_targets = column_targets.compress(keep, axis=-1)
        if not unsettled.size:
            break
    raked[..., unsettled] = working
    return np.moveaxis(raked, -1, 0).reshape(*batch, rows, columns)


def _batch_last(values: Floats, batch: tuple[int, ...], shape: tuple[int, ...]) -> Floats:
    """A copy with one trailing batch axis: tables are small, so numpy's inner loop runs on it."""
    flat = np.broadcast_to(values, batch + shape).reshape(-1, *shape)
    return np.array(np.moveaxis(flat, 0, -1), dtype=float, order="C")


def _sweep(tables: Floats, row_totals: Floats, column_totals: Floats) -> Floats:
    column_scale = np.ones_like(column_totals)
    for _ in range(_SWEEPS_PER_CHECK):
        row_scale = _ratio(row_totals, np.einsum("rcn,cn->rn", tables, column_scale))
        column_scale = _ratio(column_totals, np.einsum("rcn,rn->cn", tables, row_scale))
    return tables * row_scale[:, None] * column_scale


def _newton_step(tables: Floats, row_totals: Floats) -> Floats:
    """Sweeps crawl on nearly diagonal tables. This jumps, given that the columns match."""
    by_table = np.ascontiguousarray(np.moveaxis(tables, -1, 0))
    columns = by_table.sum(axis=1, keepdims=True)
    totals = columns.sum(axis=2, keepdims=True) + _NOTHING
    rows = by_table.sum(axis=2, keepdims=True)
    shares = _ratio(by_table, rows)
    gap = columns.mT - shares.mT @ row_totals.T[..., None]
    response = (columns + 1e-13 * totals) * np.eye(columns.shape[2]) - by_table.mT @ shares
    step = np.linalg.solve(response + columns.mT * columns / totals, gap)[..., 0]
    return tables * np.exp(step.T / np.maximum(np.ptp(step, axis=1), 1))


def _ratio(target: Floats, current: Floats) -> Floats:
    return target / (current + _NOTHING)
