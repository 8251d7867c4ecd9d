"""Links, reloads and saved files, on a desk and on a phone."""

import re
import struct

import pytest

from hustings.core.phrases import day
from tests.report.browser import (
    follow,
    opened,
    rows_of,
    saved,
    search,
    select,
    serious_faults,
    settle,
    words_of,
)

IS_IN_VIEW = (
    "node => 0 <= node.getBoundingClientRect().top && node.getBoundingClientRect().top < 300"
)


@pytest.fixture(scope="module", params=[1280, 390])
def page(request, browser, report_of, sample_folder):
    with opened(browser, report_of(sample_folder), request.param) as shown:
        yield shown


def test_every_headline_and_saved_row_is_marked_as_simulated(page):
    for line in page.locator(".lead, .finding").all_inner_texts():
        assert line.endswith("SIMULATED")
    for block in ["flow_matrix", "seat_table", "archetypes", "poll_average"]:
        assert rows_of(page, block)["is_simulated"].all()
    select(page, "country", label="United States")
    assert "SIMULATED" not in page.inner_text("#national_finding")
    assert not rows_of(page, "national_backtests")["is_simulated"].any()
    select(page, "country", index=0)


def test_a_date_is_the_same_in_new_york(page, sample):
    [(latest,)] = sample.sql("select max(election_date) from national_equivalent_vote").fetchall()
    dots = page.locator("#national_equivalent_vote .mark-symbol.role-mark path")
    assert day(latest) in " ".join(dots.evaluate_all("all => all.map(dot => dot.ariaLabel)"))


def test_a_saved_chart_stands_alone_at_one_size(page, sample):
    words = words_of(page, "flow_matrix")
    [(built,)] = sample.sql("select built_at from build_info").fetchall()
    wanted = [
        *(
            "SIMULATED DATA",
            "Where each party's voters went",
            "ocal elections, May 2024 to May 2026",
        ),
        *("DNV:\u00a0Did not vote", "not a national sample", day(built), "Data: Simulated"),
        f"{rows_of(page, 'flow_matrix')['share'][0]:.0%}",
    ]
    assert [text for text in wanted if text not in words] == []
    for block in ["flow_matrix", "archetype_maps"]:
        assert struct.unpack(">I", saved(page, block, "png")[1][16:20]) == (1600,)


def test_saved_rows_have_names_beside_their_codes(page):
    ward = rows_of(page, "ward_flows").query("origin == 'DNV' and destination == 'Lab'").iloc[0]
    assert ward["ward_name"] == page.input_value("#ward_id")
    assert (ward["origin_name"], ward["destination_name"]) == ("Did not vote", "Labour")
    assert set(rows_of(page, "seat_projection")["seat_name"]) == {page.input_value("#seat_id")}


def test_the_map_and_the_table_agree_and_say_why_expected_seats_differ(page):
    select(page, "scenario", label="Adjusted polls")
    lead = rows_of(page, "seat_table").iloc[0]
    counted = (rows_of(page, "seat_map")["party_name"] == lead["Party"]).sum()
    assert counted == lead["Likeliest winner in"]
    words = words_of(page, "seat_map")
    assert f"{lead['Party']} {counted} " in words
    assert (
        f"in {counted} seats, which the map counts, and expects {lead['Expected seats']} " in words
    )


def test_stated_flows_move_uniform_swing_too(page):
    follow(page, "scenario=current_polls&method=uniform_swing")
    polls = rows_of(page, "seat_map")["win_probability"]
    select(page, "scenario", label="Left leaves labour")
    assert "by uniform swing" in page.inner_text("#seat_finding")
    # The two share their random numbers, so if the flows were ignored no chance would differ.
    assert (rows_of(page, "seat_map")["win_probability"] != polls).mean() > 0.5


def test_a_stale_link_says_what_it_cannot_show(page):
    follow(page, "scenario=gone&seat_id=Atlantis")
    assert "“gone”" in page.inner_text("output[for=scenario]")
    assert "Atlantis" in page.inner_text("output[for=seat_id]")
    assert page.is_hidden("#seat_verdict") and page.is_hidden("#seat_projection")


def test_choices_survive_the_menu_a_reload_and_back(page, seat):
    def shown():
        settle(page)
        values = page.eval_on_selector_all("select, input", "all => all.map(it => it.value)")
        return values, page.inner_text("#seat_verdict")

    follow(page, "")
    select(page, "scenario", label="Reform leads")
    select(page, "origin", label="Conservative")
    before = shown()
    search(page, "seat_id", seat.lower())
    page.press("#seat_map_numbers summary", "Enter")
    page.wait_for_url(re.compile("open=seat_map_numbers"))
    after = shown()
    assert after[1].startswith(seat)
    page.click("nav a:text('Flows')")
    assert page.eval_on_selector("#flows-section", IS_IN_VIEW)
    page.go_back()
    page.reload()
    assert shown() == after
    assert page.eval_on_selector("#seat_id", IS_IN_VIEW)
    assert page.is_visible("#seat_map_numbers table")
    page.go_back()
    assert shown() == before != after


def test_an_accessibility_check_finds_nothing_serious(page):
    assert serious_faults(page) == []
