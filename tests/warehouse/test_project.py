"""What holds of the whole dbt project, seen in the sample's warehouse."""

import json
import shutil
from functools import cache

import numpy as np
import pytest

from hustings.cli._summary import print_summary
from hustings.core.phrases import day
from hustings.readers.layout import load_layouts
from hustings.report.sections import seats
from hustings.report.source import Source
from hustings.sample.wards import OPTIONS, simulate_wards
from hustings.warehouse.keys import stated_key
from tests.commands import run


def test_the_sql_passes_its_unit_tests_and_may_name_only_real_parts(sample_folder, tmp_path):
    (tmp_path / "build").mkdir()
    shutil.copy(sample_folder / "build/hustings.duckdb", tmp_path / "build")
    places = ["--target-path", tmp_path / "target", "--log-path", tmp_path / "logs"]
    result = run("dbt", "test", "--select", "test_type:unit", *places, HUSTINGS_WAREHOUSE=tmp_path)
    assert "PASS contest_parties::a_slate_is_divided" in result.stdout
    misspelt = ["compile", "--inline", "from {{ part('fit_flows', 'matirx') }}", *places]
    result = run("dbt", *misspelt, check=False, HUSTINGS_WAREHOUSE=tmp_path)
    assert "fit_flows has no part matirx" in result.stdout


def lineage(sample_folder):
    manifest = json.loads((sample_folder / "build/target/manifest.json").read_text())

    @cache
    def ancestors(name):
        parents = manifest["parent_map"][name]
        return set(parents).union(*map(ancestors, parents))

    return manifest["nodes"], ancestors


def test_every_fit_waits_for_the_checks_of_what_it_reads(sample_folder):
    nodes, ancestors = lineage(sample_folder)
    fits = [name for name, node in nodes.items() if node["schema"] == "fits"]
    gates = {"local": "wards", "general": "areas", "census": "areas", "polls": "national"}
    assert len(fits) >= 4
    for fit in fits:
        waits_for = {name.rpartition(".")[2] for name in ancestors(fit)}
        # Wards' and seats' parties are matched together, so each follows the other's labels.
        read = {n.split(".")[2] for n in ancestors(fit) - ancestors("model.hustings.party_labels")}
        assert {f"checks_{gates[source]}" for source in read & gates.keys()} <= waits_for, fit
        assert any(name.startswith("checks_") for name in waits_for), fit


def test_a_poll_leads_to_no_flows_or_archetypes(sample_folder):
    _, ancestors = lineage(sample_folder)
    tables = dict.fromkeys(["flow_matrix", "archetypes", "national_equivalent_vote"], False)
    for table, follows in (tables | {"seat_totals": True, "ward_estimates": True}).items():
        found = ancestors(f"model.hustings.{table}")
        assert ("source.hustings.polls.own_polls" in found) == follows, table


def test_every_table_and_column_is_described(sample):
    undescribed = sample.sql(
        """
        select table_name, null from duckdb_tables() where coalesce(comment, '') = ''
        union all
        select table_name, column_name from duckdb_columns()
        where coalesce(comment, '') = '' and not internal
        """
    ).fetchall()
    assert undescribed == []


def test_every_table_states_its_key_but_the_lists_of_remarks(sample):
    tables = sample.sql("select table_name, comment from duckdb_tables()").fetchall()
    keyless = {name for name, description in tables if not stated_key(description)}
    assert keyless == {"build_info", "build_notes", "quality_checks", "skipped_rows", "ward_faults"}


def test_the_sample_is_marked_and_all_of_it_passes(sample):
    assert sample.sql("select is_simulated, format_version from build_info").fetchall() == [
        (True, 1)
    ]
    statuses = "select distinct status from quality_checks where rows_checked > 0"
    assert sample.sql(statuses).fetchall() == [("passed",)]
    assert sample.sql("select distinct passed from fit_diagnostics").fetchall() == [(True,)]


def test_flows_among_voters_leave_out_only_the_non_voters(sample):
    found = sample.sql("""
        select count(*), sum(among.share), min(among.share - whole.share),
            max(abs(among.voters - whole.voters))
        from flows_among_voters as among
        join flow_matrix as whole using (from_date, to_date, model, origin, destination)
        join comparisons using (from_date, to_date)
        where among.is_lead_model and is_latest
    """).fetchall()[0]
    parties = len(OPTIONS) - 1
    assert found[:2] == (parties**2, pytest.approx(parties))
    assert found[2] > 0 and found[3] < 1e-6


def test_the_seed_s_positions_reach_the_lead_model_and_are_stated(sample):
    notes = sample.sql("select string_agg(note) from flow_notes where model = 'hierarchical'")
    assert "Lab: social democrat, Con: conservative" in notes.fetchall()[0][0]


def test_the_sample_s_true_flows_are_recovered(sample):
    found = sample.sql(
        "from flow_matrix join comparisons using (from_date, to_date) "
        "where is_lead_model and is_latest"
    ).df()
    voters = found.pivot(index="origin", columns="destination", values="voters").loc[
        OPTIONS, OPTIONS
    ]
    truth = simulate_wards().tables.sum(axis=0)
    independent = np.outer(truth.sum(axis=1), truth.sum(axis=0))

    def misplaced(table):
        return np.abs(table / np.sum(table) - truth / truth.sum()).sum() / 2

    assert misplaced(voters.to_numpy()) < misplaced(independent) / 4


@pytest.mark.parametrize(("warehouse", "is_british"), [("sample", False), ("real", True)])
def test_only_british_backtests_carry_british_notes(request, warehouse, is_british):
    found = request.getfixturevalue(warehouse).sql(
        "select count(variants_tried) > 0, count_if(note like '%written after%') > 0 "
        "from seat_backtests"
    )
    assert [tuple(map(bool, row)) for row in found.fetchall()] == [(is_british, is_british)]


def test_each_layout_is_a_source_and_each_source_is_read(sample_folder):
    manifest = json.loads((sample_folder / "build/target/manifest.json").read_text())
    declared = {(s["source_name"], s["name"]) for s in manifest["sources"].values()}
    assert {(x.folder, x.name) for x in load_layouts()} < declared
    assert all(manifest["child_map"][source] for source in manifest["sources"])
    # `hustings build --select` always remakes it, which would leave any such reader out of date.
    assert manifest["child_map"]["model.hustings.build_info"] == []


def test_the_summary_and_the_report_date_what_rests_on_polls(sample_folder, sample, capsys):
    print_summary(sample_folder, is_new=False)
    [(latest,)] = sample.sql("select max(end_date) from national_polls").fetchall()
    assert capsys.readouterr().out.count(f"latest poll {latest}") == 2
    dated = sample.sql("select scenario, latest_poll from seat_scenarios where kind != 'stated'")
    assert dict(dated.fetchall()) == dict.fromkeys(
        ["current_polls", "adjusted_polls", "next_election"], latest
    )
    findings = seats.section(Source(sample))
    assert f"(polls to {day(latest)})" in findings.finding.rows.to_csv()
