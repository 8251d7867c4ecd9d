"""Small invented countries, and elections in them that follow a known rule."""

import numpy as np
import pandas as pd

PARTIES = ["Red", "Blue", "Gold", "Teal"]
BLOCS = [["Red", "Gold"], ["Blue", "Teal"]]
TARGET = pd.Series([0.40, 0.27, 0.17, 0.16], index=PARTIES)


def voter_groups(seats=150, seed=0, prefix="seat"):
    shares = np.random.default_rng(seed).dirichlet([4, 4, 4], seats)
    index = [f"{prefix} {number}" for number in range(seats)]
    return pd.DataFrame(shares, index, ["young", "rural", "rest"])


def last_result(seats=150, seed=0, prefix="seat"):
    """Votes, with Blue strong where `rural` is and Red where `young` is."""
    generator, groups = np.random.default_rng(seed + 1), voter_groups(seats, seed, prefix)
    leaning = groups.to_numpy() @ [[1.5, -1, 0, 0], [-1, 1.5, 0, 0], [0, 0, 0, 0]]
    odds = np.exp(leaning + generator.normal(0, 0.4, leaning.shape)) * [30, 42, 20, 8]
    sizes = generator.uniform(30_000, 60_000, (seats, 1))
    return pd.DataFrame(odds / odds.sum(axis=1, keepdims=True) * sizes, groups.index, PARTIES)


def shares_of(votes):
    return votes.div(votes.sum(axis=1), axis=0)


def vote_of(shares, previous):
    """The overall vote, if each seat casts as many votes as before."""
    sizes = previous.sum(axis=1)
    return shares.mul(sizes, axis=0).sum() / sizes.sum()


def with_noise(shares, size, seed):
    noise = np.random.default_rng(seed).normal(0, size, shares.shape)
    return shares_of((np.sqrt(shares) + noise) ** 2)


def tactical_election(before, fall=0.35):
    """Blue falls, and in its seats the weaker of Red and Gold lends the stronger half its vote."""
    after = shares_of(before)
    lost, is_blue = fall * after["Blue"], before.idxmax(axis=1) == "Blue"
    lent = np.where(after["Red"] > after["Gold"], after["Gold"], -after["Red"]) * is_blue / 2
    return after.assign(
        Blue=after["Blue"] - lost,
        Teal=after["Teal"] + lost,
        Red=after["Red"] + lent,
        Gold=after["Gold"] - lent,
    )


def rural_surge(before, groups):
    """Teal rises at everyone's expense, but only among rural voters."""
    moved = 0.4 * groups["rural"]
    after = shares_of(before).mul(1 - moved, axis=0)
    return after.assign(Teal=after["Teal"] + moved)


def no_local_record():
    """The tables of `history.LocalRecord`, with no rows."""
    columns = {
        "results": ["election_date"],
        "overlaps": ["area_id", "seat_id", "share_of_seat"],
        "census": ["is_ward"],
        "by_elections": ["previous_date"],
    }
    return {name: pd.DataFrame(columns=names) for name, names in columns.items()}
