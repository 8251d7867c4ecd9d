"""`hustings night`, on the sample."""

import json
import signal
import subprocess
import warnings
from threading import Timer

import duckdb
import pandas as pd
import pytest
from click.testing import CliRunner

import hustings
from hustings import InputError
from hustings.cli import main
from tests.commands import BIN, environment


@pytest.fixture
def warehouse(sample_folder):
    with warnings.catch_warnings(action="ignore"):
        return hustings.open_warehouse(sample_folder)


@pytest.fixture
def night(warehouse, tmp_path):
    def read(content, **options):
        text = content if isinstance(content, str) else content.to_csv(index=False)
        (tmp_path / "declared.csv").write_text(text, encoding="utf-8")
        return warehouse.night(tmp_path / "declared.csv", **options)

    return read


@pytest.fixture
def seats(sample):
    """The last result, as if it had happened again."""
    rows = sample.sql("select seat_name as seat, party, votes from seat_baseline").df()
    return rows.pivot(index="seat", columns="party", values="votes").fillna(0).reset_index()


@pytest.fixture
def export(sample):
    """The last local elections as Democracy Club has them, but held in a year still to come."""
    return sample.sql("""
        select
            concat_ws('.', 'local', lower(replace(council, ' ', '-')), ward_id, '2030-05-02')
                as ballot_paper_id,
            ward_name as post_label, name as party_name, 1 as seats_contested,
            cast(ward_votes.voters as integer) as votes_cast
        from ward_votes join wards using (election_date, ward_id) join parties using (party)
        where year(election_date) = 2026 order by 1, 3
    """).df()


def run(folder, *arguments):
    return CliRunner().invoke(main, ["night", *map(str, arguments), "--warehouse", str(folder)])


@pytest.mark.parametrize("content", ["", "seat,Lab,Con\n"])
def test_before_any_result_it_is_the_projection(warehouse, night, content):
    columns = ["seats", "seats_lower", "seats_upper", "majority_probability"]
    ours, theirs = (
        x.set_index("party")[columns] for x in (night(content).totals, warehouse.project())
    )
    assert ours.equals(theirs.loc[ours.index])


def test_a_file_typed_in_haste_is_read_as_a_clean_one(night, seats):
    clean = night(seats[:12])
    assert (clean.declared, len(clean.queries), len(clean.closest)) == (12, 0, 10)
    titles = {"seat": "Constituency", "Lab": "labour", "LD": "Lib Dems", "Ref": "Reform votes"}
    hasty = (
        seats[:12]
        .assign(seat=seats["seat"].str.upper() + " ", Turnout=61.5, **{"Con %": 31.2})
        .rename(columns=titles)
    )
    long = seats[:12].melt("seat", value_name="votes").sort_values("seat")
    named_once = long.assign(seat=long["seat"].mask(long["seat"].duplicated()))
    listed = pd.concat([seats[:12], seats[12:][["seat"]]])
    for content in ("Results\n\n" + hasty.to_csv(index=False, sep=";"), long, named_once, listed):
        assert night(content).totals.equals(clean.totals)


def test_a_corrected_row_replaces_the_old_one(night, seats):
    wrong = seats[:12].assign(Lab=seats["Lab"].mask(seats.index == 3, 999_999))
    [query] = night(wrong).queries.itertuples()
    assert (query.row, query.is_counted) == (5, True)
    assert "likely typing error" in query.problem
    fixes = (seats[3:4], seats[3:4][["seat", "Lab"]].melt("seat", value_name="votes"))
    for rows, fix in zip((wrong, wrong.melt("seat", value_name="votes")), fixes, strict=True):
        fixed = night(pd.concat([rows, fix]))
        assert fixed.totals.equals(night(seats[:12]).totals)
        assert f"Replaced by a later row: {seats['seat'][3]}." in fixed.notes


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("{misspelt},9000,1000,4000,12000,0,0,5000,0\n", "Did you mean"),
        ("{seat},9000,1000,4ooo,12000,0,0,5000,0\n", 'LD is "4ooo"'),
        ("{seat},9000,1000,-4000,12000,0,0,5000,0\n", 'LD is "-4000"'),
        ("{seat},9,000,1000,4000,12000,0,0,5000,0\n", "too many fields"),
        ("{seat},9000,1000,40", "half written"),
        ("{seat},,1000,4000,,,,,\n", "no figure for"),
    ],
)
def test_a_doubtful_row_is_asked_about_and_the_rest_go_on(night, seats, row, problem):
    name = seats["seat"][20]
    found = night(seats[:5].to_csv(index=False) + row.format(seat=name, misspelt=name[:-1] + "x"))
    [query] = found.queries.itertuples()
    assert (query.row, query.is_counted) == (7, False)
    assert problem in query.problem
    assert found.totals.equals(night(seats[:5]).totals)


def test_a_misspelt_party_is_asked_about_and_a_small_one_is_pooled(night, seats):
    rows = seats[:3].melt("seat", value_name="votes").replace({"Oth": "Free Beer Party"})
    found = night(rows.assign(party=rows["party"].mask(rows.index == 9, "Labuor")))
    assert found.declared == 2
    assert "Did you mean Labour?" in found.queries["problem"].item()
    assert "Counted as Oth: Free Beer Party." in found.notes


def test_a_win_for_others_is_queried_unless_it_is_one_candidates(night, seats):
    header, name = "seat,Lab,Con,LD,Ref,SNP,Independent,Others\n", seats["seat"][0]
    summed = night(f"{header}{name},9000,8000,3000,5000,0,0,10000\n")
    assert summed.declared == 1
    assert "Others is taken to have won" in summed.queries["problem"].sum()
    apart = night(f"{header}{name},9000,8000,3000,5000,0,6000,4000\n")
    assert not apart.queries["problem"].str.contains("to have won").any()
    assert apart.totals.set_index("party")["won"]["Lab"] == 1


def test_a_half_filled_export_says_which_wards_are_to_come(night, export):
    ballots = export["ballot_paper_id"]
    found = night(
        export.assign(votes_cast=export["votes_cast"].where(ballots.isin(ballots.unique()[:60])))
    )
    assert (found.election, found.declared, found.areas, found.majority) == ("local", 60, 300, None)
    assert len(found.by_area) == len(export)  # only those who stand
    whole = night(export).totals.set_index("party")
    assert whole["seats"].sum() == 300
    assert (found.totals.set_index("party")["seats"] - whole["seats"]).abs().max() < 15


def test_a_ward_of_several_seats_may_be_split(night, sample):
    council, ward = sample.sql(
        "select council, ward_name from current_wards order by all"
    ).fetchall()[0]
    votes = [("Labour", 900), ("Labour", 700), ("Green", 800), ("Green", 600), ("Independent", 300)]
    rows = pd.DataFrame(votes, columns=["party", "votes"]).assign(
        council=council, ward=ward, seats=2
    )
    found = night(rows)
    won = found.totals.set_index("party")["won"]
    assert won[won > 0].to_dict() == {"Lab": 1, "Grn": 1}
    shares = found.by_area.query("is_declared").set_index("party")["share"]
    assert shares.to_dict() == pytest.approx({"Lab": 8 / 18, "Grn": 7 / 18, "Oth": 3 / 18})
    assert found.areas == 12  # the whole council, since no ward is listed as still to come


def test_an_export_of_an_election_that_the_build_has_seen_is_a_replay(night, export):
    seen = export.replace({"2030-05-02": "2026-05-07"}, regex=True)
    assert night(seen).notes[0].startswith("A replay of 7 May 2026")


@pytest.mark.parametrize(("year", "kind"), [(2019, "general"), (2026, "local")])
def test_a_replay_knows_nothing_of_its_result_and_ends_in_it(warehouse, tmp_path, year, kind):
    stages = warehouse.replay(year, kind)
    last = stages[stages["declared"] == stages["declared"].max()]
    assert (last["seats"] == last["final_seats"]).all()
    assert last["seats"].sum() == last["declared"].max()

    copy = tmp_path / "hustings.duckdb"
    copy.write_bytes((warehouse.folder / "hustings.duckdb").read_bytes())
    with duckdb.connect(copy) as connection:
        for table, column in [
            *(("seat_pairs", "votes"), ("seat_results", "votes"), ("seat_results", "share")),
            *(("ward_votes", "voters"), ("notional_ward_votes", "voters")),
        ]:
            connection.execute(
                f"update {table} set {column} = 3 * {column} "
                f"where party = 'Grn' and year(election_date) >= {year}"
            )
        connection.execute("delete from ward_estimates; delete from seat_model")
    with warnings.catch_warnings(action="ignore"):
        altered = hustings.open_warehouse(tmp_path).replay(year, kind)
    eves = [x[x["declared"] == 0].set_index("party") for x in (stages, altered)]
    assert not eves[0]["final_vote_share"].equals(eves[1]["final_vote_share"])
    pd.testing.assert_frame_equal(*(x[["vote_share", "seats"]] for x in eves))


def test_what_cannot_be_read_or_replayed_is_refused(warehouse, night):
    with pytest.raises(InputError, match="no header that names its areas"):
        night("a,b\n1,2\n")
    with pytest.raises(InputError, match="names no ward that is known"):
        night("ward,Lab,Con\nAtlantis,1,2\n")
    with pytest.raises(InputError, match="names no ward that is known"):
        night("council,ward,Lab,Con\n")
    with pytest.raises(InputError, match="general, 2015, 2017, 2019, 2024; local, 2022"):
        warehouse.replay(1999)


def test_the_command_prints_what_python_returns(sample_folder, night, seats, tmp_path):
    found, file = night(seats[:12]), tmp_path / "declared.csv"
    printed = json.loads(run(sample_folder, file, "--format", "json").stdout)
    pd.testing.assert_frame_equal(pd.DataFrame(printed["totals"]), found.totals, check_dtype=False)
    assert run(sample_folder, file, "--format", "csv").stdout.startswith("party,vote_share")
    page = run(sample_folder, file)
    assert page.stdout.startswith("12 of 200 seats declared. A majority is 101.")
    assert found.closest["area_name"][0] in page.stdout
    assert "Simulated" in page.stderr


def test_watching_follows_the_file_and_survives_a_broken_one(sample_folder, seats, tmp_path):
    file = tmp_path / "declared.csv"
    command = [BIN / "hustings", "night", file, "--watch", "--warehouse", sample_folder]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        timer = Timer(60, process.kill)
        timer.start()
        for content, expected in [
            (None, "is not a file"),
            (seats[:3].to_csv(index=False), "3 of 200"),
            ("", "now has no results"),
            ('seat,Lab,Con\n"Amb', "Waiting for the file to change"),
            (seats[:5].to_csv(index=False), "5 of 200"),
        ]:
            if content is not None:
                file.write_text(content, encoding="utf-8")
            assert any(expected in line for line in process.stdout), expected
        process.send_signal(signal.SIGINT)
        process.stdout.read()
        timer.cancel()
    assert process.returncode == 0
