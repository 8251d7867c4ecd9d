import pytest

from hustings.reading.names import DoubtfulName, Names

SEATS = [
    *("St Ives", "Holborn and St Pancras", "Solihull West and Shirley", "Ynys Môn", "North Devon"),
    *("Kingston upon Hull East", "Kingston upon Hull North and Cottingham", "South West Devon"),
    *("City of Durham", "North Durham", "Queen's Park and Maida Vale", "Stoke-on-Trent North"),
    *("District 1-11", "District 11-1", "Newport", "Newport"),
]
NAMES = Names({f"S{number}": name for number, name in enumerate(SEATS)})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("St. Ives", "St Ives"),
        ("saint ives", "St Ives"),
        ("STIVES", "St Ives"),
        ("s0", "St Ives"),
        ("Holborn & St Pancras", "Holborn and St Pancras"),
        ("Holborn", "Holborn and St Pancras"),
        ("ynys mon", "Ynys Môn"),
        ("Hull East", "Kingston upon Hull East"),
        ("Devon North", "North Devon"),
        ("Devon SW", "South West Devon"),
        ("Durham, City of", "City of Durham"),
        ("Queens Park", "Queen's Park and Maida Vale"),
        ("Stoke North", "Stoke-on-Trent North"),
        ("district 11 1", "District 11-1"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, meant):
    assert SEATS[int(NAMES.find(typed)[1:])] == meant


@pytest.mark.parametrize(
    ("typed", "candidates"),
    [
        ("Hull", ["S5", "S6"]),
        ("West Devon", ["S7"]),
        ("Holburn", ["S1"]),
        ("Holb", ["S1"]),
        ("Newport", ["S14", "S15"]),
        ("Atlantis North", []),
        ("", []),
    ],
)
def test_a_doubtful_name_is_never_guessed(typed, candidates):
    with pytest.raises(DoubtfulName) as doubt:
        NAMES.find(typed)
    assert doubt.value.candidates == candidates
    assert all(SEATS[int(seat[1:])] in str(doubt.value) for seat in candidates)
