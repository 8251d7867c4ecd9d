"""What has moved lately, and since the build before."""

from dataclasses import dataclass

import pandas as pd

from hustings.core.phrases import day
from hustings.report.blocks import Headline
from hustings.report.source import Source
from hustings.report.wording import joined

WEEKS = 4  # the average's own span, so that no poll counts at both ends
MOST_MOVES = 3  # as many as fit a headline


@dataclass
class Standing:
    """By party: the poll average at home in points, now and `WEEKS` before; and its seats."""

    build: pd.Series
    polls: pd.Series
    earlier_polls: pd.Series
    seats: pd.Series


def standing(source: Source) -> Standing:
    def figures(query: str) -> pd.Series:
        return pd.Series(dict(source.read(query).to_numpy().tolist()), dtype=float)

    def polls(weeks: int) -> pd.Series:
        return figures(f"""
            with home as (
                from poll_average where party <> 'Oth' and date > (
                    select max(election_date) from national_results where is_home
                ) and country in (select country from national_results where is_home)
            )
            select party, 100 * share from home
            where date <= (select max(date) - {7 * weeks} from home)
            qualify date = max(date) over ()
        """)

    seats = figures("""
        select party, seats from seat_totals
        where scenario = 'current_polls' and method = 'flows' and not is_carried_over
    """)
    return Standing(source.build, polls(0), polls(WEEKS), seats)


def headline(source: Source, before: Standing | None) -> Headline | None:
    now = standing(source)
    changes = {f"The poll average over {WEEKS} weeks": (now.polls - now.earlier_polls, "point")}
    if before and before.build["is_simulated"] == now.build["is_simulated"]:
        since = f"since the build of {day(before.build['built_at'])}"
        changes[f"The poll average {since}"] = now.polls - before.polls, "point"
        changes[f"Expected seats {since}"] = now.seats - before.seats, "seat"
    moves = {
        what: _moves(source, by_party, unit)
        for what, (by_party, unit) in changes.items()
        if by_party.notna().any()
    }
    if not moves:
        return None
    figure = next((found[0] for found in moves.values() if found), "Nothing")
    text = " ".join(f"{what}: {joined(found) or 'no change'}." for what, found in moves.items())
    return Headline("What changed", figure, text, now.build["is_simulated"])


def _moves(source: Source, changes: pd.Series, unit: str) -> list[str]:
    """The largest, of those that do not round to nothing."""
    sizes = changes.abs().round(0 if unit == "seat" else 1)
    return [
        f"{source.party_name(party)} {'up' if changes[party] > 0 else 'down'} {size:g} "
        f"{unit}{'' if size == 1 else 's'}"
        for party, size in sizes[sizes > 0].nlargest(MOST_MOVES).items()
    ]
