"""A user's own table, from another country, through a whole build.

It starts from the seeds and the warehouse of the first release, which must go on working.
"""

import pandas as pd
import pytest

from hustings import open_warehouse
from tests.commands import hustings
from tests.shared_data import ROOT
from tests.warehouse.format_1 import unpack
from tests.warehouse.wards import arguments, own_table, query, write

pytestmark = pytest.mark.xdist_group("own_data")
NAMES = {"Ward 0": "O'Brien\"; drop table--", "Ward 1": "=1+1"}
PARTIES = pd.DataFrame(
    [
        ["SPD", "Social Democrats", "main", "#e3000f", "Sozialdemokraten"],
        ["CDU", "Christian Democrats", "main", "#000000", "Union"],
        ["Oth", "Others", "other", "#888888", None],
        ["DNV", "Did not vote", "non_voter", "#cccccc", None],
    ],
    columns=["party", "name", "kind", "colour", "labels"],
).assign(predecessors=None)
# So few draws that NUTS cannot pass; the hierarchical model does not use them.
SETTINGS = ["--vars", "{draws: 10, folds: 2, poll_horizons: [1]}"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = unpack(tmp_path_factory.mktemp("own data"))
    table = own_table(["SOZIALDEMOKRATEN", "Union", "Unoin"], wards=30).replace(NAMES)
    table.loc[6, "votes"] = -5
    write(folder, "local/results.csv", pd.concat([table, table.loc[[9]]]))
    write(folder, "local/shopping.csv", pd.DataFrame({"item": ["tea"], "price": [2]}))
    write(folder, "seeds/party_mapping.csv", PARTIES)
    return folder, hustings(*arguments(folder), *SETTINGS)


def test_another_country_needs_only_its_own_seed(built):
    options = query(built[0], "select distinct origin from flow_matrix order by 1")
    assert options == [("CDU",), ("DNV",), ("Oth",), ("SPD",)]
    assert "28 wards in 1 councils" in built[1].stdout


def test_impossible_wards_are_left_out_with_their_reasons(built):
    assert query(built[0], "select ward_name, reason from excluded_wards order by 1") == [
        ("Ward 2", "a candidate has negative votes on 2022-05-05"),
        ("Ward 3", "a row is duplicated (same name, party and votes) on 2022-05-05"),
    ]


@pytest.mark.parametrize(
    "note",
    [
        "local/results.csv, row 8 (Testshire, Ward 2): a candidate has negative votes",
        "local/shopping.csv was not read",
        '"Unoin" won',
        "Withheld baseline, 2022-05-05 to 2026-05-07: ",
    ],
)
def test_the_summary_says_what_was_left_out(built, note):
    assert note in built[1].stderr


def test_only_the_fit_that_failed_is_withheld(built):
    assert query(built[0], "select distinct model from flow_matrix") == [("hierarchical",)]
    assert query(built[0], "select attempts from fit_diagnostics where not passed") == [(3,)]


def test_nothing_simulated_enters_and_absent_inputs_give_empty_tables(built):
    counts = "select is_simulated, (from seat_results select count(*)) from build_info"
    assert query(built[0], counts) == [(False, 0)]


def test_awkward_names_stay_text(built):
    folder = built[0]
    assert set(NAMES.values()) <= {name for (name,) in query(folder, "select ward_name from wards")}
    hustings("export", "wards", "--out", folder, "--warehouse", folder / "warehouse")
    assert {NAMES["Ward 0"], "'=1+1"} <= set(pd.read_csv(folder / "wards.csv")["ward_name"])


def test_a_new_poll_or_seed_builds_only_what_follows_from_it(built):
    folder = built[0]
    flows = query(folder, "from flow_matrix order by all")
    poll = {"date": ["2026-06-01"], "pollster": ["Acme"], "SPD": [48], "CDU": [44]}
    write(folder, "polls/polls.csv", pd.DataFrame(poll))
    write(folder, "seeds/council_aliases.csv", pd.read_csv(ROOT / "seeds/council_aliases.csv")[:1])
    refused = hustings(*arguments(folder, "source:polls+"), *SETTINGS, check=False)
    assert "council_aliases+" in refused.stderr
    (folder / "data/seeds/council_aliases.csv").unlink()
    hustings(*arguments(folder), *SETTINGS)

    write(folder, "polls/polls.csv", pd.DataFrame(poll).assign(SPD=47))
    log = hustings(*arguments(folder), *SETTINGS, "--verbose").stdout
    assert "screen_polls" in log and "fit_flows" not in log
    assert "polls/polls.csv changed" in log
    assert query(folder, "from flow_matrix order by all") == flows


def test_only_what_changed_is_refitted_and_the_summary_says_what_moved(built):
    folder = built[0]
    again = hustings(*arguments(folder), *SETTINGS)
    assert "Nothing has changed" in again.stdout
    withheld, others = again.stderr.splitlines()
    assert "Withheld baseline" in withheld
    assert "notes are as before" in others
    write(folder, "local/more.csv", own_table(["Union", "SPD"], wards=1).assign(council="New"))
    path = folder / "data/local/results.csv"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-22]))
    changed = SETTINGS[1].replace("folds: 2", "flow_models: [hierarchical], folds: 2")
    log = hustings(*arguments(folder, "source:local+"), "--vars", changed, "--verbose").stdout
    assert "fit_national is unchanged" in log
    assert "fit_flows is unchanged" not in log
    assert "more.csv added, local/results.csv changed, the var flow_models changed" in log
    assert "local/results.csv had 181 rows and has 159" in log
    moved = open_warehouse(folder / "warehouse").changes().set_index("subject")
    assert moved.loc["wards", ["before", "after"]].tolist() == [28, 23]

    changed = changed.replace("folds: 2", "folds: 2, new_party: SPD")
    assert "Published" in hustings(*arguments(folder, "fit_flows+"), "--vars", changed).stdout
