"""Turns the labelled tables that a user gives into the arrays that the models take."""

import warnings
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.core.numbers import as_numbers, refuse_cells, refuse_repeats
from hustings.flows.newness import find_new_party
from hustings.flows.problem import Areas, Problem
from hustings.predictor.areas import numbered
from hustings.reading.account import Reading
from hustings.reading.beside import by_area
from hustings.reading.pair import Pair, read_pair
from hustings.reading.results import Results
from hustings.reading.units import whole_of

SURVEY_ROW_SIZE = 100  # respondents assumed for each row of a survey that gives only shares
MOST_REGIONS = 200  # each is a column of the predictor's regression


@dataclass(frozen=True)
class Frame:
    """The labels of a problem's arrays, and how to put other areas in the same terms."""

    areas: pd.Index
    origins: pd.Index
    destinations: pd.Index
    unchosen: pd.Index  # later options without a vote, which the models never see
    non_voter: Hashable | None  # among the origins
    not_options: tuple[
        Hashable, ...
    ]  # the earlier table's other columns, which few rows may not show
    roll: Hashable | None  # and its roll, if it had one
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
    survey: pd.DataFrame | None = None,
    zeros: Iterable[tuple[Hashable, Hashable]] | None = None,
) -> tuple[Frame, Problem]:
    group = groups if isinstance(groups, str) else None
    pair = read_pair(before, after, non_voter=non_voter, group=group)
    reading = (pair.before.reading, pair.after.reading)
    notes = [*reading[0].cautions, *reading[1].cautions, *pair.notes]
    earlier, later = _on_one_scale(pair)
    origins, destinations, keys = pair.before.options, pair.after.options, list(pair.keys)

    if needs_new_party and new_party is None:
        new_party = find_new_party(earlier > 0, later > 0, keys, destinations)
    is_origin, is_chosen = (earlier > 0).any(axis=0), (later > 0).any(axis=0)
    new_key = None
    if new_party is not None:
        named = zip(destinations, keys[1], np.asarray(is_chosen), strict=True)
        new_key = {name_key(name): key for name, key, chosen in named if chosen}.get(
            name_key(new_party)
        )
        if new_key is None:
            raise InputError(
                f"new_party is {new_party}, which has no votes in after. Check the name."
            )
        if new_key not in keys[0]:
            origins, keys[0] = origins.insert(len(origins), new_party), [*keys[0], new_key]
            earlier = np.column_stack([earlier, np.full(len(earlier), np.nan)])
        is_origin = (earlier > 0).any(axis=0) | (np.array(keys[0]) == new_key)
    if not is_origin.all():
        notes.append(f"Nobody chose {listed(origins[~is_origin])} before, so it has no row.")
    if is_chosen.sum() < 2:
        only = destinations[is_chosen][0]
        raise InputError(f"Only {only} has votes in after, so there is nothing to infer.")

    numbers, names = np.zeros(len(earlier), dtype=int), pd.Index([])
    if groups is not None:
        labels = (
            pair.label(group) if group else _labels(groups, pair.before, "groups", pair.earlier)
        )
        numbers, names = pd.factorize(labels)
    region_numbers, region_names = np.zeros(len(earlier), dtype=int), pd.Index([])
    if regions is not None:
        labels = _labels(regions, pair.before, "regions", pair.earlier)
        region_numbers, region_names = pd.factorize(labels)
        if len(region_names) > MOST_REGIONS:
            raise InputError(f"regions has over {MOST_REGIONS} labels. Pass so many as groups.")
    described = pd.DataFrame(index=pair.areas)
    if covariates is not None:
        described = _covariate_values(covariates, pair.before, pair.earlier)
        described = described.loc[:, described.std() > 0]
        if len(blank := described.index[described.isna().any(axis="columns")]):
            notes.append(f"covariates has blanks for {listed(blank)}, which are estimated.")
    is_counts = not (pair.before.whole and pair.after.whole)
    titles, columns = pair.before.table.titles, pair.before.columns
    frame = Frame(
        areas=pair.areas,
        origins=origins[is_origin],
        destinations=destinations[is_chosen],
        unchosen=destinations[~is_chosen],
        non_voter=pair.before.non_voter,
        not_options=tuple(titles[at] for at in columns.aside if at != columns.roll),
        roll=None if columns.roll is None else titles[columns.roll],
        groups=names,
        regions=region_names,
        covariates=described.columns,
        unit=1 if is_counts else pair.after.whole or 1,
        excluded=pd.Series(pair.excluded, name="reason", dtype="str"),
        reading=reading,
        notes=notes,
    )
    # The models take a name on both sides for one party, so both sides get one spelling.
    spelling = dict(zip([*keys[1], *keys[0]], map(str, [*destinations, *origins]), strict=True))
    earlier, later = (np.ascontiguousarray(v) for v in (earlier[:, is_origin], later[:, is_chosen]))
    origin_names = tuple(spelling[key] for key in np.array(keys[0])[is_origin])
    destination_names = tuple(spelling[key] for key in np.array(keys[1])[is_chosen])
    absent = [side.non_voter for side in (pair.before, pair.after) if side.non_voter is not None]
    stayed_home = spelling[name_key(absent[0])] if absent else None
    problem = Problem(
        areas=Areas(
            np.nan_to_num(earlier),
            ~np.isnan(earlier),
            ~np.isnan(later),
            numbers,
            described.to_numpy(float),
            region_numbers,
        ),
        after=np.nan_to_num(later),
        origins=origin_names,
        destinations=destination_names,
        is_counts=is_counts,
        non_voter=stayed_home if stayed_home in (*origin_names, *destination_names) else None,
        new_party=spelling[new_key] if new_key else None,
        survey=None if survey is None else _survey_cells(survey, frame, origins),
        zeros=None if zeros is None else _zero_cells(list(zeros), frame, origins),
    )
    return frame, problem


def _on_one_scale(pair: Pair) -> tuple[Floats, Floats]:
    """Shares take the other side's counts as their size, or else sum to one."""
    sides = pair.before.values[pair.earlier], pair.after.values[pair.later]
    wholes = pair.before.whole, pair.after.whole
    totals = [np.nansum(side, axis=1, keepdims=True) for side in sides]
    sizes = 1 if all(wholes) else totals[0 if wholes[1] else 1]
    earlier, later = (
        side * sizes / total if whole else side
        for side, total, whole in zip(sides, totals, wholes, strict=True)
    )
    return earlier, later


def by_name(table: pd.DataFrame, options: pd.Index) -> pd.DataFrame:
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


def _survey_cells(survey: pd.DataFrame, frame: Frame, origins: pd.Index) -> Floats:
    survey = as_numbers(survey, "prior").fillna(0)
    refuse_repeats(survey.index.map(name_key), "row", "prior")
    refuse_repeats(survey.columns.map(name_key), "column", "prior")
    refuse_cells(survey, survey.to_numpy() < 0, "prior", "Respondents cannot be negative.")
    check_names(survey.index, origins, "A row of the prior")
    check_names(survey.columns, frame.later_options, "A column of the prior")
    cells = by_name(by_name(survey, frame.destinations).T, frame.origins).T.fillna(0).to_numpy()
    return cells * (SURVEY_ROW_SIZE if whole_of(survey.to_numpy()) == 1 else 1)


def _zero_cells(zeros: list[tuple[Hashable, Hashable]], frame: Frame, origins: pd.Index) -> Flags:
    if not all(isinstance(cell, tuple | list | np.ndarray) and len(cell) == 2 for cell in zeros):
        raise InputError('zeros must be (origin, destination) pairs, such as [("Lab", "Con")].')
    check_names([origin for origin, _ in zeros], origins, "zeros")
    check_names([destination for _, destination in zeros], frame.later_options, "zeros")
    keys = {(name_key(origin), name_key(destination)) for origin, destination in zeros}
    return np.array(
        [[(name_key(o), name_key(d)) in keys for d in frame.destinations] for o in frame.origins]
    )
