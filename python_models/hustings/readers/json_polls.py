"""Polls in JSON: a list of records at any depth, as Politico and dawum publish them."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.layout import UnknownTable
from hustings.readers.own_series import read_own_polls
from hustings.readers.recent_polls import is_recent_polls, read_recent_polls
from hustings.readers.sheets import read_text
from hustings.reading.sheet import Sheet


def read_json_polls(path: Path) -> pd.DataFrame:
    """A row per poll and party. `file_row` counts polls from one."""
    try:
        content = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path.name}, line {error.lineno} is not JSON ({error.msg}). Download it again."
        ) from error
    if is_recent_polls(content):
        return read_recent_polls(content, path.name).assign(is_recent=True)
    try:
        records = _from_dawum(content) if _is_dawum(content) else _records(content)
        if not records:
            raise UnknownTable("it has no list of polls")
        table = pd.DataFrame(map(_flat, records), dtype=object).astype("str").fillna("")
        cells = pd.DataFrame([table.columns, *table.to_numpy()], dtype="str")
        return read_own_polls(Sheet(path.name, None, cells), None, None, ())
    except UnknownTable as reason:
        raise InputError(f"{path.name}: {reason}. Mend it, or move it out of polls/.") from None
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path.name} lacks {error}. Download it again.") from error


def _records(content: Any) -> list[dict[str, Any]]:
    """The list under `polls` or, with none, the longest."""
    if isinstance(content, dict):
        inner = [content["polls"]] if "polls" in content else content.values()
        return max(map(_records, inner), key=len, default=[])
    return [each for each in content if isinstance(each, dict)] if isinstance(content, list) else []


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        inner = _flat(value) if isinstance(value, dict) else {key: value}
        flat |= {f"{key} {name}" if name in flat else name: each for name, each in inner.items()}
    return flat


def _is_dawum(content: Any) -> bool:
    return isinstance(content, dict) and {"Surveys", "Parties", "Parliaments"} <= content.keys()


def _from_dawum(content: dict[str, Any]) -> list[dict[str, Any]]:
    """It gives parties, institutes and parliaments by their ids."""
    return [
        {
            "parliament": content["Parliaments"][survey["Parliament_ID"]]["Shortcut"],
            "pollster": content["Institutes"][survey["Institute_ID"]]["Name"],
            "sample_size": survey["Surveyed_Persons"],
            **survey["Survey_Period"],
            **{content["Parties"][id_]["Shortcut"]: x for id_, x in survey["Results"].items()},
        }
        for survey in content["Surveys"].values()
    ]
