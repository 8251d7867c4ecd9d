"""Problems whose table was counted or surveyed, and how an estimate of one is scored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from benchmarks._hierarchical_data import error_index, results_and_truth
from benchmarks._real_tables import published_tables
from hustings.core.arrays import Floats
from hustings.core.raking import rake
from tests.shared_data import DATA

SURVEYED = ("surveys_spain", "surveys_abroad", "britain")
# Each party's family, as the survey library has it.
FAMILIES = {
    "lef": "IU UP Linke",
    "eco": "GRN Green Grn",
    "soc": "ALP SPD Dem PSOE Lab",
    "eth": "SNP PC",
    "lib": "PUP FDP Cs LD",
    "mrp": "LNP Union Rep PP Con",
    "nat": "AfD Vox Ref",
}
POSITIONS = {party: family for family, parties in FAMILIES.items() for party in parties.split()}
_BRITISH_NAMES = {"Green": "Grn", "Other": "Oth", "Did not vote": "DNV"}
_BRITISH_NAMES |= dict.fromkeys(["UKIP", "BRX", "RUK"], "Ref")
_LARGE_PARTY = 0.15  # of the earlier vote
_KEY = """told: given the kind and the parties' families. untold: given neither.
error_index: per cent of voters in the wrong cell.
interval_score: the 80% intervals' width plus ten times each miss, in per cent of voters.
covered: cells within them, once a survey's own noise is added (target: 72% to 88%).
covered_as_is: without that noise. covered_uncertain: without the cells that are known exactly."""


@dataclass(frozen=True, eq=False)
class Case:
    family: str
    kind: str
    election: str
    district: str
    before: pd.DataFrame
    after: pd.DataFrame
    truth: pd.DataFrame | None  # None where only a survey's pattern is known
    survey: pd.DataFrame | None = None  # respondents
    groups: pd.Series | None = None
    positions: dict[str, str] = field(default_factory=dict)

    @property
    def cells(self) -> pd.DataFrame:
        """A table with the rows and columns that are scored."""
        return self.survey if self.truth is None else self.truth

    def job(self, **keywords: Any) -> dict[str, Any]:
        """The keywords of a call of `fit_flows`."""
        return {"before": self.before, "after": self.after, "groups": self.groups} | keywords

    def target(self, estimate: Floats) -> Floats:
        """The truth, in the estimate's units. A survey is scaled to the estimate's margins."""
        if self.truth is None:
            return rake(self.cells.to_numpy() + 1e-6, estimate.sum(axis=1), estimate.sum(axis=0))
        return self.truth.to_numpy() * (estimate.sum() / self.truth.to_numpy().sum())


def known_cases() -> list[Case]:
    """All but Britain's, which need a warehouse."""
    keys = ["family", "kind", "election", "district"]

    def read(name: str) -> pd.DataFrame:
        split = pd.read_parquet(DATA / "split_ticket" / name)
        split = split.assign(family="split_ticket", kind="same_day")
        return pd.concat([pd.read_parquet(DATA / "known_flows" / name), split])

    truths = dict(iter(read("truth.parquet").groupby(keys)))
    surveys = dict(iter(pd.read_parquet(DATA / "known_flows" / "survey.parquet").groupby(keys)))
    cases = []
    for key, rows in read("margins.parquet").groupby(keys):
        before, after, truth = results_and_truth(rows, truths[key])
        if key not in surveys:
            cases.append(Case(*key, before, after, truth))
            continue
        survey = surveys[key].pivot(index="origin", columns="destination", values="respondents")
        survey = survey.reindex_like(truth).fillna(0)
        cases.append(
            Case(*key, before, after, truth, survey, positions=positions_of(before, after))
        )
    return cases


def british_cases() -> list[Case]:
    """Constituencies, with non-voters and grouped by region; scored among those who voted twice."""
    (results,) = published_tables(["seat_results"], ["general"])
    results = results[(results["nation"] != "Northern Ireland") & ~results["is_speaker_seat"]]
    year = results["election_date"].dt.year
    cases = []
    for (earlier, later), survey in _british_surveys().items():
        later_results = results[(year == later) & ~results["is_notional"]]
        before, after = _electors(results[year == earlier]), _electors(later_results)
        seats = before.index.intersection(after.index)
        cases.append(
            Case(
                *("britain", "over_time", f"GB-{later}", "constituencies"),
                before.loc[seats],
                after.loc[seats],
                truth=None,
                survey=survey.drop(index="DNV", columns="DNV", errors="ignore"),
                groups=later_results.groupby("seat_id")["region"].first()[seats],
                positions=positions_of(before, after),
            )
        )
    return cases


def score(case: Case, draws: Floats) -> dict[str, float]:
    """Of draws x `case.cells`, in voters. All but the coverages are percentages of the voters."""
    estimate = draws.mean(axis=0)
    truth = case.target(estimate)
    lower, upper = np.quantile(draws, [0.1, 0.9], axis=0)
    slack = 1e-9 * truth.sum()
    misses = np.maximum(lower - truth, 0) + np.maximum(truth - upper, 0)
    scores = {
        "error_index": error_index(estimate, truth),
        "interval_score": 100 * (upper - lower + 10 * misses).sum() / truth.sum(),
        "covered_as_is": np.mean(misses <= slack),
    }
    if case.survey is not None:
        lower, upper = np.quantile(_surveyed(draws, case.survey.to_numpy()), [0.1, 0.9], axis=0)
        slack = 1e-6 * truth.sum()
    is_covered = (lower - slack <= truth) & (truth <= upper + slack)
    is_uncertain = upper - lower > slack
    return scores | {
        "covered": is_covered.mean(),
        "covered_uncertain": is_covered[is_uncertain].mean() if is_uncertain.any() else np.nan,
    }


def excess_loyalty(case: Case, estimate: Floats) -> list[tuple[str, float]]:
    """For each option: its class, and the points by which it keeps more voters than it did."""
    excess = (estimate - case.target(estimate)) / estimate.sum(axis=1, keepdims=True)
    excess = pd.DataFrame(100 * excess, case.cells.index, case.cells.columns)
    votes = case.before.drop(columns="DNV", errors="ignore").sum()
    classes = (votes / votes.sum() >= _LARGE_PARTY).map({True: "large", False: "small"})
    return [
        (classes.get(name, "non-voters"), excess.loc[name, name])
        for name in excess.index.intersection(excess.columns).difference(["Oth", "Other"])
    ]


def print_scores(cases: Sequence[Case], draws: Mapping[str, Sequence[Floats]]) -> None:
    """`draws` has each method's draws for each case."""
    pairs = [(method, *pair) for method in draws for pair in zip(cases, draws[method], strict=True)]
    scores = [
        {"family": case.family, "method": method} | score(case, each)
        for method, case, each in pairs
    ]
    print(_KEY)
    print(
        pd.DataFrame(scores).groupby(["family", "method"]).mean().round(2).to_string(), end="\n\n"
    )
    excess = [
        (method, case.family, *option)
        for method, case, each in pairs
        if case.survey is not None
        for option in excess_loyalty(case, each.mean(axis=0))
    ]
    table = pd.DataFrame(excess, columns=["method", "family", "options", "excess"])
    table = pd.concat([table, table.assign(family="all")])
    print("Points of loyalty in excess of the surveys' (target: within 2):")
    print(
        table.pivot_table("excess", ["options", "method"], "family").round(1).to_string(),
        end="\n\n",
    )


def _surveyed(draws: Floats, survey: Floats) -> Floats:
    """What a survey with the same margins might have shown, were each draw the truth."""
    expected = rake(draws + 1e-9, survey.sum(axis=1), survey.sum(axis=0), tolerance=1e-4)
    asked = np.random.default_rng(0).poisson(expected) + 1e-6
    return rake(asked, draws.sum(axis=2), draws.sum(axis=1), tolerance=1e-4)


def positions_of(before: pd.DataFrame, after: pd.DataFrame) -> dict[str, str]:
    return {party: POSITIONS[party] for party in [*before, *after] if party in POSITIONS}


def _british_surveys() -> dict[tuple[int, int], pd.DataFrame]:
    early = pd.read_csv(DATA / "reference" / "survey_transitions_2010_2019.csv")
    late = pd.read_csv(DATA / "reference" / "survey_transitions_2019_2024.csv")
    rows = pd.concat(
        [
            early.assign(size=early["raked_weight"]),
            late.assign(size=late["share"] * late["from_unweighted_n"]),
        ]
    ).replace(_BRITISH_NAMES)
    return {
        years: survey.pivot_table("size", "from_party", "to_party", aggfunc="sum", fill_value=0)
        for years, survey in rows.groupby(["from_year", "to_year"])
    }


def _electors(results: pd.DataFrame) -> pd.DataFrame:
    votes = results.pivot(index="seat_id", columns="party", values="votes")
    return votes.assign(DNV=results.groupby("seat_id")["electorate"].first() - votes.sum(axis=1))
