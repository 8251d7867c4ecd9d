"""Which tables a partial build leaves out of date, and what it says to select."""

from dataclasses import replace

import duckdb
import pytest

from hustings import InputError
from hustings.warehouse import ledger

PARENTS = {"polls": [], "fit": ["polls"], "other_fit": ["polls"], "outlook": ["fit"]}
GRAPH = {
    name: ledger.Node("model" if parents else "source", "main", name, parents)
    for name, parents in PARENTS.items()
}


def build(connection, graph, selected):
    ledger.forget(connection, graph, selected)
    return ledger.where_to_start(graph, ledger.record(connection, graph, set(selected)))


@pytest.mark.parametrize(
    ("changed", "selected", "to_add"),
    [
        ("fit", ["fit", "outlook"], []),
        ("fit", ["fit"], ["outlook"]),
        ("other_fit", ["fit", "outlook"], ["other_fit"]),
        ("polls", ["outlook"], ["fit", "other_fit"]),
    ],
)
def test_new_files_or_settings_outdate_all_that_follows(changed, selected, to_add):
    with duckdb.connect() as connection:
        assert build(connection, GRAPH, ["fit", "other_fit", "outlook"]) == []
        graph = GRAPH | {changed: replace(GRAPH[changed], settings="new")}
        assert build(connection, graph, selected) == to_add


def test_a_selection_cannot_start_from_what_was_never_built():
    with duckdb.connect() as connection, pytest.raises(InputError, match=r"--select \+outlook"):
        ledger.check_parents(connection, GRAPH, ["outlook"])
