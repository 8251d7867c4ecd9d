"""How the flows change with the covariates, and how sure the table of a kind of place is."""

from dataclasses import dataclass, replace

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.flows.hierarchical.groups import GROUP_SD
from hustings.flows.hierarchical.margins import Margins
from hustings.flows.hierarchical.pattern import Pattern, national_flows
from hustings.flows.hierarchical.regression import Regression, regress
from hustings.flows.hierarchical.tables import draw_tables, softmax_jacobian

COMPONENTS = 4  # of the covariates: these hold most of what differs in a census
MOST_SLOPES = 1500  # with very many options, fewer components keep the fit under a second
# A standard deviation of the first component moves a cell's log odds less far than a whole group
# strays. What it does to a whole destination is left to the results.
SLOPE_SD, PULL_SD = 0.2, 1.0
MOST_EFFECTIVE_AREAS = 1000  # beyond that, the slopes' errors are the model's and not chance's
PLACE_BIAS = 0.5  # a place's own aggregation bias, as a part of the nation's error; by judgement
DRAWS = 200  # fewer than the nation's, since every draw of every place is raked


@dataclass(frozen=True)
class Slopes:
    """An area's log odds depart from the pattern by its scores times these."""

    scores: Floats  # areas x components
    mean: Floats  # components x origins x destinations
    errors: Floats  # draws of its error
    fitted: Floats  # what they add to each area's later result, in the regression's coordinates

    def departures(self, areas: slice) -> Floats:
        return np.tensordot(self.scores[areas], self.mean, 1)


def fit_slopes(results: Margins, pattern: Pattern, random: np.random.Generator) -> Slopes:
    """A Bayesian regression of the residuals on each score times each earlier share."""
    shape, count = results.allowed.shape, len(results.after)
    scores = results.covariates[:, : min(COMPONENTS, MOST_SLOPES // results.allowed.size)]
    if not scores.size:
        nothing = np.zeros((DRAWS, 0, *shape))
        return Slopes(scores, nothing[0], nothing, np.zeros((count, shape[1] - 1)))
    scores = scores / scores[:, 0].std()
    regression = regress(replace(results, covariates=scores[:, :0]))
    shares = results.before / results.voters[:, None]
    terms = (scores[:, :, None] * shares[:, None]).reshape(count, -1)

    # What a cell's log odds do to its origin's slopes, for each term in turn.
    flows, axes = national_flows(results, pattern), regression.destination_axes
    response = pattern.exaggeration * softmax_jacobian(flows, axes)
    response = np.tile(response, (scores.shape[1], 1, 1))
    information, score = _evidence(regression, regression.unexplained(terms), response)
    cells = SLOPE_SD**2 * np.eye(flows.size)
    cells += PULL_SD**2 * np.kron(np.ones((shape[0], shape[0])), np.eye(shape[1]))
    covariance = np.linalg.inv(information + np.kron(np.eye(scores.shape[1]), np.linalg.inv(cells)))

    mean = covariance @ score
    errors = random.standard_normal((DRAWS, len(mean))) @ np.linalg.cholesky(covariance).T
    fitted = terms @ np.einsum("td,tdi->ti", mean.reshape(response.shape[:2]), response)
    return Slopes(scores, mean.reshape(-1, *shape), errors.reshape(DRAWS, -1, *shape), fitted)


def _evidence(regression: Regression, terms: Floats, response: Floats) -> tuple[Floats, Floats]:
    """Fisher's information and the score, by term and destination."""
    weighted = terms.T * regression.weights / (1 + regression.dof / MOST_EFFECTIVE_AREAS)
    precise = response @ np.linalg.inv(regression.covariance)
    information = np.einsum("tu,tdi,uei->tdue", weighted @ terms, precise, response, optimize=True)
    score = np.einsum("tdi,ti->td", precise, weighted @ regression.residuals).ravel()
    return information.reshape(score.size, -1), score


@dataclass(frozen=True)
class PlaceDraws:
    """A place shares the nation's doubt and that of the slopes, and has some of its own."""

    by_area: Floats  # areas x origins x destinations
    groups: Integers
    scores: Floats
    national_errors: Floats  # draws x origins x destinations, in log odds
    slope_errors: Floats
    seed: int

    def __call__(self, parts: Floats) -> Floats:
        """Draws x places x origins x destinations, given each area's part in each place."""
        random, voters = np.random.default_rng(self.seed), self.by_area.sum(axis=(1, 2))
        weights = voters * parts.T / (voters @ parts)[:, None]
        tables = np.tensordot(parts.T, self.by_area, 1)
        errors = np.einsum("pk,nkod->npod", weights @ self.scores, self.slope_errors)
        errors += self.national_errors[:, None]

        # Groups depart from the pattern, which matters more the fewer of them a place rests on.
        excess = weights - voters / voters.sum()
        group_spread = np.linalg.norm([np.bincount(self.groups, row) for row in excess], axis=1)
        errors += GROUP_SD * group_spread[:, None, None] * random.standard_normal(errors.shape)
        # And whatever bias the areas have may differ there, the more so the more it stands apart.
        distance = np.abs(excess).sum(axis=1) / 2  # total variation, from the nation's weights
        biases = self.national_errors[random.integers(DRAWS, size=errors.shape[:2])]
        return draw_tables(tables, errors + PLACE_BIAS * distance[:, None, None] * biases)
