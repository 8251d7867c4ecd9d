"""One row of a night's file, however it is typed, never changes how another is read."""

import pytest

from hustings import InputError
from hustings.readers.declared import read_declared


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "night.csv").write_text(text, encoding="utf-8")
        return read_declared(tmp_path / "night.csv", {"Lab", "Con"}.__contains__).rows

    return read_text


@pytest.mark.parametrize(
    ("lines", "votes"),
    [
        ('A,"17,200","9,100"\nB,"15,30",800', [17200, 9100, 15.3, 800]),
        ('A,"17,200",900\nB,16.100,800', [17200, 900, 16100, 800]),
        ('A,17.2,900\nB,"1,5",800', [17.2, 900, 1.5, 800]),
        ("A,17.200,900\nB,15.3,800", [17200, 900, 15.3, 800]),
        ("A,17.000,12100", [17000, 12100]),
        ("A,45%,30.125%", [45, 30.125]),
        ("A,45.123,30.456\nB,45.12,30.789", [45.123, 30.456, 45.12, 30.789]),
    ],
)
def test_a_figure_is_read_whatever_the_others_marks(read, lines, votes):
    assert read(f"seat,Lab,Con\n{lines}\n")["votes"].tolist() == votes


@pytest.mark.parametrize(
    ("last", "fault"),
    [("B,1,200,300", "too many fields"), ("B,1e999,3", "not a number"), ("B,-4,3", "not a number")],
)
def test_a_row_at_fault_far_down_the_file_is_marked(read, last, fault):
    rows = read("seat,Lab,Con\n" + "A,1,2\n" * 300 + last + "\n")
    assert rows["fault"].str.contains(fault).tolist() == [False] * 600 + [True] * 2


def test_a_spreadsheet_s_flags_and_total_are_understood(read):
    rows = read("council,ward,party,votes,elected\nA,Q,Lab,9,1.0\nA,Q,Con,5,0.0\nTotal,,,14,\n")
    assert rows[["votes", "elected"]].to_numpy().tolist() == [[9, True], [5, False]]


@pytest.mark.parametrize("header", ["seat,party,votes,votes", "seat,Lab,Con,Lab"])
def test_two_columns_of_the_same_votes_are_refused(read, header):
    with pytest.raises(InputError, match="row 1 has two columns"):
        read(header + "\n")
