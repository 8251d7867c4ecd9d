"""`hustings download`, against a server on this machine."""

import hashlib
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

from hustings.cli import main
from hustings.readers import catalogue
from hustings.readers.catalogue import PublicFile
from tests.shared_data import DATA, needs_real_data

TABLE = b"election_date,council,ward,party,votes\n2024-05-02,Adur,Marine,Lab,1\n"
DIGEST = hashlib.sha256(TABLE).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests[self.path] += 1
        is_flaky = self.path == "/flaky" and self.server.requests[self.path] == 1
        body = b"<html>Busy</html>" if self.path == "/page" else self.server.table
        self.send_response(500 if is_flaky else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:10] if self.path == "/cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests = Counter()
        running.table = TABLE
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


def test_what_can_be_fetched_is_whole_and_is_fetched_once(server, tmp_path, monkeypatch):
    root = f"http://127.0.0.1:{server.server_port}"
    files = [
        PublicFile("local/cut.csv", "P", "L", f"{root}/cut", DIGEST),
        PublicFile("local/changed.csv", "P", "L", f"{root}/changed", "0" * 64),
        PublicFile("local/flaky.csv", "A publisher", "A licence", f"{root}/flaky", DIGEST),
        PublicFile("local/live.csv", "P", "L", f"{root}/page", dated_copy_url=f"{root}/dated"),
    ]
    monkeypatch.setattr(catalogue, "public_files", lambda: files)
    monkeypatch.setattr("time.sleep", lambda _: None)

    first = CliRunner().invoke(main, ["download", str(tmp_path)])
    assert first.exit_code == 1
    assert "Not fetched: local/cut.csv, local/changed.csv" in first.stderr
    assert "A publisher. Licence: A licence" in first.stdout
    assert "live.csv: fetched a dated copy" in first.stdout
    saved = {path.name: path.read_bytes() for path in (tmp_path / "local").iterdir()}
    assert saved == {"flaky.csv": TABLE, "live.csv": TABLE}

    server.requests.clear()
    (tmp_path / "local/flaky.csv").write_text("my own edits")
    second = CliRunner().invoke(main, ["download", str(tmp_path)])
    assert set(server.requests) == {"/cut", "/changed"}
    assert "flaky.csv: differs from the published file" in second.stdout
    assert (tmp_path / "local/flaky.csv").read_text() == "my own edits"


def test_a_refresh_takes_what_is_newer_and_loses_nothing(server, tmp_path, monkeypatch):
    root = f"http://127.0.0.1:{server.server_port}"
    files = [PublicFile(f"local/{n}.csv", "P", "L", root) for n in ("live", "edited", "older")]
    files.append(PublicFile("local/fixed.csv", "P", "L", root, DIGEST))
    monkeypatch.setattr(catalogue, "public_files", lambda: files)

    def download(*options):
        result = CliRunner().invoke(main, ["download", str(tmp_path), *options])
        return result, {p.stem: p.read_bytes() for p in (tmp_path / "local").iterdir()}

    download()
    (tmp_path / "local/edited.csv").write_bytes(b"mine")
    (tmp_path / ".downloads/older.csv.sha256").unlink()  # as the first release left it
    server.table = newer = TABLE + b"2024-05-02,Adur,Marine,Con,2\n"
    assert download()[1]["live"] == TABLE
    result, refreshed = download("--refresh")
    assert refreshed == {"live": newer, "edited": b"mine", "older": newer, "fixed": TABLE}
    assert (tmp_path / ".downloads/older.csv").read_bytes() == TABLE
    assert "live.csv: refreshed" in result.stdout
    assert "live.csv: up to date" in download("--refresh")[0].stdout
    for server.table in (TABLE, b"<html>Busy</html>"):
        result, kept = download("--refresh")
        assert (result.exit_code, kept) == (1, refreshed)


@needs_real_data
def test_the_checksums_are_those_of_the_real_files():
    fixed = [file for file in catalogue.public_files() if file.sha256]
    assert len(fixed) > 25
    for file in fixed:
        assert hashlib.sha256((DATA / file.file).read_bytes()).hexdigest() == file.sha256
