"""The report of the sample and of the real data, as a reader meets it."""

import io

import duckdb
import pandas as pd
import pytest

from hustings.report import write_report
from tests.report.browser import opened, saved, search, select, settle

pytestmark = pytest.mark.xdist_group("report_page")

FIGURES = {
    *("flow_matrix", "flows_among_voters", "flow_sankey", "flow_models", "flow_predictions"),
    *("council_flows", "ward_flows"),
    *("national_outlook", "national_backtests", "national_accuracy", "stubborn_shares"),
    *("archetype_profiles", "archetype_curve", "archetype_votes", "archetype_maps", "group_maps"),
    *("seat_map", "seat_totals", "seat_projection", "seat_mixture"),
}


@pytest.fixture(scope="module", params=["sample", "real"])
def folder(request):
    return request.getfixturevalue(f"{request.param}_folder")


@pytest.fixture(scope="module")
def report(folder, tmp_path_factory):
    return write_report(folder, tmp_path_factory.mktemp("report") / "report.html")


@pytest.fixture(scope="module")
def page(browser, report):
    with opened(browser, report) as shown:
        yield shown


@pytest.fixture
def query(folder):
    with duckdb.connect(folder / "hustings.duckdb", read_only=True) as connection:
        yield lambda sql, *values: connection.execute(sql, values).df()


def rows_of(page, block):
    return pd.read_csv(io.BytesIO(saved(page, block, "csv")[1]))


def test_the_page_is_under_ten_megabytes(report):
    assert report.stat().st_size < 10e6


def test_every_chart_draws(page):
    marks = page.eval_on_selector_all(
        "figure",
        "all => all.map(f => [f.id, f.querySelectorAll('.role-mark > path').length])",
    )
    assert {name for name, count in marks if count} == FIGURES
    assert page.locator(".chart [d*=NaN], .chart [transform*=NaN]").count() == 0


def test_every_section_opens_with_a_finding_and_its_uncertainty(page):
    findings = page.locator("h2 + .finding").all_inner_texts()
    assert len(findings) == 5
    assert all("80% interval" in finding and "nan" not in finding.split() for finding in findings)


def test_simulated_data_is_marked_on_every_chart_and_real_data_on_none(page, query):
    stamped = page.locator("figure:has(svg text:text-is('SIMULATED DATA'))").count()
    assert stamped == (len(FIGURES) if query("from build_info")["is_simulated"][0] else 0)


def test_it_leads_with_the_lead_model_of_the_latest_comparison(page, query):
    cells = ["origin", "destination"]
    expected = query("""
        from flow_matrix join comparisons using (from_date, to_date)
        where is_latest and is_lead_model
    """).set_index(cells)
    shown = rows_of(page, "flow_matrix").set_index(cells)
    assert (shown["share"] - expected["share"]).abs().max(skipna=False) < 1e-4
    assert f"In {expected['wards'].iloc[0]:,} wards" in page.inner_text("#flow_finding")


def test_another_model_changes_the_matrix_and_says_what_its_intervals_assume(page):
    assert "surveys" in page.inner_text("#flow_assumption")
    assert "intervals held" in page.inner_text("#flow_track_record")
    before = page.inner_text("#flow_matrix .chart")
    select(page, "model", label="Baseline, conditional intervals")
    assert page.inner_text("#flow_matrix .chart") != before
    assert "if every ward behaves alike" in page.inner_text("#flow_finding")
    assert "conditional" in page.inner_text("#flow_caveats")


def test_a_ward_and_its_council_are_found_in_another_comparison(page, query):
    select(page, "comparison", index=page.locator("#comparison option").count() - 1)
    ward = query("""
        select ward_id, ward_name, council, sum(ward_flows.voters) as voters, from_date, to_date
        from ward_flows join wards using (ward_id) where election_date = to_date
        group by all order by to_date, from_date, ward_id desc limit 1
    """).iloc[0]
    search(page, "ward_id", f"{ward['ward_name']}, {ward['council']}".upper())
    search(page, "council", ward["council"])
    shown = rows_of(page, "ward_flows")
    assert set(shown["ward_id"]) == {ward["ward_id"]}
    assert shown["voters"].sum() == pytest.approx(ward["voters"], abs=len(shown) / 2)
    assert set(rows_of(page, "council_flows")["council"]) == {ward["council"]}


def test_an_unknown_name_is_reported(page):
    search(page, "council", "No such place")
    assert "No such place" in page.inner_text("output[for=council]")


def test_a_real_series_is_not_marked_as_simulated(page):
    select(page, "country", label="United States")
    assert "United States" in page.inner_text("#national_finding")
    chart = page.inner_text("#national_backtests .chart")
    assert "Republican" in chart
    assert "SIMULATED" not in chart


def test_a_scenario_and_method_give_their_own_total(page, query):
    select(page, "scenario", label="Next election")
    select(page, "method", label="Uniform swing")
    most = query("""
        select max(seats) as seats from seat_totals
        where scenario = 'next_election' and method = 'uniform_swing'
    """)["seats"][0]
    assert f"about {most:.0f} " in page.inner_text("#seat_finding")


def test_a_seat_is_found_by_name_or_on_the_map(page, query):
    name = query("select max(seat_name) as name from seat_projections")["name"][0]
    search(page, "seat_id", name)
    assert page.inner_text("#seat_verdict").startswith(name)
    assert rows_of(page, "seat_mixture")["weight"].sum() == pytest.approx(2, abs=0.01)
    page.locator("#seat_map .role-mark > path").first.click(force=True)
    settle(page)
    assert page.input_value("#seat_id") == rows_of(page, "seat_map")["seat_name"][0]


def test_a_chart_saves_as_a_picture_with_its_title_and_any_warning(page, query):
    is_simulated = query("from build_info")["is_simulated"][0]
    name, svg = saved(page, "flow_sankey", "svg")
    assert b"The same flows, in people" in svg
    assert (b"SIMULATED DATA" in svg) == name.startswith("simulated_") == is_simulated
    assert saved(page, "flow_sankey", "png")[1].startswith(b"\x89PNG")


def test_a_chart_shows_its_numbers_by_keyboard(page, query):
    page.press("#archetype_curve [data-numbers]", "Enter")
    page.wait_for_selector("#archetype_curve table")
    sizes = query("from archetype_curve where method = 'simplex'")
    assert page.locator("#archetype_curve tbody tr").count() == len(sizes)


def test_every_source_is_credited(page, query):
    page.press("#sources_and_licences summary", "Enter")
    credits = page.inner_text("#sources_and_licences table")
    assert all(file in credits for file in query("from sources")["file"])


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_selector("#flow_matrix .chart svg[width='328']", timeout=90_000)
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    drawn = page.eval_on_selector_all(".chart svg", "all => all.map(s => +s.getAttribute('width'))")
    assert max(drawn) < 400
