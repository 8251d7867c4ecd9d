from types import SimpleNamespace

import duckdb
import numpy as np
import pandas as pd
import pytest

from hustings.core import cache, fingerprint
from hustings.warehouse.steps import run_step

CALLS = []


def total(table, scale=1):
    CALLS.append(scale)
    return table["votes"].sum() * scale


@pytest.fixture
def cached(tmp_path):
    CALLS.clear()
    cache.use_cache(tmp_path / "cache")
    yield cache.cached
    cache.use_cache(None)


def test_work_is_redone_only_for_new_data_or_settings(cached):
    table = pd.DataFrame({"ward": ["a", "b"], "votes": [1, 2]})
    rebuilt = pd.concat([table[:1], table[1:]])
    results = [
        cached(total, t, s) for t, s in [(table, 1), (rebuilt, 1), (table, 2), (table[:1], 1)]
    ]
    assert (results, CALLS) == ([3, 3, 6, 1], [1, 2, 1])
    assert cache.run_all(total, [(table, 2), (table, 5)]) == [6, 15]
    assert CALLS == [1, 2, 1, 5]


def test_code_counts_with_what_it_imports_and_nothing_else(tmp_path, monkeypatch):
    for name, source in {
        "model": "from hustings.shared import x\nimport hustings.charts",
        "charts": "",
        "shared": "",
        "other": "",
    }.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "code.py").write_text(source)
    monkeypatch.setattr(fingerprint, "PACKAGE", tmp_path)

    def digest_after_editing(name):
        (tmp_path / name / "more.py").write_text("x = 1")
        return fingerprint.of_code.__wrapped__("hustings.model.code")

    first = fingerprint.of_code.__wrapped__("hustings.model.code")
    assert digest_after_editing("other") == digest_after_editing("charts") == first
    assert len({first, digest_after_editing("shared"), digest_after_editing("model")}) == 3


def test_code_counts_with_its_libraries(monkeypatch):
    before = fingerprint.of_code.__wrapped__("hustings.flows")
    monkeypatch.setattr(fingerprint, "version", lambda name: "99")
    monkeypatch.setattr(fingerprint, "of_libraries", fingerprint.of_libraries.__wrapped__)
    assert fingerprint.of_code.__wrapped__("hustings.flows") != before


def test_a_damaged_entry_is_worked_out_again_in_silence(cached, tmp_path, capfd):
    table = pd.DataFrame({"votes": [1, 2]})
    cached(total, table)
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"\x03", b"\x04"))
    assert (cached(total, table), CALLS, capfd.readouterr().err) == (3, [1, 1], "")


def as_part(table):
    return {"shares": table}


def test_a_step_is_not_rerun_for_the_last_bit_of_a_sum():
    dbt = SimpleNamespace(this=SimpleNamespace(schema="main", identifier="step"))
    shares = np.arange(1, 2048) / 2048  # half of these end in a 5 at the eleventh decimal

    def key(values):
        with duckdb.connect() as session:
            table = session.from_df(pd.DataFrame({"share": values}))
            return run_step(dbt, session, as_part, table).df()["key"].item()

    assert key(np.nextafter(shares, 0)) == key(shares) == key(np.nextafter(shares, 1))
    assert key(shares + 1e-9) != key(shares)
