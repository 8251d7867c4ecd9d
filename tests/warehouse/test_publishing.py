"""Whatever goes wrong, the last good warehouse stays whole. Each way is tried for real."""

import shutil
import subprocess
import sys

import duckdb
import pytest

from hustings.warehouse.published import connect
from tests.commands import BIN, environment, hustings, run
from tests.shared_data import ROOT
from tests.warehouse.wards import arguments, build, own_table, query, write

pytestmark = pytest.mark.xdist_group("publishing")
WARDS = "+ward_shares"
COUNT = "select count(distinct ward_id) from ward_shares"


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    folder = tmp_path_factory.mktemp("good") / "Jo's [wards] #2"
    write(folder, "local/results.csv", own_table(wards=25))
    (folder / "data/Seeds").mkdir()
    for seed in (ROOT / "seeds").iterdir():
        shutil.copy(seed, folder / "data/Seeds")
    hustings(*arguments(folder, WARDS), DBT_TARGET="prod", DBT_SELECTOR="nightly")
    return folder


@pytest.fixture
def folder(good, tmp_path):
    """A published warehouse of 25 wards, beside data that now has 30."""
    shutil.copytree(good, tmp_path, dirs_exist_ok=True)
    write(tmp_path, "local/results.csv", own_table(wards=30))
    return tmp_path


def published(folder):
    return (folder / "warehouse" / "hustings.duckdb").read_bytes()


def start(folder):
    command = [BIN / "hustings", *arguments(folder, WARDS), "--verbose"]
    return subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, text=True)


def wait_for_line(process, text):
    assert any(text in line for line in process.stdout)


def test_a_failed_check_skips_the_fits_and_names_the_file(folder, good):
    write(folder, "local/results.csv", own_table().assign(turnout=388))
    result = run(
        "dbt",
        *("build", "--select", "+fit_flows", "--target-path", folder / "target"),
        *("--log-path", folder / "logs"),
        check=False,
        HUSTINGS_DATA=folder / "data",
        HUSTINGS_WAREHOUSE=folder / "warehouse",
    )
    assert result.returncode == 1
    assert (
        "local/results.csv, row 2 (Testshire, Ward 0): turnout is impossible: 388%" in result.stdout
    )
    assert "SKIP relation fits.fit_flows" in result.stdout
    assert "Traceback" not in result.stdout
    assert published(folder) == published(good)


def test_a_broken_file_is_named_without_a_traceback(folder, good):
    (folder / "data/local/more.csv").touch()
    result = build(folder, WARDS, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: more.csv is empty.")
    assert len(result.stderr.splitlines()) == 2
    assert published(folder) == published(good)


@pytest.mark.parametrize("ending", ["raise MemoryError", "os.kill(os.getpid(), 9)"])
def test_a_build_that_dies_as_it_publishes_leaves_the_old_warehouse(folder, good, ending):
    script = (
        "import os, pathlib\nfrom hustings.cli import main\n"
        f"def die(*_): {ending}\npathlib.Path.replace = die\nmain()"
    )
    command = [sys.executable, "-c", script, *arguments(folder, WARDS)]
    assert subprocess.run(command, env=environment(), capture_output=True).returncode != 0
    assert (folder / "warehouse/build/next.duckdb").exists()
    assert published(folder) == published(good)


def test_after_a_kill_no_partial_build_publishes_a_mixture(folder, good):
    with start(folder) as process:
        wait_for_line(process, "model intermediate.contest_wards ")
        process.kill()
    assert published(folder) == published(good)
    refused = build(folder, "ward_shares", check=False)
    assert refused.returncode == 1
    assert "would be out of date" in refused.stderr
    build(folder, WARDS)
    assert query(folder, COUNT) == [(30,)]


def test_a_second_build_is_refused_and_a_reader_is_undisturbed(folder):
    with duckdb.connect(folder / "warehouse/hustings.duckdb") as reader, start(folder) as first:
        wait_for_line(first, "Running with dbt")
        second = build(folder, WARDS, check=False)
        first.communicate()
        assert (first.returncode, second.returncode) == (0, 1)
        assert "Another build is writing" in second.stderr
        assert reader.execute(COUNT).fetchall() == [(25,)]
    result = hustings("query", COUNT, "--warehouse", folder / "warehouse", "--format", "csv")
    assert result.stdout.split()[-1] == "30"


def test_the_sample_or_nothing_never_replaces_real_data_unasked(folder, good):
    warehouse = ["--warehouse", folder / "warehouse"]
    for forgetful in ([], ["--data", folder / "data/local"]):
        refused = hustings("build", *warehouse, *forgetful, check=False)
        assert "holds real data" in refused.stderr
    places = ["--target-path", folder / "warehouse/build/target", "--log-path", folder / "logs"]
    bare = run("dbt", "build", *places, check=False, HUSTINGS_WAREHOUSE=folder / "warehouse")
    assert "HUSTINGS_REPLACE=1" in bare.stdout
    (folder / "data/local/results.csv").write_text("item,price\ntea,2\n")
    assert "reads no file" in build(folder, WARDS, check=False).stderr
    assert published(folder) == published(good)
    hustings(*arguments(folder, WARDS), "--replace")
    assert query(folder, COUNT) == [(0,)]


def test_damaged_files_and_a_read_only_home_cost_only_time(folder):
    kept = [*(folder / "warehouse/build/cache").iterdir(), *folder.rglob("hustings.duckdb")]
    for path in kept:
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    damaged = hustings("query", COUNT, "--warehouse", folder / "warehouse", check=False)
    assert "Run `hustings build` again" in damaged.stderr
    home = folder / "data/local/results.csv"  # nothing can be made below a file, even by root
    result = hustings(*arguments(folder, WARDS), HOME=home, XDG_CACHE_HOME=home / "cache")
    assert "Traceback" not in result.stderr
    assert query(folder, COUNT) == [(30,)]


def test_the_file_is_in_the_format_that_every_client_reads(good):
    with connect(good / "warehouse") as connection:
        [(tags,)] = connection.sql("select tags from duckdb_databases() where readonly").fetchall()
    assert tags["storage_version"].startswith("v1.0.0")
