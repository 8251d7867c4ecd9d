"""A user's own lookups and census, small enough to work out by hand."""

import duckdb
import pytest

from tests.warehouse.wards import build

WARDS = {  # Red, Blue and the electorate
    "2022-05-05,Avon,Quay": (600, 200, 2000),
    "2022-05-05,Avon,Mill": (100, 300, 1000),
    "2022-05-05,Avon,Castle": (300, 300, 1500),
    "2022-05-05,Brue,Castle": (200, 400, 1500),
    "2022-05-05,Brue,Fen": (200, 400, 1500),
    "2022-05-05,Cary,Moor": (200, 400, 1500),
    "2026-05-07,Avon,Harbour": (300, 300, 1500),
    "2026-05-07,Avon,Riverside": (300, 300, 1500),
}
FILES = {
    "local/results.csv": "election_date,council,ward,party,votes,electorate\n"
    + "".join(
        f"{ward},Labour,{red},{roll}\n{ward},Conservative,{blue},{roll}\n"
        for ward, (red, blue, roll) in WARDS.items()
    ),
    "local/2018.csv": "council,ward,ward_code,party,votes,electorate\n"
    "Brue,Heath,OLD1,Labour,5,20\nBrue,Heath,OLD1,Conservative,4,20\n",
    "general/2024.csv": "seat_id,seat_name,party,votes,region\n"
    + "".join(
        f"{seat},{party},500,West\n"
        for seat in ("S1,Avon East", "S2,Avon West", "S3,Brue")
        for party in ("Labour", "Conservative")
    ),
    # Area c is split between two wards, and Quay between two seats.
    "small_areas/lookup 2022.csv": "Precinct;Council;Ward;Constituency;Residents\n"
    "a;Avon;Quay;Avon East;1.000\nb;Avon;QUAY;Avon West;2.000\nc;Avon;Quay;Avon West;1.000\n"
    "c;Avon;Mill;Avon West;1.000\nd;Avon;Castle;Avon West;3.000\n",
    "small_areas/lookup 2026.csv": "small_area,council,ward\n"
    "A,Avon,Harbour\nB,Avon,Harbour\nC,Avon,Riverside\n",
    "small_areas/census.csv": "small_area,population,degrees,Catholics,Median income\n"
    "a,1000,500,100,30000\nb,2000,400,0,20000\nc,2000,200,1000,10000\nd,3000,900,,20000\n",
    "small_areas/brue.csv": "council,ward_code,ward,seat,share\n"
    "Brue,B1,Castle,S3,75\nBrue,B1,Castle,S2,25\nBrue,B2,Heath,S3,100\nBrue,B3,Fen,Nowhere,100\n",
    "small_areas/by ward.csv": "ward,Degrees (%)\nb1,40\nHeath,12.5\nCastle,99\n",
}


def write(folder, files):
    for name, text in files.items():
        (folder / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "data" / name).write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own_lookups")
    write(folder, FILES)
    build(folder, "+current_wards", "+notional_ward_votes", "+geography_notes")
    return folder


@pytest.fixture
def rows(folder):
    with duckdb.connect(folder / "warehouse/build/hustings.duckdb", read_only=True) as connection:
        yield lambda sql: connection.execute(sql).fetchall()


pytestmark = pytest.mark.xdist_group("own_lookups")


def test_a_ward_is_shared_among_its_seats_by_its_people(rows):
    assert rows("""
        select ward_id, seat_id, share_of_ward, is_main_seat from ward_seats
        where ward_id in ('avon.quay', 'avon.harbour', 'B1') and boundaries = 2024 order by all
    """) == [
        ("B1", "S2", 0.25, False),
        ("B1", "S3", 0.75, True),
        ("avon.harbour", "S1", pytest.approx(1 / 3), False),
        ("avon.harbour", "S2", pytest.approx(2 / 3), True),
        ("avon.quay", "S1", 0.25, False),
        ("avon.quay", "S2", 0.75, True),
    ]


def test_the_current_wards_count_everyone_once(rows):
    assert rows("""
        select ward_name, population, region from current_wards where council = 'Avon' order by all
    """) == [("Castle", 3000, "West"), ("Harbour", 3000, "West"), ("Riverside", 2000, "West")]
    totals = rows("select sum(share_of_seat) from ward_seats where is_current group by seat_id")
    assert totals == [(pytest.approx(1),)] * 4


def test_counts_become_fractions_and_other_figures_keep_their_units(rows):
    assert dict(rows("select variable, value from ward_census where ward_id = 'avon.quay'")) == {
        "Degrees": (500 + 400 + 100) / 4000,
        "Catholics": (100 + 0 + 500) / 4000,
        "Median income": (30000 + 2 * 20000 + 10000) / 4,
    }


def test_a_census_by_ward_may_use_codes_or_names_and_serves_an_older_namesake(rows):
    assert rows("""
        select ward_id, value, basis from ward_census
        where ward_id in ('B1', 'B2', 'OLD1') order by all
    """) == [("B1", 0.4, "lookup"), ("B2", 0.125, "lookup"), ("OLD1", 0.125, "namesake")]


def test_an_election_is_carried_to_later_wards_by_population(rows):
    """Harbour has three quarters of Quay; Riverside has the rest, and Mill."""
    assert rows("""
        select ward_id, party, voters, electorate, turnout from notional_ward_votes order by all
    """) == [
        ("avon.harbour", "Con", 150, 1500, 0.4),
        ("avon.harbour", "Lab", 450, 1500, 0.4),
        ("avon.riverside", "Con", 350, 1500, 0.4),
        ("avon.riverside", "Lab", 250, 1500, 0.4),
    ]


def test_what_could_not_be_placed_is_said(rows):
    assert rows(
        "select ward_name, has_seat, has_census, reason from unplaced_wards order by 1"
    ) == [
        ("Fen", True, False, "no lookup gives it small areas"),
        ("Moor", False, False, "no lookup has any ward of its council"),
    ]
    notes = " ".join(note for (note,) in rows("from intermediate.geography_notes"))
    assert 'brue.csv names seats that general/ does not have: 1, such as "Nowhere"' in notes
    assert 'by ward.csv names wards that several councils have, such as "Castle"' in notes
    assert "neither seat nor census: 1." in notes


def test_counts_without_a_population_are_refused(tmp_path):
    write(tmp_path, {"small_areas/census.csv": "small_area,Degrees\na,40\nb,400\n"})
    error = build(tmp_path, "+own_area_census", check=False).stderr
    assert "census.csv, row 3: Degrees is not from 0 to 100%" in error
