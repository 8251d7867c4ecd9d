"""The report of the sample and of the real data, as a reader meets it."""

import re

import duckdb
import pandas as pd
import pytest

from hustings.core.phrases import chance
from tests.report.browser import opened, rows_of, saved, search, select, settle

pytestmark = pytest.mark.xdist_group("report_page")

FIGURES = {
    *("flow_matrix", "flows_among_voters", "flow_sankey", "flow_models", "flow_predictions"),
    *("council_flows", "ward_flows"),
    *("national_outlook", "national_backtests", "national_accuracy", "stubborn_shares"),
    *("archetype_profiles", "archetype_curve", "archetype_votes", "archetype_maps", "group_maps"),
    *("seat_map", "seat_totals", "seat_projection", "seat_mixture", "seat_reasons"),
    *("poll_average", "national_equivalent_vote", "place_flows"),
}


@pytest.fixture(scope="module", params=["sample", "real"])
def folder(request):
    return request.getfixturevalue(f"{request.param}_folder")


@pytest.fixture(scope="module")
def report(folder, report_of):
    return report_of(folder)


@pytest.fixture(scope="module")
def page(browser, report):
    with opened(browser, report) as shown:
        yield shown


@pytest.fixture
def query(folder):
    with duckdb.connect(folder / "hustings.duckdb", read_only=True) as connection:
        yield lambda sql, *values: connection.execute(sql, values).df()


def test_the_page_is_under_ten_megabytes(report):
    assert report.stat().st_size < 10e6


def test_every_chart_draws(page):
    marks = page.eval_on_selector_all(
        "figure",
        "all => all.map(f => [f.id, f.querySelectorAll('.role-mark > path').length])",
    )
    assert {name for name, count in marks if count} == FIGURES
    assert page.locator(".chart [d*=NaN], .chart [transform*=NaN]").count() == 0


def test_every_section_opens_with_a_finding_its_uncertainty_and_its_methods_record(page):
    findings = page.locator("h2 + .finding").all_inner_texts()
    records = page.locator(".finding + .record").all_inner_texts()
    assert len(findings) == len(records) == 5
    assert all("80% interval" in finding for finding in findings[:-1])  # the last is of the checks
    assert all("held" in record for record in records[:-1])
    assert not re.search(r"\b(nan|None|NaT|null|undefined)\b", page.inner_text("body"))


def test_it_opens_with_who_is_ahead_the_seats_the_largest_switch_and_what_changed(page, query):
    polls = query("""
        select name, date, share from poll_average join parties using (party) where country = 'GB'
        order by date desc, share desc
    """)
    seats = query("""
        select name, seats from seat_totals join parties using (party)
        where scenario = 'current_polls' and method = 'flows' order by seats desc
    """).iloc[0]
    by_day = polls.pivot(index="date", columns="name", values="share").drop(columns="Others")
    moves = 100 * (by_day.iloc[-1] - by_day[: by_day.index[-1] - pd.Timedelta(weeks=4)].iloc[-1])
    mover = moves.abs().idxmax()
    ahead, most, switch, change = page.locator(".headlines .lead a").all_inner_texts()
    assert ahead == f"{polls['name'][0]}, on {polls['share'][0]:.0%}"
    assert most == f"{seats['name']}, about {seats['seats']:.0f}"
    assert "of {} voters moved to {}".format(*switch.split(" to ")) in page.inner_text(
        "#flow_finding"
    )
    direction = "up" if moves[mover] > 0 else "down"
    assert change.startswith(f"{mover} {direction} {round(abs(moves[mover]), 1):g} point")


def test_a_coalitions_chance_is_a_count_of_the_simulations(page, query):
    listed = rows_of(page, "coalitions").set_index("Parties")
    pair = next(name for name in listed.index if name.count("+") == 1)
    draws = query(
        """
        select sum(seats) as seats, any_value(majority_seats) as needed from seat_draws
        join parties using (party) join seat_scenarios using (scenario)
        where scenario = 'current_polls' and name in ? group by draw
        """,
        pair.split(" + "),
    )
    assert listed.at[pair, "Expected seats"] == round(draws["seats"].mean())
    assert listed.at[pair, "Chance of a majority"] == chance(
        (draws["seats"] >= draws["needed"]).mean()
    )


def test_kinds_of_place_have_printable_names_and_example_seats(page, query):
    shown = rows_of(page, "archetypes")
    assert shown["Name"].str.fullmatch(r"[A-Z][a-z-]+,? [\w ,-]*areas").all()
    seats = set(query("from seats")["seat_name"])
    assert all({*examples.split("; ")} <= seats for examples in shown["Seats most like it"])
    assert len(rows_of(page, "voter_groups")["Name"].unique()) == 7
    places = rows_of(page, "place_flows")
    assert set(places["place"]) == set(shown["Name"])
    assert places.groupby("place")["share"].sum().tolist() == pytest.approx([1] * len(shown))


def test_simulated_data_is_marked_on_every_chart_and_real_data_on_none(page, query):
    stamped = page.locator("figure:has(svg text:text-is('SIMULATED DATA'))").count()
    assert stamped == (len(FIGURES) if query("from build_info")["is_simulated"][0] else 0)


def test_scores_on_british_elections_do_not_pass_for_another_countrys(page, query):
    is_british = not query("from build_info")["is_simulated"][0]
    assert ("BBC" in page.inner_text("#local_vote_finding")) == is_british
    assert ("flatters" in page.inner_text("#seat_backtests .note")) == is_british
    assert ("not on these elections" in page.inner_text("#flow_track_record")) != is_british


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
    ward = query("""
        select ward_id, ward_name, council, sum(ward_flows.voters) as voters, from_date, to_date
        from ward_flows join wards using (ward_id) where election_date = to_date
        group by all order by to_date, from_date, ward_id desc limit 1
    """).iloc[0]
    select(page, "comparison", value=f"{ward['from_date']:%F} to {ward['to_date']:%F}")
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
    select(page, "scenario", label="Adjusted polls")
    select(page, "method", label="Uniform swing")
    most = query("""
        select max(seats) as seats from seat_totals
        where scenario = 'adjusted_polls' and method = 'uniform_swing'
    """)["seats"][0]
    assert f"about {most:.0f} " in page.inner_text("#seat_finding")


def test_a_seat_is_found_by_name_or_on_the_map(page, query):
    name = query("select max(seat_name) as name from seat_projections")["name"][0]
    search(page, "seat_id", name)
    assert page.inner_text("#seat_verdict").startswith(name)
    assert rows_of(page, "seat_mixture")["weight"].sum() == pytest.approx(2, abs=0.01)
    reasons = rows_of(page, "seat_reasons").groupby("party")["change"].sum()
    race = rows_of(page, "seat_projection").set_index("party").loc[reasons.index].fillna(0)
    assert reasons.tolist() == pytest.approx(
        (race["share"] - race["previous_share"]).tolist(), abs=1e-5
    )
    wards = query(
        "select ward_name from current_wards join seats using (seat_id) where seat_name = ?", name
    )
    assert sorted(rows_of(page, "seat_wards")["Ward"]) == sorted(wards["ward_name"])
    page.locator("#seat_map .role-mark > path").first.click(force=True)
    settle(page)
    assert page.input_value("#seat_id") == rows_of(page, "seat_map")["seat_name"][0]


def test_a_chart_saves_as_a_picture_with_its_title_and_any_warning(page, query):
    is_simulated = query("from build_info")["is_simulated"][0]
    name, svg = saved(page, "flow_sankey", "svg")
    assert b"voters went, in people" in svg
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
