"""Names and numbers as a newspaper prints them."""

import pandas as pd

# The built-in series, and ParlGov's codes. Any other country is shown by its code.
COUNTRIES = {
    "GB": "Great Britain", "UK": "United Kingdom", "US": "United States", "AUS": "Australia",
    "BEL": "Belgium", "CAN": "Canada", "CYP": "Cyprus", "DEU": "Germany", "ESP": "Spain",
    "FIN": "Finland", "GBR": "United Kingdom (ParlGov)", "HRV": "Croatia", "IRL": "Ireland",
    "ISR": "Israel", "JPN": "Japan", "LUX": "Luxembourg", "MLT": "Malta", "NOR": "Norway",
    "POL": "Poland", "ROU": "Romania", "SVN": "Slovenia", "TUR": "Turkey", "Home": "Your country",
}  # fmt: skip


def percent(share: float) -> str:
    return f"{share:.0%}"


def chance(probability: float) -> str:
    """A simulation cannot show that anything is certain or impossible."""
    if probability < 0.01:
        return "under 1%"
    return "over 99%" if probability > 0.99 else percent(probability)


def points(share: float) -> str:
    return f"{100 * share:.1f} points"


def roughly(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def day(date: pd.Timestamp) -> str:
    return f"{date.day} {date:%B %Y}"
