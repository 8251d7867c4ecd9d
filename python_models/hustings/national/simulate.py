"""Simulated elections and polls with known parameters, for the sample, tests and benchmarks."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.national.spread import relative_variance
from hustings.national.stubborn import PAPER_VOTERS
from hustings.reading.dates import DAYS_A_YEAR


def simulate_results(
    stubborn: Mapping[str, int],
    elections: int,
    *,
    clock: float = 1,
    term_years: int = 4,
    n: int = PAPER_VOTERS,
    seed: int = 0,
) -> pd.DataFrame:
    """The voter model itself, one change of mind at a time, from each party's stubborn voters."""
    rng = np.random.default_rng(seed)
    counts = np.array(list(stubborn.values()))
    parties, fixed = np.arange(len(counts)), counts.sum()
    floating = rng.choice(parties, n - fixed, p=rng.dirichlet(counts))
    voters = [*np.repeat(parties, counts).tolist(), *floating.tolist()]
    shares = []
    for _ in range(elections):
        changes = rng.poisson(clock * term_years * (n - fixed))
        listeners = rng.integers(fixed, n, changes)
        speakers = (listeners + rng.integers(1, n, changes)) % n
        for listener, speaker in zip(listeners.tolist(), speakers.tolist(), strict=True):
            voters[listener] = voters[speaker]
        shares.append(np.bincount(voters, minlength=len(parties)) / n)
    years = 2024 - term_years * np.arange(elections)[::-1]
    days = pd.DatetimeIndex([np.datetime64(f"{year:04}-06-01") for year in years])
    return pd.DataFrame(shares, days, list(stubborn))


def simulate_polls(
    opinion: pd.DataFrame,
    leans: pd.DataFrame,
    *,
    every_days: int = 7,
    mood: float = 0.025,
    shared_error: float = 0.015,
    sample_size: int = 1_500,
    seed: int = 0,
) -> pd.DataFrame:
    """Polls between the dates of `opinion`, whose rows are true shares that sum to one.

    Opinion wanders from each row to the next. Pollsters take turns, each adding its row of
    `leans`, and all those between two rows add the same error. Spreads are for a 40% party.
    """
    rng = np.random.default_rng(seed)
    stretches = []
    for (start, first), (end, last) in zip(
        opinion.iterrows(), opinion.iloc[1:].iterrows(), strict=False
    ):
        days = pd.date_range(
            end=end, periods=(end - start).days // every_days, freq=f"{every_days}D"
        )
        progress = ((days - start) / (end - start)).to_numpy()[:, None]
        straight = (1 - progress) * first.to_numpy() + progress * last.to_numpy()
        walk = rng.normal(0, mood * np.sqrt(every_days / DAYS_A_YEAR), straight.shape).cumsum(0)
        error = walk - progress * walk[-1] + rng.normal(0, shared_error, len(first))
        pollsters = leans.index[np.arange(len(days)) % len(leans)]
        read = straight + error * np.sqrt(relative_variance(straight))
        read += leans.reindex(pollsters, columns=opinion.columns, fill_value=0).to_numpy()
        answers = rng.multinomial(sample_size, _positive_shares(read)) / sample_size
        polls = pd.DataFrame(answers, days - pd.Timedelta(days=1), opinion.columns)
        stretches.append(polls.assign(pollster=pollsters, sample_size=sample_size))
    return pd.concat(stretches)


def _positive_shares(values: Floats) -> Floats:
    return as_shares(np.maximum(values, 0.001))
