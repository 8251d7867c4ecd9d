"""Whom the server answers, and what it says when it cannot."""

import hashlib
import re

import psutil
import pytest
from click.testing import CliRunner

from hustings.cli import main
from tests.warehouse import format_1

PATHS = ["/", "/what-if", "/what-if/figures", "/night", "/night/figures", "/static/live.js"]


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [x.laddr for x in sockets if x.status == "LISTEN"] == [("127.0.0.1", server.port)]


@pytest.mark.parametrize("path", PATHS)
def test_another_host_or_origin_is_refused(server, path):
    assert server.request(path, Host="elsewhere.example").status_code == 400
    assert server.request(path, Host="localhost.elsewhere.example").status_code == 400
    for origin in ("http://elsewhere.example", "null", f"http://127.0.0.1:{server.port + 1}"):
        assert server.request(path, Origin=origin).status_code == 403
    for site, use in [("cross-site", "script"), ("cross-site", "iframe"), ("same-site", "empty")]:
        assert server.request(path, Sec_Fetch_Site=site, Sec_Fetch_Dest=use).status_code == 403


def test_its_own_pages_and_a_link_from_elsewhere_are_answered(server):
    assert server.request("/what-if/figures", Origin=server.address).ok
    assert server.request("/what-if", Host=f"localhost:{server.port}").ok
    assert server.request("/what-if", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").ok


def test_it_neither_changes_the_warehouse_nor_holds_it_open_nor_gives_it_away(server):
    def files():
        return {x.name: hashlib.sha1(x.read_bytes()).digest() for x in server.folder.iterdir()}

    before = files()
    for path in PATHS:
        server.request(path)
        assert {server.request(path, x).status_code for x in ("POST", "PUT", "DELETE")} == {405}
    for path in ("/hustings.duckdb", "/report/..%2fwriting.py", "/static/..%2fpages.py"):
        assert server.request(path).status_code == 404
    assert files() == before
    assert not [x for x in psutil.Process(server.process.pid).open_files() if ".duckdb" in x.path]


def test_the_report_leads_to_both_views(server):
    menu = re.search("<nav.*?</nav>", server.request("/").text, re.S)[0]
    assert 'href="/what-if"' in menu
    assert 'href="/night"' in menu


def test_a_taken_port_or_a_missing_warehouse_is_said_at_once(server, tmp_path):
    def refusal(folder):
        arguments = ["serve", "--warehouse", str(folder), "--port", str(server.port)]
        result = CliRunner().invoke(main, arguments)
        assert result.exit_code == 1
        return result.stderr

    assert f"Port {server.port} is taken. Choose another with --port." in refusal(server.folder)
    assert "There is no warehouse in" in refusal(tmp_path)


def test_a_warehouse_that_lacks_a_table_or_has_gone_is_named(server, publish):
    publish("drop table seat_blocs")
    message = "The warehouse was built without seat_blocs. Run `hustings build` again"
    assert message in server.request("/what-if").text
    assert message in server.figures("what-if")["problem"]
    (server.folder / "hustings.duckdb").unlink()
    assert "There is no warehouse in" in server.request("/").text


def test_the_first_releases_warehouse_is_served(server, publish, tmp_path):
    publish(built=format_1.unpack(tmp_path) / "warehouse")
    assert server.request("/").ok
    assert server.request("/what-if").ok
    assert server.figures("what-if")["totals"] != server.figures("what-if", "vote:Lab=9")["totals"]
