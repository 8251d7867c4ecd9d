"""Long tables of a census and an election in, every table that describes the archetypes out."""

import warnings
from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from hustings.archetypes.fit import fit_archetypes
from hustings.archetypes.methods import METHODS
from hustings.archetypes.result import ArchetypeFit
from hustings.archetypes.scores import score_summaries
from hustings.archetypes.similarity import similar_areas
from hustings.archetypes.splits import find_splits
from hustings.core.diagnostics import failure
from hustings.core.labels import listed
from hustings.reading.alone import screened

MIN_SEATS = 20  # the sweep goes to 13 archetypes, and fewer seats would each get their own
MAX_GAPS = 0.2  # a variable that more seats lack is left out; otherwise those seats are
MAX_SIMILAR = 50_000  # the search compares every pair
NO_CENSUS = (
    f"There are no archetypes: they need a census of at least {MIN_SEATS} areas and two variables. "
    "Put an area-by-variable table in census/, or fetch Britain's with `hustings download`."
)

Parts = Iterator[tuple[str, pd.DataFrame]]  # a name may come many times; its tables are stacked


def archetype_tables(
    cells: pd.DataFrame,
    swings: pd.DataFrame,
    groups: pd.DataFrame,
    group_terms: pd.DataFrame,
    *,
    k: int | None,
    interval: float,
    folds: int,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """Fit both methods to `cells` (seat_id, variable, value, in_archetypes) and test them."""
    whole = _wide(cells[cells.in_archetypes], "variable", "value")
    complete = whole.loc[:, whole.isna().mean() <= MAX_GAPS].dropna()
    if len(complete) < MIN_SEATS or (complete.nunique() > 1).sum() < 2:
        return dict([_note(NO_CENSUS)])
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # these become notes
        tried = [fit_archetypes(complete, k, method, seed=seed) for method in METHODS]
    census, (reading,) = tried[0].census, tried[0].reading  # less any row of totals, say
    fits = [fit for fit in tried if not fit.withheld]
    group_shares = _wide(groups, "voter_group", "share")
    parts = defaultdict(list)
    for name, table in [
        *(("diagnostics", fit.diagnostics.assign(fit=f"{fit.method} archetypes")) for fit in tried),
        *_gaps(whole, complete),
        *map(_note, reading.cautions),
        *_group_gaps(cells, group_terms, whole.index.difference(group_shares.index)),
        *_similar(census),
        *(part for fit in fits for part in _describe(fit, interval)),
        *_evidence(fits, swings[swings.seat_id.isin(census.index)], group_shares, interval, folds),
    ]:
        parts[name].append(table)
    return {name: pd.concat(tables, ignore_index=True) for name, tables in parts.items()}


def _describe(fit: ArchetypeFit, interval: float) -> Parts:
    intervals = fit.intervals(interval)
    summary = fit.summary.drop(columns="share").join(intervals.shares).assign(r2=fit.r2)
    weights = intervals.weights.reset_index()
    tables = {
        "summary": summary.rename(columns={"areas_dominated": "seats_dominated"}).reset_index(),
        "curve": fit.curve,
        "profiles": intervals.profiles.assign(z_score=fit.z_scores.stack()).reset_index(),
        "weights": weights.assign(
            is_dominant=weights.archetype == weights.seat_id.map(fit.weights.idxmax(axis=1))
        ),
    }
    return ((name, table.assign(method=fit.method)) for name, table in tables.items())


def _evidence(
    fits: list[ArchetypeFit],
    swings: pd.DataFrame,
    groups: pd.DataFrame,
    interval: float,
    folds: int,
) -> Parts:
    """How the archetypes voted, whether their seats vote alike, and what they cost."""
    if not fits:
        return
    census, seed = fits[0].census, fits[0].seed
    shares = _wide(swings, "party", "share")
    if len(shares) < MIN_SEATS or shares.shape[1] < 2:
        yield _note(
            f"The archetypes have no votes: that needs {MIN_SEATS} areas of the census to have a "
            "result in general/, under the same code or name."
        )
        return
    if len(voteless := census.index.difference(shares.index)):
        yield _note(f"The archetypes' votes omit areas with no result: {listed(voteless)}.")
    result = screened(shares, "The result")
    outcomes = {"vote": shares, "swing": _wide(swings, "party", "swing").dropna()}
    for fit in fits:
        votes = fit.votes(result, interval, shares.index)
        yield "diagnostics", votes.diagnostics.assign(fit=f"votes of the {fit.method} archetypes")
        if not failure(votes.diagnostics):
            day = swings.election_date.max()
            yield "votes", votes.summary.assign(method=fit.method, election_date=day)
        for name, outcome in outcomes.items():
            seats = outcome.index
            splits = find_splits(fit.weights.loc[seats], census.loc[seats], outcome, seed)
            if not splits.empty:
                splits = splits.rename(columns={"areas": "seats"})
                yield "splits", splits.assign(method=fit.method, outcome=name)
    mixtures = {fit.method: fit.weights for fit in fits}
    if shares.index.isin(groups.index).all():
        mixtures["groups"] = groups
    voted = census.loc[shares.index]
    yield "scores", score_summaries(voted, result, mixtures, folds=folds, seed=seed)


def _similar(census: pd.DataFrame) -> Parts:
    if len(census) > MAX_SIMILAR:
        yield _note(f"similar_seats is empty: it is made for up to {MAX_SIMILAR:,} areas.")
    else:
        names = {"area": "seat_id", "similar_area": "similar_seat_id"}
        yield "similar", similar_areas(census).rename(columns=names)


def _gaps(whole: pd.DataFrame, census: pd.DataFrame) -> Parts:
    if len(variables := whole.columns.difference(census.columns)):
        yield _note(f"The archetypes omit what many areas lack: {listed(variables)}.")
    if len(seats := whole.index.difference(census.index)):
        lacking = census.columns[whole.loc[seats, census.columns].isna().any()]
        yield _note(
            f"The archetypes omit {listed(seats)}, which lack some of {listed(lacking)}. "
            "Add those figures to census/."
        )


def _group_gaps(cells: pd.DataFrame, terms: pd.DataFrame, groupless: pd.Index) -> Parts:
    optional = pd.Index(terms.factors[terms.is_optional])
    if len(groupless):
        yield _note(
            f"There are no voter groups for {listed(groupless)}: their census lacks a variable of "
            "the voter_group_terms seed."
        )
    elif len(absent := optional.difference(cells.variable)):
        yield _note(f"The voter groups count {listed(absent)} as zero: it is not in census/.")


def _wide(table: pd.DataFrame, columns: str, values: str) -> pd.DataFrame:
    return table.pivot(index="seat_id", columns=columns, values=values)


def _note(text: str) -> tuple[str, pd.DataFrame]:
    return "notes", pd.DataFrame({"note": [text]})
