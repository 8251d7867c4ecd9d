"""Tells a contest's candidates from the totals, spoilt papers and majorities listed among them.

Arithmetic decides, in any language; names settle what it cannot. One candidate may win exactly
half the vote, so a label is judged by all its rows, and a known party is never judged at all.
"""

import re

import numpy as np
import pandas as pd

from hustings.readers.layout import Contest, header_key
from hustings.readers.years import elections
from hustings.reading import headings
from hustings.reading.arithmetic import FEWEST_ROWS, MOST_ROWS
from hustings.reading.numbers import is_filled

TOTAL, SPOILT, ROLL = "a total", "spoilt papers", "the electorate"
_COUNT, _MAJORITY = "some count of the votes", "the majority"
_SPOILT_AT_MOST = 0.05  # of the ballots: how far "ballots cast" may be from the valid votes
_COMMONEST_NAMES = 200  # a row of totals has one of these, however many candidates a file has


def names_a_total(label: str) -> bool:
    """As in "Grand total" or "Total (all wards)", but not "Owned: total" or "Total Democracy"."""
    bare = re.sub(r"\(.*\)", "", label)
    return headings.TOTAL_ROW(bare) and (headings.TOTAL(bare) or bare.lower().startswith("all "))


def named_totals(cells: pd.Series) -> pd.Index:
    """The rows whose cell names a total. No such name has a figure in it, and most codes do."""
    words = cells[~cells.str.contains(r"^[^(]*\d")]
    return words.index[words.isin([label for label in words.unique() if names_a_total(label)])]


def not_candidates(cells: pd.DataFrame, votes: pd.Series, contest: Contest) -> pd.Series:
    """The reason, for each row that is not a candidate. `cells` is text, `with_contests`."""
    text = cells.reindex(columns=contest.columns, fill_value="")
    rows = pd.DataFrame(
        {
            "contest": cells["contest"],
            "party": text[contest.party],
            "name": text[contest.candidate] if contest.candidate else "",
            "votes": votes.fillna(0),
        }
    )
    known = [label for label in rows["party"].unique() if header_key(label) in contest.parties]
    rows["is_party"] = rows["party"].isin(known)
    rows["label"] = rows.groupby(["party", "name"]).ngroup()
    found = _by_name(rows)
    if not (rows["is_party"] | rows.index.isin(found.index)).all():
        counted = rows.drop(index=found.index[found != TOTAL])
        rows = rows.drop(index=found.index)
        found = pd.concat([found, _majorities(rows)])
        rows = rows.drop(index=found.index, errors="ignore")
        # Ballots are the sum of the rest only once the valid votes are out of the way.
        while len(totals := _totals(rows)):
            found, rows = pd.concat([found, totals]), rows.drop(index=totals.index)
        totals = counted.loc[counted.index.intersection(found.index[found == TOTAL])]
        found = pd.concat([found, _spoilt(rows, totals)])
    rows = rows[["contest", "party", "votes"]].drop(index=found.index, errors="ignore")
    areas = cells.filter(["election", *contest.within, *contest.area]).loc[rows.index]
    return pd.concat([found, _sums_of_areas(rows, areas, contest)]).sort_index()


def with_contests(cells: pd.DataFrame, contest: Contest) -> pd.DataFrame:
    """With a number for each row's `election`, and one for its `contest`."""
    cells = cells.assign(election=pd.factorize(elections(cells))[0])
    return cells.assign(contest=_numbered(cells, [*contest.within, *contest.area]))


def sums_of_neighbours(numbers: pd.Series, is_asked: pd.Series) -> pd.Series:
    """Which of these rows are the sum of a run of the others, just above or just below."""
    running = numbers.fillna(0).mask(is_asked, 0).cumsum()
    ends = np.append(running, 0)
    is_sum = (running - numbers).isin(ends) | (running + numbers).isin(ends)
    is_copy = (numbers == numbers.shift()) | (numbers == numbers.shift(-1))
    return is_asked & is_sum & (numbers > 0) & ~is_copy


def _numbered(cells: pd.DataFrame, columns: list[str]) -> pd.Series:
    keys = cells.filter(["election", *columns])
    return keys.groupby(list(keys), dropna=False, sort=False).ngroup()


def _by_name(rows: pd.DataFrame) -> pd.Series:
    """A person who stands for the Majority party has both a name and a party."""
    has_party = is_filled(rows["party"])
    common = rows["name"].value_counts().index[:_COMMONEST_NAMES]
    as_party, as_name = (
        labels.map({label: kind_of_row(label) for label in labels.unique()}).astype("str")
        for labels in (
            rows["party"].mask(rows["is_party"], ""),
            rows["name"].where(rows["name"].isin(common) | ~has_party, ""),
        )
    )
    as_name = as_name.where(~has_party | as_party.notna() | (as_name == TOTAL))
    kind = as_name.fillna(as_party.where(~is_filled(rows["name"])))
    best = rows["votes"].mask(kind.notna(), 0).groupby(rows["contest"]).transform("max")
    # In the party's column, some words are believed only of rows that no candidate beats.
    is_beaten = kind.isin([TOTAL, _COUNT, ROLL]) & ~_mostly(rows, rows["votes"] >= best, 1)
    is_doubtful = as_name.isna() & (is_beaten | (kind == _MAJORITY))
    return kind.mask(is_doubtful).dropna().replace(_COUNT, TOTAL)


def kind_of_row(label: str) -> str | None:
    """What a label says that its row holds, if that is not a candidate's votes."""
    words = headings.words(label)
    if not words or headings.telling_words(label) == ("national",):  # a party in many countries
        return None
    tests = {
        TOTAL: names_a_total(label),
        SPOILT: headings.SPOILT(" ".join(word for word in words if word != "total")),
        ROLL: headings.ROLL(label),
        _COUNT: headings.TOTAL(label) or headings.TOTAL_ROW(label),
        _MAJORITY: headings.MARGIN(label),
        "not votes": headings.NON_VOTERS(label) or "turnout" in words or "swing" in words,
    }
    return next((kind for kind, holds in tests.items() if holds), None)


def _totals(rows: pd.DataFrame) -> pd.Series:
    """The rows that are the sum of their contest's smaller rows, or of a run beside them."""
    votes, contests = rows["votes"], rows["contest"]
    ordered = rows.sort_values("votes", kind="stable")
    below = ordered["votes"].groupby(ordered["contest"]).cumsum()[rows.index] - votes
    has_parts = ordered.groupby("contest").cumcount()[rows.index] >= 2
    is_exact = has_parts & (votes == below) & (votes > 0)
    is_near = has_parts & ((votes - below).abs() <= _SPOILT_AT_MOST * votes)
    recurs = rows["label"].duplicated(keep=False)
    is_subtotal = sums_of_neighbours(votes, ~rows["is_party"] & recurs)
    # Seen once, a total must also look like one: last, and without a name or without a party.
    lacks = sum(
        (rows[c] == "") & (rows[c] != "").groupby(contests).transform("any")
        for c in ("party", "name")
    )
    is_last = ~contests.duplicated(keep="last")
    is_total = (
        _mostly(rows, is_exact | is_subtotal, 2)
        | _mostly(rows, is_near, FEWEST_ROWS)
        | (is_exact & is_last & (lacks > 0))
        | _mostly(rows.assign(label=is_last), is_exact, FEWEST_ROWS)
    )
    return pd.Series(TOTAL, rows.index[is_total & ~rows["is_party"]], dtype="str")


def _majorities(rows: pd.DataFrame) -> pd.Series:
    """The rows of a label whose figure is, as a rule, one leading party's lead over the next."""
    found = []
    for label in _commonest_labels(rows):
        own, others = rows[rows["label"] == label], rows[rows["label"] != label]
        others = others[others["contest"].isin(own["contest"])]
        is_named = headings.MARGIN(own["party"].iloc[0])
        # A total may still be among the rows. Its lead over the winner is the runner-up's vote.
        ranked = others.sort_values("votes").groupby("contest").tail(4)
        leads = ranked.assign(votes=ranked.groupby("contest")["votes"].diff())
        leads = leads.loc[leads["is_party"] | is_named, ["contest", "votes"]].drop_duplicates()
        is_lead = len(own.merge(leads)) >= MOST_ROWS * len(own)
        if is_lead and (is_named or own["votes"].nunique() >= FEWEST_ROWS):
            found += list(own.index)
    return pd.Series(_MAJORITY, found, dtype="str")


def _spoilt(rows: pd.DataFrame, totals: pd.DataFrame) -> pd.Series:
    """The rows that a total of valid votes leaves out."""
    valid = rows["contest"].map(totals.groupby("contest")["votes"].min())
    surplus = rows["votes"].groupby(rows["contest"]).transform("sum") - valid
    is_spoilt = _mostly(rows, rows["votes"] == surplus, 1) & ~rows["is_party"]
    return pd.Series(SPOILT, rows.index[is_spoilt], dtype="str")


def _sums_of_areas(rows: pd.DataFrame, cells: pd.DataFrame, contest: Contest) -> pd.Series:
    """A council or region listed as one more area: each party has there what it has in the rest."""
    found = pd.Series(False, rows.index)
    for depth in range(len(contest.within), -1, -1):
        parents = _numbered(cells, contest.within[:depth])
        votes = rows["votes"].mask(found, 0)
        here = votes.groupby([rows["contest"], rows["party"]]).transform("sum")
        everywhere = votes.groupby([parents, rows["party"]]).transform("sum")
        is_half = (2 * here == everywhere).groupby(rows["contest"]).transform("all")
        if not is_half.any():
            continue
        has_parts = rows["contest"].mask(found).groupby(parents).transform("nunique") > 2
        parties = rows["party"].mask(votes == 0).groupby(rows["contest"]).transform("nunique")
        found |= is_half & has_parts & (parties > 1)
    for _, areas in cells.filter([*contest.within, *contest.area]).items():
        found.loc[named_totals(areas)] = True
    return pd.Series(TOTAL, rows.index[found], dtype="str")


def _mostly(rows: pd.DataFrame, holds: pd.Series, fewest: int) -> pd.Series:
    """Whether it holds in most rows of each row's label, with this many different figures."""
    is_usual = holds.groupby(rows["label"]).transform("mean") >= MOST_ROWS
    if not is_usual.any():
        return is_usual
    figures = rows["votes"].where(holds & (rows["votes"] > 0)).groupby(rows["label"])
    return is_usual & (figures.transform("nunique") >= fewest)


def _commonest_labels(rows: pd.DataFrame) -> pd.Index:
    """Those that are no known party's, and are in at least half of the contests."""
    counts = rows.loc[~rows["is_party"], "label"].value_counts().head(10)
    return counts.index[counts >= rows["contest"].nunique() / 2]
