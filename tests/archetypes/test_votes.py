import numpy as np
import pandas as pd
import pytest

from hustings import InputError, fit_archetypes
from hustings.archetypes import score_summaries, simulate_mixtures
from hustings.archetypes.votes import fit_votes

VOTES = pd.DataFrame(
    [[0.6, 0.3, 0.1], [0.2, 0.5, 0.3], [0.3, 0.2, 0.5]], [1, 2, 3], ["Red", "Blue", "Gold"]
)


@pytest.fixture(scope="module")
def fit():
    return fit_archetypes(
        simulate_mixtures(areas=300, k=3, variables=12, noise=2).census, k=3, resamples=20
    )


def noisy(shares, seed=0):
    noise = np.random.default_rng(seed).normal(0, 0.02, shares.shape)
    return shares + noise - noise.mean(axis=1, keepdims=True)


def test_each_archetypes_vote_is_recovered_from_counts_in_any_order(fit):
    votes = fit.votes(40_000 * noisy(fit.weights @ VOTES).iloc[::-1])
    np.testing.assert_allclose(votes.summary.share, VOTES.stack(), atol=0.01)
    np.testing.assert_allclose(votes.summary.implied_share, VOTES.stack(), atol=0.01)
    np.testing.assert_allclose(votes.draws.sum(axis=-1), 1)
    assert votes.r2 > 0.95
    assert votes.diagnostics.passed.all()
    assert "Gold" in votes._repr_html_()


def test_given_the_weights_the_posterior_covers_the_truth_at_its_level(fit):
    covered = []
    for seed in range(20):
        known = [fit.weights.to_numpy()] * 20
        summary = fit_votes(fit.weights, known, noisy(fit.weights @ VOTES, seed), 0.8, seed).summary
        true = VOTES.to_numpy().ravel()
        covered.append((summary.share_lower < true) & (true < summary.share_upper))
    assert 0.7 < np.mean(covered) < 0.9


def test_a_party_that_stood_nowhere_gets_no_votes(fit):
    summary = fit.votes(noisy(fit.weights @ VOTES).assign(Absent=np.nan)).summary
    assert summary[summary.party == "Absent"].share_upper.max() < 0.001


def test_a_hidden_division_is_found_in_its_own_archetype(fit):
    trait = np.random.default_rng(3).uniform(size=300)
    divided = fit_archetypes(fit.census.assign(faith=10 * trait), k=3)
    even = noisy(divided.weights @ VOTES)
    pull = 0.3 * (divided.weights[2] > 0.7) * (trait - 0.5)
    uneven = even.assign(Gold=even.Gold + pull, Blue=even.Blue - pull)
    for splits in (divided.splits(uneven), divided.splits(uneven, previous=noisy(even, 1))):
        found = splits[splits.is_split]
        assert found[["archetype", "party", "variable"]].to_numpy().tolist() == [
            [2, "Gold", "faith"]
        ]
    by_chance = divided.splits(even)
    assert not by_chance.is_split.any() and by_chance.p_value.median() > 0.2


def test_held_out_scores_reward_only_real_signal(fit):
    rng = np.random.default_rng(0)
    chance = pd.DataFrame(rng.dirichlet(np.ones(30), 300))
    mixtures = {"archetypes": fit.weights, "chance": chance}
    scores = score_summaries(fit.census, noisy(fit.weights @ VOTES), mixtures)
    pooled = scores[scores.party == "all"].set_index("summary")
    assert pooled.r2_held_out["archetypes"] > 0.95
    assert pooled.r2_held_out["ridge"] > 0.94
    assert pooled.r2_held_out["chance"] < 0 < pooled.r2_fitted["chance"]


def test_a_mixture_of_nothing_is_refused(fit):
    with pytest.raises(InputError, match="hollow has 300 rows and 0 columns"):
        score_summaries(fit.census, fit.weights @ VOTES, {"hollow": fit.weights[[]]})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda votes: votes.drop(index=7), "no row for 7"),
        (lambda votes: votes.mul(votes.index != 7, axis=0), "no votes in 7"),
        (lambda votes: -votes, "row 0: Red is -"),
        (lambda votes: votes[["Red"]], "at least two options"),
    ],
)
def test_an_unusable_result_is_refused(fit, spoil, message):
    with pytest.raises(InputError, match=message):
        fit.votes(spoil(fit.weights @ VOTES))
