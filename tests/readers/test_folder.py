"""Nothing in a data folder is passed over in silence, or settled by the order of the alphabet."""

import pandas as pd
import pytest

from hustings import InputError
from hustings.readers.folder import read_folder
from hustings.readers.listing import list_folder
from hustings.sample import write_sample
from hustings.warehouse.seeds import read_seed

WARDS = "council,ward,party,votes\nAdur,Marine,Lab,600\nAdur,Marine,Con,400\n"
SEATS = "seat,party,votes\nHull,Lab,600\nHull,Con,400\n"
REVISED = "S14000006,Ayr,S14000107\nS14000008,Berwick,S14000108\n"
OVERLAPS = "k,E14000530,A,E14001063,A,1,0.9,1,0.9,1,0.95\n"


@pytest.fixture
def read(tmp_path):
    def read_files(files):
        (tmp_path / "data").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "data" / name).write_text(text, encoding="utf-8")
        days = pd.DataFrame({"election_date": pd.to_datetime(["2024-05-02"])})
        labels = pd.DataFrame({"label": ["Lab", "Con"]})
        return read_folder(list_folder(tmp_path / "data"), days, labels, False)

    return read_files


def notes(parts):
    return "\n".join(parts["notes"]["note"])


def test_everything_is_read_or_named(read, tmp_path):
    (tmp_path / "drive").mkdir()
    (tmp_path / "drive/wards.csv").write_text(WARDS)
    (tmp_path / "data/Local").mkdir(parents=True)
    links = {"linked": "drive", "loop": "data/Local", "gone.csv": "gone"}
    for name, target in links.items():
        (tmp_path / "data/Local" / name).symlink_to(tmp_path / target)
    others = ["top.csv", "wards/a.csv", "wards/b.csv", "Local/scan.pdf", "census/seats.csv"]
    parts = read(dict.fromkeys(others, WARDS) | {"Local/.DS_Store": ""})
    sources = parts["sources"].set_index("file")
    assert sources["layout"].dropna().to_dict() == {"Local/linked/wards.csv": "own_wards"}
    unread = ["Local/gone.csv", "Local/loop", "Local/scan.pdf", "census/seats.csv", "top.csv"]
    assert sorted(sources["reason"].dropna().index) == [*unread, "wards/"]
    assert all(name in notes(parts) for name in unread)
    assert "top.csv, wards/ were not read" in notes(parts)
    assert "Move it to local/" in sources.loc["census/seats.csv", "reason"]


def test_a_near_miss_says_which_column_is_wanted(read):
    assert "no column for area (also called" in notes(read({"census/a.csv": "Ort,Alter\nA,4\n"}))
    with pytest.raises(InputError, match=r"old/a.csv, row 1 .* no column for council \(also"):
        read({"local/old/a.csv": WARDS.replace("council", "Kreis")})


def test_a_sheet_that_is_not_read_is_named(read, tmp_path):
    (tmp_path / "data/local").mkdir(parents=True)
    table = pd.DataFrame([line.split(",") for line in WARDS.split()])
    with pd.ExcelWriter(tmp_path / "data/local/to 2026.xlsx") as workbook:
        table.to_excel(workbook, sheet_name="2022", header=False)
        table.replace("ward", "Bezirk").to_excel(workbook, sheet_name="2026", header=False)
    parts = read({})
    assert set(parts["own_wards"]["file_year"]) == {2022}
    assert "has sheets that were not read: 2026" in notes(parts)
    assert "no column for ward" in parts["skipped_rows"]["reason"].item()


@pytest.mark.parametrize(
    ("name", "text", "layout"),
    [
        ("revised_2024.csv", SEATS, "seat_candidates"),
        ("notional_2019.csv", SEATS, "seat_candidates"),
        ("a.csv", REVISED, "revised_seat_codes"),
        ("a.csv", "Codes\nold,name,new\n" + REVISED, "revised_seat_codes"),
        ("revised.csv", OVERLAPS, "boundary_overlaps"),
    ],
)
def test_a_file_is_known_by_what_it_holds(read, name, text, layout):
    assert read({f"general/{name}": text})["sources"]["layout"].item() == layout


@pytest.mark.parametrize(
    ("folder", "text", "changed"),
    [
        ("general", SEATS, SEATS.replace("600", "601")),
        ("general", SEATS, "seat,party,votes\nHull,Lab,400\nHull,Con,600\n"),
        ("general", OVERLAPS, OVERLAPS.replace("0.95", "0.5")),
        ("census", "area,Age\nHull,40\n", "area,Age,Rent\nHull,41,3\n"),
    ],
)
def test_two_versions_that_differ_are_refused(read, folder, text, changed):
    with pytest.raises(InputError, match="are two versions of") as error:
        read({f"{folder}/a_2024.csv": text, f"{folder}/old/a_2024.csv": changed})
    assert f"{folder}/a_2024.csv (row" in str(error.value)
    assert f"{folder}/old/a_2024.csv (row" in str(error.value)


def test_what_two_files_agree_on_is_kept_once(read):
    more = SEATS + "Bath,Lab,10\nBath,Con,20\n"
    parts = read(
        {"general/a_2024.csv": SEATS, "general/b_2024.csv": more, "general/2019/c.csv": more + "\n"}
    )
    assert parts["seat_candidates"].groupby("file_year")["votes"].sum().tolist() == [1030, 1030]
    assert parts["skipped_rows"]["reason"].tolist() == ["also in general/a_2024.csv"] * 2


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"local/2022.csv": WARDS, "local/2024.csv": WARDS}, "named for different years"),
        ({"local/2022.csv": "May 2024\n" + WARDS}, "title says 2024 and its name says 2022"),
    ],
)
def test_a_year_in_doubt_is_refused(read, files, message):
    with pytest.raises(InputError, match=message):
        read(files)


def test_what_people_add_to_a_file_changes_nothing(read):
    typed = WARDS.replace("votes\n", "votes\n,,,(number)\n") + "ADUR.,Marine,Grn,7\n"
    rows = read({"local/2022.csv": "# Exported 2025-01-09\n" + typed})["own_wards"]
    assert rows[["file_year", "council"]].to_numpy().tolist() == [[2022, "Adur"]] * 3


def test_a_seed_may_be_empty_lack_a_new_column_or_use_capitals(tmp_path):
    columns = {
        "kind": {"type": "VARCHAR", "choices": ["main", "non_voter"]},
        "added": {"type": "DOUBLE", "optional": True},
    }
    path = tmp_path / "seed.csv"
    path.write_text("kind,added\n")
    assert read_seed(path, columns).shape == (0, 2)
    path.write_text("Kind\nMain\nnon-voter\n")
    assert read_seed(path, columns).fillna(0).to_numpy().tolist() == [["main", 0], ["non_voter", 0]]
    path.write_text("kind\nminor\n")
    with pytest.raises(InputError, match='row 2: kind is "minor"'):
        read_seed(path, columns)


def test_every_file_of_the_sample_is_read(read, tmp_path):
    write_sample(tmp_path / "data")
    parts = read({})
    assert (notes(parts), len(parts["skipped_rows"])) == ("", 0)
