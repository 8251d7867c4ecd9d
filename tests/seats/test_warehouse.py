import io
import json

import duckdb
import pandas as pd
import pytest
from click.testing import CliRunner

from benchmarks.seats_defaults import british_evidence, portable_models
from hustings import InputError, open_warehouse
from hustings.cli import main
from hustings.seats.priors import DEFAULT_MODEL
from hustings.warehouse.scenario_check import check_votes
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
    assert dict(carried) == {
        **{"SF": 7, "DUP": 5, "SDLP": 2, "APNI": 1, "TUV": 1, "UUP": 1, "Ind": 1},
        "Speaker": 1,
    }
    needed = real.sql("select distinct majority_seats, working_majority_seats from seat_scenarios")
    assert needed.fetchall() == [(326, 322)]


def test_independents_outlast_a_poll_that_has_hardly_any_others(real):
    [(change,)] = real.sql(
        """select min(share / previous_share) from seat_projections
        where scenario = 'current_polls' and method = 'flows' and party = 'Oth'
            and member_party = 'Ind'"""
    ).fetchall()
    assert change > 0.75


def test_draws_fill_the_house_and_give_the_published_chances(warehouse):
    draws = warehouse.sql("from seat_draws where scenario = 'current_polls'").df()
    draws = draws.pivot(index="draw", columns="party", values="seats")
    totals = warehouse.sql("from seat_totals where scenario = 'current_polls' and method = 'flows'")
    totals = totals.df().set_index("party").loc[draws.columns]
    size = totals["seats_now"].sum()
    assert set(draws.sum(axis=1)) == {size} == {totals["previous_seats"].sum()}
    assert draws.mean().tolist() == pytest.approx(totals["seats"].tolist())
    assert (draws > size / 2).mean().tolist() == totals["majority_probability"].tolist()
    assert totals["largest_probability"].sum() == pytest.approx(1)


def test_reasons_add_up_in_every_seat(warehouse):
    [(rows, missed)] = warehouse.sql(
        """select count(*), max(abs(share - previous_share - coalesce(change, 9)))
        from seat_projections left join (
            select scenario, seat_id, party, sum(change) as change from seat_reasons group by all
        ) using (scenario, seat_id, party)
        where method = 'flows' and not is_carried_over"""
    ).fetchall()
    assert rows and missed < 1e-9


def test_a_seat_is_held_by_its_member_of_today(warehouse):
    held = warehouse.sql(
        """select member_party = members.party, terms_served from seat_baseline as baseline
        join seat_members as members using (seat_id)
        where basis = 'by_election' and baseline.party = pooled_party"""
    ).fetchall()
    assert held and set(held) <= {(True, 1), (True, None)}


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


def test_with_no_vote_the_command_gives_the_current_polls(sample, sample_folder):
    result = project(sample_folder, "--coalition", "labour+LD", "--format", "csv")
    seats = pd.read_csv(io.StringIO(result.stdout), index_col="party")["seats"]
    published = "select party, seats from seat_totals where scenario = ? and method = 'flows'"
    expected = dict(sample.execute(published, ["current_polls"]).fetchall())
    expected["Lab+LD"] = expected["Lab"] + expected["LD"]
    assert seats.to_dict() == pytest.approx(expected, abs=0.01)
    assert "The poll average" in result.stderr


def test_the_command_and_python_suppose_the_same(sample_folder):
    typed = "Lab=30 Ref=25 norland: SNP 45 --against Ref=40% --pact Con+Ref=0.5 --flow Lab:Grn=0.1"
    printed = project(sample_folder, *typed.split(), "--by-seat", "--format", "csv")
    with pytest.warns(UserWarning, match="Simulated"):
        opened = open_warehouse(sample_folder)
    seats = opened.project(
        {"Lab": 30, "Ref": 25, "Norland:SNP": 45},
        by_seat=True,
        against={"Ref": 0.4},
        pacts={"Con+Ref": 0.5},
        flows=[("Lab", "Grn", 0.1)],
    )
    shares = pd.read_csv(io.StringIO(printed.stdout))["share"]
    assert shares.tolist() == pytest.approx(seats["share"].tolist())
    assert "In Norland: SNP 45.0%" in printed.stderr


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
        (["Norlnd:SNP=30"], "Did you mean Norland?"),
        (["--against", "Ref"], "Write, say, --against Ref=0.4"),
        (["--pact", "Con"], "not two or more different parties"),
        (["--flow", "Lab=0.2"], "Write, say, --flow Lab:Grn=0.2"),
        (["--coalition", "Lab+Whig"], "'Whig' does not name one party"),
    ],
)
def test_the_command_explains_a_mistake(sample_folder, arguments, message):
    result = project(sample_folder, *arguments)
    assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr


@pytest.mark.parametrize(
    ("row", "message"),
    [("SNP,30,Norlnd", "Did you mean Norland"), ("SNP,60,", "SNP cannot have 60.0%")],
)
def test_a_seeds_vote_is_checked_against_the_published_seats(sample_folder, tmp_path, row, message):
    own = {"scenario_votes": tmp_path / "scenario_votes.csv"}
    sound = "scenario,party,percent,place\na,Lab,30,\nb,SNP,30,Norland\n"
    own["scenario_votes"].write_text(sound)
    check_votes(own, ["scenario_votes"], sample_folder)
    own["scenario_votes"].write_text(f"{sound}mine,{row}\n")
    check_votes(own, ["scenario_votes", "source:general"], sample_folder)  # the seats may differ
    with pytest.raises(InputError, match=f"scenario_votes, the scenario mine: .*{message}"):
        check_votes(own, ["scenario_votes"], sample_folder)
