"""Turns the labelled tables that a user gives into the arrays that the models take."""

import warnings
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.core.numbers import as_numbers
from hustings.flows.newness import find_new_party
from hustings.flows.problem import Problem
from hustings.predictor import Areas
from hustings.predictor.areas import numbered
from hustings.reading.account import Reading
from hustings.reading.beside import by_area
from hustings.reading.pair import Pair, read_pair
from hustings.reading.results import Results

MOST_REGIONS = 200  # each is a column of the predictor's regression


@dataclass(frozen=True)
class Frame:
    """The labels of a problem's arrays, and how to put other areas in the same terms."""

    areas: pd.Index
    origins: pd.Index
    destinations: pd.Index
    earlier_options: pd.Index  # the origins, and the earlier options without a vote
    unchosen: pd.Index  # later options without a vote, which the models never see
    non_voter: Hashable | None  # among the origins
    # The earlier table's other columns. A few rows of a table to predict from may be too few to
    # show again that these are not votes.
    not_options: tuple[Hashable, ...]
    roll: Hashable | None  # that table's column for the electorate, if it had one
    groups: pd.Index
    regions: pd.Index
    covariates: pd.Index
    unit: float  # the user's figure for one of the problem's voters: 100 for percentages
    excluded: pd.Series  # the reason, by area
    reading: tuple[Reading, ...]
    notes: list[str]

    @property
    def later_options(self) -> pd.Index:
        return self.destinations.append(self.unchosen)

    def describe(
        self, before: Results, groups: Any, standing: Any, covariates: Any, regions: Any
    ) -> Areas:
        """Some areas in the fit's terms. Every one has votes."""
        earlier = by_name(before.votes, self.origins)
        stood_after = np.ones((len(earlier), len(self.destinations)), dtype=bool)
        if standing is not None:
            given = as_numbers(by_area(standing, before, "standing"), "standing").fillna(0)
            if unknown := _unknown(given.columns, self.later_options):
                message = f"standing: not used, as not an option of the fit: {listed(unknown)}."
                warnings.warn(message, stacklevel=4)
            stood_after = by_name(given, self.destinations).fillna(1).to_numpy() != 0
        described = np.full((len(earlier), len(self.covariates)), np.nan)
        if covariates is not None:
            given = _covariate_values(covariates, before)
            if missing := list(self.covariates.difference(given.columns)):
                raise InputError(f"covariates has no column {listed(missing)}, which the fit used.")
            described = given[self.covariates].to_numpy()
        values = np.ascontiguousarray(earlier)
        if before.whole:  # or per cents, and rounded fractions, would pass for tiny areas' counts
            values = values / np.nansum(values, axis=1, keepdims=True)
        return Areas(
            before=np.nan_to_num(values),
            stood_before=~np.isnan(values),
            stood_after=stood_after,
            groups=_numbers(groups, self.groups, before, "groups"),
            covariates=described,
            regions=_numbers(regions, self.regions, before, "regions"),
        )


@dataclass(frozen=True)
class _Side:
    """One of the two results."""

    options: pd.Index  # as its table names them
    keys: list[str]  # the same on both sides for the same party
    votes: Floats  # areas x options; NaN where one did not stand

    @property
    def has_votes(self) -> Flags:
        return np.asarray((self.votes > 0).any(axis=0))

    def only(self, kept: Flags) -> "_Side":
        votes = np.ascontiguousarray(self.votes[:, kept])
        return _Side(self.options[kept], list(compress(self.keys, kept)), votes)

    def including(self, option: Hashable, key: str) -> "_Side":
        """With this option, as one that stood nowhere if it is not here already."""
        if key in self.keys:
            return self
        votes = np.column_stack([self.votes, np.full(len(self.votes), np.nan)])
        return _Side(self.options.insert(len(self.options), option), [*self.keys, key], votes)


def frame_problem(
    before: Any,
    after: Any,
    *,
    groups: Any,
    non_voter: Hashable | None,
    new_party: Hashable | None = None,
    needs_new_party: bool = False,
    covariates: pd.DataFrame | None = None,
    regions: Any = None,
) -> tuple[Frame, Problem]:
    """Read two results, and keep the options that won votes and any new party."""
    group_column = groups if isinstance(groups, str) else None
    pair = read_pair(before, after, non_voter=non_voter, group=group_column)
    reading = (pair.before.reading, pair.after.reading)
    notes = [*reading[0].cautions, *reading[1].cautions, *pair.notes]
    earlier, later = _on_one_scale(pair)

    if needs_new_party and new_party is None:
        new_party = find_new_party(earlier.votes > 0, later.votes > 0, pair.keys, later.options)
    new_key = None
    if new_party is not None:
        new_key = _new_party_key(new_party, later)
        earlier = earlier.including(new_party, new_key)
    is_origin = earlier.has_votes | [key == new_key for key in earlier.keys]
    is_chosen = later.has_votes
    if not is_origin.all():
        notes.append(
            f"Nobody chose {listed(earlier.options[~is_origin])} before, so it has no row."
        )
    if is_chosen.sum() < 2:
        only = later.options[is_chosen][0]
        raise InputError(f"Only {only} has votes in after, so there is nothing to infer.")

    if group_column:
        group_numbers, group_names = pd.factorize(pair.label(group_column))
    else:
        group_numbers, group_names = _factorised(groups, pair, "groups")
    region_numbers, region_names = _factorised(regions, pair, "regions")
    if len(region_names) > MOST_REGIONS:
        raise InputError(f"regions has over {MOST_REGIONS} labels. Pass so many as groups.")
    described = _varying_covariates(covariates, pair)
    if len(blank := described.index[described.isna().any(axis="columns")]):
        notes.append(f"covariates has blanks for {listed(blank)}, which are estimated.")

    is_counts = not (pair.before.whole and pair.after.whole)
    titles, columns = pair.before.table.titles, pair.before.columns
    frame = Frame(
        areas=pair.areas,
        origins=earlier.options[is_origin],
        destinations=later.options[is_chosen],
        earlier_options=earlier.options,
        unchosen=later.options[~is_chosen],
        non_voter=pair.before.non_voter,
        not_options=tuple(titles[at] for at in columns.aside if at != columns.roll),
        roll=None if columns.roll is None else titles[columns.roll],
        groups=group_names,
        regions=region_names,
        covariates=described.columns,
        unit=1 if is_counts else pair.after.whole or 1,
        excluded=pd.Series(pair.excluded, name="reason", dtype="str"),
        reading=reading,
        notes=notes,
    )

    # The models take a name on both sides for one party, so both get the earlier side's spelling.
    spelling = {
        key: str(option)
        for side in (later, earlier)
        for key, option in zip(side.keys, side.options, strict=True)
    }
    earlier, later = earlier.only(is_origin), later.only(is_chosen)
    origins, destinations = (tuple(spelling[key] for key in side.keys) for side in (earlier, later))
    absent = [side.non_voter for side in (pair.before, pair.after) if side.non_voter is not None]
    stayed_home = spelling[name_key(absent[0])] if absent else None
    problem = Problem(
        areas=Areas(
            before=np.nan_to_num(earlier.votes),
            stood_before=~np.isnan(earlier.votes),
            stood_after=~np.isnan(later.votes),
            groups=group_numbers,
            covariates=described.to_numpy(float),
            regions=region_numbers,
        ),
        after=np.nan_to_num(later.votes),
        origins=origins,
        destinations=destinations,
        is_counts=is_counts,
        non_voter=stayed_home if stayed_home in (*origins, *destinations) else None,
        new_party=spelling[new_key] if new_key else None,
    )
    return frame, problem


def _on_one_scale(pair: Pair) -> tuple[_Side, _Side]:
    """Shares take the other side's counts as their size, or else sum to one."""
    sides = pair.before.values[pair.earlier], pair.after.values[pair.later]
    wholes = pair.before.whole, pair.after.whole
    totals = [np.nansum(side, axis=1, keepdims=True) for side in sides]
    sizes = 1 if all(wholes) else totals[0 if wholes[1] else 1]
    earlier, later = (
        side * sizes / total if whole else side
        for side, total, whole in zip(sides, totals, wholes, strict=True)
    )
    return (
        _Side(pair.before.options, pair.keys[0], earlier),
        _Side(pair.after.options, pair.keys[1], later),
    )


def _new_party_key(new_party: Hashable, later: _Side) -> str:
    for option, key, has_votes in zip(later.options, later.keys, later.has_votes, strict=True):
        if has_votes and name_key(option) == name_key(new_party):
            return key
    raise InputError(f"new_party is {new_party}, which has no votes in after. Check the name.")


def _factorised(given: Any, pair: Pair, name: str) -> tuple[Integers, pd.Index]:
    """Each area's number among the distinct labels, and those. Without labels, all are 0."""
    if given is None:
        return np.zeros(len(pair.areas), dtype=int), pd.Index([])
    return pd.factorize(_labels(given, pair.before, name, pair.earlier))


def _varying_covariates(covariates: Any, pair: Pair) -> pd.DataFrame:
    if covariates is None:
        return pd.DataFrame(index=pair.areas)
    values = _covariate_values(covariates, pair.before, pair.earlier)
    return values.loc[:, values.std() > 0]


def by_name(table: pd.DataFrame, options: pd.Index) -> pd.DataFrame:
    """A column for each of these options, however the table spells it; NaN if it has none."""
    return table.rename(columns=name_key).reindex(columns=options.map(name_key))


def check_names(given: Collection[Hashable], known: Collection[Hashable], what: str) -> None:
    if unknown := _unknown(given, known):
        options = ", ".join(map(str, known))
        raise InputError(f"{what} names {listed(unknown)}, but the options are {options}.")


def _unknown(given: Collection[Hashable], known: Collection[Hashable]) -> list[Hashable]:
    keys = set(map(name_key, known))
    return [name for name in given if name_key(name) not in keys]


def _labels(given: Any, results: Results, name: str, rows: Any = slice(None)) -> pd.Series:
    labels = by_area(given, results, name, rows)
    labels = labels.iloc[:, -1] if isinstance(labels, pd.DataFrame) else labels
    if labels.hasnans:
        blank = listed(labels.index[labels.isna()])
        raise InputError(f"{name} has nothing for {blank}. Give it for every area.")
    return labels


def _numbers(given: Any, known: pd.Index, results: Results, name: str) -> Integers:
    """Each area's group or region. If the fit had some and none is given, each is in a new one."""
    if known.empty:
        return np.zeros(len(results.votes), dtype=int)
    if given is None:
        return len(known) + np.arange(len(results.votes))
    return numbered(_labels(given, results, name), known)


def _covariate_values(covariates: Any, results: Results, rows: Any = slice(None)) -> pd.DataFrame:
    given = pd.DataFrame(by_area(covariates, results, "covariates", rows))
    values = given.apply(pd.to_numeric, errors="coerce").astype(float)
    if bad := list(values.columns[(~np.isfinite(values) & given.notna()).any()]):
        raise InputError(f"covariates: {listed(bad)} must be a number, or blank, in every area.")
    return values
