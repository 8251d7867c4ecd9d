"""Awkward names, missing tables and very many wards."""

import csv
import io
import re

import pytest

from hustings.report.sections.places import MOST_WARDS
from tests.commands import hustings
from tests.report.browser import opened, saved, search

MARKUP = "</script><b>"
FORMULA = '=1+1,"x"'
LEADS = ["flow_matrix", "national_outlook", "archetypes", "seat_totals", "quality_checks"]
DETAILS = [
    *("ward_flows", "council_flows", "flow_predictions", "flow_scores"),
    *("national_accuracy", "national_forecasts", "stubborn_posteriors"),
    *("seat_hexes", "seat_groups", "archetype_votes", "seat_total_distribution"),
    *("seat_backtests", "fit_diagnostics", "sources"),
]


def flow_finding(report):
    return re.search(r'id="flow_finding".*?<p.*?>(.*?)</p>', report.read_text("utf-8"), re.S)[1]


def test_names_stay_text(browser, altered):
    party = f"{MARKUP}' + \"{{{{ 1 }}}}\\"
    report = altered(
        f"update wards set ward_name = '{MARKUP}' || ward_name",
        f"update council_flows set council = '{FORMULA}' || council",
        f"update seat_projections set seat_name = '{MARKUP}'",
        f"update parties set name = $${party}$$ || party",
        f"update sources set publisher = '{MARKUP}'",
    )
    with opened(browser, report) as page:
        search(page, "ward_id", MARKUP)
        assert page.input_value("#ward_id").startswith(MARKUP)
        for block in ["flow_finding", "flow_sankey .chart", "seat_verdict"]:
            assert MARKUP in page.inner_text(f"#{block}")
        assert f"{party}Lab" in page.inner_text("#seat_table")
        page.locator("#flow_predictions .mark-symbol.role-mark path").last.hover(force=True)
        assert MARKUP in page.inner_text("#vg-tooltip-element")
        assert page.locator("main b, #vg-tooltip-element b").count() == 0
        text = saved(page, "council_flows", "csv")[1].decode("utf-8-sig")
        assert next(csv.DictReader(io.StringIO(text)))["council"].startswith(f"'{FORMULA}")


@pytest.mark.parametrize("removal", ["delete from", "drop table"])
def test_a_section_without_input_says_what_to_add(altered, removal):
    page = altered(*(f"{removal} {table}" for table in LEADS)).read_text("utf-8")
    advice = re.findall(r'<p class="missing">(.*?)</p>', page)
    wanted = ["local/", "history/", "census/", "general/", "hustings build"]
    assert all(folder in text for folder, text in zip(wanted, advice, strict=True))


@pytest.mark.parametrize("removal", ["delete from", "drop table"])
def test_the_rest_is_drawn_when_some_tables_are_missing(browser, altered, removal):
    with opened(browser, altered(*(f"{removal} {table}" for table in DETAILS))) as page:
        assert page.locator(".finding").count() == 5
        assert page.locator("#flow_matrix .chart svg").count() == 1
        assert page.locator("#ward_flows, #seat_map").count() == 0


def test_a_warehouse_from_before_the_newer_flow_tables_still_has_its_report(altered):
    report = altered(
        "alter table flow_matrix drop column hardly_stood",
        "drop table flows_among_voters",
        "drop table flow_notes",
    )
    assert "largest switch" in flow_finding(report)


def test_a_row_that_is_mostly_prior_or_hardly_stood_is_never_the_headline(altered):
    report = altered(
        "update flow_matrix set hardly_stood = origin = 'Lab'",
        "update flow_matrix set is_prior_dominated = origin not in ('Grn', 'Lab')",
        "update flow_matrix set voters = 1e9 where origin = 'Lab'",
    )
    assert "of Green voters" in flow_finding(report)
    report = altered("update flow_matrix set is_prior_dominated = true")
    assert "too little" in flow_finding(report)


def test_too_many_wards_are_cut_and_the_page_says_so(altered, sample):
    (wards,) = sample.execute("select count(distinct ward_id) from ward_flows").fetchone()
    copies = f"range({2 * MOST_WARDS // wards}) as copies(copy)"
    report = altered(
        *(
            f"insert into {table} select {table}.* replace (ward_id || '-' || copy as ward_id) "
            f"from {table}, {copies}"
            for table in ["wards", "ward_flows"]
        )
    )
    assert report.stat().st_size < 10e6
    assert "ward_flows has all" in report.read_text("utf-8")


def test_the_command_writes_only_the_file_asked_for(sample_folder, tmp_path):
    out = tmp_path / "new folder" / "élection.html"
    assert str(out) in hustings("report", "--warehouse", sample_folder, "--out", out).stdout
    assert list(out.parent.iterdir()) == [out]


def test_the_command_refuses_what_it_cannot_do(tmp_path):
    for arguments, remedy in [([], "hustings build"), (["--out", tmp_path / "a.duckdb"], ".html")]:
        result = hustings("report", "--warehouse", tmp_path, *arguments, check=False)
        assert result.returncode == 1
        assert remedy in result.stderr
