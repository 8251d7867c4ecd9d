"""A table whose key repeats is not published."""

from contextlib import closing

import duckdb
import pytest

from hustings import InputError
from hustings.warehouse.ledger import Node
from hustings.warehouse.publish import Publication

DESCRIPTION = "One row per forecast. Key: party,\n`days`. Others follow."
TABLES = {"forecasts": DESCRIPTION, "build_notes": "Any row may repeat."}
GRAPH = {name: Node("model", "main", name, description=text) for name, text in TABLES.items()}


def publish(working, left_alone):
    with closing(Publication(working.cursor(), GRAPH)) as publication:
        publication.add(left_alone)
        return publication.finish(set(GRAPH))


@pytest.mark.parametrize("alone", [set(), {"forecasts"}])
@pytest.mark.parametrize(("days", "shown"), [(1, "1"), (None, "None")])
def test_a_repeated_key_leaves_the_old_warehouse(tmp_path, monkeypatch, days, shown, alone):
    monkeypatch.setenv("HUSTINGS_WAREHOUSE", str(tmp_path))
    (tmp_path / "build").mkdir()
    with duckdb.connect() as working:
        working.execute("""
            create schema raw_build;
            create table raw_build.origin as select true as is_simulated;
            create table build_notes as select 'a' as step, 'same' as note from range(2);
            create table forecasts (party varchar, days integer, share double);
            insert into forecasts values ('Red', 1, 0.4), ('Red', null, 0.3), ('Blue', null, 0.2)
        """)
        assert publish(working, alone).startswith("Published")
        good = (tmp_path / "hustings.duckdb").read_bytes()
        working.execute("insert into forecasts values ('Red', ?, 0.5)", [days])
        with pytest.raises(InputError, match=f"forecasts .* party = Red, days = {shown}"):
            publish(working, alone)
    assert (tmp_path / "hustings.duckdb").read_bytes() == good


def test_a_table_that_was_copied_but_is_out_of_date_is_not_published(tmp_path, monkeypatch):
    monkeypatch.setenv("HUSTINGS_WAREHOUSE", str(tmp_path))
    (tmp_path / "build").mkdir()
    with duckdb.connect() as working:
        working.execute("""
            create schema raw_build;
            create table raw_build.origin as select true as is_simulated;
            create table build_notes as select 'a' as step, 'same' as note;
            create table forecasts as select 'Red' as party, 1 as days
        """)
        with closing(Publication(working.cursor(), GRAPH)) as publication:
            publication.add({"forecasts"})
            assert publication.finish({"build_notes"}).startswith("Published")
    with duckdb.connect(tmp_path / "hustings.duckdb", read_only=True) as published:
        assert published.sql("show tables").fetchall() == [("build_notes",)]
