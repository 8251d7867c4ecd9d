"""Maps unbounded coordinates to shares and scales, as nearly linearly as the bounds allow.

Data that pins down sums of shares is a straight ridge in the shares and a bent one in their
logarithms. So each value is `sinh(unit * softplus(coordinate))`: linear, except within about one
standard deviation of zero and far above one. In a row of shares the largest stays fixed at one,
and the row is then rescaled.
"""

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.core.kernels import kernel

NO_ROW = -1  # marks a scale, which belongs to no row of shares


@kernel
def constrain(
    point: Floats, centre: Floats, axes: Floats, units: Floats, rows: Integers
) -> tuple[Floats, Floats, Floats, float]:
    """The values at `centre + axes @ point`, slopes for `pull_back`, row totals, log Jacobian."""
    values = centre + np.dot(axes, point)
    slopes, totals = np.empty((2, len(values))), np.zeros(len(values))
    log_jacobian = 0.0
    for i in range(len(values)):
        softplus = max(values[i], 0.0) + np.log1p(np.exp(-abs(values[i])))
        log_sigmoid = values[i] - softplus
        sigmoid = np.exp(log_sigmoid)
        values[i] = max(np.sinh(units[i] * softplus), 1e-300)
        cosh = np.sqrt(1 + values[i] ** 2)
        slopes[0, i] = units[i] * sigmoid * cosh
        slopes[1, i] = 1 - sigmoid + units[i] * sigmoid * values[i] / cosh
        log_jacobian += log_sigmoid + np.log(cosh)
        if rows[i] != NO_ROW:
            totals[rows[i]] += values[i]
    for i in range(len(values)):
        if rows[i] != NO_ROW:
            values[i] /= totals[rows[i]]
            log_jacobian -= np.log(totals[rows[i]])
    return values, slopes, totals, log_jacobian


@kernel
def pull_back(
    gradient: Floats,
    values: Floats,
    slopes: Floats,
    totals: Floats,
    axes: Floats,
    rows: Integers,
) -> Floats:
    """A gradient in the values as one in `point`, with the log Jacobian's added."""
    along_row = np.zeros(len(values))
    for i in range(len(values)):
        if rows[i] != NO_ROW:
            along_row[rows[i]] += gradient[i] * values[i] + 1
    pulled = np.empty(len(values))
    for i in range(len(values)):
        row = rows[i]
        outer = gradient[i] if row == NO_ROW else (gradient[i] - along_row[row]) / totals[row]
        pulled[i] = outer * slopes[0, i] + slopes[1, i]
    return np.dot(pulled, axes)
