"""Clean polls, dressed at random, are read as they were or refused, and never read otherwise."""

import numpy as np
import pandas as pd
from babel.dates import format_date, format_interval

from hustings import InputError
from hustings.reading.series.polls import read_polls
from hustings.reading.series.results import read_series

CUT_OFF = pd.Timestamp("2027-01-01")


def clean_polls(rng):
    """Per cents. The results know all but the last party."""
    count, parties = rng.integers(8, 40), [f"Party {x}" for x in "ABCDEFG"[: rng.integers(3, 8)]]
    level = 1 + 90 * rng.dirichlet(np.full(len(parties), 4))
    days = pd.Timestamp("2025-01-10") + pd.to_timedelta(rng.integers(1, 15, count).cumsum(), "D")
    shares = level + rng.normal(0, 0.25 * np.sqrt(level), (count, len(parties)))
    return pd.DataFrame(shares.clip(0.5).round(rng.integers(2)), days, parties)


def dressed(polls, rng):
    """No extra column has a name that tells what it is."""
    days, count, scale = polls.index, len(polls), rng.choice([1, 0.01])
    top = np.sort(polls, axis=1)
    extras = [
        scale * (top[:, -1] - top[:, -2]),
        scale * polls.sum(axis=1),
        scale * rng.integers(-4, 5, count),
        np.arange(1, count + 1),
        days.isocalendar()["week"].to_numpy(int),
        rng.integers(800, 3000, count),
        rng.choice(["web", "phone"], count),
        rng.random(count) < 0.5,
    ]
    table = (scale * polls).round(6)
    for number in np.flatnonzero(rng.random(len(extras)) < 0.3):
        table[f"Oszlop {number}"] = extras[number]
    if scale == 1 and rng.random() < 0.3:
        table[polls.columns] = polls.map("{:g} %".format).replace(r"\.", ",", regex=True)
    language, before = rng.choice(["en_GB", "en_US", "de", "fr", "es", "it"]), pd.Timedelta(days=3)
    dates = [
        days,
        [format_date(day, "long", language) for day in days],
        [format_interval(day - before, day, "yMMMd", locale=language) for day in days],
        days.strftime("%d.%m.%Y"),
    ][rng.integers(4)]
    if table.shape == polls.shape and rng.random() < 0.5:
        table = table.assign(Nap=dates).melt("Nap", var_name="Lista", value_name="Arány")
    else:
        table.insert(rng.integers(table.shape[1] + 1), "Nap", dates)
    table = table.reset_index(drop=True).iloc[:: rng.choice([1, -1])]
    return table.set_index("Nap") if rng.random() < 0.3 else table


def outcome(seed):
    rng = np.random.default_rng(seed)
    polls = clean_polls(rng)
    results = read_series(polls.iloc[:1, :-1].set_axis(["2024-07-04"]), "results")
    try:
        read = read_polls(dressed(polls, rng), results, CUT_OFF).by_date
    except InputError:
        return "refused"
    is_same = set(read) == set(polls) and list(read.index) == list(polls.index)
    return "same" if is_same and np.allclose(100 * read[polls.columns], polls) else "other"


def test_dressed_polls_are_read_as_the_clean_ones_or_refused():
    outcomes = pd.Series(map(outcome, range(40)))
    assert list(outcomes.index[outcomes == "other"]) == []
    assert (outcomes == "same").mean() >= 0.9
