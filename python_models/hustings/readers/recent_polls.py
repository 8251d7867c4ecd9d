"""Polls since the 2024 general election, as extracted from Wikipedia into JSON."""

from datetime import date
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.reading.dates import as_span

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


def is_recent_polls(records: Any) -> bool:
    first = records[0] if isinstance(records, list) and records else None
    return isinstance(first, dict) and {"dates", "labour"} <= first.keys()


def read_recent_polls(records: list[dict[str, Any]], name: str) -> pd.DataFrame:
    """A row per poll and party, in fractions. `file_row` counts polls from one."""
    rows = []
    for number, record in enumerate(records, 1):
        try:
            rows += [{"file_row": number, **row} for row in _readings(record)]
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{name}, poll {number}: {error} is missing or cannot be read. A poll needs "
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
        poll | {"party": party, "share": float(record[key]) / 100}
        for key, party in PARTIES.items()
        if record.get(key) is not None
    ]
    return readings or [{"skipped": "no voting intention"}]


def _first_day(dates: str, end: date) -> date:
    """The fieldwork is as in 11-12 Jul, or 30 Dec-5 Jan, without its year."""
    return as_span(f"{dates} {end.year}", "dates").start_date
