import json
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner

from hustings.cli import main


def run(warehouse, *arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--warehouse", str(warehouse)])


def test_each_format_keeps_text_as_text(sample_folder):
    sql = "select '=1+1' as name, chr(27) as code, -1.5 as number, 'nan'::double as gap"
    as_csv, as_json, as_table = (
        run(sample_folder, "query", sql, "--format", name) for name in ("csv", "json", "table")
    )
    assert as_csv.stdout == "name,code,number,gap\n'=1+1,\x1b,-1.5,\n"
    assert json.loads(as_json.stdout) == [
        {"name": "=1+1", "code": "\x1b", "number": -1.5, "gap": None}
    ]
    assert as_table.stdout.splitlines()[2].split() == ["=1+1", "\\x1b", "-1.5"]
    assert "Simulated" in as_table.stderr


def test_a_query_cannot_write(sample_folder):
    result = run(sample_folder, "query", "drop table flow_matrix")
    assert result.exit_code == 1
    assert "read-only" in result.stderr


@pytest.mark.parametrize("sql", ["copy wards to '{}'", "attach '{}.db'", "export database '{}.d'"])
def test_a_query_writes_no_file(sample_folder, tmp_path, sql):
    (tmp_path / "thesis").write_text("mine")
    assert run(sample_folder, "query", sql.format(tmp_path / "thesis")).exit_code == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_json_keeps_columns_that_share_a_name(sample_folder):
    result = run(sample_folder, "query", "select 1 as a, 2 as a, 3 as a_1", "--format", "json")
    assert json.loads(result.stdout) == [{"a": 1, "a_2": 2, "a_1": 3}]


def test_a_missing_warehouse_says_how_to_build_one(tmp_path):
    assert "Run `hustings build` first" in run(tmp_path, "query", "select 1").stderr


def test_tables_export_whole_and_marked_as_simulated(sample_folder, sample, tmp_path):
    expected = sample.sql("select share from flow_matrix").df()["share"].to_list()
    for suffix, read in {"csv": pd.read_csv, "parquet": pd.read_parquet}.items():
        run(sample_folder, "export", "flow_matrix", "--format", suffix, "--out", tmp_path)
        saved = read(tmp_path / f"simulated_flow_matrix.{suffix}")
        assert saved["share"].round(12).to_list() == pd.Series(expected).round(12).to_list()


def test_help_loads_no_numerical_library():
    script = (
        "import sys; from hustings.cli import main; main(['--help'], standalone_mode=False);"
        "assert not {'numpy', 'pandas', 'dbt'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
