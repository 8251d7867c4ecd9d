"""Every check passes on sound rows, and has a row that makes it fail."""

import json

import pandas as pd
import pytest

from hustings.warehouse.quality import check_tables
from tests.shared_data import ROOT

CONTEST = {
    "files": "a.csv",
    "seat_name": "Hull",
    "election_date": pd.Timestamp("2024-07-04"),
    "file_count": 1,
    "most_of_one_party": 1,
    "fewest_votes": 0,
    "votes_cast": 100,
    "votes_unaccounted": 0,
    "turnout": 0.6,
    "is_known_seat": True,
}
COVERAGE = {
    "boundaries": 2024,
    "variable": "Rural",
    "first_seat_without": "Hull",
    "is_all_or_none": True,
}
CELL = {"seat_id": "E1", "variable": "Rural", "value": 0.5, "share": 0.5}
FAULTS = {
    "seat_contests": [
        {"election_date": pd.NaT},
        {"file_count": 2},
        {"most_of_one_party": 2},
        {"fewest_votes": -1},
        {"votes_cast": 0},
        {"votes_unaccounted": -7},
        {"turnout": 1.2},
        {"is_known_seat": False},
    ],
    "census_coverage": [{"is_all_or_none": False}],
    "seat_census": [{}, {"seat_id": "E2", "value": -9}, {"seat_id": "E3", "share": 1.4}],
}


@pytest.mark.parametrize(
    ("name", "sound"),
    [("seat_contests", CONTEST), ("census_coverage", COVERAGE), ("seat_census", CELL)],
)
def test_each_check_passes_sound_rows_and_fails_its_fault(name, sound):
    suite = ROOT / "expectations" / f"{name}.json"
    assert len(json.loads(suite.read_text(encoding="utf-8"))["expectations"]) == len(FAULTS[name])
    for faults, status in (([], "passed"), (FAULTS[name], "failed")):
        table = pd.DataFrame([sound, *(sound | fault for fault in faults)])
        assert set(check_tables({name: table}, {name: suite})["checks"].status) == {status}
