"""The national equivalent vote and every ward's estimate, in a simulated country."""

import numpy as np
import pandas as pd
import pytest

from hustings.core.frames import long_table
from hustings.places.tables import place_tables
from hustings.places.today import ward_estimates

KINDS = {"Left": "main", "Right": "main", "Centre": "main", "North": "regional", "Oth": "other"}
EARLIER, LATEST = pd.to_datetime(["2025-05-01", "2026-05-07"])
NUMBER = np.arange(900)  # five wards to a seat, and fifteen to a council
WARDS, SEATS = pd.Index(NUMBER).map("W{:03}".format), pd.Index(range(180)).map("S{}".format)
IS_NORTH = NUMBER >= 810
RANDOM = np.random.default_rng(0)
DEGREES = RANDOM.normal(0, 0.7, 60).repeat(15) + RANDOM.normal(0, 0.7, 900)
LEAN = RANDOM.normal(0, 0.35, (900, 5))  # at local elections alone
STANDS = np.column_stack([np.ones((900, 3)), IS_NORTH, NUMBER % 3 == 0])
SUPPORT = STANDS * np.exp(
    np.log([0.35, 0.35, 0.2, 0.5, 0.15])
    + np.outer(DEGREES, [0.3, -0.4, 0.1, 0, 0])
    + RANDOM.normal(0, 0.3, (180, 5)).repeat(5, axis=0)
)


def local_result(swing):
    votes = SUPPORT * np.exp(swing + LEAN + RANDOM.normal(0, 0.1, LEAN.shape))
    return pd.DataFrame(votes / votes.sum(axis=1, keepdims=True), WARDS, list(KINDS))


TRUTH = {EARLIER: local_result([0.2, 0, 0, 0, 0]), LATEST: local_result([-0.3, 0, 0.3, 0, 0])}
# The latest elections are in the councils with most graduates, and the earlier in some others.
RANK = pd.Series(DEGREES[:810]).groupby(NUMBER[:810] // 15).transform("mean").rank(pct=True)
VOTED = {EARLIER: RANK.index[RANK <= 0.35], LATEST: RANK.index[RANK > 0.6]}


def described():
    seat_votes = (SUPPORT / SUPPORT.sum(axis=1, keepdims=True)).reshape(180, 5, 5).sum(axis=1)
    degrees, nations = 0.35 + 0.08 * DEGREES, np.where(IS_NORTH, "North", "South")
    each = pd.DataFrame({"ward_id": WARDS})
    return {
        "wards": each.assign(council=NUMBER // 15, nation=nations, region=nations, is_current=True),
        "parties": pd.DataFrame(
            {"party": list(KINDS), "kind": KINDS.values(), "position": range(5)}
        ),
        "seats": each.assign(
            seat_id=SEATS.repeat(5), boundaries=1, share_of_ward=1, share_of_seat=0.2
        ),
        "results": long_table(
            {"election_date": [pd.Timestamp("2024-07-04")], "seat_id": SEATS, "party": list(KINDS)},
            votes=10_000 * seat_votes,
        ),
        "census": each.assign(
            variable="Degrees",
            value=degrees,
            seat_value=degrees.reshape(-1, 5).mean(axis=1).repeat(5),
        ),
        "ground": each.assign(small_area=WARDS, part=1.0),
    }


def votes():
    shares = pd.concat({day: TRUTH[day].iloc[rows].stack() for day, rows in VOTED.items()})
    names = ["election_date", "ward_id", "party"]
    return shares[shares > 0].rename_axis(names).reset_index(name="share")


def fit(votes, **changes):
    return place_tables(votes, interval=0.8, seed=0, **described() | changes)


def today(tables, *polls):
    rows = [(day, party, share) for day, shares in polls for party, share in shares.items()]
    table = pd.DataFrame(rows, columns=["date", "party", "share"]).astype({"date": "datetime64[s]"})
    found = ward_estimates(tables["wards"], table, interval=0.8)["estimates"]
    return found.set_index(["ward_id", "party"])


@pytest.fixture(scope="module")
def tables():
    return fit(votes())


@pytest.mark.parametrize("day", [EARLIER, LATEST])
def test_the_national_vote_is_recovered_from_an_untypical_part(tables, day):
    found = tables["national"].query("election_date == @day").set_index("party")
    truth = TRUTH[day].mean()
    assert (found["share_where_voted"] - truth).abs().max() > 0.06
    assert (found["share"] - truth).abs().max() < 0.02
    assert found["share"].sum() == pytest.approx(1)
    assert truth.between(found["share_lower"], found["share_upper"]).sum() >= 3
    assert set(found["nations"]) == {"South"}


def test_a_ward_is_known_better_the_more_lately_it_voted(tables):
    found = today(tables)
    fresh = local_result([-0.3, 0, 0.3, 0, 0]).stack().reindex(found.index)
    south = found[~found.index.isin(WARDS[IS_NORTH], "ward_id")].drop("Oth", level="party")
    errors = (south["share"] - fresh).abs().groupby(south["basis"]).mean()
    assert errors["latest election"] < 0.6 * errors["no local result"]
    assert errors["earlier election"] < 0.8 * errors["no local result"]
    assert fresh.between(found["share_lower"], found["share_upper"]).mean() > 0.72
    assert found.groupby("ward_id")[["share", "win_probability"]].sum().to_numpy() == pytest.approx(
        1
    )


def test_a_nation_that_did_not_vote_keeps_its_own_party_and_has_wider_intervals(tables):
    found = today(tables)
    own = found.xs("North", level="party")["share"]
    assert own.index.equals(WARDS[IS_NORTH])
    assert own.mean() == pytest.approx(TRUTH[LATEST]["North"][IS_NORTH].mean(), abs=0.03)
    spread = tables["wards"].groupby("ward_id")["spread"].mean()
    assert spread[IS_NORTH].min() > spread[~IS_NORTH].median()


def test_an_old_wards_result_reaches_the_new_ward_on_its_ground(tables):
    given, old = described(), WARDS[VOTED[EARLIER]]

    def renamed(table):
        rows = table[table["ward_id"].isin(old)]
        return rows.assign(ward_id="old " + rows["ward_id"])

    changes = {
        name: pd.concat([given[name], renamed(given[name]).assign(is_current=False)])
        for name in ("wards", "seats", "census", "ground")
    }
    redrawn = pd.concat([renamed(votes()), votes().query("election_date == @LATEST")])
    pd.testing.assert_frame_equal(today(fit(redrawn, **changes)), today(tables))


def test_wards_follow_only_polls_from_since_the_election(tables):
    then, now = {"Left": 0.3, "Right": 0.4}, {"Left": 0.4, "Right": 0.3, "New": 0.1}
    still, moved = today(tables), today(tables, (LATEST, then), ("2026-11-06", now))
    change = moved["share"] - still["share"]
    assert change.groupby("party").mean()[["Left", "Right"]].tolist() == pytest.approx(
        [0.09, -0.09], abs=0.025
    )
    assert set(moved["as_of"]) == {pd.Timestamp("2026-11-06")}
    for first, last in [("2026-01-01", "2026-05-01"), ("2024-01-01", "2026-11-06")]:
        pd.testing.assert_frame_equal(today(tables, (first, then), (last, now)), still)


def test_win_probabilities_are_those_of_two_close_rivals_and_an_outsider():
    wards = pd.DataFrame({"ward_id": "W", "party": list("ABC"), "share": [0.48, 0.48, 0.04]})
    wards = wards.assign(spread=0.05, last_voted=LATEST, election_date=LATEST)
    assert today({"wards": wards})["win_probability"].tolist() == pytest.approx(
        [0.5, 0.5, 0], abs=1e-3
    )


@pytest.mark.parametrize("lacking", ["census", "ground"])
def test_it_does_without_a_census_or_small_areas(lacking):
    found = fit(votes(), **{lacking: described()[lacking][:0]})
    latest = found["national"].query("election_date == @LATEST").set_index("party")["share"]
    assert (latest - TRUTH[LATEST].mean()).abs().max() < 0.03
    assert today(found)["share"].notna().all()


@pytest.mark.parametrize("lacking", ["results", "seats", "votes", "councils"])
def test_it_says_what_would_fill_the_tables(lacking):
    rows = {"votes": 0, "councils": 200}.get(lacking)
    changes = {name: table[:0] for name, table in described().items() if name == lacking}
    found = fit(votes()[:rows], **changes)
    assert list(found) == ["notes"]
    assert "They need a general election" in found["notes"]["note"].item()
