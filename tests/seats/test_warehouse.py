import io
import json

import duckdb
import pandas as pd
import pytest
from click.testing import CliRunner

from benchmarks.seats_defaults import british_evidence, portable_models
from hustings.cli import main
from hustings.seats.priors import DEFAULT_MODEL
from tests.commands import hustings


@pytest.fixture(params=["sample", "real"])
def warehouse(request):
    return request.getfixturevalue(request.param)


def project(folder, *arguments):
    return CliRunner().invoke(main, ["project", *arguments, "--warehouse", str(folder)])


def test_every_seat_is_won_once_in_every_scenario(warehouse):
    seats = len(warehouse.sql("select distinct seat_id from seat_baseline").fetchall())
    by_seat = warehouse.sql(
        "select scenario, method, seat_id, sum(share) as share, sum(win_probability) as chance, "
        "count_if(is_favourite)::int as favourites from seat_projections group by all"
    ).df()
    assert {"current_polls", "next_election", "reform_leads"} <= set(by_seat["scenario"])
    assert len(by_seat) == seats * 3 * by_seat["scenario"].nunique()
    assert (by_seat[["share", "chance", "favourites"]] - 1).abs().max(axis=None) < 1e-6


def test_totals_agree_with_the_seats_and_their_distribution(warehouse):
    totals = warehouse.sql(
        """select seats, chances, mean from seat_totals
        join (select scenario, method, party, sum(win_probability) as chances
              from seat_projections group by all) using (scenario, method, party)
        join (select scenario, method, party, sum(seats * probability) as mean
              from seat_total_distribution group by all) using (scenario, method, party)"""
    ).df()
    assert len(totals) and totals.std(axis=1).max() < 1e-6


def test_the_projected_vote_is_that_of_the_polls(warehouse):
    gaps = warehouse.sql(
        """select abs(vote_share - polled) from seat_totals
        join (select party, avg(share) as polled from national_draws
              where country = 'GB' and target = 'poll_average' group by party) using (party)
        where method = 'flows' and scenario in ('current_polls', 'left_leaves_labour')"""
    ).fetchall()
    [(parties,)] = warehouse.sql(
        "select count(distinct party) from national_draws where country = 'GB'"
    ).fetchall()
    assert len(gaps) == 2 * parties and max(gaps)[0] < 0.0005


def test_only_stated_flows_are_marked_as_assumed(warehouse):
    assumed = warehouse.sql(
        "select distinct scenario, voter_group, origin from group_flows where basis = 'assumed'"
    ).fetchall()
    assert sorted(assumed) == [("left_leaves_labour", group, "Lab") for group in ("Left", "Muslim")]


def test_northern_ireland_and_the_speaker_are_carried_over(real):
    carried = real.sql(
        "select distinct party, seats from seat_totals where is_carried_over order by party"
    ).fetchall()
    assert carried == [("Northern Ireland", 18), ("Speaker", 1)]
    assert real.sql("select distinct majority_seats from seat_scenarios").fetchall() == [(326,)]


def test_the_flows_beat_uniform_swing_on_real_elections(real):
    scores = real.sql("from seat_backtests order by election_date").df()
    flows, uniform = (
        scores[scores["method"] == method].reset_index() for method in ("flows", "uniform_swing")
    )
    assert uniform["wrong_seats"].tolist() == [38, 52, 46, 158]
    assert flows["wrong_seats"].sum() <= 195
    assert (flows["wrong_seats"] - uniform["wrong_seats"]).max() <= 5
    assert flows["wrong_seats"].iloc[-1] <= 75 and flows["mae"].iloc[-1] <= 0.030
    assert 0.72 <= flows["coverage"].mean() <= 0.88
    assert (flows["brier"] < uniform["brier"]).all()
    assert flows["note"].notna().tolist() == [False, True, True, True]


def test_the_chain_from_polls_beats_uniform_swing_with_honest_intervals(real):
    scores = real.sql("from seat_backtests where vote = 'polls'").df().groupby("method")
    means = scores[["wrong_seats", "brier", "coverage", "totals_coverage"]].mean()
    flows, uniform = means.loc["flows_from_polls"], means.loc["uniform_swing_from_polls"]
    assert scores.size().tolist() == [4, 4]
    assert flows["wrong_seats"] < uniform["wrong_seats"] and flows["brier"] < uniform["brier"]
    assert flows[["coverage", "totals_coverage"]].between(0.72, 0.88).all()


def test_the_built_in_model_is_what_the_real_elections_give(real_folder):
    with duckdb.connect(real_folder / "build" / "hustings.duckdb", read_only=True) as working:
        derived = portable_models(*british_evidence(working))["all"]
    assert derived.coefficients == pytest.approx(DEFAULT_MODEL.coefficients, abs=0.02)
    for method, errors in DEFAULT_MODEL.errors.items():
        assert derived.errors[method] == pytest.approx(errors, abs=0.02)


def test_the_command_agrees_with_the_same_scenario_in_a_seed(sample, sample_folder):
    typed = ["reform=30", "LAB=20%", "Con=18.0,", "Liberal Democrats=13", "Green=12"]
    result = hustings("project", *typed, "--format", "json", "--warehouse", sample_folder)
    printed = pd.DataFrame(json.loads(result.stdout)).set_index("party")
    published = sample.sql("from seat_totals where scenario = 'reform_leads'").df()
    leads = published.pivot(index="party", columns="method", values="seats_favourite")
    for column in ("uniform_swing", "proportional_swing"):
        assert printed[column].to_dict() == leads[column].to_dict()
    seats = published.query("method == 'flows'").set_index("party")["seats"]
    assert printed["seats"].to_dict() == pytest.approx(seats.to_dict(), abs=0.01)
    assert all(words in result.stderr for words in ("Simulated", "left out", "stand in every seat"))


@pytest.mark.parametrize("typed", ["Lab 30.5 LibDem 9", "lab=30,5,ld=9", "Lab = 30.5%; Lib Dem: 9"])
def test_the_command_reads_shares_however_they_are_typed(sample_folder, typed):
    result = project(sample_folder, *typed.split(), "--format", "csv")
    vote = pd.read_csv(io.StringIO(result.stdout), index_col="party")["vote_share"]
    assert vote[["Lab", "LD"]].tolist() == pytest.approx([0.305, 0.09])


def test_the_command_lists_seats(sample_folder):
    result = project(sample_folder, "Lab=35", "--by-seat", "--format", "csv")
    seats = pd.read_csv(io.StringIO(result.stdout))
    assert seats.groupby("seat_id")["win_probability"].sum().round(6).eq(1).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Lab"], "Write, say, Lab=24"),
        (["Lab=nan"], "Write, say, Lab=24"),
        (["Lab=-5"], "Write, say, Lab=24"),
        (["Whig=20"], "Use one of: Lab, Con"),
        (["L=20"], "does not name one party"),
        (["Lab=20", "labour=30"], "Lab is given twice"),
        (["Lab=70", "Con=60"], "add up to 130%"),
        (["Lab=20", "Con"], "'Con' is not a party and its per cent"),
        (["Lab=0"], "only 0%"),
        (["Lab=0.35"], "24, not 0.24"),
        (["SNP=60"], "SNP cannot have 60.0%"),
    ],
)
def test_the_command_explains_a_mistake(sample_folder, arguments, message):
    result = project(sample_folder, *arguments)
    assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr
