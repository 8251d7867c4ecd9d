"""Polls since the 2024 general election, as extracted from Wikipedia into JSON."""

import json
import re
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd
from dateutil import parser
from dateutil.relativedelta import relativedelta

from hustings.core.errors import InputError
from hustings.readers.sheets import read_text

# The file's later columns (rb, others, lead) are shifted in many rows, so they are not read.
PARTIES = {
    "labour": "Labour",
    "conservative": "Conservative",
    "reform": "Reform UK",
    "liberal_democrats": "Liberal Democrat",
    "green": "Green",
    "snp": "SNP",
    "plaid_cymru": "Plaid Cymru",
}


def read_recent_polls(path: Path) -> pd.DataFrame:
    """A row per poll and party, in per cent. `file_row` counts polls from one."""
    try:
        records = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path.name}, line {error.lineno} is not JSON ({error.msg}). Download it again."
        ) from error
    if not isinstance(records, list) or not records:
        raise InputError(f"{path.name} is not a list of polls. Move it out of polls/.")
    rows = []
    for number, record in enumerate(records, 1):
        try:
            rows += [{"file_row": number, **row} for row in _readings(record)]
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{path.name}, poll {number}: {error} is missing or cannot be read. A poll needs "
                "date (as 2024-07-12), dates, pollster and numbers for its parties."
            ) from error
    return pd.DataFrame(rows)


def _readings(record: dict[str, Any]) -> list[dict[str, Any]]:
    end = date.fromisoformat(record["date"])
    poll = {
        "pollster": record["pollster"],
        "start_date": _first_day(record["dates"], end),
        "end_date": end,
        "sample_size": float(record.get("sample_size") or "nan"),
    }
    readings = [
        poll | {"party": party, "share": float(record[key])}
        for key, party in PARTIES.items()
        if record.get(key) is not None
    ]
    return readings or [{"skipped": "no voting intention"}]


def _first_day(dates: str, end: date) -> date:
    """As in 11-12 Jul, or 30 Dec-5 Jan: whatever the first day leaves out, it shares."""
    first = re.split("[-\u2013\u2014]", dates)[0]
    start = parser.parse(first, default=pd.Timestamp(end), dayfirst=True).date()
    return start if start <= end else start - relativedelta(years=1)
