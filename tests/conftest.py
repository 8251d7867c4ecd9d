"""Warehouses that many tests share. Each is built once, through the real command."""

from pathlib import Path

import duckdb
import pytest
from filelock import FileLock

from tests.commands import hustings
from tests.shared_data import DATA


def built_once(tmp_path_factory, worker_id, name, *arguments):
    root = tmp_path_factory.getbasetemp()
    folder = (root if worker_id == "master" else root.parent) / name
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "hustings.duckdb").exists():
            hustings("build", "--warehouse", folder, *arguments)
    return folder


@pytest.fixture(scope="session")
def sample_folder(request, tmp_path_factory, worker_id):
    given = request.config.getoption("--sample-warehouse")
    return given or built_once(tmp_path_factory, worker_id, "sample")


@pytest.fixture(scope="session")
def real_folder(request, tmp_path_factory, worker_id):
    if not DATA.is_dir():
        pytest.skip("needs the real data in ../shared/data (or HUSTINGS_SHARED)")
    given = request.config.getoption("--real-warehouse")
    return given or built_once(tmp_path_factory, worker_id, "real", "--data", DATA)


@pytest.fixture
def sample(sample_folder):
    with duckdb.connect(sample_folder / "hustings.duckdb", read_only=True) as connection:
        yield connection


@pytest.fixture
def real(real_folder):
    with duckdb.connect(real_folder / "hustings.duckdb", read_only=True) as connection:
        yield connection


def pytest_addoption(parser):
    for name in ("sample", "real"):
        parser.addoption(
            f"--{name}-warehouse", type=Path, help="Test this, instead of building one."
        )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A warehouse's tests share a worker, so that the other is not left waiting for its build."""
    for item in items:
        parameters = getattr(item, "callspec", None) and item.callspec.params.values()
        names = {*item.fixturenames, *(p for p in parameters or [] if isinstance(p, str))}
        for name in ("real", "sample"):
            if names & {name, f"{name}_folder"}:
                item.add_marker(pytest.mark.xdist_group(name))
                break
