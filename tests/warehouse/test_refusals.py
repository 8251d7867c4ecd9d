"""What `hustings build` refuses before dbt starts."""

import numpy as np
import pandas as pd
import pytest

from hustings import InputError
from hustings.readers import limits
from hustings.warehouse import runner, settings
from tests.warehouse.wards import own_table, write


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    monkeypatch.setattr("os.environ", {})
    monkeypatch.setattr(runner, "_run_dbt", lambda *_: ["dbt was started"])
    (tmp_path / "data/local").mkdir(parents=True)

    def refuse(warehouse="warehouse"):
        with pytest.raises(InputError) as error:
            runner.build(tmp_path / warehouse, tmp_path / "data")
        return str(error.value)

    return refuse


def save(table, path):
    writers = {".csv": table.to_csv, ".xlsx": table.to_excel, ".parquet": table.to_parquet}
    writers[path.suffix](path, index=False)


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_a_transposed_table(refusal, tmp_path, suffix):
    table = pd.DataFrame(np.ones((2, 2500), int)).add_prefix("Ward ")
    save(table, tmp_path / f"data/local/wards.{suffix}")
    assert "transposed" in refusal()


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
@pytest.mark.parametrize(("wards", "message"), [(41, "41 areas in one"), (40, "dbt was started")])
def test_too_many_areas_but_not_many_rows(refusal, tmp_path, monkeypatch, suffix, wards, message):
    monkeypatch.setattr(limits, "MAX_AREAS", 40)
    save(own_table(wards=wards), tmp_path / f"data/local/wards.{suffix}")
    assert message in refusal()


def test_too_many_options(refusal, tmp_path):
    write(tmp_path, "local/wards.csv", own_table())
    write(tmp_path, "seeds/party_mapping.csv", pd.DataFrame({"party": range(31), "kind": "Main"}))
    assert "makes 31 options" in refusal()


def test_two_versions_of_a_seed(refusal, tmp_path):
    for name in ("seeds/flow_priors.csv", "seeds/old/Flow priors.csv"):
        write(tmp_path, name, pd.DataFrame({"setting": ["noise"], "value": [1]}))
    assert "both replace the seed flow_priors" in refusal()


def test_a_path_that_duckdb_cannot_write_to(refusal):
    assert "since it has a ?" in refusal("why?")


@pytest.mark.parametrize("name", settings.defaults())
def test_a_null_var_is_the_default_or_none(name):
    assert settings.parse(f"{{{name}: null}}") in ({}, {name: None})


@pytest.mark.parametrize(
    "text",
    [
        *("interval: 80", "seed: -1", "draws: 1.5", "folds: true", "archetypes: many"),
        *("comparisons: [2022, 2026]", "comparisons: [[2022, null]]", "poll_horizons: [soon]"),
        *("next_election: soon", "flow_models: latent", "new_party: {a: 1}"),
    ],
)
def test_a_bad_var_is_named(text):
    with pytest.raises(InputError, match=f"The var {text.partition(':')[0]} is .* Give"):
        settings.parse(f"{{{text}}}")
