"""Any dated table, wide or long, as a row of fractions for each poll or election."""

import re
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading import headings
from hustings.reading.account import LeftOut, Reading
from hustings.reading.numbers import filled, is_text, looks_numeric, to_numbers
from hustings.reading.parties import Parties, party_key
from hustings.reading.series import headings as named
from hustings.reading.series import shares as arithmetic
from hustings.reading.series.fieldwork import as_text, find_dating, read_dating, slipped_years
from hustings.reading.series.grid import NotASeries
from hustings.reading.sheet import Sheet, refuse
from hustings.reading.units import UNITS

_PER_CENT = r"\s*[(\[]?(in )?%[)\]]?\s*$"
# What stands beside a share in its cell: its change, a footnote's mark, or the seats it would win.
_BESIDE_SHARE = r"\s*\(.*\)$|[*\u2020\u2021]+$|(?:(?<=[.,]\d)|(?<=%))\s+\d+(?:[/-]\d+)?$"
_NO_FIGURE = r"(?i)\?|<\s*[\d.,]+\s*%?|not (available|asked|polled)|n/?d|n\. ?[ad]\.?"
_USUAL_SAMPLES = (200, 50_000)
_SAME_UNITS = "Give fractions from 0 to 1 throughout, or per cents throughout."

_ROWS = {
    "row": object,  # its label in the table
    **dict.fromkeys(["start_date", "end_date"], "datetime64[us]"),
    **dict.fromkeys(["date_precision", "pollster", "country"], "str"),
    "sample_size": float,
    "area": "str",  # blank if it is the nation
    "fault": "str",  # why its figures cannot be used
}


@dataclass(eq=False)
class Dated:
    """`rows` and `shares` have the same index, in date order."""

    source: str
    rows: pd.DataFrame = field(
        default_factory=lambda: pd.DataFrame(columns=list(_ROWS)).astype(_ROWS)
    )
    shares: pd.DataFrame = field(default_factory=pd.DataFrame)
    whole: int = 1
    set_aside: list[LeftOut] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def by_date(self) -> pd.DataFrame:
        return self.shares.set_axis(pd.DatetimeIndex(self.rows["end_date"]).rename(None))

    def leave_out(self, part: str, labels: Collection[Hashable], reason: str) -> None:
        self.set_aside += [LeftOut(part, label, reason) for label in labels]

    def drop_rows(self, reasons: pd.Series) -> None:
        """Those with a reason."""
        reasons = reasons.dropna()
        labels = self.rows["row"][reasons.index]
        self.set_aside += [LeftOut("row", *each) for each in zip(labels, reasons, strict=True)]
        self.rows, self.shares = (x.drop(index=reasons.index) for x in (self.rows, self.shares))

    def drop_columns(self, reasons: dict[Hashable, str]) -> None:
        self.set_aside += [LeftOut("column", title, why) for title, why in reasons.items()]
        self.shares = self.shares.loc[:, [title not in reasons for title in self.shares]]

    def reading(self, row_kind: str) -> Reading:
        means = dict((self.whole * self.shares.mean()).dropna())
        kept = (tuple(self.set_aside), tuple(self.notes))
        return Reading(self.source, len(self.rows), row_kind, UNITS[self.whole], means, *kept)


def read_dated(
    grid: Sheet,
    *,
    is_polls: bool,
    parties: Collection[Hashable] = (),
    polling_days: Collection[date] = (),
    year: int | None = None,
) -> Dated:
    """`parties` are known to be parties, and `year` is that of dates that give none."""
    dated = Dated(grid.place())
    grid = _with_figures(grid, dated, is_polls)
    if len(grid.cells) == 0:
        return dated
    dating = find_dating(grid, is_polls)
    for title in dating.used:
        text = as_text(grid.cells[title])
        words = text[text.str.contains(r"^\D")].unique()
        is_summary = text.isin([word for word in words if named.SUMMARY_ROW(word)]).to_numpy()
        dated.leave_out("row", grid.cells.index[is_summary], "a total or average")
        grid = replace(grid, cells=grid.cells[~is_summary])
    spans, dated_by = read_dating(grid, dating, polling_days, year)
    dated.leave_out("column", dating.others, "other dates")
    if len(dating.ends) > 1:
        dated.notes.append(f"dated by {dated_by}. To choose, call a column end_date.")
    cells = grid.cells.reset_index(drop=True)
    cells = cells.loc[:, [title not in dating.used + dating.others for title in cells]]
    known = _known(cells.columns, parties)
    details, cells = _details(grid, cells, known, is_polls, dated)
    rows = spans.join(details).assign(row=grid.cells.index)
    party = _party_column(cells, rows, known)
    if party is None:
        figures, is_marked = _wide(grid, cells, known, dated)
    else:
        rows, figures, is_marked = _long(grid, cells, rows, party, dated)
        known = _known(figures.columns, parties)
    is_undated = rows["end_date"].isna()
    dated.rows = rows.sort_values("end_date", kind="stable")
    dated.shares = figures.loc[dated.rows.index]
    dated.drop_rows(_where(figures.isna().all(axis="columns"), "no figures"))
    if is_polls:
        dated.drop_rows(_where(is_undated[dated.rows.index], "no date"))
    else:
        blank = pd.Series("", dated.rows["row"][is_undated], "str", dated_by)
        refuse(grid, blank, ". Fill it in, or remove the row.")
    _keep_shares(dated, known, is_polls, is_wide=party is None, is_marked=is_marked)
    if is_polls:
        dated.rows["fault"] = dated.rows["fault"].fillna(slipped_years(rows["end_date"]))
    return dated


def _where(is_so: pd.Series, reason: str) -> pd.Series:
    return pd.Series(reason, is_so.index[is_so], dtype="str")


def _known(titles: pd.Index, parties: Collection[Hashable]) -> list[Hashable]:
    matcher = Parties.named(parties)
    return [title for title in titles if matcher.find(title) is not None]


def _with_figures(grid: Sheet, dated: Dated, is_polls: bool) -> Sheet:
    """Without the events and further headings that lists of polls have among their rows."""
    has_figure = np.zeros(len(grid.cells), dtype=bool)
    for _, cells in grid.cells.items():
        if not has_figure.all():
            is_figure = looks_numeric(_figures(cells)) if cells.dtype == "str" else cells.notna()
            has_figure |= is_figure.to_numpy()
    is_all_text = all(cells.dtype == "str" for _, cells in grid.cells.items())
    if len(has_figure) and not has_figure.any() and is_all_text:
        raise NotASeries(grid, "has no figures. Give each party's share as a number")
    has_figure |= not is_polls
    dated.leave_out("row", grid.cells.index[~has_figure], "no figures")
    return replace(grid, cells=grid.cells[has_figure])


def _figures(cells: pd.Series) -> pd.Series:
    bare = cells.str.replace(_BESIDE_SHARE, "", regex=True)
    return bare.mask(bare.str.fullmatch(_NO_FIGURE), "")


def _is_words(cells: pd.Series) -> bool:
    return cells.dtype == "str" and is_text(_figures(cells.drop_duplicates().head(200)))


def _numbers(grid: Sheet, cells: pd.DataFrame, are_counts: bool = False) -> pd.DataFrame:
    """By position. A cell that is no number is refused, by its row's label."""
    is_typed = (cells.dtypes == "str").to_numpy()
    typed = cells.loc[:, is_typed].apply(_figures).set_axis(grid.cells.index)
    read = to_numbers(grid, typed, list(typed) if are_counts else []) if is_typed.any() else typed
    values = np.empty(cells.shape)
    values[:, is_typed] = read.to_numpy(float)
    values[:, ~is_typed] = cells.loc[:, ~is_typed].to_numpy(float)
    return pd.DataFrame(values, cells.index, cells.columns)


def _details(
    grid: Sheet, cells: pd.DataFrame, known: list[Hashable], is_polls: bool, dated: Dated
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Who polled where and how many; and the other columns."""
    terms = {"country": named.COUNTRY, "area": named.REGION, "pollster": named.POLLSTER}
    details = pd.DataFrame(index=cells.index, columns=list(terms), dtype="str")
    taken = []
    for role, term in terms.items():
        found = [t for t in cells if term(t) and t not in known and t not in taken]
        # Of "pollster", "pollster_id" and "pollster_rating_name", the plainest.
        found.sort(key=lambda title: (not _is_words(cells[title]), len(str(title))))
        if role == "area":
            found = [t for t in found if _is_words(cells[t]) or filled(as_text(cells[t])).empty]
        for title in found if role == "area" else found[:1]:
            text = filled(as_text(cells[title])).reindex(cells.index)
            details[role] = details[role].fillna(_parts(text, details) if role == "area" else text)
            taken.append(title)
    for role in ("country", "pollster"):
        details[role] = _spelt_once(details[role])
    cells = cells.loc[:, [title not in taken for title in cells]]
    details["sample_size"] = np.nan
    if is_polls and (size := _size_column(cells, known, dated)) is not None:
        details["sample_size"] = _sizes(grid, cells[size], dated)
        cells = cells.loc[:, [title != size for title in cells]]
    return details, cells


def _spelt_once(names: pd.Series) -> pd.Series:
    first: dict[str, str] = {}
    spellings = {name: first.setdefault(party_key(name), name) for name in names.dropna().unique()}
    return names.map(spellings).astype("str")


def _parts(areas: pd.Series, details: pd.DataFrame) -> pd.Series:
    """The areas that are less than the nation."""
    national = [area for area in areas.dropna().unique() if named.NATIONWIDE(area)]
    is_country = areas.str.casefold() == details["country"].str.casefold()
    return areas.mask(areas.isin(national) | is_country)


def _size_column(cells: pd.DataFrame, known: list[Hashable], dated: Dated) -> Hashable | None:
    free = [title for title in cells if title not in known]
    if by_name := sorted(filter(named.SAMPLE_SIZE, free), key=lambda title: len(str(title))):
        return by_name[0]
    digits = {title: _leading_count(cells[title].head(200)).dropna() for title in free}
    by_name = [t for t in free if named.MAY_BE_SIZE(t) and not digits[t].median() <= 100]
    by_size = [
        title
        for title, sizes in digits.items()
        if _USUAL_SAMPLES[0] <= sizes.median() <= _USUAL_SAMPLES[1]
        and not (arithmetic.is_never_a_share(title) or _is_words(cells[title]))
        and not (sizes.is_unique and len(sizes) > 2 and sizes.diff().abs().median() < 3)
    ]
    if not by_name and len(by_size) == 1:
        dated.notes.append(f"took {by_size[0]} for the sample size.")
        return by_size[0]
    return by_name[0] if by_name else None


def _leading_count(cells: pd.Series) -> pd.Series:
    """As in 1,004, "1.004 (LV)" or "~1 000"."""
    if cells.dtype != "str":
        return cells.astype(float)
    count = cells.str.extract(r"(-?[0-9]+(?:[,.' \u202f\u2009][0-9]{3}(?![0-9]))*)")[0]
    return count.str.replace(r"[^-0-9]", "", regex=True).astype(float)


def _sizes(grid: Sheet, cells: pd.Series, dated: Dated) -> pd.Series:
    sizes = _leading_count(cells)
    # Read with a point for the thousands, 1.004 people were asked.
    if cells.dtype != "str" and (sizes % 1 > 0).any():
        sizes = sizes.mask(sizes.between(1, 100), (1000 * sizes).round())
    is_bad = (sizes < 1).to_numpy()
    bad = as_text(cells).set_axis(grid.cells.index)[is_bad]
    if is_bad.all():
        refuse(grid, bad, ". Give the number of people asked, or leave it empty.")
    dated.leave_out("cell", [f"{cells.name} in row {row}" for row in bad.index], "no sample's size")
    return sizes.mask(is_bad)


def _party_column(
    cells: pd.DataFrame, rows: pd.DataFrame, known: list[Hashable]
) -> Hashable | None:
    """The column that names each row's party, if the table is long."""
    texts = [title for title in cells if _is_words(cells[title])]
    figures = _share_columns(cells, texts)
    if not texts or not figures or any(title in known for title in figures):
        return None
    polls = [rows["end_date"], rows["pollster"].fillna(""), rows["area"].fillna("")]
    variety = cells[texts].groupby(polls).nunique().mean()
    is_share = [headings.RATE(title) or named.SHARE(title) for title in figures]
    named_so = sorted(
        (title for title in texts if headings.PARTY(title) or headings.CANDIDATE(title)),
        key=lambda title: (not str(title).lower().startswith("part"), len(str(title))),
    )
    if named_so and (len(figures) == 1 or sum(is_share) == 1 or variety[named_so[0]] >= 2):
        return named_so[0]
    return variety.idxmax() if len(figures) == 1 and variety.max() >= 1.5 else None


def _share_columns(cells: pd.DataFrame, texts: list[Hashable]) -> list[Hashable]:
    """Those that could hold a long table's shares."""
    return [
        title
        for title in cells
        if title not in texts
        and not arithmetic.is_never_a_share(title)
        and not headings.CHANGE(title)
        and _leading_count(cells[title].head(200)).notna().any()
    ]


def _wide(
    grid: Sheet, cells: pd.DataFrame, known: list[Hashable], dated: Dated
) -> tuple[pd.DataFrame, bool]:
    """A column of figures for each title, and whether any is marked as per cents."""
    bare = {t: re.sub(_PER_CENT, "", t) or t if isinstance(t, str) else t for t in cells}
    reasons = {}
    for title in (title for title in cells if title not in known):
        if _is_words(cells[title]) and not _is_patchy(cells[title]):
            reasons[title] = "text"
        elif arithmetic.is_never_a_share(title) and not named.UNDECIDED(title):
            reasons[title] = "no party's shares"
        elif title == bare[title] and list(bare.values()).count(title) > 1:
            reasons[title] = "also given in per cents"
    dated.set_aside += [LeftOut("column", title, why) for title, why in reasons.items()]
    cells = cells.loc[:, [title not in reasons for title in cells]]
    titles = pd.Index([bare[title] for title in cells], tupleize_cols=False)
    return _numbers(grid, cells).set_axis(titles, axis=1), _is_marked(cells)


def _is_patchy(cells: pd.Series) -> bool:
    """Words in most rows but shares in several, as where a party was not yet asked about."""
    return bool(looks_numeric(_figures(cells)).mean() >= 0.25)


def _is_marked(cells: pd.DataFrame) -> bool:
    return any(
        "%" in str(title) or (column.dtype == "str" and column.str.contains("%").any())
        for title, column in cells.items()
    )


def _long(
    grid: Sheet, cells: pd.DataFrame, rows: pd.DataFrame, party: Hashable, dated: Dated
) -> tuple[pd.DataFrame, pd.DataFrame, bool]:
    """A row for each poll, at the position of its first; its figures; and `_is_marked`."""
    found = _share_columns(cells, [title for title in cells if _is_words(cells[title])])
    for is_better in (
        lambda title: headings.RATE(title) or named.SHARE(title),
        lambda title: not re.search("seat|chang|prev", str(title).lower()),
        lambda title: _leading_count(cells[title]).median() <= 100,
        lambda title: str(title).lower() in ("share", "vote_share"),
    ):
        found = list(filter(is_better, found)) or found
    if len(found) > 1:
        raise InputError(
            f"{grid.place()} has a row per party, and {listed(found)} could each be its share. "
            "Call the right one share."
        )
    ids = [title for title in cells if named.POLL_ID(title) and cells[title].duplicated().any()]
    unused = [title for title in cells if title not in (party, *found, *ids)]
    dated.leave_out("column", unused, f"the shares are in {found[0]}")
    shares, labels = _numbers(grid, cells[found]).iloc[:, 0], cells[party]
    is_unnamed = labels == ""
    dated.leave_out("row", rows["row"][is_unnamed & shares.notna()], "no party")
    labels = _spelt_once(labels)
    details = ["country", "area", "pollster", "start_date", "end_date"]
    keys = pd.concat([rows[details], cells[ids]], axis=1).set_axis(range(5 + len(ids)), axis=1)
    poll = keys.groupby(list(keys), dropna=False).ngroup()
    # Rows are one poll if they agree on all that; a party listed again starts another.
    again = labels.groupby([poll, labels]).cumcount()
    first = pd.Series(rows.index).groupby([poll, again]).transform("min")
    long = pd.DataFrame({"first": first, "party": labels, "share": shares})[~is_unnamed]
    wide = long.pivot(index="first", columns="party", values="share")[long["party"].unique()]
    polls = rows.groupby(first).first().loc[wide.index]
    wide = wide.rename_axis(index=None, columns=None)
    return polls.rename_axis(None), wide, _is_marked(cells[found])


def _keep_shares(
    dated: Dated, known: list[Hashable], is_polls: bool, *, is_wide: bool, is_marked: bool
) -> None:
    """Leaves only answers' shares, as fractions, and gives each row that disagrees its `fault`."""
    if is_wide:
        dated.drop_columns(arithmetic.not_shares(dated.shares, dated.rows["end_date"], known))
    else:
        answers = (t for t in dated.shares if t not in known and not named.UNDECIDED(t))
        others = filter(arithmetic.is_never_a_share, answers)
        dated.drop_columns(dict.fromkeys(others, "no party's shares"))
    if is_polls:
        totals = dated.shares.sum(axis="columns").to_numpy()[:, None]
        is_code = dated.shares.isin(arithmetic.MISSING_CODES) | dated.shares.eq(99) & (totals > 110)
        for row, column in np.argwhere(is_code.to_numpy()):
            cell = f"{dated.shares.columns[column]} in row {dated.rows['row'].iloc[row]}"
            dated.leave_out("cell", [cell], f"{dated.shares.iat[row, column]:g} means missing")
        dated.shares = dated.shares.mask(is_code)
    if is_wide or any(map(arithmetic.is_seldom_a_share, dated.shares)):
        dated.drop_columns(arithmetic.derived(dated.shares, known))
    dated.whole = arithmetic.whole_of_shares(dated.shares)
    # Under a per cent sign a spreadsheet keeps fractions, which only their sum gives away.
    if is_marked and not (dated.shares.shape[1] > 1 and dated.shares.sum(axis=1).median() > 0.4):
        dated.whole = 100
    if dated.shares.shape[1] == 0:
        raise InputError(f"{dated.source} has no column of shares. Give one for each party.")
    values = dated.shares.to_numpy()
    is_bad = (values < 0) | (values > dated.whole)
    is_bad |= arithmetic.in_other_units(dated.shares, dated.whole)[:, None] & (values > 0)
    faults = {
        dated.rows.index[row]: f"{dated.shares.columns[at]} is {values[row, at]:.10g}"
        for row in np.flatnonzero(is_bad.any(axis=1))
        for at in [is_bad[row].argmax()]
    }
    if faults and (not is_polls or len(faults) > max(len(values) / 4, len(values) > 2)):
        first, more = next(iter(faults)), len(faults) - 1
        raise InputError(
            f"{dated.source}, row {dated.rows['row'][first]}: {faults[first]}"
            f"{f' ({more:,} more rows are at fault)' if more else ''}. {_SAME_UNITS}"
        )
    dated.rows["fault"] = pd.Series(faults, dtype="str") + f", among {UNITS[dated.whole]}"
    dated.shares = dated.shares / dated.whole
