"""Each check of the wards can fail, and the gate has no blind spot."""

import json

import pandas as pd
import pytest
from great_expectations.exceptions import ExpectationNotFoundError

from hustings.warehouse.quality import check_tables
from tests.shared_data import ROOT

SOUND = {
    "ward_files": {"faulty_share": 0.1, "first_fault": "a fault"},
    "ward_totals": {
        "election_date": "2024-05-02",
        "ward_id": "a",
        "repeated_options": 0,
        "smallest_share": 0.0,
        "total_share": 1.0,
        "electorate": 10,
    },
    "comparisons": {"has_enough_wards": True, "repeated_rows": 0, "label": "a pair"},
}
BROKEN = {
    "ward_files": {"faulty_share": 0.11},
    "ward_totals": {
        "ward_id": None,
        "repeated_options": 1,
        "smallest_share": -0.1,
        "total_share": 0.99,
        "electorate": 0,
    },
    "comparisons": {"has_enough_wards": False, "repeated_rows": 1},
}


def statuses(tables, folder=ROOT / "expectations"):
    suites = {name: folder / f"{name}.json" for name in tables}
    return list(check_tables(tables, suites)["checks"]["status"])


@pytest.mark.parametrize("name", SOUND)
def test_every_check_passes_a_sound_row_and_fails_a_broken_one(name):
    assert set(statuses({name: pd.DataFrame([SOUND[name]])})) == {"passed"}
    assert set(statuses({name: pd.DataFrame([SOUND[name], SOUND[name] | BROKEN[name]])})) == {
        "failed"
    }


@pytest.mark.parametrize(
    ("name", "column", "doubtful"),
    [
        ("file_overlaps", "votes_ratio", 0.9),
        ("file_growth", "growth", 0.5),
        ("file_growth", "growth", 20),
    ],
)
def test_what_may_be_right_only_warns(name, column, doubtful):
    for value, status in {1.01: "passed", doubtful: "warned"}.items():
        assert statuses({name: pd.DataFrame({column: [value], "label": "a file"})}) == [status]


def test_an_empty_table_never_passes():
    assert statuses({"ward_totals": pd.DataFrame()}) == ["skipped"]


def test_a_misspelt_expectation_is_an_error(tmp_path):
    suite = {"expectations": [{"type": "expect_nothing_much", "kwargs": {}}]}
    (tmp_path / "table.json").write_text(json.dumps(suite))
    with pytest.raises(ExpectationNotFoundError):
        statuses({"table": pd.DataFrame({"a": [1]})}, tmp_path)
