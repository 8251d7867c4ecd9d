"""The manual's examples run as written, and its references are current."""

import os
import re
import shlex
import shutil
import subprocess

import click
import pandas as pd
import pytest
import yaml

import hustings
from hustings.cli import main
from hustings.flows import registry
from hustings.flows.simulate import simulate_linear
from hustings.readers.folder import read_folder
from hustings.readers.listing import list_folder
from hustings.warehouse import seeds
from tests.commands import BIN, environment
from tests.shared_data import DATA, ROOT
from tests.table_reference import reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
WALKTHROUGH = ROOT / "docs/walkthrough.md"  # the one page that needs the real data


def blocks_of(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def examples(language, but=None):
    """The pages that have examples in a language, each with its examples."""
    found = {page: blocks_of(page, language) for page in PAGES if page != but}
    return [pytest.param(blocks, id=page.name) for page, blocks in found.items() if blocks]


def run_script(blocks):
    variables = environment(PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}")
    script = ["sh", "-e", "-c", "\n".join(blocks)]
    result = subprocess.run(script, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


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
@pytest.mark.parametrize("blocks", examples("sh", but=WALKTHROUGH))
def test_the_commands_succeed(blocks):
    assert run_script(blocks)


def test_the_walkthrough_ends_with_what_a_new_poll_moved(real_folder, tmp_path, monkeypatch):
    shutil.copytree(real_folder, tmp_path / "warehouse")
    shutil.copytree(DATA, tmp_path / "data", copy_function=os.symlink)
    (tmp_path / "data/polls").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    said = run_script(blocks_of(WALKTHROUGH, "sh"))
    assert "(polls/mine.csv added): poll average" in said
    assert "flows (%)" not in said


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("blocks", examples("bash"))
def test_commands_that_need_a_network_or_a_whole_build_are_well_formed(blocks, tmp_path):
    """The tests of each command run it, on a local server or a small folder."""
    (tmp_path / "data").mkdir()
    lines = re.findall(r"\bhustings (.*)", "".join(blocks))
    assert lines
    for name, *arguments in map(shlex.split, lines):
        main.get_command(click.Context(main), name).make_context(name, arguments)


@pytest.mark.parametrize(
    ("name", "text"), [found for page in PAGES for found in blocks_of(page, r"csv (\S+)")]
)
def test_each_file_is_read_whole(name, text, tmp_path):
    path = tmp_path / name
    path.parent.mkdir()
    path.write_text(text, encoding="utf-8")
    listing = list_folder(tmp_path, tmp_path / "warehouse")
    for seed in seeds.own_seeds(listing):
        assert list(pd.read_csv(path)) == list(pd.read_csv(seeds.project_seed(seed)))
        return
    read = read_folder(listing, *seeds.for_reading(listing), False)
    assert read["sources"]["rows_read"].tolist() == [len(text.splitlines()) - 1]


def test_the_added_flow_model_recovers_simulated_flows(monkeypatch):
    example = {}
    exec("\n".join(blocks_of(ROOT / "docs/extending.md", "python")), example)
    monkeypatch.setattr(registry, "REGISTRY", (*registry.REGISTRY, example["GOODMAN"]))
    monkeypatch.setattr(registry, "MODELS", (*registry.MODELS, "goodman"))
    truth = simulate_linear(400, ["Red", "Blue", "Gold"], seed=1)
    fit = hustings.fit_flows(truth.before, truth.after, model="goodman", draws=100)
    assert fit.matrix["share"].to_numpy() == pytest.approx(truth.flows.to_numpy().ravel(), abs=0.03)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for file, heading in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert heading in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]


def test_the_table_reference_is_current():
    assert (ROOT / "docs/tables.md").read_text(encoding="utf-8") == reference(), "Run `make docs`."


def test_every_var_is_documented():
    settings = (ROOT / "docs/data.md").read_text(encoding="utf-8")
    for name in yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]:
        assert f"`{name}`" in settings
