"""`hustings.nowcast`, on simulated elections whose outcome is known."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hustings
from hustings import InputError

PARTIES = ["Red", "Blue", "Gold"]


def election(seed=0, areas=200, by_council=0.0, by_census=0.0):
    """Before, after, councils of ten and a census. Red loses about six points to Blue."""
    random, names = np.random.default_rng(seed), [f"Area {n}" for n in range(areas)]
    roots = np.sqrt(random.dirichlet([9, 8, 4], areas))
    councils, census = np.arange(areas) // 10, random.normal(size=areas)
    moved = roots + np.array([-0.045, 0.045, 0]) + random.normal(0, 0.02, roots.shape)
    moved += by_council * random.normal(size=(areas, 3))[councils]
    moved[:, 2] += by_census * census
    voters = random.integers(30_000, 50_000, (areas, 1))
    before, after = (
        pd.DataFrame((voters * x**2 / (x**2).sum(1, keepdims=True)).round() + 1, names, PARTIES)
        for x in (roots, moved)
    )
    return before, after, pd.Series(councils, names), pd.DataFrame({"degrees": census}, names)


def shares(votes):
    return votes.div(votes.sum(axis="columns"), axis="index")


def error(night, after):
    return (night.shares - shares(after))[~night.is_declared].abs().mean(axis=None)


def seats(votes):
    return votes.idxmax(axis="columns").value_counts().reindex(votes.columns, fill_value=0)


def width(night):
    return night.vote["share_upper"] - night.vote["share_lower"]


BEFORE, AFTER, COUNCILS, _ = election()


@pytest.mark.parametrize("nothing", [None, AFTER[:0], AFTER * np.nan, pd.DataFrame()])
def test_with_nothing_declared_it_is_the_last_result_with_wide_doubt(nothing):
    night = hustings.nowcast(BEFORE, nothing)
    assert np.allclose(night.shares, shares(BEFORE))
    assert np.allclose(night.vote["share"], BEFORE.sum() / BEFORE.sum(axis=None), atol=0.002)
    assert (width(night) > 0.1).all()


def test_with_nothing_declared_it_is_the_forecast():
    draws = pd.DataFrame(np.random.default_rng(0).dirichlet([120, 160, 60], 500), columns=PARTIES)
    forecast = hustings.project_seats(BEFORE, draws.rename_axis("draw"), simulations=500)
    night = hustings.nowcast(BEFORE, None, expected=forecast)
    assert np.allclose(night.shares, forecast.shares)
    assert night.win_probability.equals(forecast.win_probability)
    columns = ["seats", "seats_lower", "seats_upper", "majority_probability"]
    assert night.totals[columns].equals(forecast.totals[columns])
    informed = hustings.nowcast(BEFORE, AFTER[:1], expected=shares(AFTER))
    assert error(informed, AFTER) < error(hustings.nowcast(BEFORE, AFTER[:1]), AFTER) / 3


def test_with_everything_declared_it_is_the_result():
    night = hustings.nowcast(BEFORE, AFTER[::-1])
    assert np.allclose(night.shares, shares(AFTER))
    for column in ("seats", "seats_lower", "seats_upper", "won"):
        assert (night.totals[column] == seats(AFTER)).all()
    assert (night.totals.eval("gains - losses") == seats(AFTER) - seats(BEFORE)).all()
    for _, share in night.vote.items():
        assert np.allclose(share, AFTER.sum() / AFTER.sum(axis=None))


def test_a_partys_strongholds_declaring_first_do_not_mislead_it():
    first = shares(BEFORE)["Red"].nlargest(30).index
    night = hustings.nowcast(BEFORE, AFTER.loc[first])
    assert seats(AFTER.loc[first])["Red"] >= 28
    totals = night.totals
    assert seats(AFTER).between(totals["seats_lower"], totals["seats_upper"]).all()
    assert error(night, AFTER) < 0.025


def test_it_learns_how_the_miss_follows_the_census():
    before, after, _, census = election(by_census=0.06)
    told, untold = (hustings.nowcast(before, after[:40], covariates=x) for x in (census, None))
    assert error(told, after) < 0.65 * error(untold, after)


def test_whole_councils_count_for_less_than_as_many_scattered_wards():
    before, after, councils, _ = election(by_council=0.04)
    whole, scattered = (
        hustings.nowcast(before, declared, councils=councils)
        for declared in (after[:40], after[::5])
    )
    assert width(whole).mean() > 1.5 * width(scattered).mean()
    assert width(whole).mean() > 1.2 * width(hustings.nowcast(before, after[:40])).mean()


def test_the_intervals_cover_when_councils_declare_whole():
    held = []
    for seed in range(25):
        before, after, councils, _ = election(seed, by_council=0.02)
        night = hustings.nowcast(before, after[:50], councils=councils, simulations=200)
        vote, totals, truth = night.vote, night.totals, shares(after)
        held.append(
            [
                (after.sum() / after.sum(axis=None)).between(*vote.T.to_numpy()[1:]).mean(),
                seats(after).between(totals["seats_lower"], totals["seats_upper"])[:2].mean(),
                ((truth >= night.share_lower) & (truth <= night.share_upper))[50:].mean(axis=None),
            ]
        )
    assert ((np.mean(held, axis=0) > 0.7) & (np.mean(held, axis=0) < 0.97)).all()


def test_a_new_party_is_found_where_it_stands():
    regions = pd.Series(np.where(np.arange(200) % 2, "North", "South"), BEFORE.index)
    after = AFTER.assign(Teal=(AFTER.sum(axis="columns") / 4).round().where(regions == "North"))
    night = hustings.nowcast(BEFORE, after[:30], regions)
    by_region = night.shares["Teal"][30:].groupby(regions).mean()
    assert by_region.to_dict() == pytest.approx({"North": 0.2, "South": 0}, abs=0.02)
    assert "Teal: a new party." in night.notes
    told = hustings.nowcast(BEFORE, after[:2], standing=after.notna())
    assert (told.win_probability["Teal"][regions == "South"] == 0).all()
    assert (told.shares["Teal"][regions == "North"] > 0.1).all()


def test_a_party_that_has_withdrawn_is_soon_dropped():
    assert hustings.nowcast(BEFORE, AFTER[:15].drop(columns="Gold")).vote["share"]["Gold"] < 0.01


def test_the_vote_allows_for_how_turnout_has_moved():
    lean = shares(BEFORE)["Red"]
    after = AFTER.mul(np.exp(-2 * lean), axis="index").round()
    truth = after.sum() / after.sum(axis=None)
    counted, in_shares = (
        hustings.nowcast(BEFORE, x[:60]).vote["share"] for x in (after, shares(after))
    )
    assert abs(counted - truth)["Red"] < 0.007 < abs(in_shares - truth)["Red"]


@pytest.mark.parametrize("slip", [[10, 1, 1], [100, 100, 100], [0.05, 1, 1]])
def test_a_mistyped_result_is_flagged_and_moves_no_other(slip):
    typed = AFTER[:12].copy()
    typed.loc["Area 3"] = (typed.loc["Area 3"] * slip).round()
    night, clean = hustings.nowcast(BEFORE, typed), hustings.nowcast(BEFORE, AFTER[:12])
    assert (list(night.doubtful.index), list(clean.doubtful.index)) == (["Area 3"], [])
    assert np.allclose(night.shares[12:], clean.shares[12:], atol=0.02)
    assert np.allclose(night.vote, clean.vote, atol=0.01)


def test_many_results_in_other_units_withhold_it():
    typed = pd.concat([AFTER[:12], (AFTER[12:20] / 100).round()])
    with pytest.warns(UserWarning, match="8 of 20 results are far"):
        assert hustings.nowcast(BEFORE, typed).withheld


def test_tables_are_read_as_everywhere_else():
    plain = hustings.nowcast(BEFORE, AFTER[:20])
    long = (
        AFTER[:20]
        .rename_axis("seat")
        .reset_index()
        .melt("seat", var_name="party", value_name="votes")
    )
    shouting = (
        AFTER[:20]
        .rename(index=str.upper, columns=str.upper)
        .assign(Total=AFTER.sum(axis=1)[:20].to_numpy())
    )
    with pytest.warns(UserWarning, match="Total"):
        assert np.allclose(hustings.nowcast(BEFORE, shouting).shares, plain.shares)
    for declared in (long, AFTER[:20].reindex(AFTER.index)):
        assert hustings.nowcast(BEFORE, declared).totals.equals(plain.totals)
    numbered = hustings.nowcast(BEFORE.reset_index(drop=True), AFTER.reset_index(drop=True)[50:60])
    assert list(np.flatnonzero(numbered.is_declared)) == list(range(50, 60))


def test_it_is_a_result_like_any_other():
    night = hustings.nowcast(BEFORE, AFTER[:20], seats=COUNCILS % 2 + 1)
    assert (night.samples.sum(axis="columns") == 300).all()
    assert night.majority == 151
    assert np.allclose(night.samples.mean(), night.summary["seats"])
    assert "20 of 200 areas declared" in repr(night)
    assert night.plot().to_dict()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            {"declared": AFTER[:5].rename(index={"Area 2": "Atlantis"})},
            "Atlantis, which previous lacks",
        ),
        ({"declared": AFTER[:5].set_axis(list("XYZ"), axis=1)}, "names none of the parties"),
        ({"declared": -AFTER[:5]}, "cannot be negative"),
        ({"councils": COUNCILS[1:]}, "councils has no row for Area 0"),
        ({"seats": 0}, "seats is 0"),
        ({"standing": AFTER < 0}, "standing has no party in Area 0"),
        ({"simulations": 5}, "simulations is 5"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, message):
    with pytest.raises(InputError, match=message):
        hustings.nowcast(BEFORE, **({"declared": AFTER[:5]} | arguments))


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(1, 25), st.integers(2, 6), st.floats(0, 1), st.integers(0, 10**6))
def test_any_night_adds_up(areas, parties, part, seed):
    random, names = np.random.default_rng(seed), [f"Area {n}" for n in range(areas)]
    before, after = (
        pd.DataFrame(
            random.integers(3000, 9000, (areas, parties))
            * (
                (random.random((areas, parties)) < 0.7)
                | np.eye(parties, dtype=bool)[random.integers(parties, size=areas)]
            ),
            names,
            ["Red", "Blue", "Gold", "Teal", "Plum", "Rose"][:parties],
        )
        for _ in range(2)
    )
    declared = after[: round(part * areas)]
    regions, councils = random.integers(3, size=(2, areas))
    night = hustings.nowcast(before, declared, regions, councils=councils, simulations=100)
    for table in (night.shares, night.win_probability, night.vote[["share"]].T):
        assert np.allclose(table.sum(axis="columns"), 1)
        assert (table >= 0).all(axis=None)
    assert ((night.share_lower <= night.shares) & (night.shares <= night.share_upper)).all(
        axis=None
    )
    assert (night.samples.sum(axis="columns") == areas).all()
    assert (night.totals["seats_lower"] >= night.totals["won"]).all()
    assert np.allclose(night.shares.reindex_like(declared).fillna(0), shares(declared))
