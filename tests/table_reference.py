"""Prints docs/tables.md, from the dbt YAML. `make docs` saves it; a test keeps it current."""

import yaml

from tests.shared_data import ROOT

INTRODUCTION = """# Tables

Generated from the dbt YAML by `make docs`. These tables are in schema `main`, with the same
descriptions as DuckDB comments. Shares are fractions from 0 to 1. `_lower` and `_upper` bound an
80% interval, unless the var `interval` says otherwise.
"""


def reference():
    lines = [INTRODUCTION]
    for folder in sorted((ROOT / "dbt_project/models/marts").iterdir()):
        lines.append(f"## {folder.name.capitalize()}\n")
        for path in sorted(folder.glob("*.yml")):
            for model in yaml.safe_load(path.read_text(encoding="utf-8")).get("models", []):
                lines += [f"### `{model['name']}`\n", model["description"].strip(), ""]
                lines += ["| Column | Meaning |", "|---|---|"]
                lines += [
                    f"| `{c['name']}` | {c['description'].strip()} |" for c in model["columns"]
                ]
                lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    print(reference(), end="")
