import shutil
from functools import cache

import duckdb
import pytest

from hustings.report import write_report
from tests.report.browser import CHROMIUM, chromium


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("needs chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def report_of(tmp_path_factory):
    """Writes each warehouse's report once."""
    return cache(lambda folder: write_report(folder, tmp_path_factory.mktemp("report") / "a.html"))


@pytest.fixture
def seat(sample):
    return sample.sql("select max(seat_name) from seat_projections").fetchall()[0][0]


@pytest.fixture
def altered(sample_folder, tmp_path):
    """Writes the report of a copy of the sample that some SQL has changed."""

    def write(*statements):
        shutil.copy(sample_folder / "hustings.duckdb", tmp_path)
        with duckdb.connect(tmp_path / "hustings.duckdb") as connection:
            for statement in statements:
                connection.execute(statement)
        return write_report(tmp_path)

    return write
