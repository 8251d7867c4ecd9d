import json

import pandas as pd
import pytest
from click.testing import CliRunner

import hustings
from hustings.cli import main
from hustings.flows.simulate import simulate_linear

TRUTH = simulate_linear(40, ["=Left", "Right", "DNV"], seed=0)
BEFORE, AFTER = (
    (side * 4000).round().astype(int).rename(index="Area {}".format).rename_axis("area")
    for side in (TRUTH.before, TRUTH.after)
)


def flows(folder, before, after, *options):
    for name, text in {"before.csv": before, "after.csv": after}.items():
        (folder / name).write_text(text)
    files = [str(folder / "before.csv"), str(folder / "after.csv")]
    return CliRunner().invoke(main, ["flows", *files, *options])


def with_electorate(table):
    return table.assign(Roll=table.sum(axis="columns"), district=["N", "S"] * 20).drop(
        columns="DNV"
    )


UNTIDY = {
    "clean": AFTER.to_csv(),
    "reversed, in capitals": AFTER[::-1].rename(index=str.upper).to_csv(),
    "title and totals": "Results\n\n"
    + pd.concat([AFTER, AFTER.sum().to_frame("Total").T]).to_csv(),
    "row numbers": AFTER[::-1].reset_index().to_csv(),
    "thousands": AFTER.map("{:,}".format).to_csv(),
    "decimal commas": AFTER.astype(float).to_csv(sep=";", decimal=","),
    "a text column": AFTER.assign(winner="Left").to_csv(),
}


@pytest.mark.parametrize("variant", UNTIDY)
def test_the_command_gives_the_api_s_answer(tmp_path, variant):
    result = flows(tmp_path, BEFORE.to_csv(), UNTIDY[variant], "--format", "json")
    found = [cell["share"] for cell in json.loads(result.stdout)]
    assert found == pytest.approx(list(hustings.fit_flows(BEFORE, AFTER).matrix["share"]))
    assert "voters only" not in result.stderr


def test_an_electorate_gives_the_non_voters_and_a_group_is_pooled(tmp_path):
    files = [with_electorate(side).to_csv() for side in (BEFORE, AFTER)]
    result = flows(
        tmp_path, *files, "--electorate", "roll", "--group", "District", "--format", "json"
    )
    expected = hustings.fit_flows(BEFORE, AFTER, groups=["N", "S"] * 20).matrix["share"]
    assert [cell["share"] for cell in json.loads(result.stdout)] == pytest.approx(list(expected))


def test_without_non_voters_it_says_so_and_a_formula_stays_text(tmp_path):
    files = [side.drop(columns="DNV").to_csv() for side in (BEFORE, AFTER)]
    result = flows(tmp_path, *files, "--format", "csv")
    assert "among voters only" in result.stderr
    assert result.stdout.splitlines()[1].startswith("'=Left,'=Left,0.")


@pytest.mark.parametrize(
    ("after", "options", "cause"),
    [
        (pd.concat([AFTER, AFTER[:1]]).to_csv(), [], "after.csv has a repeated area: Area 0"),
        (AFTER.assign(Right=-5).to_csv(), [], "after.csv, row 2 (Area 0): Right is -5"),
        (AFTER.to_csv(header=False), [], "after.csv has no header"),
        (AFTER.drop(columns="DNV").assign(electorate=9).to_csv(), [], "turnout is over 100%"),
        (AFTER.to_csv(), ["--group", "county"], "Neither file has a column county"),
        ("area,A,B\nx,1.234,987\ny,2.345,876\n", [], "may be a decimal or thousands"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, after, options, cause):
    result = flows(tmp_path, BEFORE.to_csv(), after, *options)
    assert result.exit_code == 1
    assert cause in result.stderr
