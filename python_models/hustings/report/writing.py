"""Puts the sections, their rows, the charting library and the page's own code into one file."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import altair as alt
import jinja2
import vl_convert
from duckdb import DuckDBPyConnection

from hustings.core.cache import kept_for_user
from hustings.core.errors import InputError
from hustings.core.phrases import day
from hustings.report.blocks import Block, Figure
from hustings.report.packing import pack
from hustings.report.sections import archetypes, changes, flows, national, seats, trust
from hustings.report.source import Source
from hustings.report.specs import figure_spec
from hustings.warehouse import paths
from hustings.warehouse.published import connect, peek

SECTIONS = {
    "national": national,
    "seats": seats,
    "flows": flows,
    "archetypes": archetypes,
    "trust": trust,
}


def write_report(warehouse: Path, out: Path | None = None) -> Path:
    """Write the report of the warehouse in this folder, by default as `report.html` within it."""
    out = out or warehouse / "report.html"
    if out.suffix.lower() not in {".html", ".htm"}:
        raise InputError(f"The report is a web page, so {out} should end in .html.")
    with connect(warehouse) as connection:
        page = render_report(Source(connection), warehouse=warehouse)
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent) as folder:
        staged = Path(folder, out.name)
        staged.write_text(page, encoding="utf-8")
        staged.replace(out)
    return out


def render_report(
    source: Source, links: Mapping[str, str] | None = None, warehouse: Path | None = None
) -> str:
    """`links` join its menu. Given the `warehouse` folder, it compares with the build before."""
    sections = {name: module.section(source) for name, module in SECTIONS.items()}
    found = {name: section for name, section in sections.items() if section}
    headlines = {f"{name}-section": section.headline for name, section in found.items()}
    before = peek(paths.previous_folder(warehouse), _standing, None) if warehouse else None
    headlines["poll_average"] = changes.headline(source, before)
    return (
        templates()
        .get_template("report.html")
        .render(
            sections=[(name, SECTIONS[name], section) for name, section in sections.items()],
            headlines={place: line for place, line in headlines.items() if line},
            checks=[group for section in found.values() for group in section.checks],
            links=links or {},
            build=source.build,
            parties=source.parties.to_dict("records"),
            edition={
                "built": day(source.build["built_at"]),
                "is_simulated": bool(source.build["is_simulated"]),
                "home": source.home,
                "party_names": source.party_names,
            },
            interval=source.interval_name,
            vega=vega_script(),
        )
    )


def _standing(connection: DuckDBPyConnection) -> changes.Standing:
    return changes.standing(Source(connection))


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("hustings.report", "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"settings": _settings, "pack": pack, "day": day}
    return environment


def _settings(block: Block) -> dict[str, Any]:
    """What the page's code needs to know of a block, beside its rows."""
    names = ["kind", "name", "title", "note", "by"]
    if not isinstance(block, Figure):
        return {name: getattr(block, name) for name in names}
    names += ["credit", "caveats", "shares_of", "picks"]
    return {name: getattr(block, name) for name in names} | {"spec": figure_spec(block)}


def vega_script() -> str:
    """Vega, Vega-Lite and Vega-Embed. Bundling takes two seconds, so the result is kept."""
    vega_lite = alt.VEGALITE_VERSION.rpartition(".")[0]
    return kept_for_user(_bundle, vega_lite, version("vl-convert-python"))


def _bundle(vega_lite: str, bundler_version: str) -> str:
    return vl_convert.javascript_bundle(vl_version=vega_lite)  # type: ignore[call-arg]
