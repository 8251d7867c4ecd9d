"""The what-if view's figures."""

from functools import lru_cache
from typing import Any

import pandas as pd

from hustings.reading.headings import OTHERS
from hustings.serve.build import Build
from hustings.serve.outcome import Outcome
from hustings.serve.scenario import Fields

_AS_AREAS = {"seat_id": "area_id", "seat_name": "area_name", "member_party": "holder"}


@lru_cache(maxsize=64)  # each open page asks again every second
def what_if(build: Build, fields: Fields) -> dict[str, Any]:
    question = build.form.read(fields)
    answer = build.form.ask(question)
    table = answer.totals(question.coalitions)
    parties = len(table) - len(question.coalitions)
    seats = answer.by_seat.rename(columns=_AS_AREAS)
    seats["party"] = seats["party"].mask(seats["is_carried_over"], seats["holder"])
    outcome = Outcome(build, table[:parties], seats, answer.projection.majority)
    description, *notes = table.attrs["notes"]
    return {
        "outcome": outcome,
        "table": table,
        "stated_total": round(sum(x for party, x in question.vote if party in build.form.start), 1),
        "changes": _changes(outcome),
        "description": description,
        "notes": notes,
        "question": question,
        "votes": build.form.votes(answer),
    }


def _changes(outcome: Outcome) -> pd.Series:
    """By party and holder: the seats that it is likeliest to take."""
    seats = outcome.favourites
    others = list(filter(OTHERS, outcome.totals["party"]))
    pooled = list(filter(outcome.is_pooled, seats["holder"].unique()))
    is_held = seats["party"] == seats["holder"]
    is_held |= seats["party"].isin(others) & seats["holder"].isin(pooled)
    return seats[~is_held].value_counts(["party", "holder"])
