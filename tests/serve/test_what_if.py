"""The what-if view, against `hustings project`."""

import csv
import html
import re
import shlex

import pandas as pd
import pytest
from playwright.sync_api import expect

from hustings.serve.build import latest_build
from hustings.serve.what_if import what_if
from hustings.warehouse.opened import Warehouse
from tests.serve.running import (
    HEXAGONS,
    PHONE,
    STALE,
    column,
    expected_seats,
    fits_the_screen,
    map_colours,
    printed,
    reading,
    settle,
)


def command(figures):
    return shlex.split(html.unescape(re.search("<code>(.*)</code>", figures["html"])[1]))[1:]


def box(page, name):
    return page.locator(f"[name='{name}']")


def fill(page, name, value):
    box(page, name).fill(value)
    settle(page)


def seats_of(server, query):
    return expected_seats(server.figures("what-if", query)["totals"])


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        ("", ""),
        ("vote:Norland:SNP=40", "Norland:SNP=40"),
        ("against:Ref=1&pact=Con", "--against Ref=0.01"),
        ("pact=Con&pact=Ref&transfer=90", "--pact Con+Ref=0.9"),
        ("coalition=Lab&coalition=LD&vote:Lab=", "--coalition Lab+LD"),
        ("vote:Lab=31&vote:Westmark:PC=30&against:Con=40&pact=LD&pact=Grn", None),
    ],
)
def test_the_figures_are_the_commands(server, query, arguments):
    served = server.figures("what-if", query)
    asked = command(served) if arguments is None else ["project", *arguments.split()]
    for arguments in (asked, command(served)):
        totals = pd.DataFrame(printed(server, *arguments))
        pd.testing.assert_frame_equal(pd.DataFrame(served["totals"]), totals, check_dtype=False)


def test_the_map_has_the_commands_likeliest_winners(server):
    served = server.figures("what-if", "vote:Ref=33")
    seats = pd.DataFrame(printed(server, *command(served), "--by-seat"))
    mapped = pd.DataFrame(served["seats"]).set_index("seat_id").sort_index()
    own = seats.set_index(["seat_id", "party"])["win_probability"]
    best = own.groupby("seat_id").max().tolist()
    assert mapped["win_probability"].tolist() == pytest.approx(best)
    assert own[list(mapped["party"].items())].tolist() == best


def test_a_member_among_the_others_who_is_the_favourite_is_no_change(server, publish):
    def changes(member):
        publish(
            "update seat_baseline set votes = 1e6, best_candidate_votes = 1e6 where party = 'Oth' "
            "and seat_id = (select min(seat_id) from seat_baseline where party = 'Oth')",
            f"update seat_baseline set member_party = '{member}' "
            "where seat_id = (select min(seat_id) from seat_baseline where party = 'Oth')",
        )
        figures = server.figures("what-if", "vote:Oth=15")["html"]
        return int(re.search(r"All changes</th><td>(\d+)", figures)[1])

    assert changes("Lab") == changes("Ind") + 1


def test_an_independent_keeps_their_seat_though_another_is_not_projected(real_folder):
    """Northern Ireland's independent gives `Ind` a row of the totals, but no line in any race."""
    figures = what_if(latest_build(Warehouse(real_folder)), ())
    favourites = figures["outcome"].favourites
    assert len(favourites.query("party == 'Oth' and holder == 'Ind'")) > 0
    assert ("Oth", "Ind") not in figures["changes"]


def test_parties_left_alone_make_room_in_proportion(server):
    polls = server.figures("what-if")["votes"]
    moved = server.figures("what-if", "vote:Lab=40&vote:Con=10")["votes"]
    assert [moved["vote:Lab"], moved["vote:Con"]] == pytest.approx([40, 10], abs=0.01)
    assert moved["vote:SNP"] == pytest.approx(polls["vote:SNP"], abs=0.1)
    ratio = polls["vote:LD"] / polls["vote:Ref"]
    assert moved["vote:LD"] == pytest.approx(ratio * moved["vote:Ref"], abs=0.2)


def test_a_vote_that_had_to_be_scaled_says_so(server):
    short = "&".join(f"vote:{party}=10" for party in ("Lab", "Con", "LD", "Grn", "Ref", "Oth"))
    assert "so it is scaled" in server.figures("what-if", short)["html"]
    assert "scaled" not in server.figures("what-if", "vote:Lab=33.3")["html"]


@pytest.mark.parametrize("share", [5, 55])
def test_a_nations_vote_and_the_national_one_are_both_met(server, share):
    votes = server.figures("what-if", f"vote:Lab=30&vote:Norland:SNP={share}")["votes"]
    assert [votes["vote:Lab"], votes["vote:Norland:SNP"]] == pytest.approx([30, share], abs=0.05)


def test_without_nations_the_form_has_regions_and_without_a_map_the_rest(server, publish):
    publish("update seat_baseline set nation = 'Unstated'", "delete from seat_hexes")
    assert 'name="vote:Midlands:Lab"' in server.request("/what-if").text
    figures = server.figures("what-if", "vote:Midlands:Lab=45")
    assert figures["votes"]["vote:Midlands:Lab"] == pytest.approx(45, abs=0.05)
    assert figures["seats"] == []


def test_the_page_follows_the_reader_and_the_address_holds_it(browser, server, device):
    with reading(browser, server, "/what-if", device) as page:
        polls, colours = column(page, "Seats"), map_colours(page)
        assert polls == expected_seats(printed(server, "project"))
        assert "SIMULATED" in page.inner_text("#headline")
        fill(page, "vote:Ref", "38")
        voted = column(page, "Seats")
        assert int(voted["Ref"]) > int(polls["Ref"])
        assert len(colours) == 200
        assert map_colours(page) != colours

        for group in ("Norland", "Tactical voting", "A pact"):
            page.click(f"summary:text-is('{group}')")
        fill(page, "vote:Norland:SNP", "45")
        fill(page, "against:Ref", "40")
        page.check("[name=pact][value=Lab]")
        page.check("[name=pact][value=LD]")
        settle(page)
        assert page.url.endswith("?vote:Ref=38&vote:Norland:SNP=45&against:Ref=40&pact=Lab&pact=LD")
        seats = expected_seats(printed(server, *shlex.split(page.inner_text("code"))[1:]))
        assert column(page, "Seats") == seats != voted
        assert fits_the_screen(page)

        page.reload()
        settle(page)
        assert column(page, "Seats") == seats
        expect(page.locator("[name=pact][value=LD]")).to_be_checked()
        expect(box(page, "against:Ref")).to_be_visible()
        while not page.url.endswith("?vote:Ref=38"):
            page.go_back()
        settle(page)
        assert column(page, "Seats") == voted
        expect(box(page, "against:Ref")).to_have_value("")
        page.click("text=Start again")
        settle(page)
        assert (column(page, "Seats"), map_colours(page)) == (polls, colours)


def test_it_works_by_keyboard(browser, server):
    with reading(browser, server, "/what-if?vote:Lab=30") as page:
        page.focus("summary")
        for key in ("Tab", "ArrowRight", "ArrowRight"):
            page.keyboard.press(key)
        page.fill("#area", "nowhere at all")
        page.keyboard.press("Enter")
        expect(page.locator("#race")).to_contain_text("does not name one seat")
        assert column(page, "Vote")["Lab"] == "31.0%"
        seat = server.figures("what-if", "vote:Lab=31")["seats"][7]
        page.fill("#area", seat["seat_name"].upper())
        page.keyboard.press("Enter")
        expect(page.locator("#race b")).to_have_text(seat["seat_name"])
        expect(page.locator("#race tr").nth(1)).to_contain_text(f"{seat['share']:.1%}")


def test_a_tap_on_the_map_looks_up_a_seat_and_saved_files_stand_alone(browser, server):
    with reading(browser, server, "/what-if?vote:Lab=31", PHONE) as page:
        page.locator(HEXAGONS).nth(90).tap(force=True)
        expect(page.locator("#race table")).to_be_visible()
        assert "&area=" in page.url
        with page.expect_download() as picture:
            page.click("[data-save=svg]")
        words = picture.value.path().read_text(encoding="utf-8")
        assert "SIMULATED DATA" in words
        assert "Lab 31%" in words
        with page.expect_download() as table:
            page.click("[data-rows=totals]")
        assert table.value.suggested_filename == "simulated_what_if_totals.csv"
        rows = csv.DictReader(table.value.path().read_text(encoding="utf-8-sig").splitlines())
        assert {x["party"]: f"{float(x['seats']):.0f}" for x in rows} == column(page, "Seats")


def test_a_wrong_value_gets_the_commands_message_beside_the_last_figures(browser, server, device):
    with reading(browser, server, "/what-if?vote:Lab=30", device) as page:
        good = column(page, "Seats")
        fill(page, "vote:Con", "90")
        problem = page.locator("#problem")
        expect(problem).to_have_text(printed(server, "project", "Lab=30", "Con=90") + STALE)
        expect(problem).to_be_in_viewport()
        fill(page, "vote:Con", "<b>lots</b>")
        expect(problem).to_contain_text("The vote of Con is '<b>lots</b>'. Give a number")
        assert column(page, "Seats") == good

        page.reload()
        expect(problem).to_contain_text("Give a number")
        assert column(page, "Seats") == seats_of(server, "")
        fill(page, "vote:Con", "")
        expect(problem).to_be_hidden()
        assert column(page, "Seats") == good


def test_a_slow_answer_never_overwrites_a_newer_one(browser, server):
    with reading(browser, server, "/what-if") as page:
        held = []
        page.route("**/figures?*=20", lambda route: held.append(route))
        with page.expect_request("**/figures?*=20"):
            box(page, "vote:Lab").fill("20")
        box(page, "vote:Lab").fill("40")
        page.wait_for_timeout(500)
        with page.expect_response("**/figures?*=20"):
            held[0].continue_()
        settle(page)
        assert column(page, "Seats") == seats_of(server, "vote:Lab=40")


def test_two_readers_do_not_disturb_each_other(browser, server):
    with (
        reading(browser, server, "/what-if") as first,
        reading(browser, server, "/what-if", PHONE) as second,
    ):
        box(first, "vote:Lab").fill("41")
        box(second, "vote:Con").fill("41")
        for page in (first, second):
            settle(page)
            arguments = shlex.split(page.inner_text("code"))[1:]
            assert column(page, "Seats") == expected_seats(printed(server, *arguments))
        assert column(first, "Vote")["Lab"] == column(second, "Vote")["Con"] == "41.0%"
        fill(second, "vote:Con", "x")
        with first.expect_response("**/figures?*"):
            expect(second.locator("#problem")).to_be_visible()
        expect(first.locator("#problem")).to_be_hidden()


def test_a_new_build_is_picked_up_and_its_names_stay_text(browser, server, publish):
    name = """</script><img src=x onerror="alert(1)">{{ 7 * 7 }}'"""
    with reading(browser, server, "/what-if?vote:Lab=45") as page:
        publish(
            f"update parties set name = $${name}$$, colour = $${name}$$ where party = 'Lab'",
            f"update seat_baseline set nation = $${name}$$ where nation = 'Westmark'",
            f"update seat_baseline set seat_name = seat_id || $${name}$$",
        )
        expect(page.locator("#headline")).to_contain_text(name, timeout=30_000)
        expect(page.locator("summary").filter(has_text=name)).to_be_visible()
        expect(box(page, "vote:Lab")).to_have_value("45")
        assert page.locator("img").count() == 0
