"""What the page says of real places and series, on a desk and on a phone."""

import pytest

from tests.report.browser import follow, opened, rows_of, search, select, settle, words_of


@pytest.fixture(scope="module", params=[1280, 390])
def page(request, browser, report_of, real_folder):
    with opened(browser, report_of(real_folder), request.param) as shown:
        yield shown


def test_an_independent_holds_their_own_seat(page):
    search(page, "seat_id", "Islington North")
    verdict = page.inner_text("#seat_verdict")
    assert "hold it: Independent" in verdict or "take it from Independent:" in verdict
    assert "Others" not in verdict
    assert "Jeremy Corbyn (Independent)" in page.inner_text("#seat_member")


def test_a_name_is_found_however_it_is_punctuated(page):
    names = {
        "St. Ives": "St Ives",
        "Holborn & St Pancras": "Holborn and St Pancras",
        "ynys mon": "Ynys Môn",
        "north islington": "Islington North",
        "NE Fife": "North East Fife",
    }
    for typed, name in names.items():
        search(page, "seat_id", typed)
        assert page.input_value("#seat_id") == name


def test_a_doubtful_name_is_not_guessed(page):
    search(page, "seat_id", "Hull")
    offers = page.locator("output[for=seat_id] button")
    assert [name[:18] for name in offers.all_inner_texts()] == ["Kingston upon Hull"] * 3
    assert page.is_hidden("#seat_verdict")
    offers.first.click()
    settle(page)
    assert page.inner_text("#seat_verdict").startswith("Kingston upon Hull East")


def test_a_name_that_lacks_a_point_of_the_compass_is_not_guessed(page):
    search(page, "seat_id", "West Devon")
    assert page.locator("output[for=seat_id] button").all_inner_texts() == ["South West Devon"]
    assert page.is_hidden("#seat_verdict")


def test_parties_that_the_models_do_not_list_have_names(page):
    listed = set(rows_of(page, "seat_table")["Party"])
    assert {"Restore Britain", "Sinn Féin (not projected)"} <= listed
    assert "Restore Britain (RB)" in page.inner_text("#national_scope")
    assert "RB" not in page.inner_text("#seat_totals")  # it is charted only if it may win a seat
    for block in ["scenario_notes", "national_outlook"]:
        assert "Restore Britain" in page.inner_text(f"#{block}")
    assert page.inner_text("#seat_map .caption").startswith("United Kingdom · On the polls to ")


def test_a_row_that_is_mostly_assumed_is_marked_in_every_chart(page):
    def marked(block):
        labels = page.locator(f"#{block} .chart text").all_text_contents()
        return sum(label.endswith("†") for label in labels)

    assumed = rows_of(page, "flow_matrix").query("is_prior_dominated or hardly_stood")["origin"]
    assert marked("flow_models") >= marked("flow_matrix") == assumed.nunique() > 0
    for block in ["council_flows", "ward_flows"]:
        assert marked(block) == len(set(assumed) & set(rows_of(page, block)["origin"])) > 0


def test_a_council_says_how_much_of_it_is_compared_and_never_stands_in_for_another(page, real):
    [(wards,)] = real.sql("""
        select count(distinct ward_id) from ward_pairs join comparisons using (from_date, to_date)
        where is_latest and council = 'Sheffield'
    """).fetchall()
    search(page, "council", "Hull")
    assert page.input_value("#council").startswith("Kingston upon Hull")
    search(page, "council", "Sheffield")
    words = words_of(page, "council_flows")
    assert f"Sheffield: {wards} of its 28 wards · English local elections" in words
    assert "Democracy Club" in words
    search(page, "council", "Birmingham")
    assert page.is_hidden("#council_flows")
    page.click("output[for=council] button")
    settle(page)
    assert page.inner_text("#council_flows .caption").startswith("Birmingham: ")
    assert "May 2022" in page.inner_text("#flow_finding")


def test_flows_say_which_elections_they_are_of(page):
    select(page, "comparison", index=0)
    assert "English local elections" in page.inner_text("#flow_finding")
    assert "English wards that voted" in page.inner_text("#flow_scope")
    follow(page, "comparison=2019-12-12 to 2024-07-04&place_kind=nation")
    assert "631 seats that voted in the general elections" in page.inner_text("#flow_finding")
    assert set(rows_of(page, "place_flows")["place"]) == {"England", "Scotland", "Wales"}


def test_each_british_series_says_what_it_is_and_lacks(page):
    assert "leaves out Northern Ireland" in page.inner_text("#national_scope")
    assert "further off than any of those" in page.inner_text("#national_record")
    select(page, "country", label="United Kingdom")
    assert "among the parties that its series lists" in page.inner_text("#national_finding")
    assert "no line for Reform UK, Green" in page.inner_text("#national_scope")
    select(page, "country", label="United Kingdom (ParlGov)")
    assert "not joined to the polls" in page.inner_text("#national_scope")


def test_an_election_that_has_passed_is_not_forecast_and_parties_have_names(page):
    select(page, "country", label="Canada")
    assert "there is no forecast" in page.inner_text("#national_finding")
    assert page.is_hidden("#national_outlook")
    assert "and New Democratic Party on" in page.inner_text("#national_finding")
    assert "Data: ParlGov." in words_of(page, "national_backtests")
