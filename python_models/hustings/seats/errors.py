"""How far seats stray from their projection, and how much of that they do together.

Errors are on the square root of a share, which keeps simulated shares between 0 and 1. Their size
is log-linear in a few facts about the candidate. Each party's error then splits into parts that
follow its strength and prospects, the voter groups and the locality, and a part of the seat's own.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from hustings.core.arrays import Floats
from hustings.seats.adjustments import BY_ELECTION
from hustings.seats.contest import Contest
from hustings.seats.evidence import Outcome
from hustings.seats.terms import in_contention

SHARED_PARTS = ("shape", "group", "locality")
_SIZE_PENALTY = 0.2  # a few elections say little about how errors grow with volatility
# By-election gains are a few in a thousand candidates. In units this small, the penalty lets them
# say how much less certain they are.
_UPSET_UNIT = 0.02
_LEAST_RATIO = 1e-6  # a gamma regression cannot take an error of exactly zero
_SPREAD_PER_MEAN_ERROR = 1.3  # between the normal's 1.25 and the logistic's 1.31


def error_sizes(contest: Contest, shares: Floats, parameters: Mapping[str, float]) -> Floats:
    """Standard deviations: seats x parties."""
    facts = _size_facts(contest, shares)
    logs = sum(parameters[name] * fact for name, fact in facts.items() if name in parameters)
    return _SPREAD_PER_MEAN_ERROR * np.exp(logs)


def shared_patterns(contest: Contest, shares: Floats, party: int) -> dict[str, Floats]:
    """For each shared part, seats x patterns, with a mean square of one in all.

    The patterns move no region's total, which is given.
    """
    standing = contest.standing[:, [party]]
    weights = contest.weights * (standing[:, 0] * np.sqrt(shares[:, party]))
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
    holds, contends = contest.holder[:, party], in_contention(contest, shares)[:, party]
    patterns = {
        "shape": np.column_stack([np.sqrt(shares[:, party]), holds / 4, contends / 2]),
        "group": contest.centred_groups,
        "locality": np.eye(contest.locality.max() + 1)[contest.locality],
    }
    scaled = {}
    for part, values in patterns.items():
        centred = (values - (weights @ values)[contest.region]) * standing
        size = np.sqrt((centred**2).sum() / max(standing.sum(), 1))
        if size > 1e-6:
            scaled[part] = centred / size
    return scaled


def fit_errors(
    projected: Sequence[tuple[Outcome, Floats]], prior: Mapping[str, float], prior_elections: int
) -> dict[str, float]:
    """Parameters from past outcomes, each with shares that were projected without seeing it."""
    residuals = [_residuals(outcome, shares) for outcome, shares in projected]
    parameters = dict(prior) | _fit_sizes(projected, residuals, prior, prior_elections)
    found = [
        _shared_fractions(o.contest, shares, errors / error_sizes(o.contest, shares, parameters))
        for (o, shares), errors in zip(projected, residuals, strict=True)
    ]
    for part in SHARED_PARTS:
        fractions = [election[part] for election in found if part in election]
        parameters[part] = float(np.mean(fractions + [prior[part]] * max(prior_elections, 1)))
    return parameters


def _size_facts(contest: Contest, shares: Floats) -> dict[str, Floats]:
    facts = {
        "log_size": np.ones_like(shares),
        "by_share": np.log((shares + 0.01) / 0.2),
        "by_volatility": np.log((contest.volatility + 0.05) / 0.15),
        "by_growth": np.abs(contest.growth),
        "by_absence": 1.0 * (contest.previous == 0),
        "by_upset": contest.signals.get(BY_ELECTION, 0 * shares) / _UPSET_UNIT,
    }
    return {name: np.broadcast_to(fact, shares.shape) for name, fact in facts.items()}


def _residuals(outcome: Outcome, shares: Floats) -> Floats:
    # Shares must sum to one, which takes this much from a large party's error.
    return (np.sqrt(outcome.shares) - np.sqrt(shares)) / np.sqrt(np.maximum(1 - shares, 0.05))


def _fit_sizes(
    projected: Sequence[tuple[Outcome, Floats]],
    residuals: Sequence[Floats],
    prior: Mapping[str, float],
    prior_elections: int,
) -> dict[str, float]:
    """A gamma regression of the absolute errors, in which each election counts once."""
    from sklearn.linear_model import GammaRegressor

    facts, sizes, weights = [], [], []
    for (outcome, shares), errors in zip(projected, residuals, strict=True):
        standing, known = outcome.contest.standing, _size_facts(outcome.contest, shares)
        facts.append(np.column_stack([fact[standing] for fact in known.values()]))
        sizes.append(np.abs(errors[standing]))
        weights.append(np.full(standing.sum(), 1 / standing.sum()))
    design, size, weight = (np.concatenate(rows) for rows in (facts, sizes, weights))
    centre = np.array([prior.get(name, 0.0) for name in known])
    elections = len(projected) + prior_elections
    # The prior's elections count as if they had been like these, with just the errors it expects.
    ratios = (len(projected) * size / np.exp(design @ centre) + prior_elections) / elections
    regression = GammaRegressor(
        alpha=_SIZE_PENALTY / elections, fit_intercept=False, solver="newton-cholesky"
    )
    regression.fit(design, np.maximum(ratios, _LEAST_RATIO), sample_weight=weight)
    return dict(zip(known, (centre + regression.coef_).tolist(), strict=True))


def _shared_fractions(contest: Contest, shares: Floats, errors: Floats) -> dict[str, float]:
    """The variance that each part explains beyond chance, with parties weighted by their vote."""
    explained: dict[str, float] = {}
    total = 1e-12
    for party, standing in enumerate(contest.standing.T):
        left, weight = errors[standing, party], shares[standing, party].sum() / len(shares)
        total += weight * (left @ left) / max(len(left), 1)
        for part, patterns in shared_patterns(contest, shares, party).items():
            loadings, _, rank, _ = np.linalg.lstsq(patterns[standing], left, rcond=1e-6)
            fitted = patterns[standing] @ loadings
            left = left - fitted
            gain = fitted @ fitted - rank * (left @ left) / max(len(left) - rank, 1)
            explained[part] = explained.get(part, 0) + weight * gain / len(left)
    return {part: max(variance / total, 0) for part, variance in explained.items()}
