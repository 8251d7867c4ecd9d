"""However a table is dressed, the answer is the clean one or a refusal, and seldom a refusal."""

import numpy as np

from hustings import InputError
from hustings.reading.pair import read_pair
from tests.reading.dressing import dressed, simulated_pair

TABLES = 150


def outcome(seed):
    rng = np.random.default_rng(seed)
    elections = simulated_pair(rng)
    (before, has_roll), (after, _) = (dressed(e, seed + 10**6, rng) for e in elections)
    try:
        pair = read_pair(before, after, non_voter="DNV")
    except InputError:
        return "refused"
    sides = (pair.before.votes.iloc[pair.earlier], pair.after.votes.iloc[pair.later])
    absent = [{"DNV": e.roll - e.votes.sum(axis=1)} if has_roll else {} for e in elections]
    clean = [
        e.votes.assign(**stayed_home) for e, stayed_home in zip(elections, absent, strict=True)
    ]
    if any(set(read) != set(votes) for read, votes in zip(sides, clean, strict=True)):
        return "wrong"

    def areas(earlier, later):
        return sorted(map(tuple, np.hstack([earlier[list(clean[0])], later[list(clean[1])]])))

    return "right" if areas(*sides) == areas(*clean) else "wrong"


def test_a_dressed_table_reads_as_the_clean_one_or_is_refused():
    outcomes = [outcome(seed) for seed in range(TABLES)]
    assert [seed for seed, found in enumerate(outcomes) if found == "wrong"] == []
    assert outcomes.count("right") >= 0.9 * TABLES


def test_a_column_of_winners_is_not_taken_for_the_parties():
    assert outcome(11018) == "right"  # a long table in which two parties win, under foreign titles
