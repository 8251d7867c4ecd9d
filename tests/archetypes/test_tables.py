"""The archetypes' tables: from imperfect input, and as published."""

import json

import numpy as np
import pandas as pd
import pytest

from hustings import fit_archetypes
from hustings.archetypes import simulate_mixtures
from hustings.archetypes.tables import archetype_tables
from hustings.sample.seats import PROFILES, simulate_seats
from tests.shared_data import DATA

CENSUS = simulate_mixtures(areas=40, k=3, variables=6).census.rename(index="s{:02}".format)
NO_GROUPS = pd.DataFrame(columns=["seat_id", "voter_group", "share"])
NO_SWINGS = pd.DataFrame(columns=["election_date", "seat_id", "party", "share", "swing"])
TERMS = pd.DataFrame({"factors": ["Rural"], "is_optional": [True]})


def tables_of(census, swings=NO_SWINGS):
    cells = census.rename_axis("seat_id").reset_index().melt("seat_id").dropna()
    settings = {"k": 2, "interval": 0.8, "folds": 5, "seed": 0}
    return archetype_tables(cells.assign(in_archetypes=True), swings, NO_GROUPS, TERMS, **settings)


def test_too_small_a_census_gives_only_a_note():
    assert list(tables_of(CENSUS.head(0))) == list(tables_of(CENSUS.head(19))) == ["notes"]


def test_whatever_is_left_out_is_named():
    gappy = CENSUS.copy()
    gappy.iloc[:20, 0] = gappy.iloc[3, 1] = np.nan
    tables = tables_of(gappy)
    notes = " ".join(tables["notes"].note)
    assert "what many areas lack: variable_1." in notes
    assert "omit s03, which lack some of variable_2." in notes
    assert "no voter groups for s00, s01, s02 and 37 more" in notes
    assert "The archetypes have no votes" in notes
    assert tables["weights"].seat_id.nunique() == 39


def test_one_election_in_some_of_the_areas_gives_votes_but_no_swings():
    red = CENSUS.variable_1.iloc[2:].rename_axis("seat_id") / 100
    shares = pd.DataFrame({"Red": red, "Blue": 1 - red}).reset_index()
    swings = shares.melt("seat_id", var_name="party", value_name="share")
    tables = tables_of(CENSUS, swings.assign(election_date="2024-07-04", swing=np.nan))
    assert "omit areas with no result: s00, s01." in " ".join(tables["notes"].note)
    assert len(tables["votes"]) == 2 * 2 * 2
    assert set(tables["splits"].outcome) == {"vote"}
    assert set(tables["scores"].summary) == {"simplex", "nmf", "ridge"}


def published(connection, table, method, index, columns, values):
    rows = connection.table(table).df()
    return rows[rows.method == method].pivot(index=index, columns=columns, values=values)


def test_the_sample_recovers_its_true_archetypes(sample):
    profiles = published(sample, "archetype_profiles", "simplex", "archetype", "variable", "value")
    weights = published(sample, "archetype_weights", "simplex", "seat_id", "archetype", "weight")
    nearest = [(PROFILES - 100 * row).abs().sum(axis=1).idxmin() for _, row in profiles.iterrows()]
    assert sorted(nearest) == [1, 2, 3, 4, 5]
    known = simulate_seats()[2024].weights.loc[weights.index, nearest]
    assert np.abs(weights.to_numpy() - known.to_numpy()).mean() < 0.025


def test_nmf_reproduces_the_post(real):
    post = json.loads((DATA / "reference/archetypes_published.json").read_text(encoding="utf-8"))
    curve = real.sql("from archetype_curve where method = 'nmf' and k <= 7 order by k").df()
    np.testing.assert_allclose(curve.r2, list(post["k_search_curve"].values())[:6], atol=0.02)
    assert curve.k[curve.chosen].tolist() == [5]
    scores = real.sql("from archetype_scores where party = 'all'").df().set_index("summary")
    assert scores.r2_fitted["nmf"] == pytest.approx(post["ecological_r2_2024"], abs=0.02)
    assert scores.r2_held_out["ridge"] > scores.r2_held_out[["simplex", "groups"]].max() > 0.25
    ours = published(real, "archetype_profiles", "nmf", "archetype", "variable", "value")
    theirs = pd.DataFrame([one["profile"] for one in post["archetypes"]])[ours.columns]
    unit = [table.div(np.linalg.norm(table, axis=1), axis=0) for table in (theirs, ours)]
    cosines = unit[0] @ unit[1].T
    assert cosines.max(axis=1).min() >= 0.95
    assert cosines.idxmax(axis=1).is_unique


def test_simplex_is_possible_faithful_and_stable_on_the_real_seats(real):
    profiles = published(real, "archetype_profiles", "simplex", "archetype", "variable", "value")
    weights = published(real, "archetype_weights", "simplex", "seat_id", "archetype", "weight")
    cells = real.table("seat_census").df()
    census = cells.pivot(index="seat_id", columns="variable", values="value")
    census = census.loc[weights.index, profiles.columns]
    assert profiles.shape == (5, 33)
    assert profiles.stack().between(0, 1).all()
    assert 1 - (((weights @ profiles - census) / census.std(ddof=0)) ** 2).mean(axis=None) >= 0.69
    for table, seed, most in [
        (census * np.resize([1, 100, 75_000], 33), 1, 0.02),
        (census.drop(columns="SocialRent"), 0, 0.05),
        (census.drop(columns="ManagerialProfessional"), 0, 0.05),
    ]:
        shares = fit_archetypes(table, k=5, seed=seed).summary.share
        np.testing.assert_allclose(shares, weights.mean(), atol=most)


def test_the_hindu_and_muslim_split_is_found_unaided(real):
    splits = real.sql("""
        select party, variable from archetype_splits natural join archetypes
        where method = 'simplex' and outcome = 'vote' and is_split and label like 'high Asian%'
    """)
    assert sorted(splits.fetchall()) == [("Con", "Hindu"), ("Oth", "Muslim")]


def test_the_posts_correlations_come_out(real):
    rural = real.sql("""
        select vote_correlation, swing_correlation from census_correlations
        where (nation, variable, party) = ('England', 'Rural', 'Con')
    """)
    assert rural.fetchall() == [pytest.approx((0.495, -0.408), abs=0.02)]
    unusual = real.sql("""
        select corr(distinctiveness, abs(departure))
        from seat_distinctiveness natural join seat_swings
        where (nation, party) = ('England', 'Con')
    """)
    assert unusual.fetchall() == [pytest.approx((0.491,), abs=0.05)]
