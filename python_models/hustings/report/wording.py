"""Names and numbers as a newspaper prints them."""

import re

import pandas as pd

from hustings.core.phrases import day

# The built-in series, and ParlGov's codes. Any other country is shown by its code.
COUNTRIES = {
    "GB": "Great Britain", "UK": "United Kingdom", "US": "United States", "AUS": "Australia",
    "BEL": "Belgium", "CAN": "Canada", "CYP": "Cyprus", "DEU": "Germany", "ESP": "Spain",
    "FIN": "Finland", "GBR": "United Kingdom (ParlGov)", "HRV": "Croatia", "IRL": "Ireland",
    "ISR": "Israel", "JPN": "Japan", "LUX": "Luxembourg", "MLT": "Malta", "NOR": "Norway",
    "POL": "Poland", "ROU": "Romania", "SVN": "Slovenia", "TUR": "Turkey", "Home": "Your country",
}  # fmt: skip


def roughly(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(names: list[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def with_days(text: str) -> str:
    """With each date, such as 2026-05-07, written out."""
    return re.sub(r"\b\d{4}-\d\d-\d\d\b", lambda date: day(pd.Timestamp(date[0])), text)


def spaced(code: str) -> str:
    return code.replace("_", " ")
