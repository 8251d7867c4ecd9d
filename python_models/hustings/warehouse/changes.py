"""What moved between the published warehouse and the one that it replaced, and what moved it."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core.labels import listed
from hustings.readers.listing import SEEDS, folder_of
from hustings.warehouse import paths, published


class _Subject(NamedTuple):
    folders: tuple[str, ...]  # those that it is worked out from, beside the seeds
    query: str  # of each figure's name, its value, and whether a summary may lead with it


# A general election's comparison has no councils; format 1 has no other way to tell one.
_FLOWS = """
    select format('{} to {}, {} to {}', origin, destination, from_date, to_date), 100 * share,
        is_latest and not is_prior_dominated
    from flow_matrix join comparisons using (from_date, to_date) where is_lead_model
"""
_SUBJECTS = {
    "polls": _Subject(
        ("polls",),
        "select country, count(distinct poll_id), false from national_polls group by 1",
    ),
    "poll average (%)": _Subject(
        ("polls", "history", "general"),
        """
        select party || ', ' || country, 100 * share, true
        from poll_average where country in (select polled_country from national_polls)
        qualify date = max(date) over (partition by country)
        """,
    ),
    "vote (%)": _Subject(
        ("polls", "history", "general"),
        """
        select concat_ws(', ', party, country, replace(target, '_', ' ')), 100 * share, false
        from national_outlook where target in ('current', 'next_election')
        """,
    ),
    "seats": _Subject(
        ("polls", "history", "general", "by_elections", "census", "local", "small_areas"),
        """
        select party || ', ' || replace(scenario, '_', ' '), seats, scenario = 'current_polls'
        from seat_totals where method = 'flows' and not is_carried_over
        """,
    ),
    "flows (%)": _Subject(("local", "small_areas"), f"{_FLOWS} and councils is not null"),
    "general election flows (%)": _Subject(("general", "census"), f"{_FLOWS} and councils is null"),
    "wards": _Subject(
        ("local", "small_areas"),
        "select format('Compared, {} to {}', from_date, to_date), wards, false from comparisons "
        "where councils is not null",
    ),
    "archetypes (%)": _Subject(
        ("census", "general"),
        "select concat_ws(', ', label, method, archetype), 100 * share, true from archetypes",
    ),
}
COLUMNS = ["subject", "figure", "before", "after", "change", "moved_by"]
NO_EARLIER_BUILD = "There is no earlier build to compare with. The next build will have this one."
_HOW = {(True, True): "changed", (False, True): "added", (True, False): "removed"}
_LEAST_CHANGE = 0.05  # less would be printed as 0.0


@dataclass(frozen=True)
class _Build:
    info: pd.Series
    figures: pd.DataFrame
    files: dict[str, str]  # checksums
    settings: dict[str, object]
    notes: list[str]


@dataclass(frozen=True)
class Changes:
    since: str
    inputs: list[str]  # such as "polls/may.csv added"
    figures: pd.DataFrame
    leading: pd.DataFrame  # the largest change of each subject
    old_notes: list[str]

    @property
    def heading(self) -> str:
        return f"Since the build of {self.since} ({listed(self.inputs) or 'the same input'})"

    @property
    def summary(self) -> str:
        if self.figures.empty:
            return f"{self.heading}, nothing moved."
        moves = [f"{r.subject} {r.figure} {r.change:+.1f}; " for r in self.leading.itertuples()]
        rest = f"`hustings changes` lists all {len(self.figures):,}."
        return f"{self.heading}: {''.join(moves)}{rest}"


def find_changes(warehouse: Path) -> Changes | None:
    """None if there is no earlier build, or only one of the two is of the sample."""
    with published.connect(warehouse) as connection:
        now = _described(connection)
    before = published.peek(paths.previous_folder(warehouse), _described, None)
    if before is None or before.info["is_simulated"] != now.info["is_simulated"]:
        return None
    inputs = _changed_inputs(before, now)
    # A subject that a partial build left out has not moved.
    shared = set(before.figures["subject"]) & set(now.figures["subject"])
    figures = now.figures.rename(columns={"value": "after"}).merge(
        before.figures.rename(columns={"value": "before"}).drop(columns="leads"), how="outer"
    )
    figures["change"] = figures["after"] - figures["before"]
    is_new = ~figures["subject"].isin(shared) & figures["after"].notna()
    has_moved = figures["subject"].isin(shared) & ~(figures["change"].abs() < _LEAST_CHANGE)
    figures = figures.assign(
        moved_by=figures["subject"].map({name: _causes(name, inputs) for name in _SUBJECTS}),
        order=figures["subject"].map(list(_SUBJECTS).index),
        size=-figures["change"].abs(),
    )
    figures = figures[is_new | has_moved].sort_values(["order", "size", "figure"])
    return Changes(
        since=f"{before.info['built_at']:%Y-%m-%d %H:%M} UTC",
        inputs=[f"{name} {how}" for name, how in inputs.items()],
        figures=figures[COLUMNS].reset_index(drop=True),
        leading=figures[figures["leads"].eq(True)].dropna(subset="change").groupby("order").head(1),
        old_notes=before.notes,
    )


def _described(connection: DuckDBPyConnection) -> _Build:
    rows, files = [], {}
    # A partial or older warehouse lacks some tables.
    for name, subject in _SUBJECTS.items():
        with suppress(*published.OUTDATED):
            rows += [(name, *row) for row in connection.execute(subject.query).fetchall()]
    with suppress(*published.OUTDATED):
        query = "select file, sha256 from sources where layout is not null"
        files = dict(connection.execute(query).fetchall())
    info = connection.execute("from build_info").df().iloc[0]
    stated = {"interval": float(info["interval_width"]), "seed": int(info["seed"])}
    figures = pd.DataFrame(rows, columns=["subject", "figure", "value", "leads"])
    return _Build(
        info,
        figures.astype({"subject": "str", "figure": "str", "value": float}),
        files,
        json.loads(info.get("settings", "{}")) | stated,
        published.notes(connection),
    )


def _changed_inputs(before: _Build, now: _Build) -> dict[str, str]:
    files = {
        name: _HOW[name in before.files, name in now.files]
        for name in sorted(before.files.keys() | now.files.keys())
        if before.files.get(name) != now.files.get(name)
    }
    names = sorted(before.settings.keys() | now.settings.keys())
    changed = (name for name in names if before.settings.get(name) != now.settings.get(name))
    return files | {f"the var {name}": "changed" for name in changed}


def _causes(subject: str, inputs: dict[str, str]) -> str:
    folders = (*_SUBJECTS[subject].folders, SEEDS)
    causes = [name for name in inputs if "/" not in name or folder_of(name) in folders]
    return listed(causes) or "a new version of Hustings or its libraries"
