"""Which columns date a table's rows, by what they hold and then by what they are called."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from datetime import date
from statistics import mode

import numpy as np
import pandas as pd

from hustings.reading.dates import DAYS_A_YEAR, YEARS, precisions, read_spans
from hustings.reading.grid import as_text
from hustings.reading.headings import CHANGE, CODE, Term
from hustings.reading.numbers import BLANKS, filled, looks_numeric
from hustings.reading.series import headings as named
from hustings.reading.series.grid import NotASeries
from hustings.reading.sheet import Sheet, refuse

_SAMPLE = 24  # distinct cells, which show what a column holds
_AROUND, _NEAR_DAYS = 21, 45  # rows, and days: where a list in date order has got to
_HALF_A_YEAR = pd.Timedelta(days=183)


@dataclass(frozen=True)
class Dating:
    """The columns that give dates, with the best account of the last day first."""

    ends: list[Hashable]
    start: Hashable | None = None
    year: Hashable | None = None
    parts: list[Hashable] = field(default_factory=list)  # a month and a day, beside the year
    others: list[Hashable] = field(default_factory=list)

    @property
    def used(self) -> list[Hashable]:
        return [x for x in (*self.ends, self.start, self.year, *self.parts) if x is not None]


def find_dating(grid: Sheet, is_polls: bool) -> Dating:
    cells = grid.cells
    found = {title: _precision(cells[title], title, not at) for at, title in enumerate(cells)}
    year = next((title for title in cells if named.YEAR(title) and found[title]), None)
    days, months, years = ([t for t in cells if found[t] == p] for p in ("day", "month", "year"))
    month, day = ([t for t in cells if term(t)][:1] for term in (named.MONTH, named.DAY))
    if year is not None and month and not days:
        return Dating([], year=year, parts=month + day)
    # A column that is named for dates and holds none is read, so that the fault is shown.
    dated = days or months or years or [title for title in cells if named.DATE(title)]
    if not dated:
        raise NotASeries(grid, "has no column of dates. Add one called date, as in 2024-07-04")
    others = [title for title in (*days, *months) if title not in dated]
    if not is_polls:
        best = max(dated, key=lambda title: (not CHANGE(title), named.ELECTION(title)))
        return Dating([best], year=year, others=[t for t in dated + others if t != best])
    # The day of the coming election is the same for many polls.
    variety = cells[dated].nunique()
    varied = [t for t in dated if 3 * variety[t] > variety.max() and not named.ELECTION(t)] or dated
    starts = [title for title in varied if named.START(title) and not named.END(title)]
    published = [title for title in varied if named.PUBLISHED(title)]
    ends = [title for title in varied if title not in starts + published]
    ends.sort(key=lambda title: not named.END(title))
    ends = ends + published or starts[:1]
    start = next((title for title in starts if title not in ends), None)
    return Dating(ends, start, year, [], [t for t in dated + others if t not in (*ends, start)])


def read_dating(
    grid: Sheet, dating: Dating, polling_days: Collection[date], year: int | None
) -> tuple[pd.DataFrame, Hashable]:
    """Each row's `Span`, by position, and the column that gave its last day."""
    cells = grid.cells.reset_index(drop=True)

    def read(text: pd.Series, years: pd.Series | int | None) -> pd.DataFrame:
        def place(position: int) -> str:
            return grid.place(grid.cells.index[position])

        return read_spans(filled(text), place, polling_days, years).reindex(cells.index)

    if dating.parts:
        parts = [as_text(cells[title]) for title in (dating.year, *dating.parts)]
        text = parts[0].str.cat(parts[1:], sep="-").str.strip("-").rename("the date")
        return read(text, None), dating.year
    texts = {t: as_text(cells[t]) for t in (*dating.ends, dating.start) if t is not None}
    has_year = [title for title, text in texts.items() if _has_years(text)]
    spans = {title: read(texts[title], None) for title in has_year}
    for title in [title for title in texts if title not in spans]:
        if dating.year is not None:
            years = pd.to_numeric(cells[dating.year], errors="coerce").ffill()
            spans[title] = read(texts[title], years)
        elif has_year:  # fieldwork without a year, beside a day of publication with one
            anchor = spans[has_year[0]]["end_date"]
            years = anchor.dt.year.ffill().bfill()
            is_late = read(texts[title], years)["end_date"] - anchor > _HALF_A_YEAR
            spans[title] = read(texts[title], years - is_late)
        else:
            spans[title] = read(texts[title], year)
            is_leap = spans[title]["end_date"].dropna().diff().abs() > _HALF_A_YEAR
            problem = ", which may be in another year than the row above. Add a column year."
            leaps = texts[title][is_leap.index[is_leap]]
            refuse(grid, leaps.set_axis(grid.cells.index[leaps.index]), problem)
    ends, start = _in_order(dating, spans)
    chosen = spans[ends[0]]
    for title in ends[1:]:
        chosen = chosen.fillna(spans[title])
    if start is not None:
        chosen["start_date"] = spans[start]["start_date"].fillna(chosen["start_date"])
    return chosen, ends[0]


def slipped_years(days: pd.Series) -> pd.Series:
    """Why a row is misdated: in a list in date order, it is whole years from those around it."""
    numbers = (days.dropna() - pd.Timestamp(0)).dt.days
    around = numbers.rolling(_AROUND, center=True, min_periods=1).median()
    years = ((around - numbers) / DAYS_A_YEAR).round()
    has_slipped = (years != 0) & ((numbers + years * DAYS_A_YEAR - around).abs() < _NEAR_DAYS)
    if not has_slipped.any():
        return pd.Series(dtype="str")
    rest = numbers[~has_slipped]
    # A row at either end may have been added late, and one between its neighbours is in place.
    in_place = numbers.mask(has_slipped)
    before, after = in_place.ffill(), in_place.bfill()
    has_slipped &= (numbers - before) * (numbers - after) > 0
    if not rest.diff().abs().quantile(0.9) < _NEAR_DAYS:
        return pd.Series(dtype="str")
    is_in_order = abs(np.corrcoef(rest.rank(method="first"), rest.index)[0, 1]) > 0.98
    slipped = days[has_slipped.index[has_slipped & is_in_order]]
    meant = (slipped.dt.year + years[slipped.index]).astype(int).astype("str")
    when = slipped.dt.strftime("%Y-%m-%d")
    when = when.mask(slipped > pd.Timestamp.today(), when + ", in the future")
    return "it is dated " + when + ", but is listed among the polls of " + meant


def _in_order(
    dating: Dating, spans: dict[Hashable, pd.DataFrame]
) -> tuple[list[Hashable], Hashable | None]:
    """Where names do not say: a range is the fieldwork, and days run start, end, publication."""
    ends = list(dating.ends)
    ranges = [t for t in ends if (spans[t]["start_date"] < spans[t]["end_date"]).any()]
    if ranges or named.END(ends[0]):
        return [*ranges, *(title for title in ends if title not in ranges)], dating.start
    unnamed = [title for title in ends if not named.PUBLISHED(title)]
    unnamed.sort(key=lambda title: (spans[title]["end_date"] - spans[ends[0]]["end_date"]).mean())
    start = unnamed.pop(0) if dating.start is None and len(unnamed) > 1 else dating.start
    return [*unnamed, *filter(named.PUBLISHED, ends)], start


def _sample(text: pd.Series) -> list[str]:
    spaced = dict.fromkeys(text.iloc[:: max(len(text) // (4 * _SAMPLE), 1)].tolist())
    cells = [cell for cell in spaced if cell.lower() not in BLANKS]
    return cells[:: max(len(cells) // _SAMPLE, 1)]


def _has_years(text: pd.Series) -> bool:
    return all(precisions(_sample(text), needs_year=True))


def _precision(cells: pd.Series, title: Hashable, is_first: bool) -> str | None:
    """How exactly a column dates its rows, if most of it does."""
    terms: list[Term] = [named.DATE, named.START, named.END, named.PUBLISHED, named.YEAR]
    # Sample sizes would pass for years and for a spreadsheet's dates.
    may_be_numbers = any(term(title) for term in (*terms, named.ELECTION)) or is_first
    may_be_numbers &= not any(term(title) for term in (CODE, named.SAMPLE_SIZE, named.MAY_BE_SIZE))
    if cells.dtype != "str" and not (may_be_numbers and cells.min() >= YEARS.start):
        return None
    sample = _sample(as_text(cells))
    if not may_be_numbers and looks_numeric(pd.Series(sample, dtype="str")).mean() > 0.5:
        return None
    found = list(filter(None, precisions(sample)))
    return mode(found) if found and 2 * len(found) >= len(sample) else None
