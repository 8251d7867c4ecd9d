"""Awkward names, missing tables and very many wards."""

import csv
import io
import re
import shutil

import pytest

from hustings.report import write_report
from hustings.report.sections.flow_lookups import MOST_WARDS
from hustings.warehouse import paths
from tests.commands import hustings
from tests.report.browser import opened, saved, search
from tests.warehouse import format_1

MARKUP = "</script><b>"
FORMULA = '=1+1,"x"'
LEADS = ["flow_matrix", "national_outlook", "archetypes", "seat_totals", "quality_checks"]
DETAILS = [
    *("ward_flows", "council_flows", "flow_predictions", "flow_scores"),
    *("national_accuracy", "national_forecasts", "stubborn_posteriors"),
    *("seat_hexes", "seat_groups", "archetype_votes", "seat_total_distribution"),
    *("seat_backtests", "fit_diagnostics", "sources"),
    *("poll_average", "national_equivalent_vote", "place_flows", "plain_names", "ward_estimates"),
    *("seat_draws", "seat_reasons", "seat_members", "archetype_scores", "flows_among_voters"),
]


def finding(report, name="flow"):
    page = report.read_text("utf-8")
    return re.search(rf'id="{name}_finding".*?<span>(.*?)</span>', page, re.S)[1]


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
    wanted = ["history/", "general/", "local/", "census/", "hustings build"]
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
    assert "largest switch" in finding(report)


def test_the_first_releases_warehouse_offers_no_method_that_ignored_stated_flows(browser, tmp_path):
    report = write_report(format_1.unpack(tmp_path) / "warehouse")
    address = "#scenario=left_leaves_labour&method=uniform_swing"
    with opened(browser, report, address=address) as page:
        assert page.locator(".finding").count() == 5
        assert page.locator("#method option").all_inner_texts() == ["Flows"]
        assert "no “Uniform swing” here" in page.inner_text("output[for=method]")
        assert "Archetype " in page.inner_text("#archetype_finding")
        assert "%" not in page.inner_text("#flow_scope")


def test_without_polls_nothing_is_said_to_rest_on_them(altered):
    report = altered(
        "delete from national_polls",
        "delete from poll_average",
        "update national_outlook set latest_poll = null",
        "update seat_scenarios set latest_poll = null",
    )
    assert "there are no polls here" in finding(report, "national")
    assert finding(report, "seat").startswith("With no polls")
    assert "What changed" not in report.read_text("utf-8")


def test_an_election_that_was_due_before_the_build_is_not_forecast(browser, altered):
    report = altered(
        "update build_info set built_at = '2031-01-01'",
        *(f"drop table {table}" for table in ["flow_matrix", "archetypes", *DETAILS]),
    )
    with opened(browser, report) as page:
        assert "expected by May 2029, so there is no forecast" in page.inner_text(
            "#national_finding"
        )
        assert "Next election" not in page.locator("#scenario option").all_inner_texts()


def test_the_page_says_what_moved_since_the_build_before(altered, sample_folder, tmp_path):
    paths.previous_folder(tmp_path).mkdir(parents=True)
    shutil.copy(sample_folder / "hustings.duckdb", paths.previous_folder(tmp_path))
    page = altered("update seat_totals set seats = seats - 3 where party = 'Con'").read_text(
        "utf-8"
    )
    assert re.search(r"poll average since the build of [\w ]+: no change\.", page)
    assert re.search(r"seats since the build of [\w ]+: Conservative down 3 seats\.", page)


def test_a_figure_is_rounded_once(browser, altered):
    report = altered(
        "update flow_matrix set share = 0.12497, share_lower = 0.08496, share_upper = 0.13502",
        *(f"drop table {table}" for table in [*LEADS[1:], *DETAILS]),
    )
    with opened(browser, report) as page:
        assert "12% of" in page.inner_text("#flow_finding")
        cells = page.locator("#flow_matrix .role-mark text").all_text_contents()
        assert set(cells) == {"12%", "8\u201314"}


def test_a_row_that_is_mostly_prior_or_hardly_stood_is_never_the_headline(altered):
    report = altered(
        "update flow_matrix set hardly_stood = origin = 'Lab'",
        "update flow_matrix set is_prior_dominated = origin not in ('Grn', 'Lab')",
        "update flow_matrix set voters = 1e9 where origin = 'Lab'",
    )
    assert "of Green voters" in finding(report)
    report = altered("update flow_matrix set is_prior_dominated = true")
    assert "too little" in finding(report)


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
