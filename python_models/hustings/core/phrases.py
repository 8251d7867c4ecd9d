"""Numbers and dates as a newspaper prints them."""

import pandas as pd


def percent(share: float) -> str:
    return f"{share:.0%}"


def chance(probability: float) -> str:
    """A simulation cannot show that anything is certain or impossible."""
    if probability < 0.01:
        return "under 1%"
    return "over 99%" if probability > 0.99 else percent(probability)


def points(share: float) -> str:
    return f"{100 * share:.1f} points"


def day(date: pd.Timestamp) -> str:
    return f"{date.day} {date:%B %Y}"
