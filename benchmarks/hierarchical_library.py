"""Fit the prior for flows between elections again, from surveys of 233 elections.

The means are a Poisson regression with each table's margins free, in which every election counts
alike. The spreads then maximise the marginal likelihood, so sampling noise is not counted in them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from benchmarks._calibration import print_constants
from benchmarks._hierarchical_data import error_index
from hustings.core.arrays import Flags, Floats
from hustings.core.raking import rake
from hustings.flows.hierarchical.constants import LEARNED, SurveyPrior
from hustings.flows.hierarchical.options import FAMILIES, Options, describe_options
from hustings.flows.hierarchical.prior import survey_covariance, survey_mean
from hustings.flows.hierarchical.survey import weigh_survey
from hustings.flows.hierarchical.tables import raking_jacobian
from tests.shared_data import DATA

EFFECTS = ("loyalty", "size", "change", "non_voters", "others", "same_family", "same_bloc")
SPREADS = ("cell_sd", "pair_sd", "unplaced_sd", "loyalty_sd")
BLOCS = dict.fromkeys(["lef", "eco", "soc"], "red")
BLOCS |= dict.fromkeys(["lib", "agr", "mrp", "nat"], "blue")
# Only the families' order is assumed, to start the search and to fix which way is left.
START = SurveyPrior(
    **dict.fromkeys(EFFECTS, 0.0) | {"loyalty": 2.0},
    family_loyalty=dict.fromkeys(FAMILIES, 0.0),
    families=dict(zip(FAMILIES, np.linspace(-0.5, 0.5, len(FAMILIES)), strict=True)),
    **dict.fromkeys(SPREADS, 0.4),
)
STEPS, FOLDS = 8, 4


@dataclass(frozen=True)
class Survey:
    country: str
    known: str  # what the model is told of the parties: their families, two blocs, or nothing
    respondents: Floats
    sides: tuple[Options, Options, Flags]  # origins, destinations, and which are the same

    def expected(self, prior: SurveyPrior) -> Floats:
        margins = self.respondents.sum(axis=1), self.respondents.sum(axis=0)
        return rake(np.exp(survey_mean(*self.sides, prior)), *margins, tolerance=1e-4)


def library() -> list[Survey]:
    """Each survey three times, since one set of constants must serve whatever a user knows."""
    surveys = []
    path = DATA / "known_flows" / "survey_library.parquet"
    for election, rows in pd.read_parquet(path).groupby("election"):
        table = rows.pivot_table("respondents", "origin", "destination", "sum", fill_value=0)
        table = table.loc[table.any(axis=1), table.any()]
        families = {
            party: family
            for side in ("origin", "destination")
            for party, family in rows[[side, f"{side}_family"]].dropna().to_numpy()
        }
        blocs = {party: BLOCS[family] for party, family in families.items() if family in BLOCS}
        for known, positions in {"families": families, "blocs": blocs, "nothing": {}}.items():
            origins, destinations = (
                describe_options(list(votes.index), votes.to_numpy(), "DNV", positions)
                for votes in (table.sum(axis=1), table.sum())
            )
            own = np.equal.outer(origins.names, destinations.names)
            surveys.append(
                Survey(election[:2], known, table.to_numpy(), (origins, destinations, own))
            )
    return surveys


def fit_prior(surveys: Sequence[Survey]) -> SurveyPrior:
    return fit_spreads(surveys, fit_means(surveys))


def fit_means(surveys: Sequence[Survey]) -> SurveyPrior:
    """Fisher scoring. The log odds are at most quadratic, so differences give their slopes."""

    def prior_at(values: Floats) -> SurveyPrior:
        effects, *by_family = np.split(values, [len(EFFECTS), -len(FAMILIES)])
        loyalty, families = (dict(zip(FAMILIES, part.tolist(), strict=True)) for part in by_family)
        effects = dict(zip(EFFECTS, effects.tolist(), strict=True))
        return replace(START, **effects, family_loyalty=loyalty, families=families)

    by_family = [*START.family_loyalty.values(), *START.families.values()]
    values = np.array([*(getattr(START, name) for name in EFFECTS), *by_family])
    ridge = 0.05 * (np.arange(len(values)) >= len(EFFECTS))  # for the families that are rare
    for _ in range(STEPS):
        prior = prior_at(values)
        nudged = [prior_at(row) for row in values + 1e-6 * np.eye(len(values))]
        score, information = -ridge * values, np.diag(ridge)
        for survey in surveys:
            expected, total = survey.expected(prior), survey.respondents.sum()
            slopes = np.array([survey_mean(*survey.sides, each) for each in nudged])
            slopes = (slopes - survey_mean(*survey.sides, prior)).reshape(len(values), -1) / 1e-6
            slopes = slopes @ raking_jacobian(expected).T
            score += slopes @ (survey.respondents - expected).ravel() / total
            information += (slopes * expected.ravel() / total) @ slopes.T
        step = np.linalg.solve(information, score)
        values = values + step / max(np.abs(step).max(), 1)
    return prior_at(values)


def fit_spreads(surveys: Sequence[Survey], prior: SurveyPrior) -> SurveyPrior:
    """MacKay's fixed-point updates of variance components, under Laplace's approximation."""
    tables = [survey.expected(prior) for survey in surveys]
    for _ in range(STEPS):
        found, allowed = np.zeros(len(SPREADS)), np.zeros(len(SPREADS))
        for survey, table in zip(surveys, tables, strict=True):
            covariance = survey_covariance(*survey.sides, prior)
            change, _ = weigh_survey(table, covariance, survey.respondents)
            fitted = table * np.exp(change)
            surprise = (survey.respondents - fitted).ravel()
            information = fitted.reshape(-1, 1) * raking_jacobian(fitted)
            precision = np.linalg.solve(np.eye(table.size) + information @ covariance, information)
            for place, name in enumerate(SPREADS):
                without = replace(prior, **{name: 0.0})
                part = covariance - survey_covariance(*survey.sides, without)
                found[place] += surprise @ part @ surprise
                allowed[place] += np.sum(precision * part)
        spreads = np.array([getattr(prior, name) for name in SPREADS]) * np.sqrt(found / allowed)
        prior = replace(prior, **dict(zip(SPREADS, spreads.tolist(), strict=True)))
    return prior


def main() -> None:
    surveys = library()
    fitted = fit_prior(surveys)
    print_constants(fitted, LEARNED.surveys)

    countries, errors = sorted({survey.country for survey in surveys}), []
    for fold in range(FOLDS):
        left_out = countries[fold::FOLDS]
        prior = fit_means([survey for survey in surveys if survey.country not in left_out])
        errors += [
            (survey.known, error_index(survey.expected(prior), survey.respondents))
            for survey in surveys
            if survey.country in left_out
        ]
    print("Mean error index from the national totals alone, with the survey's country left out:")
    table = pd.DataFrame(errors, columns=["known of the parties", "error_index"])
    print(table.groupby("known of the parties").mean().round(2).to_string())


if __name__ == "__main__":
    main()
