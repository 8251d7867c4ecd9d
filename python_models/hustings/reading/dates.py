"""Dates as people write them: a day, days of fieldwork, a month or a year, in many languages.

A text is reduced to its numbers and month names, which must fill one of a few shapes. Nothing
that the text leaves out is made up, and a column is read in one order throughout.
"""

import re
from calendar import monthrange
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any, Final, NamedTuple

import numpy as np
import pandas as pd
from babel.dates import get_day_names, get_month_names

from hustings.core.errors import InputError
from hustings.reading.words import plain

Day = str | date | np.datetime64 | int
Place = Callable[[Any], str]  # from a row's label to where a message says that it is
DAYS_A_YEAR = 365.25
YEARS = range(1700, 2200)

# Capitals are the last day's day, month and year; small letters are the first day's. Shapes
# without a year come last, and fit only where the table gives it elsewhere.
_YEAR_FIRST = ["Y", "YM", "YMD", "YMdD", "YmdMD", "ymdYMD", "MY", "mMY", "myMY"]
_DAY_FIRST = [*_YEAR_FIRST, "DMY", "dDMY", "dmDMY", "dmyDMY", "DM", "dDM", "dmDM", "M"]
_MONTH_FIRST = [*_YEAR_FIRST, "MDY", "MdDY", "mdMDY", "mdyMDY", "MD", "MdD", "mdMD", "M"]
_LANGUAGES = (
    "en bg ca cs cy da de el es et fi fr hr hu id is it lt mk ms nb nl pl pt ro ru sk sl "
    "sq sr sr_Latn sv tr uk de_AT"
)
_WIDTHS: Final = ("wide", "abbreviated")
_CONTEXTS: Final = ("format", "stand-alone")  # in a date, many languages decline the month
# The only words that may stand among figures: "week 12 2026" is not December.
_LINK = re.compile(r"to|from|bis|vom|von|du|au|al?|till?|tot|t|m|do|od|r|\u0433|[年月日년월일]")
_ISO = r"\d{4}-\d\d-\d\d"
_THROUGH = re.compile(r"[-~/&+]|[^\W\d]")
_NOISE = re.compile(
    r"\[[^]]*\]|(?<=^\d{4})\.0$"  # a footnote, a year that was stored as a decimal
    r"|[t ]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\d\d:?\d\d)?"  # a time of day
)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LONGEST_FIELDWORK = timedelta(days=200)  # past this, "12 Mar-10 Mar" is a slip and not a year


class Span(NamedTuple):
    start_date: date
    end_date: date
    date_precision: str  # day, month or year


@dataclass(frozen=True)
class _Part:
    number: int
    digits: int  # none in a month's name
    gap: str  # what stands between it and the part before


def read_spans(
    cells: pd.Series,
    place: Place,
    polling_days: Collection[date] = (),
    years: pd.Series | int | None = None,
) -> pd.DataFrame:
    """The columns of `Span` for cells of text, with `years` for those that give none.

    The day or the month comes first, whichever the column allows; if both, whichever gives
    polling days.
    """
    if cells.str.fullmatch(_ISO).all():  # as most are, and far faster
        dates = pd.to_datetime(cells, format="%Y-%m-%d", errors="coerce").dt.as_unit("us")
        _refuse(cells[dates.isna()], place, "is not a date")
        return pd.DataFrame({"start_date": dates, "end_date": dates, "date_precision": "day"})
    year = pd.Series(years, cells.index, dtype=float).fillna(0).astype(int)
    codes, distinct = pd.factorize(pd.MultiIndex.from_arrays([cells, year]))
    months = _month_names(text for text, _ in distinct)
    both = [_spans(text, months, year) for text, year in distinct]
    readings = [[spans[order] for spans in both] for order in (0, 1)]
    possible = [reading for reading in readings if all(reading)]
    if not possible:
        unread = [span is None for span in min(readings, key=lambda reading: reading.count(None))]
        bad = cells[np.take(unread, codes)]
        lacks_year = _spans(bad.iloc[0], months, 2000) != _spans(bad.iloc[0], months, 2004)
        _refuse(bad, place, "has no year" if lacks_year else "is not a date")
    is_unclear = [one != other for one, other in zip(possible[0], possible[-1], strict=True)]
    if any(is_unclear):
        possible = [
            reading
            for reading in possible
            if all(
                span and span.end_date in polling_days
                for span, is_open in zip(reading, is_unclear, strict=True)
                if is_open
            )
        ]
        if len(possible) != 1:
            _refuse(cells[np.take(is_unclear, codes)], place, "may be day or month first")
    spans = pd.DataFrame(possible[0], columns=list(Span._fields))
    days = dict.fromkeys(Span._fields[:2], "datetime64[us]")
    return spans.astype(days | {"date_precision": "str"}).iloc[codes].set_axis(cells.index)


def read_days(cells: pd.Series, place: Place, polling_days: Collection[date] = ()) -> pd.Series:
    """Cells that each give a day. Voting that took several days is dated by the last."""
    spans = read_spans(cells, place, polling_days)
    _refuse(cells[spans["date_precision"] != "day"], place, "is not a date")
    return spans["end_date"]


def as_span(value: Day, name: str) -> Span:
    """One argument's first and last days. A time zone is dropped: the day is the one written."""
    if isinstance(value, pd.Timestamp):
        return Span(value.date(), value.date(), "day")
    spans = set(_spans(str(value), _month_names([str(value)]), 0)) - {None}
    if len(spans) != 1 or (span := spans.pop()) is None:
        raise InputError(
            f"{name} holds {value!r}, which is not a date, or may be day or month first. "
            "Give a date, or text such as '2024-07-04'."
        )
    return span


def as_day(value: Day, name: str) -> pd.Timestamp:
    """One argument's last day."""
    return pd.Timestamp(as_span(value, name).end_date)


def precisions(texts: Collection[str], needs_year: bool = False) -> list[str | None]:
    """How exactly each text gives a date; None if it gives none."""
    months = _month_names(text for text in texts if re.search(r"\d", text))
    found: list[str | None] = []
    for text in texts:
        if re.fullmatch(_ISO, text):
            found.append("day")
            continue
        # May is a name, and 12.3, 30 (+1) and 4-6 are shares or seats.
        is_figure = re.search(r"^\d+([.,-]\d+)?\W*$|[%\u00b1+=<>]|\d\s*\(", text)
        may_lack_year = re.search(r"\d", text) and not is_figure
        spans = filter(None, _spans(text, months, 2000 if may_lack_year and not needs_year else 0))
        found.append(next((span.date_precision for span in spans), None))
    return found


def _refuse(bad: pd.Series, place: Place, problem: str) -> None:
    if len(bad):
        others = f" {len(bad) - 1} more rows are like it." if len(bad) > 1 else ""
        raise InputError(
            f'{place(bad.index[0])}: {bad.name} is "{bad.iloc[0][:60]}", which {problem}. '
            f"Write it as 2024-05-02.{others}"
        )


def _spans(text: str, months: dict[str, int], year: int) -> tuple[Span | None, Span | None]:
    """What a text means with the day first, and with the month first."""
    text = _NOISE.sub("", plain(text)).strip()
    if re.fullmatch(r"\d{5}(\.\d*)?", text):
        day = _SPREADSHEET_EPOCH + timedelta(int(float(text)))
        return (Span(day, day, "day"),) * 2
    parts = _parts(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text), months)
    day_first, month_first = (
        next(filter(None, (_fill(shape, parts, year) for shape in shapes)), None)
        for shapes in (_DAY_FIRST, _MONTH_FIRST)
    )
    if any(not part.digits for part in parts):
        return (day_first or month_first,) * 2
    is_dotted = re.search(r"^\d\d?\W.*\.|^\d\d?\.", text)  # nobody writes the month first so
    return day_first, None if is_dotted else month_first


def _parts(text: str, months: dict[str, int]) -> list[_Part]:
    parts, last, has_words = [], 0, False
    for found in re.finditer(r"(\d{1,9})|[^\W\d_]+", text):
        if found[1] or found[0] in months:
            number, digits = (int(found[1]), len(found[1])) if found[1] else (months[found[0]], 0)
            parts.append(_Part(number, digits, text[last : found.start()].strip()))
            last = found.end()
        elif not _LINK.fullmatch(found[0]) and found[0] not in _weekdays():
            has_words = True
    return [] if has_words and all(part.digits for part in parts) else parts


def _fill(shape: str, parts: list[_Part], year: int) -> Span | None:
    if len(shape) != len(parts) or not _fits(shape, parts):
        return None
    given = {role: part.number for role, part in zip(shape, parts, strict=True)}
    for role in {"y", "Y"} & given.keys():
        if given[role] < 100:  # results and polls lie in the past, so 15/10/64 is in 1964
            given[role] += 2000 if given[role] <= date.today().year % 100 else 1900
    year, month = given.get("Y", year), given.get("M", 12)
    try:
        end = date(year, month, given.get("D", monthrange(year, month)[1]))
        first_day = given.get("d", given.get("D", 1))
        # What the first day leaves out it shares with the last, unless it would then come after.
        before = end.replace(day=1) - timedelta(1) if first_day > end.day else end
        first_month = given.get("m", before.month if "M" in given else 1)
        start = date(given.get("y", year - (first_month > month)), first_month, first_day)
    except ValueError:
        return None
    if year not in YEARS and shape != "YMD":
        return None
    if start > end or ("D" in given and end - start > _LONGEST_FIELDWORK):
        return None
    return Span(start, end, "day" if "D" in given else "month" if "M" in given else "year")


def _fits(shape: str, parts: list[_Part]) -> bool:
    is_named = any(not part.digits for part in parts)
    month_digits = {0} if is_named else set() if shape in ("M", "mMY") else {1, 2}
    for position, (role, part) in enumerate(zip(shape, parts, strict=True)):
        year_digits = {4, 2} if "D" in shape and position else {4}
        if part.digits not in {"d": {1, 2}, "m": month_digits, "y": year_digits}[role.lower()]:
            return False
        if position and shape[position - 1].islower() and role.isupper():
            # "10-12 Mar" is a range, as "10.12 Mar" is not.
            is_linked = _THROUGH.search(part.gap) and (part.gap != "/" or shape[0] in "yY")
            if not is_linked:
                return False
        # "2/5/24" and "2 May 24" end in a year, as "Mar 10-12" and "10-12/26" do not.
        is_lone_mark = position > 1 and part.gap != parts[position - 1].gap
        if role in "yY" and shape[0] != "y" and is_lone_mark and _has_slipped(part, is_named):
            return False
    return True


def _has_slipped(year: _Part, is_named: bool) -> bool:
    """Whether a year's mark, being unlike the one before it, shows that it is no year."""
    if is_named:
        return year.digits == 2 and bool(_THROUGH.search(year.gap))
    return year.digits == 2 or year.gap not in ("", ",")


def _month_names(texts: Iterable[str]) -> dict[str, int]:
    """The months among these texts' words, in the languages that know the most of them."""
    words = {word for text in texts for word in re.findall(r"[^\W\d_]{3,}", plain(text))}
    words -= _weekdays()
    languages = ["en"] if words <= _months("en").keys() else _LANGUAGES.split()
    known = [{w: _months(each)[w] for w in words & _months(each).keys()} for each in languages]
    best = [each for each in known if len(each) == max(map(len, known))]
    # Listopad is November in Polish and October in Croatian.
    return {w: m for w, m in best[0].items() if all(each.get(w, m) == m for each in best)}


@cache
def _months(language: str) -> dict[str, int]:
    """Every form of a language's months, and every start of one that no other month has."""
    meanings: dict[str, set[int]] = {"mrz": {3}} if language == "de" else {}
    for width in _WIDTHS:
        for context in _CONTEXTS:
            for month, name in get_month_names(width, context, language).items():
                word = max(re.findall(r"[^\W\d_]+", plain(name)), key=len, default="")
                for length in range(3, len(word) + 1):
                    meanings.setdefault(word[:length], set()).add(month)
    return {word: months.pop() for word, months in meanings.items() if len(months) == 1}


@cache
def _weekdays() -> set[str]:
    names = get_day_names("wide", locale="en").values()
    return {plain(name)[:length] for name in names for length in (3, len(name))}
