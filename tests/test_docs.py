"""The manual's examples run as written, on the sample, and its references are current."""

import os
import re
import shutil
import subprocess

import pytest
import yaml

from tests.commands import BIN, environment
from tests.shared_data import ROOT
from tests.table_reference import reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(language):
    """The pages that have examples in a language, each with its examples."""
    block = re.compile(rf"^```{language}\n(.*?)^```", re.M | re.S)
    found = {page: block.findall(page.read_text(encoding="utf-8")) for page in PAGES}
    return [pytest.param(blocks, id=page.name) for page, blocks in found.items() if blocks]


@pytest.fixture
def folder(sample_folder, tmp_path, monkeypatch):
    (tmp_path / "warehouse").mkdir()
    shutil.copy(sample_folder / "hustings.duckdb", tmp_path / "warehouse")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("blocks", examples("sql"))
def test_each_query_has_an_answer(sample, blocks):
    for query in blocks:
        assert sample.execute(query).fetchall(), query


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("blocks", examples("python"))
def test_the_python_prints_or_saves_something(blocks, capsys, tmp_path):
    exec("\n".join(blocks), {})
    assert capsys.readouterr().out or list(tmp_path.glob("*.*"))


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("blocks", examples("sh"))
def test_the_commands_succeed(blocks):
    variables = environment(PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}")
    script = ["sh", "-e", "-c", "\n".join(blocks)]
    result = subprocess.run(script, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_table_reference_is_current():
    assert (ROOT / "docs/tables.md").read_text(encoding="utf-8") == reference(), "Run `make docs`."


def test_every_var_is_documented():
    settings = (ROOT / "docs/data.md").read_text(encoding="utf-8")
    for name in yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]:
        assert f"`{name}`" in settings
