"""Files as people save them read as the clean file does, or name the cause."""

import io
import zipfile
from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings import InputError
from hustings.readers import sheets
from hustings.readers.layout import load_layouts
from hustings.readers.tables import read_file

LAYOUTS = [layout for layout in load_layouts() if layout.folder == "local"]
HEADER = "election_date,council,ward,party,votes,turnout\n"
CLEAN = (
    HEADER + "2024-05-02,Ynys Môn,Marine,Lab,1234,44.5\n2024-05-02,Ynys Môn,Marine,Con,987,44.5\n"
)
SEMICOLONS = CLEAN.replace(",", ";").replace("44.5", "44,5")
EXPECTED = [
    [pd.Timestamp("2024-05-02"), "Ynys Môn", "Marine", "Lab", 1234, 44.5],
    [pd.Timestamp("2024-05-02"), "Ynys Môn", "Marine", "Con", 987, 44.5],
]


def read(path):
    (table,) = read_file(path, LAYOUTS, [date(2024, 5, 2)])
    return table


def values(table):
    return table.rows[HEADER.strip().split(",")].values.tolist()


def saved(folder, content):
    path = folder / "results.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


SAME = {
    "clean": CLEAN,
    "no last line ending": CLEAN.strip(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "decimal commas": SEMICOLONS,
    "thousands with full stops": SEMICOLONS.replace("1234", "1.234"),
    "thousands with commas": CLEAN.replace("1234", '"1,234"'),
    "thousands with spaces": SEMICOLONS.replace("1234", "1\u202f234"),
    "per cent signs": CLEAN.replace("44.5", "44.5%"),
    "title rows": "Results, by ward,,,,\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,,,\n\n"),
    "header spelling": CLEAN.replace(
        HEADER, "Election Date,COUNCIL ,Ward name,Party,Votes,Turnout (%)\n"
    ),
    "day first": CLEAN.replace("2024-05-02", "02/05/2024"),
    "month first": CLEAN.replace("2024-05-02", "5/2/24"),
    "month in words": CLEAN.replace("2024-05-02", "2nd May 2024"),
    "date and time": CLEAN.replace("2024-05-02", "2024-05-02 00:00:00"),
    "spreadsheet date": CLEAN.replace("2024-05-02", "45414"),
}


@pytest.mark.parametrize("variant", SAME)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, variant):
    assert values(read(saved(tmp_path, SAME[variant]))) == EXPECTED


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_workbooks_and_parquet_read_as_csv_does(tmp_path, suffix):
    table = pd.read_csv(io.StringIO(CLEAN), parse_dates=["election_date"])
    path = tmp_path / f"results.{suffix}"
    table.to_parquet(path) if suffix == "parquet" else table.to_excel(path, startrow=2, startcol=1)
    assert values(read(path)) == EXPECTED


def test_rows_that_are_not_data_are_skipped_with_their_reason(tmp_path):
    table = read(saved(tmp_path, CLEAN + HEADER + ",,Total,,2221,\nSource: the council\n"))
    assert values(table) == EXPECTED
    assert table.skipped.to_dict() == {4: "a repeated header", 5: "a total", 6: "a note, not data"}


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.text("Oo'\";,|=+-<>/ é日\t", max_size=12), st.sampled_from(",;\t"))
def test_any_name_stays_the_text_that_it_was(tmp_path_factory, text, separator):
    name = f"W{text}d"
    table = pd.read_csv(io.StringIO(CLEAN)).assign(ward=name)
    path = saved(tmp_path_factory.mktemp("names"), table.to_csv(sep=separator, index=False))
    assert set(read(path).rows["ward"]) == {name}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (HEADER, "header but no rows"),
        (CLEAN[:-8], "row 3 stops after 5 of 6 fields"),
        (CLEAN + "2024-05-0", "row 4 stops after 1 of 6 fields"),
        (CLEAN.replace("987", "lots"), 'row 3: votes is "lots", which is not a number'),
        (CLEAN.replace("1234", "1,234"), "row 2 has more fields than the header"),
        (CLEAN.replace("987", "1e999"), 'row 3: votes is "1e999", which is not a number'),
        pytest.param(
            CLEAN + "2024-05-02,A,B,Lab,1,40\n" * 300 + "2024-05-02,A,B,Con,1,234,40\n",
            "row 304 has more fields than the header",
            id="a long row far down",
        ),
        (CLEAN.replace("Con", '"Con'), "stray quote"),
        (CLEAN.replace("2024-05-02", "03/04/2024"), "may be day or month first"),
        (CLEAN.replace("2024-05-02", "May 2024"), "not a date"),
        (CLEAN.replace("Marine,Con", ",Con"), "row 3: ward is blank"),
        (CLEAN.replace("votes", "vots"), "no column for votes"),
        (CLEAN.replace("turnout", "votes"), "two columns for votes"),
        (SEMICOLONS.replace("44,5", "44.5", 1), "the other decimal mark"),
    ],
)
def test_a_broken_file_is_named_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"results.csv.*{cause}"):
        read(saved(tmp_path, content))


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_a_truncated_binary_file_is_named(tmp_path, suffix):
    path = tmp_path / f"results.{suffix}"
    table = pd.read_csv(io.StringIO(CLEAN))
    table.to_parquet(path) if suffix == "parquet" else table.to_excel(path)
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(InputError, match=f"results.{suffix} is damaged"):
        read(path)


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(3 * 1024**3)
    with pytest.raises(InputError, match="over the limit of 2 GB"):
        read(tmp_path / "huge.csv")
    monkeypatch.setattr(sheets, "MAX_FILE_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("sheet.xml", " " * 20_000)
    with pytest.raises(InputError, match="over the limit"):
        read(tmp_path / "packed.xlsx")
