import json

import pandas as pd
import pytest
from openpyxl import Workbook

from hustings import InputError
from tests.national.series import read
from tests.shared_data import DATA, needs_real_data

HEADER = ["Year", "Month", "Fieldwork", "", "Published", "Polling", "Publisher", "Con", "", "Lab"]
POLL = {"dates": "30 Dec\u20135 Jan", "date": "2025-01-05", "pollster": "A", "labour": 30}


def pollbase(tmp_path, *rows, header=HEADER, name="PollBase.xlsx"):
    workbook = Workbook()
    workbook.active.title = "97-01"
    for row in (header, *rows):
        workbook.active.append(row)
    workbook.save(tmp_path / name)
    return read(tmp_path / name, "polls")


def row(year="", month="", fieldwork="", start="", published="", pollster="A", con=30):
    return [year, month, fieldwork, start, published, pollster, "", con, "", 50]


def written(tmp_path, name, text, folder="polls"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read(tmp_path / name, folder)


@pytest.mark.parametrize(
    ("month", "fieldwork", "start_cell", "expected"),
    [
        ("Dec", "29-4", "", ("1998-12-29", "1999-01-04", "day")),
        ("Jun", "30-2", "1998-05-30", ("1998-05-30", "1998-06-02", "day")),
        ("May", "10/5-4/6", "", ("1998-05-10", "1998-06-04", "day")),
        ("Mar", "28/2-30/3", "", ("1998-02-28", "1998-03-30", "day")),
        ("Oct", "2/10-4/44", "", ("1998-10-02", "1998-11-04", "approximate")),
        ("Aug", "1-5 Sept", "", ("1998-08-01", "1998-09-05", "day")),
        ("Jan", "?-2", "1998-01-28", ("1998-01-28", "1998-02-02", "approximate")),
        ("Jun", "26-27", "1998-03-26", ("1998-06-26", "1998-06-27", "day")),
        ("Oct", "", "2024-10-04", ("1998-10-04", "1998-10-04", "approximate")),
        ("Feb", "n/a", "", ("1998-02-01", "1998-02-28", "month")),
    ],
)
def test_pollbase_fieldwork(tmp_path, month, fieldwork, start_cell, expected):
    poll = pollbase(tmp_path, row(1998, month, fieldwork, start_cell)).rows.iloc[0]
    days = (f"{poll[name]:%Y-%m-%d}" for name in ("start_date", "end_date"))
    assert (*days, poll["date_precision"]) == expected


def test_pollbase_tells_polls_from_results_exit_polls_and_ratings(tmp_path):
    table = pollbase(
        tmp_path,
        row(2001, "May", "1-2", con=""),
        row(month="Jun"),
        row(fieldwork="Exit polls"),
        row(pollster="B"),
        row(published=7, pollster="Result"),
    )
    assert dict(table.skipped) == {2: "no voting intention", 4: "an exit poll", 5: "an exit poll"}
    days = table.rows.groupby("is_result")["end_date"].max().astype(str)
    assert dict(days) == {False: "2001-06-06", True: "2001-06-07"}


def test_renamed_poll_files_are_known_by_their_content(tmp_path):
    assert pollbase(tmp_path, row(1998, "May", "1-2"), name="old.xlsx").layout.name == "pollbase"
    assert written(tmp_path, "new.json", json.dumps([POLL])).rows["share"].tolist() == [0.3]


def test_pollbase_may_have_a_title_and_its_columns_moved_and_in_capitals(tmp_path):
    header, poll = [cell.upper() for cell in HEADER], row(1998, "May", "1-2")
    moved = pollbase(tmp_path, header[5:] + header[:5], poll[5:] + poll[:5], header=["Polls"])
    tidy = pollbase(tmp_path, poll)
    pd.testing.assert_frame_equal(*(each.rows.drop(columns="file_row") for each in (moved, tidy)))


def test_a_damaged_pollbase_names_the_place(tmp_path):
    with pytest.raises(InputError, match=r"sheet 97-01, row 2.*'Smarch'"):
        pollbase(tmp_path, row(1998, "Smarch", "1-2"))
    with pytest.raises(InputError, match="should head the columns"):
        pollbase(tmp_path, row(1998, "May"), header=HEADER[1:])


def test_recent_fieldwork_may_cross_a_year_end(tmp_path):
    rows = written(tmp_path, "uk_polling_data.json", json.dumps([POLL])).rows
    assert rows[["start_date", "party", "share"]].values.tolist() == [
        [pd.Timestamp("2024-12-30"), "Labour", 0.3]
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[{", "line 1 is not JSON"),
        ("{}", "no list of polls"),
        (json.dumps([POLL, POLL | {"labour": "lots"}]), "poll 2.*lots"),
        (json.dumps([{"dates": "5 Jan", "labour": 30}]), "poll 1: 'date'"),
    ],
)
def test_damaged_recent_polls_name_the_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        written(tmp_path, "uk_polling_data.json", text)


@needs_real_data
def test_british_polls_equal_the_tidy_reference():
    book = read(DATA / "polls/PollBase-Q4-2025.xlsx", "polls").rows
    book = book[~book["is_result"] & (book["sheet"] != "24-")]
    recent = read(DATA / "polls/uk_polling_data.json", "polls").rows
    recent["share"] *= 100
    ours = pd.concat(
        [
            book.assign(poll_id=book["sheet"] + ":" + book["file_row"].astype(str)),
            recent.assign(poll_id="recent:" + (recent["file_row"] - 1).astype(str)),
        ]
    )
    dates = ["start_date", "end_date"]
    reference = pd.read_csv(DATA / "reference/gb_polls_tidy.csv", parse_dates=dates)
    ours, reference = (
        table.set_index(["poll_id", "party"]).sort_index()[[*dates, "share", "sample_size"]]
        for table in (ours, reference)
    )
    pd.testing.assert_frame_equal(ours, reference, atol=0.051)
