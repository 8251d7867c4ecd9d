"""The built wheel works outside the checkout, writes nothing into itself, and stays offline."""

import subprocess
import sys

from hustings.core.fingerprint import source_files
from tests.commands import environment, run
from tests.shared_data import ROOT
from tests.warehouse.wards import own_table, write

# Runs the command with a tripwire on every lookup of, or connection to, another machine.
GUARDED = """
import os, sys
def guard(event, arguments):
    is_remote = event == "socket.connect" and isinstance(arguments[1], tuple)
    if is_remote or event == "socket.getaddrinfo":
        os.write(2, f"network use: {arguments}".encode())
        os._exit(99)
sys.addaudithook(guard)
import hustings.cli
assert hustings.cli.__file__.startswith(os.environ["PYTHONPATH"])
hustings.cli.main()
"""


def test_the_wheel_builds_queries_and_reports_from_any_folder(tmp_path):
    site, work = tmp_path / "site packages", tmp_path / "my work"
    run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    run("uv", "pip", "install", "--python", sys.executable, "--no-deps", "--target", site, wheel)
    installed = source_files(site)
    write(work, "local/results.csv", own_table())

    def hustings(*arguments):
        variables = environment(PYTHONPATH=site, PYTHONDONTWRITEBYTECODE=1)
        command = [sys.executable, "-c", GUARDED, *arguments]
        result = subprocess.run(command, cwd=work, env=variables, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    settings = "{flow_models: [hierarchical], poll_horizons: [1]}"
    assert "25 wards" in hustings("build", "--data", "data", "--vars", settings)
    assert "Ward 7" in hustings("query", "from wards")
    hustings("report", "--out", "page.html")
    assert "25 wards" in (work / "page.html").read_text(encoding="utf-8")
    assert [path for path in sorted(site.rglob("*")) if path.is_file()] == installed
    assert {path.name for path in work.iterdir()} == {"data", "warehouse", "page.html"}
