"""Mark Pack's PollBase: a sheet per parliament, with fieldwork dates as free text."""

import re
from calendar import month_abbr
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
from dateutil.relativedelta import relativedelta

from hustings.core.errors import InputError
from hustings.readers.sheets import read_sheets
from hustings.reading.numbers import looks_numeric, to_numbers
from hustings.reading.sheet import HEAD_ROWS, Sheet

PARLIAMENT = re.compile(r"\d\d(-(\d\d)?)?")
COLUMNS = {
    "year": "year",
    "month": "month",
    "fieldwork": "fieldwork",
    "published": "published",
    "polling": "pollster",
}
PARTIES = {
    "Con": "Conservative",
    "Lab": "Labour",
    "LD": "Liberal Democrat",
    "Green": "Green",
    "Reform": "Reform UK",
    "BXP": "Reform UK",
    "BXP/Reform": "Reform UK",
    "UKIP": "UKIP",
    "BNP": "BNP",
    "SDP": "SDP",
    "Referendum": "Referendum",
    "TIG/CUK": "Change UK",
}
MONTHS = {name: number for number, name in enumerate(month_abbr) if name}
MONTH_END = relativedelta(day=31)
# As in 29-4, ?-7, 10/5-4/6 and 1-5 Sept.
FIRST_DAY = re.compile(r"(c\.)?(?P<day>\d+)(/(?P<month>\d+)-|-(?P<last>\d+))?")
LAST_DAY = re.compile(
    r".*-(?P<day>\d+)(/(?P<month>\d+)| (?P<name>[A-Z][a-z]{2}))?|\d+/(?P<after_slash>\d+)$"
)
EXACT = re.compile(r"\d+|\d+(/\d+)?-\d+(/\d+| [A-Za-z]+)?|")


def read_pollbase(path: Path) -> pd.DataFrame:
    """A row per poll or general election result and party, in per cent of Great Britain's vote."""
    sheets = [sheet for sheet in read_sheets(path) if PARLIAMENT.fullmatch(sheet.name or "")]
    if not sheets:
        raise InputError(
            f"{path.name} has no sheet named for a parliament, such as 19-24. Download PollBase "
            "again, or rename the file if it is a table of your own."
        )
    return pd.concat(map(_read_parliament, sheets), ignore_index=True)


def _read_parliament(sheet: Sheet) -> pd.DataFrame:
    head = sheet.cells.head(HEAD_ROWS).map(str.casefold)
    headers = head[[{*COLUMNS, "con", "lab"} <= set(cells) for cells in head.to_numpy()]]
    if headers.empty:
        raise InputError(
            f"{sheet.place(head.index[0])} should head the columns Year, Month, Fieldwork, "
            "Published, Polling, Con and Lab. Restore them, or download PollBase again."
        )
    header, body = headers.iloc[0], sheet.cells.loc[headers.index[0] + 1 :]
    columns = header.map({name.casefold(): party for name, party in PARTIES.items()})
    columns = columns.dropna().drop_duplicates()
    cells = body[columns.index].set_axis(columns, axis=1)
    shares = to_numbers(sheet, cells.where(cells.apply(looks_numeric), ""))
    details = header.map(COLUMNS).dropna().drop_duplicates()
    rows = body[details.index].set_axis(details, axis=1)
    # The start of fieldwork has no heading.
    after = details.index[details == "fieldwork"][0] + 1
    rows["start"] = body[after] if header.get(after) == "" else ""
    is_result = rows["pollster"] == "Result"
    is_exit = (rows["fieldwork"] + rows["pollster"]).str.contains("Exit").cummax()
    is_undated = (rows[["month", "fieldwork", "start"]] == "").all(axis=1)
    skipped = pd.Series(None, rows.index, dtype="str").case_when(
        [
            (shares[["Conservative", "Labour"]].isna().any(axis=1), "no voting intention"),
            (is_exit & ~is_result, "an exit poll"),
            (is_undated & ~is_result, "no date"),
        ]
    )
    filled = rows.assign(**rows[["year", "month"]].replace("", None).ffill().fillna(""))
    polls = _dated(sheet, filled[skipped.isna()]).assign(
        is_result=is_result, pollster=rows["pollster"].replace("", None)
    )
    readings = shares.rename_axis(columns="party").stack().dropna().rename("share")
    table = pd.concat(
        [
            polls.join(readings.reset_index("party"), how="inner"),
            skipped.dropna().to_frame("skipped"),
        ]
    )
    return table.rename_axis("file_row").reset_index().assign(sheet=sheet.name)


def _dated(sheet: Sheet, rows: pd.DataFrame) -> pd.DataFrame:
    spans: dict[int, tuple[date, date, str]] = {}
    polling_day = date.max
    for row in rows.itertuples():
        try:
            if row.pollster == "Result":
                # Its row gives only the day of the month.
                latest = max(start for start, _, _ in spans.values())
                polling_day = _next_day_numbered(int(row.published), latest)
                spans[row.Index] = (polling_day, polling_day, "day")
            else:
                month = date(int(row.year), MONTHS[row.month[:3]], 1)
                spans[row.Index] = _fieldwork(month, row.fieldwork, row.start)
        except (KeyError, ValueError) as error:
            raise InputError(
                f"{sheet.place(row.Index)}: no date can be made of year {row.year!r}, month "
                f"{row.month!r} and fieldwork {row.fieldwork!r}. Correct them, or remove the row."
            ) from error
    eve = polling_day - timedelta(days=1)
    cut = [
        (start, min(end, eve) if precision == "month" else end, precision)
        for start, end, precision in spans.values()
    ]
    return pd.DataFrame(cut, list(spans), ["start_date", "end_date", "date_precision"])


def _fieldwork(month: date, text: str, start_cell: str) -> tuple[date, date, str]:
    """The first and last days of a poll listed under a month, and how exactly they are known."""
    start, last = _first_day(month, text, start_cell), LAST_DAY.match(text)
    precision = "day" if text and EXACT.fullmatch(text) else "approximate"
    if last is None:
        return (start, start, precision) if start else (month, month + MONTH_END, "month")
    start, day = start or month, int(last["day"] or last["after_slash"])
    named = int(last["month"] or 0) or MONTHS.get(last["name"])
    if named is None:
        return start, _next_day_numbered(day, max(start, month)), precision
    if named > 12:  # mistyped: the later reading cannot leak into a backtest
        named, precision = start.month % 12 + 1, "approximate"
    return start, _nearest(start, named, day), precision


def _first_day(month: date, text: str, start_cell: str) -> date | None:
    """The start cell has typos, most of all in its year, so the fieldwork text comes first."""
    cell = re.match(r"\d{4}-(\d\d)-(\d\d)", start_cell)
    from_cell = _nearest(month, int(cell[1]), int(cell[2])) if cell else None
    first = FIRST_DAY.match(text)
    if first is None:
        return from_cell
    start = _nearest(month, int(first["month"] or month.month), int(first["day"]))
    # Fieldwork such as 29-2 is sometimes listed under the month in which it ended.
    runs_over = not first["month"] and int(first["last"] or 31) < start.day
    return from_cell if runs_over and from_cell == start - relativedelta(months=1) else start


def _nearest(anchor: date, month: int, day: int) -> date:
    """A day and month, in whichever year puts them nearest to the anchor."""
    days = (date(anchor.year + shift, month, 1) + relativedelta(day=day) for shift in (-1, 0, 1))
    return min(days, key=lambda candidate: abs(candidate - anchor))


def _next_day_numbered(day: int, earliest: date) -> date:
    return earliest + relativedelta(months=int(day < earliest.day), day=day)
