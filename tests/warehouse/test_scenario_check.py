"""A user's scenario seeds are checked before dbt starts."""

import pytest
from click.testing import CliRunner

from hustings.cli import main
from hustings.warehouse import runner
from hustings.warehouse.seeds import project_seed

VOTES, FLOWS = "scenario,party,percent\n", "scenario,origin,destination,share\n"
TACTICS = "scenario,kind,parties,share\n"


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Builds with these seeds, as far as the start of dbt."""
    monkeypatch.setattr(runner, "_run_dbt", lambda *_: ["dbt started"])
    monkeypatch.setattr(runner.workers, "start_aside", lambda *_: None)
    monkeypatch.setattr(runner.os, "environ", dict(runner.os.environ))
    (tmp_path / "data/seeds").mkdir(parents=True)

    def run(**seeds):
        for name, text in seeds.items():
            (tmp_path / f"data/seeds/{name}.csv").write_text(text)
        folders = ["--data", tmp_path / "data", "--warehouse", tmp_path / "warehouse"]
        return CliRunner().invoke(main, ["build", *map(str, folders)]).stderr

    return run


@pytest.mark.parametrize(
    ("seed", "text", "row", "remedy"),
    [
        ("votes", VOTES + "a,Lab,30\na,Whig,20", 3, "Use one of: Lab, Con"),
        ("votes", VOTES + "a,Lab,70\nb,Lab,20\na,Con,60", 4, "at most 100"),
        ("votes", VOTES + "a,Lab,0.3\na,Con,0.2", 2, "24, not 0.24"),
        ("votes", VOTES + "a,Lab,30\na,labour,20", 3, "Give each once"),
        ("votes", VOTES + "a,Lab,30\na,Con,", 3, "Fill it in"),
        ("votes", VOTES + "a,Lab,30\n,Con,20", 3, "Fill it in"),
        ("votes", VOTES + "a,Lab,-3", 2, "from zero up"),
        ("flows", FLOWS + "a,Lab,Grn,0.7\na,Lab,Ref,0.6", 3, "add up to at most 1"),
        ("flows", "voter_group," + FLOWS + "Posh,a,Lab,Grn,0.2", 2, "Use one of: "),
        ("tactics", TACTICS + "a,pact,Con,", 2, "Write, say, A+B"),
        ("tactics", TACTICS + "a,against,Ref,", 2, "Fill it in"),
        ("tactics", TACTICS + "a,against,Ref,0.4\na,truce,Ref,0.4", 3, "against"),
    ],
)
def test_a_scenario_that_cannot_be_used_is_refused_first(build, seed, text, row, remedy):
    said = build(**{f"scenario_{seed}": text})
    assert f"scenario_{seed}.csv, row {row}" in said and remedy in said


def test_sound_scenarios_pass_however_they_are_spelt(build):
    said = build(
        scenario_votes="Scenario;Party;Percent;Place\na;Labour;30,5;\na;RB;4;\na;SNP;34;Scotland",
        scenario_flows="voter_group," + FLOWS + "average,a,Lab,Green,0.2\n,a,Lab,Ref,0.1",
        scenario_tactics=TACTICS + "a,Pact,Con+Reform,\na,against,Ref,0.4",
    )
    assert "dbt started" in said


def test_copies_of_the_projects_scenarios_do_not_stop_another_country(build):
    first_release = project_seed("scenario_votes").read_text().replace(",place", "")
    said = build(
        party_mapping="party,name,kind,colour,labels\nA,Alpha,main,#111111,\nB,Beta,main,#222222,",
        party_blocs="bloc,party",
        scenario_votes=first_release.replace(",\n", "\n"),
        scenario_flows=project_seed("scenario_flows").read_text(),
    )
    assert "dbt started" in said
