"""The vars that a user may set, checked before they reach any model."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

import yaml

from hustings.core.errors import InputError
from hustings.warehouse import paths

_MAY_BE_NONE = {"new_party", "wider_country", "next_election", "archetypes"}


def _whole(least: int) -> tuple[Callable[[Any], bool], str]:
    def holds(value: Any) -> bool:
        return _kind(value) is float and value % 1 == 0 and least <= value < 2**31

    return holds, f"a whole number, {least} or more"


def _is_pair(pair: Any) -> bool:
    return isinstance(pair, list) and [_kind(name) in (float, str) for name in pair] == [True] * 2


_RULES: dict[str, tuple[Callable[[Any], Any], str]] = {
    "interval": (lambda width: 0 < width < 1, "a fraction between 0 and 1, such as 0.9"),
    "seed": _whole(0),
    "draws": _whole(1),
    "folds": _whole(2),
    "min_wards": _whole(1),
    "archetypes": _whole(1),
    "max_electorate_change": (lambda change: change >= 0, "a fraction, such as 0.2"),
    "comparisons": (lambda pairs: all(map(_is_pair, pairs)), "pairs, such as [[2022, 2026]]"),
    "place_variables": (
        lambda names: all(_kind(name) is str for name in names),
        "names, such as [Degrees]",
    ),
    "poll_horizons": (lambda days: all(map(_whole(0)[0], days)), "days, such as [1, 30]"),
    "next_election": (lambda day: date.fromisoformat(str(day)), "a date, such as 2029-05-03"),
}


def defaults() -> dict[str, Any]:
    project = (paths.PROJECT / "dbt_project.yml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(project)["vars"])


def parse(text: str) -> dict[str, Any]:
    """What `--vars` changes. A null leaves the default, unless that setting can be none."""
    try:
        given = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError):
        given = None
    if not isinstance(given, dict):
        raise InputError(f"--vars is {text}. Give a YAML mapping, such as '{{interval: 0.9}}'.")
    known = defaults()
    if unknown := given.keys() - known.keys():
        raise InputError(
            f"There is no var {min(map(str, unknown))}. The vars are {', '.join(known)}."
        )
    settings = {name: v for name, v in given.items() if v is not None or name in _MAY_BE_NONE}
    check(settings)
    return settings


def check(settings: Mapping[str, Any]) -> None:
    for name, default in defaults().items():
        value = settings.get(name, default)
        if value is None and name in _MAY_BE_NONE:
            continue
        holds, wanted = _RULES.get(name, (lambda _: True, f"something like {default}"))
        try:
            is_sound = (default is None or _kind(value) is _kind(default)) and holds(value)
        except ValueError:
            is_sound = False
        if not is_sound:
            raise InputError(
                f"The var {name} is {'null' if value is None else value}. Give {wanted}."
            )


def _kind(value: Any) -> type:
    return {int: float, date: str}.get(type(value), type(value))
