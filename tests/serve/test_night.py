"""The night view, against `hustings night`; and either view when the server stops."""

from contextlib import ExitStack

import duckdb
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.report.browser import serious_faults
from tests.serve.running import (
    DESKTOP,
    HEXAGONS,
    PHONE,
    STALE,
    column,
    expected_seats,
    fits_the_screen,
    printed,
    reading,
)

SLOWLY = {"timeout": 30_000}  # a busy machine may be late with an answer that nobody asked for


@pytest.fixture(scope="module")
def results(sample_folder):
    """The last election again, but with Reform's vote doubled."""
    with duckdb.connect(sample_folder / "hustings.duckdb", read_only=True) as connection:
        rows = connection.sql("from seat_baseline where not is_carried_over").df()
    votes = rows.pivot(index="seat_name", columns="party", values="votes").astype("Int64")
    return votes.assign(Ref=2 * votes["Ref"]).rename_axis("seat")


def shows_the_commands_figures(page, server):
    night = printed(server, "night", server.declared)
    expect(page.locator("#headline")).to_contain_text(night["title"], **SLOWLY)
    expect(page.locator("#problem")).to_be_hidden(**SLOWLY)
    assert column(page, "Forecast") == expected_seats(night["totals"])
    return night


def test_the_figures_are_the_commands(server, results):
    results[:30].to_csv(server.declared)
    served, night = server.figures("night"), printed(server, "night", server.declared)
    pd.testing.assert_frame_equal(pd.DataFrame(served["totals"]), pd.DataFrame(night["totals"]))
    declared = {seat["seat_name"] for seat in served["seats"] if seat["is_declared"]}
    assert declared == set(results.index[:30])


def test_the_page_follows_the_file(browser, server, results, device):
    results[:5].to_csv(server.declared)
    with reading(browser, server, "/night", device) as page:
        early = shows_the_commands_figures(page, server)
        assert "SIMULATED" in page.inner_text("#headline")

        results[:40].rename({results.index[0]: "<i>Nowhere</i>"}).to_csv(server.declared)
        later = shows_the_commands_figures(page, server)
        assert (early["declared"], later["declared"]) == (5, 39)
        expect(page.locator("#queries")).to_contain_text("Row 2, <i>Nowhere</i>, is not counted")
        expect(page.locator(f"{HEXAGONS}:not([stroke=transparent])")).to_have_count(39)
        assert fits_the_screen(page)
        assert page.locator("#map svg").bounding_box()["width"] > 340

        page.press("#contests button", "Enter")
        expect(page.locator("#race b")).to_have_text(later["closest"][0]["area_name"])
        results.to_csv(server.declared)
        final = shows_the_commands_figures(page, server)
        most = max(party["won"] for party in final["totals"])
        expect(page.locator("#headline")).to_contain_text(f"has won {most} seats")
        expect(page.locator("#race")).to_contain_text("has declared for")


def test_every_reader_keeps_the_last_good_figures_of_a_spoilt_file(browser, server, results):
    results[:20].to_csv(server.declared)
    with reading(browser, server, "/night") as first:
        good = expected_seats(shows_the_commands_figures(first, server)["totals"])
        server.declared.write_text("")
        expect(first.locator("#problem")).to_contain_text("now has no results", **SLOWLY)
        server.declared.unlink()
        message = printed(server, "night", server.declared)
        with reading(browser, server, "/night", PHONE) as second:
            for page in (first, second):
                expect(page.locator("#problem")).to_have_text(message + STALE, **SLOWLY)
                assert column(page, "Forecast") == good
            results[:21].to_csv(server.declared)
            for page in (first, second):
                assert shows_the_commands_figures(page, server)["declared"] == 21


def test_a_local_election_has_wards_and_no_majority_or_map(browser, server, sample):
    wards = sample.sql("""
        select council, ward_name as ward, 900 as Lab, 1100 as Ref, 400 as Con from current_wards
        semi join ward_estimates using (ward_id) order by ward_id limit 12
    """)
    wards.df().to_csv(server.declared, index=False)
    with reading(browser, server, "/night", PHONE) as page:
        assert shows_the_commands_figures(page, server)["election"] == "local"
        assert "majority" not in page.inner_text("#headline")
        expect(page.locator("#map")).to_be_hidden()
        assert fits_the_screen(page)


def test_a_stopped_server_is_said_and_recovered_from(browser, server, results):
    results[:10].to_csv(server.declared)
    with ExitStack() as stack:  # both devices at once, since the server is slow to restart
        nights, what_ifs = (
            [stack.enter_context(reading(browser, server, path, it)) for it in (DESKTOP, PHONE)]
            for path in ("/night", "/what-if")
        )

        def shown():
            return [column(it, "Forecast") for it in nights] + [
                column(it, "Seats") for it in what_ifs
            ]

        before = shown()
        server.stop()
        try:
            for page in what_ifs:
                page.locator("[name='vote:Lab']").fill("41")
            results[:50].to_csv(server.declared)
            for page in nights + what_ifs:
                expect(page.locator("#problem")).to_contain_text("server is not answering")
                expect(page.locator("#problem")).to_contain_text(STALE)
            assert shown() == before
        finally:
            server.start()
        for page in nights:
            assert shows_the_commands_figures(page, server)["declared"] == 50
        for page in what_ifs:
            expect(page.locator("#problem")).to_be_hidden(**SLOWLY)
            assert column(page, "Vote")["Lab"] == "41.0%"


@pytest.mark.parametrize("path", ["/night", "/what-if?vote:Norland:SNP=40&pact=Lab&against:Con=5"])
def test_an_accessibility_check_finds_nothing_serious(browser, server, results, path):
    results[:10].rename({results.index[0]: "Nowhere"}).to_csv(server.declared)
    with reading(browser, server, path) as page:
        assert serious_faults(page) == []
