"""Tables as strangers hand them over give the same seats as tidy ones."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import hustings
from tests.seats.worlds import BLOCS, PARTIES, TARGET, last_result, tactical_election

PREVIOUS = last_result(40)
LATER = tactical_election(PREVIOUS)
REGIONS = pd.Series(["north", "south"] * 20, PREVIOUS.index)
REGIONAL = pd.DataFrame([TARGET, TARGET], ["north", "south"])
DRAWS = pd.DataFrame(np.random.default_rng(0).dirichlet(300 * TARGET, 200), columns=PARTIES)
EVERYONE = PREVIOUS > 0


def project(previous=PREVIOUS, targets=TARGET, **options):
    return hustings.project_seats(previous, targets, simulations=100, **options)


@pytest.mark.parametrize(
    ("odd", "tidy"),
    [
        ({"targets": TARGET.rename(str.lower)}, {}),
        ({"targets": TARGET.rename({"Red": "The Red Party"})}, {}),
        ({"targets": TARGET.to_frame().T}, {}),
        ({"targets": TARGET.to_frame("share").assign(share_lower=0)}, {}),
        ({"targets": TARGET.to_dict() | {"Total": 1}}, {}),
        ({"targets": TARGET.mask(TARGET < 0.2)}, {"targets": TARGET[:2]}),
        ({"targets": DRAWS.rename_axis("draw")}, {"targets": SimpleNamespace(draws=DRAWS)}),
        (
            {"targets": REGIONAL.assign(Teal=[0.16, None]), "regions": REGIONS.to_frame()},
            {"targets": REGIONAL, "regions": REGIONS},
        ),
        ({"blocs": np.char.upper(BLOCS)}, {"blocs": BLOCS}),
        ({"groups": REGIONS}, {"groups": pd.get_dummies(REGIONS)}),
        (
            {"standing": EVERYONE.assign(Teal=REGIONS == "north").rename(columns=str.lower)},
            {"standing": EVERYONE.assign(Teal=REGIONS == "north")},
        ),
        (
            {"evidence": {2019: (PREVIOUS, LATER.rename(columns=str.upper))}},
            {"evidence": [(PREVIOUS, LATER)]},
        ),
    ],
)
def test_another_way_of_saying_it_gives_the_same_projection(odd, tidy):
    pd.testing.assert_frame_equal(project(**odd).by_seat, project(**tidy).by_seat)


def test_totals_and_the_electorate_are_neither_parties_nor_seats():
    table = PREVIOUS.assign(Total=PREVIOUS.sum(axis=1), Electorate=90_000)
    table.loc["Grand total"] = table.sum()
    with pytest.warns(
        UserWarning, match="left out the (row Grand total|columns Total.*Electorate)"
    ):
        pd.testing.assert_frame_equal(project(table).totals, project().totals)


def test_evidence_uses_the_areas_that_have_both_results():
    gappy = LATER.iloc[1:].mul(LATER.index[1:] != "seat 1", axis=0)
    with pytest.warns(UserWarning, match="only in before: seat 0|one side: seat 1"):
        learned = project(evidence=[(PREVIOUS, gappy)]).model
    assert learned == project(evidence=[(PREVIOUS[2:], LATER[2:])]).model


def test_parties_may_be_tuples():
    parties = pd.MultiIndex.from_product([["left", "right"], [1, 2]])
    projection = project(PREVIOUS.set_axis(parties, axis=1), TARGET.set_axis(parties)[:2])
    assert list(projection.totals.index) == list(parties)
    np.testing.assert_allclose(projection.shares, project(targets=TARGET[:2]).shares)


def test_a_party_that_stands_nowhere_gets_none_of_what_is_left_over():
    projection = project(targets=TARGET[:2], standing=EVERYONE.assign(Teal=False))
    np.testing.assert_allclose(projection.totals["vote_share"], [0.4, 0.27, 0.33, 0], atol=1e-6)


@pytest.mark.parametrize(
    ("stood_in", "percent", "stands_in"),
    [(20, 16, 40), (20, 4, 20), (2, 16, 40), (8, 10, 8)],
    ids=["has doubled", "is steady", "cannot reach its target", "is regional"],
)
def test_a_party_stands_everywhere_once_it_outgrows_its_seats(stood_in, percent, stands_in):
    previous = PREVIOUS.assign(Teal=PREVIOUS["Teal"][:stood_in])
    projection = project(previous, {"Red": 40, "Teal": percent})
    assert (projection.shares["Teal"] > 0).sum() == stands_in
    note = f"Teal: taken to stand in {stands_in - stood_in} more seats than last time."
    assert (note in projection.notes) == (stands_in > stood_in)


def test_a_forecast_of_only_some_of_the_vote_says_how_far_it_was_scaled():
    (note,) = project(targets=SimpleNamespace(draws=DRAWS.mul([0.7, 0.9] * 100, axis=0))).notes
    assert "add up to 80.0%" in note
