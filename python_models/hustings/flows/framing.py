"""Turns the labelled tables that a user gives into the arrays that the models take."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.flows.cleaning import check_votes, whole_of, without_totals
from hustings.flows.problem import Areas, Problem

SURVEY_ROW_SIZE = 100  # respondents assumed for each row of a survey that gives only shares


@dataclass(frozen=True)
class Frame:
    """The labels of a problem's arrays, and how to put other areas in the same terms."""

    areas: pd.Index
    origins: pd.Index
    destinations: pd.Index
    unchosen: pd.Index  # later options without a vote, which the models never see
    groups: pd.Index
    covariate_means: pd.Series
    covariate_spreads: pd.Series
    unit: float  # the user's figure for one of the problem's voters: 100 for percentages
    excluded: pd.Series  # the reason, by area
    notes: list[str]

    @property
    def later_options(self) -> pd.Index:
        return self.destinations.append(self.unchosen)

    def describe(
        self,
        before: pd.DataFrame,
        groups: Any,
        standing: pd.DataFrame | None,
        covariates: pd.DataFrame | None,
    ) -> Areas:
        """Some areas in the fit's terms. `before` has been checked, and every area has votes."""
        earlier = by_name(before, self.origins)
        stood_after = np.ones((len(before), len(self.destinations)), dtype=bool)
        if standing is not None:
            given = _for_areas(standing, before.index, "standing").astype(float).fillna(0)
            stood_after = by_name(given, self.destinations).fillna(1).to_numpy() != 0
        numbers: Integers = np.full(len(before), -1 if len(self.groups) else 0)
        if groups is not None and len(self.groups):
            numbers = self.groups.get_indexer(_group_labels(groups, before.index))
        return Areas(
            before=np.ascontiguousarray(earlier.fillna(0)),
            stood_before=earlier.notna().to_numpy(),
            stood_after=stood_after,
            groups=numbers,
            covariates=self._standardised(covariates, before.index),
        )

    def _standardised(self, covariates: pd.DataFrame | None, areas: pd.Index) -> Floats:
        names = self.covariate_means.index
        if covariates is None:
            return np.zeros((len(areas), len(names)))
        given = _covariate_values(covariates, areas)
        if missing := list(names.difference(given.columns)):
            raise InputError(f"covariates has no column {listed(missing)}, which the fit used.")
        return ((given[names] - self.covariate_means) / self.covariate_spreads).to_numpy()


def frame_problem(
    before: pd.DataFrame,
    after: pd.DataFrame,
    *,
    groups: Any,
    non_voter: Hashable | None,
    new_party: Hashable | None = None,
    covariates: pd.DataFrame | None = None,
    survey: pd.DataFrame | None = None,
    zeros: Iterable[tuple[Hashable, Hashable]] | None = None,
) -> tuple[Frame, Problem]:
    notes: list[str] = []
    before, after = check_votes(before, "before"), check_votes(after, "after")
    if groups is not None and not isinstance(groups, pd.Series | dict):
        groups = _group_labels(groups, before.index)
    before = without_totals(before, "before", non_voter, notes)
    after = without_totals(after, "after", non_voter, notes)
    before, after, excluded = _shared_areas(before, after, notes)
    earlier_whole, later_whole = whole_of(before), whole_of(after)
    is_counts = earlier_whole is None or later_whole is None
    sizes = (before if later_whole else after).sum(axis="columns") if is_counts else 1
    if earlier_whole:
        before = before.mul(sizes / before.sum(axis="columns"), axis="index")
    if later_whole:
        after = after.mul(sizes / after.sum(axis="columns"), axis="index")

    new_key = None if new_party is None else name_key(new_party)
    if new_key and new_key not in after.columns[after.any()].map(name_key):
        raise InputError(f"new_party is {new_party}, which has no votes in after. Check the name.")
    if new_key and new_key not in before.columns.map(name_key):
        before = before.reindex(columns=[*before.columns, new_party])
    is_origin = before.any().to_numpy() | (before.columns.map(name_key) == new_key)
    if not is_origin.all():
        notes.append(f"Nobody chose {listed(before.columns[~is_origin])} before, so it has no row.")
    origins, destinations = before.columns[is_origin], after.columns[after.any()]
    if len(destinations) < 2:
        raise InputError(
            f"Only {destinations[0]} has votes in after, so there is nothing to infer."
        )

    values = _covariate_values(covariates, before.index)
    values = values.loc[:, values.std() > 0]
    labels = [] if groups is None else _group_labels(groups, before.index).unique()
    frame = Frame(
        areas=before.index,
        origins=origins,
        destinations=destinations,
        unchosen=after.columns[~after.any()],
        groups=pd.Index(labels),
        covariate_means=values.mean(),
        covariate_spreads=values.std(),
        unit=1 if is_counts else later_whole or 1,
        excluded=excluded,
        notes=notes,
    )
    # The models take a name on both sides for one party, so both sides get one spelling.
    spelling = {name_key(label): str(label) for label in [*destinations, *origins]}
    problem = Problem(
        areas=frame.describe(before, groups, after.notna(), covariates),
        after=np.ascontiguousarray(after[destinations].fillna(0)),
        origins=tuple(spelling[name_key(label)] for label in origins),
        destinations=tuple(spelling[name_key(label)] for label in destinations),
        is_counts=is_counts,
        non_voter=None if non_voter is None else spelling.get(name_key(non_voter)),
        new_party=spelling[new_key] if new_key else None,
        survey=None if survey is None else _survey_cells(survey, frame, before, after),
        zeros=None if zeros is None else _zero_cells(list(zeros), frame, before, after),
    )
    return frame, problem


def by_name(table: pd.DataFrame, options: pd.Index) -> pd.DataFrame:
    return table.rename(columns=name_key).reindex(columns=options.map(name_key))


def check_names(given: Collection[Hashable], known: Collection[Hashable], what: str) -> None:
    keys = set(map(name_key, known))
    if unknown := [name for name in given if name_key(name) not in keys]:
        options = ", ".join(map(str, known))
        raise InputError(f"{what} names {listed(unknown)}, but the options are {options}.")


def _shared_areas(
    before: pd.DataFrame, after: pd.DataFrame, notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series]:
    both = before.index.intersection(after.index, sort=False)
    left_out = {
        "only in before": before.index.difference(both, sort=False),
        "only in after": after.index.difference(both, sort=False),
    }
    before, after = before.loc[both], after.loc[both]
    has_votes = before.any(axis="columns") & after.any(axis="columns")
    left_out["without votes on one side"] = both[~has_votes]
    if has_votes.sum() == 0:
        raise InputError("No area has votes in both tables. Name the areas the same way in each.")
    reasons = {area: reason for reason, areas in left_out.items() for area in areas}
    notes += [f"Left out, {why}: {listed(areas)}." for why, areas in left_out.items() if len(areas)]
    return before[has_votes], after[has_votes], pd.Series(reasons, name="reason", dtype="str")


def _for_areas(table: Any, areas: pd.Index, what: str) -> Any:
    if missing := list(areas.difference(table.index)):
        raise InputError(f"{what} has nothing for {listed(missing)}. Give it for every area.")
    if table.index.has_duplicates:
        raise InputError(f"{what} has a repeated area. Give each area one row.")
    return table.loc[areas]


def _group_labels(groups: Any, areas: pd.Index) -> pd.Series:
    if not isinstance(groups, pd.Series | dict):
        if isinstance(groups, str) or len(groups) != len(areas):
            raise InputError("groups must be a Series by area, or have a label for each row.")
        groups = pd.Series(np.asarray(groups), index=areas)
    return _for_areas(pd.Series(groups).dropna(), areas, "groups")


def _covariate_values(covariates: pd.DataFrame | None, areas: pd.Index) -> pd.DataFrame:
    if covariates is None:
        return pd.DataFrame(index=areas)
    given = _for_areas(pd.DataFrame(covariates), areas, "covariates")
    values = given.apply(pd.to_numeric, errors="coerce").astype(float)
    if bad := list(values.columns[~np.isfinite(values).all()]):
        raise InputError(f"covariates: {listed(bad)} must be a number in every area.")
    return values


def _survey_cells(
    survey: pd.DataFrame, frame: Frame, before: pd.DataFrame, after: pd.DataFrame
) -> Floats:
    survey = check_votes(survey, "prior").fillna(0)
    check_names(survey.index, before.columns, "A row of the prior")
    check_names(survey.columns, after.columns, "A column of the prior")
    cells = by_name(by_name(survey, frame.destinations).T, frame.origins).T.fillna(0).to_numpy()
    return cells * (SURVEY_ROW_SIZE if whole_of(survey) == 1 else 1)


def _zero_cells(
    zeros: list[tuple[Hashable, Hashable]], frame: Frame, before: pd.DataFrame, after: pd.DataFrame
) -> Flags:
    check_names([origin for origin, _ in zeros], before.columns, "zeros")
    check_names([destination for _, destination in zeros], after.columns, "zeros")
    keys = {(name_key(origin), name_key(destination)) for origin, destination in zeros}
    return np.array(
        [[(name_key(o), name_key(d)) in keys for d in frame.destinations] for o in frame.origins]
    )
