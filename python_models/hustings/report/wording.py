"""Names and numbers as a newspaper prints them."""

import re
from collections.abc import Mapping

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
# Parties that Britain's results and polls give by code, and that `parties` does not list, since
# listing one makes it an option in every model.
UNLISTED_BRITISH_PARTIES = {
    "RB": "Restore Britain",
    "APNI": "Alliance Party",
    "DUP": "Democratic Unionist Party",
    "SDLP": "Social Democratic and Labour Party",
    "SF": "Sinn Féin",
    "TUV": "Traditional Unionist Voice",
    "UUP": "Ulster Unionist Party",
}


def roughly(count: float) -> str:
    """To two significant figures."""
    return f"{float(f'{count:.2g}'):,.0f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(names: list[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def with_days(text: str) -> str:
    """With each date, such as 2026-05-07, written out."""
    return re.sub(r"\b\d{4}-\d\d-\d\d\b", lambda date: day(pd.Timestamp(date[0])), text)


def written_out(note: str, party_names: Mapping[str, str]) -> str:
    """A model's note, with its dates and parties in full. A one-letter code may be a word."""
    return re.sub(r"\w{2,}", lambda word: party_names.get(word[0], word[0]), with_days(note))


def spaced(code: str) -> str:
    return code.replace("_", " ")
