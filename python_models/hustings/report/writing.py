"""Puts the sections, their rows, the charting library and the page's own code into one file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jinja2

from hustings.charts.specs import kept_spec, vega_script
from hustings.core.errors import InputError
from hustings.core.phrases import day
from hustings.reading.names import COMPASS, SILENT, SPELT_OUT
from hustings.report.blocks import Block, Figure
from hustings.report.packing import pack
from hustings.report.sections import archetypes, changes, flows, national, seats, trust
from hustings.report.source import Source
from hustings.warehouse import paths
from hustings.warehouse.published import connect, peek

SECTIONS = {
    "national": national,
    "seats": seats,
    "flows": flows,
    "archetypes": archetypes,
    "trust": trust,
}
_NAME_WORDS = {"silent": sorted(SILENT), "compass": sorted(COMPASS), "spelt_out": SPELT_OUT}


def write_report(warehouse: Path, out: Path | None = None) -> Path:
    """Write the report of the warehouse in this folder, by default as `report.html` within it."""
    out = out or warehouse / "report.html"
    if out.suffix.lower() not in {".html", ".htm"}:
        raise InputError(f"The report is a web page, so {out} should end in .html.")
    with connect(warehouse) as connection:
        page = render_report(Source(connection), warehouse, links={})
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent) as folder:
        staged = Path(folder, out.name)
        staged.write_text(page, encoding="utf-8")
        staged.replace(out)
    return out


def render_report(source: Source, warehouse: Path, links: Mapping[str, str]) -> str:
    """The `warehouse` folder has the build before, to compare with. `links` join the menu."""
    sections = {name: module.section(source) for name, module in SECTIONS.items()}
    found = {name: section for name, section in sections.items() if section}
    headlines = {f"{name}-section": section.headline for name, section in found.items()}
    before = peek(paths.previous_folder(warehouse), lambda it: changes.standing(Source(it)), None)
    headlines["poll_average"] = changes.headline(source, before)
    return (
        _templates()
        .get_template("report.html")
        .render(
            sections=[(name, SECTIONS[name], section) for name, section in sections.items()],
            headlines={place: line for place, line in headlines.items() if line},
            checks=[group for section in found.values() for group in section.checks],
            links=links,
            build=source.build,
            parties=source.parties.query("kind != 'unlisted'").to_dict("records"),
            edition={
                "built": day(source.build["built_at"]),
                "is_simulated": bool(source.build["is_simulated"]),
                "home": source.home,
                "party_names": source.party_names,
                "name_words": _NAME_WORDS,
            },
            interval=source.interval_name,
            vega=vega_script(),
        )
    )


@cache
def _templates() -> jinja2.Environment:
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
    settings = {name: getattr(block, name) for name in ["kind", "name", "title", "note", "by"]}
    if isinstance(block, Figure):
        names = ["place", "credit", "caveats", "shares_of", "picks"]
        settings |= {name: getattr(block, name) for name in names}
        outline = block.rows.head(0) if block.outline is None else block.outline
        settings["spec"] = kept_spec(block.draw, outline, block.parties)
    return settings
