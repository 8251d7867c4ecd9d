"""Tables by small area or ward, as people save them."""

import io

import pandas as pd
import pytest

from hustings.core.errors import InputError
from hustings.readers.folder import read_folder
from hustings.readers.listing import list_folder

QUALIFICATIONS = "OA,ts0670001,ts0670002,ts0670007\nE00000001,1200,4,116\nE00000003,230,3,200\n"


@pytest.fixture
def read(tmp_path):
    def read_files(text, name="table.csv"):
        (tmp_path / "small_areas").mkdir(exist_ok=True)
        path = tmp_path / "small_areas" / name
        if name.endswith(".parquet"):
            pd.read_csv(io.StringIO(text)).to_parquet(path)
        else:
            path.write_text(text, encoding="utf-8")
        days = pd.DataFrame({"election_date": pd.to_datetime(["2024-05-02"])})
        return read_folder(list_folder(tmp_path), days, pd.DataFrame({"label": ["Lab"]}), False)

    return read_files


@pytest.mark.parametrize(
    ("header", "year"),
    [
        ("LSOA21CD,WD25CD,WD25NM,LAD25NM,ObjectId", 2025),
        ("OA21CD,CED25CD,CED25NM,CTY25NM,FID", 2025),
        ("ï»¿LSOA11CD,WD18CD,WD18NM,LAD18NM,FID", 2018),
        ("Small area,Ward code,Ward 2022,Council,id", 2022),
    ],
)
def test_a_lookup_of_any_year_is_known_by_its_headings(read, header, year):
    rows = read(f"{header}\ne01,e05,Quay,Avon,1\n")["by_small_area"]
    found = rows[["small_area", "ward_code", "ward", "council", "year"]]
    assert found.to_numpy().tolist() == [["E01", "E05", "Quay", "Avon", year]]


@pytest.mark.parametrize(
    ("text", "value", "is_fraction"),
    [
        ("small_area,population,Degrees\na,1000,250\nb,1000,50\n", 0.25, True),
        ("small_area,population,Degrees\na,1000,25\nb,1000,5\n", 25, False),
        ("small_area,population,Degrees,Muslim\na,1000,25,200\nb,1000,5,0\n", 0.025, True),
        ("small_area,population,Degrees %,Muslim\na,1000,25,200\nb,1000,5,0\n", 25, False),
        ("small_area,population,Degrees,Muslim\na,1000,25,200\nb,1000,5%,0\n", 25, False),
        ("small_area,population,Degrees count\na,1000,25\nb,1000,5\n", 0.025, True),
        ("small_area,district_id,population,Degrees\na,301,1000,25\nb,302,1000,5\n", 25, False),
        ("small_area;population;Degrees\na;1.000;25,5\nb;2.000;5\nTotal;3.000;12\n", 25.5, False),
        ('small_area,population,Degrees\na,"4,000","1,000"\nb,"1,000",50\n', 0.25, True),
        ("small_area;population;Degrees\na;4.400;1.100\nb;1.000;50\n", 0.25, True),
    ],
)
def test_counts_are_told_from_per_cents(read, text, value, is_fraction):
    parts = read(text)
    first = parts["by_small_area"].dropna(subset="value").iloc[0]
    assert (first["value"], first["is_fraction"]) == (value, is_fraction)
    assert first["variable"].removesuffix(" %") == "Degrees"
    assert set(parts["by_small_area"]["small_area"]) == {"A", "B"}
    assert not is_fraction or "taken as counts" in parts["notes"]["note"][0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("small_area,variable,value\na,Degrees,30\na,Muslim,4\n", "row 3 gives A again"),
        ("small_area,ward,population\na,Quay,-5\n", "row 2: population is .*negative"),
        ("small_area,population,Degrees\na,900,300\nb,900,300\nc,90,300\n", "row 4: Degrees.*more"),
        ("small_area,ward,population\na,Quay,5\nb,Quay,\n", "row 3: population is blank"),
        ("small_area,population,Homes,Degrees,Muslim\na,900,400,30,5\n", "counts or per cents"),
        ("small_area,Degrees\na,30\nb,31\nc,lots\n", "row 4: Degrees is .*not a number"),
        ("small_area,ward\na,Quay\n,Mill\nc,Fen\n", "row 3: small_area is blank"),
        ("small_area,Degrees,Degrees count\na,25,250\n", "two columns for Degrees"),
        ("LSOA21CD,WD22CD,WD24CD\na,E1,E2\n", "two columns for ward_code"),
    ],
)
def test_a_fault_is_refused_with_its_row(read, text, message):
    with pytest.raises(InputError, match=f"table.csv.*{message}"):
        read(text)


@pytest.mark.parametrize(("title", "value"), [("Shared ownership", 0.02), ("OwnerShare", 20)])
def test_only_the_word_share_marks_a_share(read, title, value):
    rows = read(f"small_area,population,Degrees,{title}\na,1000,300,20\n")["by_small_area"]
    assert rows.set_index("variable").at[title, "value"] == value


def test_a_repeated_row_counts_once_and_is_listed(read):
    parts = read("small_area,ward,population\na,Quay,5\na,Quay,5\n")
    assert len(parts["by_small_area"]) == 1
    assert parts["skipped_rows"]["file_row"].tolist() == [3]


def test_a_table_that_gives_nothing_is_named(read):
    assert "has none of them" in read("small_area,label\na,Quay\n")["sources"]["reason"][0]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (QUALIFICATIONS, "table.parquet"),
        (QUALIFICATIONS, "table.csv"),
        (QUALIFICATIONS.lower().replace("1200", "1.200"), "table.csv"),
        (QUALIFICATIONS + "Total,1430,7,316\n", "table.csv"),
        ("Census 2021\n" + QUALIFICATIONS.replace(",", ";"), "table.csv"),
    ],
)
def test_a_public_table_is_the_same_however_it_was_saved(read, text, name):
    rows = read(text, name)["oa_qualifications"][["area", "ts0670001", "ts0670007"]]
    assert rows.to_numpy().tolist() == [["E00000001", 1200, 116], ["E00000003", 230, 200]]


def test_two_copies_of_a_public_table_count_once(read):
    read(QUALIFICATIONS, "table.parquet")
    assert len(read(QUALIFICATIONS)["oa_qualifications"]) == 2
