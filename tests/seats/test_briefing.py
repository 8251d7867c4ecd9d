"""`hustings seat` and `hustings targets`."""

import io
import json
import warnings

import pandas as pd
import pytest
from click.testing import CliRunner

import hustings
from hustings.cli import main
from hustings.reading.names import Names


def opened(folder):
    with warnings.catch_warnings(action="ignore"):
        return hustings.open_warehouse(folder)


def run(folder, *arguments):
    return CliRunner().invoke(main, [*arguments, "--warehouse", str(folder)])


@pytest.fixture
def gained(sample):
    """A seat that has changed hands at a by-election, with its name and both parties."""
    return sample.sql("""
        select seat_id, seat_name, members.party, arg_max(last.party, votes)
        from seat_members as members join seat_baseline as last using (seat_id, seat_name)
        where basis = 'by_election' group by 1, 2, 3
        having members.party != arg_max(last.party, votes) order by 1
    """).fetchall()[0]


def test_a_briefing_tells_the_whole_of_a_seat(sample_folder, gained):
    seat_id, name, party, _ = gained
    briefing = opened(sample_folder).seat(name.upper(), "Next election")
    tables = briefing.tables
    assert (briefing.seat_id, briefing.scenario) == (seat_id, "next_election")
    assert list(tables) == ["history", "member", "people", "wards", "projection", "reasons"]
    assert tables["history"].query("election == 'by-election'")["party"].iloc[0] == party
    assert "won it at a by-election" in briefing.summary[1]
    race = tables["projection"].set_index("party")
    first, second = race["share"].iloc[:2]
    assert race["margin"].iloc[:2].tolist() == pytest.approx([first - second, second - first])
    change = tables["reasons"].groupby("party")["change"].sum()[race.index]
    assert change.tolist() == pytest.approx(race.eval("share - previous_share").tolist())


def test_each_format_holds_the_same_briefing(sample_folder, gained):
    page, table, data = (
        run(sample_folder, "seat", *gained[1].split(), "--format", x).stdout
        for x in ("table", "csv", "json")
    )
    data, rows = json.loads(data), pd.read_csv(io.StringIO(table))
    assert page.startswith("\n".join(data["summary"]))
    shares = rows.query("section == 'projection'")["share"]
    assert shares.tolist() == pytest.approx([row["share"] for row in data["projection"]])


def test_targets_are_the_seats_not_held_in_order_of_swing(sample, sample_folder, gained):
    seat_id, _, winner, loser = gained
    targets = opened(sample_folder).targets(loser, top=None).set_index("seat_id")
    assert targets["swing_needed"].is_monotonic_increasing and loser not in set(targets["held_by"])
    lost = "select party, share from by_election_results where seat_id = ? order by election_date"
    lost = dict(sample.execute(lost, [seat_id]).fetchall())
    assert targets.at[seat_id, "swing_needed"] == pytest.approx((lost[winner] - lost[loser]) / 2)
    [(ward,)] = sample.execute(
        """select arg_max(ward_name, share) from ward_estimates join current_wards using (ward_id)
        where seat_id = ? and party = ?""",
        [seat_id, loser],
    ).fetchall()
    assert targets.at[seat_id, "best_wards"].startswith(ward)
    printed = run(
        sample_folder, "targets", loser, "--by", "chance", "--top", "5", "--format", "json"
    )
    chances = [row["win_probability"] for row in json.loads(printed.stdout)]
    assert chances == targets["win_probability"].nlargest(5).tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["seat", "Atlantis"], "does not name one seat"),
        (["seat", "x'; drop table seats; --"], "does not name one seat"),
        (["targets", "Whig"], "Use one of: Lab, Con"),
        (["targets", "Lab", "--scenario", "mine"], "Use one of: current_polls"),
    ],
)
def test_a_mistake_is_explained(sample_folder, arguments, message):
    result = run(sample_folder, *arguments)
    assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr


def test_real_seats_are_told_as_they_are(real, real_folder):
    warehouse = opened(real_folder)
    assert "Hannah Spencer (Green) won it at a by-election" in warehouse.seat("Gorton").summary[1]
    assert "not projected" in warehouse.seat("West Belfast").summary[-1]
    assert "Solihull" not in run(real_folder, "seat", "Hull").stderr
    assert "Ind" not in set(warehouse.targets("Oth")["held_by"])
    now = warehouse.project().set_index("party")["seats_now"]
    assert now[["Grn", "Oth", "Ind"]].tolist() == [5, 5, 1]  # Ind is North Down's
    nearest = warehouse.targets("Reform").iloc[0]
    assert nearest.seat_name == "Sittingbourne and Sheppey"  # Labour had 29.1%, and Reform 25.6%
    assert nearest.swing_needed == pytest.approx(0.0175, abs=0.0005)
    seats = dict(real.sql("select seat_id, seat_name from seat_baseline").fetchall())
    names = Names(seats)
    assert [names.find(name.lower().replace(" and ", " & ")) for name in seats.values()] == [*seats]
