"""Every way of reading a warehouse, on one that the first release made."""

import json
import shutil

import duckdb
import pytest
from click.testing import CliRunner

import hustings
from hustings.cli import main
from hustings.warehouse.changes import find_changes
from tests.warehouse.format_1 import unpack

pytestmark = pytest.mark.filterwarnings("ignore:Simulated sample")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(unpack(tmp_path))
    (tmp_path / "declared.csv").write_text(
        "seat,Lab,Con,LD,Ref,SNP\nAmbabeck,9000,8000,3000,5000,0\n"
    )
    monkeypatch.delenv("HUSTINGS_WAREHOUSE", raising=False)
    return tmp_path / "warehouse"


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def republish(folder, statements):
    """As a build does: the old file is kept, and a new one takes its name."""
    (folder / "build/previous").mkdir(parents=True)
    shutil.copy(folder / "hustings.duckdb", folder / "build/previous")
    shutil.copy(folder / "hustings.duckdb", folder / "next.duckdb")
    with duckdb.connect(folder / "next.duckdb") as connection:
        connection.execute(statements)
    (folder / "next.duckdb").replace(folder / "hustings.duckdb")


COMMANDS = {
    "changes": ([], "moved_by"),
    "export": (["--format", "parquet"], "simulated_flow_matrix.parquet"),
    "night": (["declared.csv"], "1 of 200 seats declared"),
    "project": (["Lab=24", "Ref=27"], "seats_upper"),
    "query": (["from seat_totals"], "current_polls"),
    "report": ([], "report.html"),
    "seat": (["ambabeck"], "Projected margin"),
    "targets": (["Ref"], "swing_needed"),
}


def test_every_command_that_reads_a_warehouse_is_tried():
    tried = {*COMMANDS, "serve"}  # which never ends, so tests/serve tries it on this warehouse
    assert set(main.list_commands(None)) == {*tried, "build", "download", "flows"}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_works(folder, command):
    arguments, expected = COMMANDS[command]
    result = run(command, *arguments)
    assert result.exit_code == 0, result.stderr
    assert expected in result.stdout


def test_a_replay_says_to_rebuild(folder):
    assert "without seat_pairs. Run `hustings build`" in run("night", "--replay", "2019").stderr


@pytest.mark.parametrize("arguments", [["query", "from seat_totals"], ["export", "seat_totals"]])
def test_a_table_that_it_lacks_gets_a_plain_line(folder, arguments):
    republish(folder, "drop table seat_totals")
    assert run(*arguments).stderr.splitlines()[-1] == (
        "Error: The warehouse was built without seat_totals. "
        "Run `hustings build` again to rebuild it."
    )


def test_python_gets_what_the_commands_give(folder):
    with pytest.warns(UserWarning, match="Simulated"):
        warehouse = hustings.open_warehouse("warehouse")
    assert warehouse.table("parties").equals(warehouse.sql("from parties"))
    assert warehouse.sql("select ? as name", ["O'Brien"])["name"].item() == "O'Brien"
    seats = warehouse.project({"labour": 24, "Ref": 27})
    printed = json.loads(run("project", "Lab=24", "Ref=27", "--format", "json").stdout)
    assert seats["seats"].tolist() == [row["seats"] for row in printed]
    assert seats.attrs["notes"][-1].startswith("A majority is")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda w: w.table("parties; drop table parties"), "There is no table"),
        (lambda w: w.sql("copy parties to 'out.csv'"), "writes no file"),
        (lambda w: w.sql("selec 1"), "syntax error"),
        (lambda w: w.project({"Whigs": 30}), "does not name one party"),
        (lambda w: w.project({"Lab": "most"}), "most"),
        (lambda w: hustings.open_warehouse("elsewhere"), "There is no warehouse"),
    ],
)
def test_python_s_mistakes_are_put_plainly(folder, ask, message):
    with pytest.raises(hustings.InputError, match=message):
        ask(hustings.open_warehouse())


def test_a_notebook_sees_the_new_build_with_the_old_still_open(folder):
    warehouse = hustings.open_warehouse(folder)
    with duckdb.connect(folder / "hustings.duckdb", read_only=True):
        republish(folder, "update build_info set seed = 7")
        assert warehouse.table("build_info")["seed"].item() == 7


def test_each_change_is_put_down_to_an_input_that_could_cause_it(folder):
    republish(
        folder,
        """
        insert into sources (file, layout, sha256) values ('polls/may.csv', 'own_polls', 'a');
        update sources set sha256 = 'b' where file = 'local/simulated_2026.csv';
        update national_outlook set share = share + if(party = 'Ref', 0.02, 0.0001)
        where country = 'GB' and target = 'current';
        update flow_matrix set share = share - 0.03 where origin = 'Lab' and destination = 'Grn';
        insert into sources (file, layout, sha256) values ('small_areas/new.csv', 'lookup', 'd');
        """,
    )
    result = run("changes", "--format", "json")
    moves = [(r["figure"], round(r["change"], 6), r["moved_by"]) for r in json.loads(result.stdout)]
    assert moves == [
        ("Ref, GB, current", 2, "polls/may.csv"),
        (
            "Lab to Grn, 2024-05-02 to 2026-05-07",
            -3,
            "local/simulated_2026.csv, small_areas/new.csv",
        ),
    ]
    assert "local/simulated_2026.csv changed, polls/may.csv added" in result.stderr
    assert len(hustings.open_warehouse().changes()) == 2


def test_a_general_elections_flows_are_moved_by_its_census(sample_folder, tmp_path):
    shutil.copy(sample_folder / "hustings.duckdb", tmp_path)
    republish(
        tmp_path,
        """
        update sources set sha256 = 'b'
        where file in ('local/simulated_2026.csv', 'census/simulated_seats_2024.csv');
        update flow_matrix set share = share + 0.03
        where origin = 'Lab' and destination = 'Grn' and year(from_date) = 2019;
        """,
    )
    [move] = find_changes(tmp_path).figures.itertuples()
    assert move.subject == "general election flows (%)"
    assert move.moved_by == "census/simulated_seats_2024.csv"


def test_real_figures_are_never_compared_with_simulated_ones(folder):
    republish(folder, "update build_info set is_simulated = false; delete from seat_totals")
    assert "no earlier build" in run("changes").stderr
