"""Puts the sections, their rows, the charting library and the page's own code into one file."""

from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import altair as alt
import jinja2
import vl_convert

from hustings.core.cache import kept_for_user
from hustings.core.errors import InputError
from hustings.core.phrases import day
from hustings.report.blocks import Block, Figure
from hustings.report.packing import pack
from hustings.report.sections import archetypes, flows, national, seats, trust
from hustings.report.source import Source
from hustings.warehouse.published import connect

SECTIONS = {
    "flows": flows,
    "national": national,
    "archetypes": archetypes,
    "seats": seats,
    "trust": trust,
}


def write_report(warehouse: Path, out: Path | None = None) -> Path:
    """Write the report of the warehouse in this folder, by default as `report.html` within it."""
    out = out or warehouse / "report.html"
    if out.suffix.lower() not in {".html", ".htm"}:
        raise InputError(f"The report is a web page, so {out} should end in .html.")
    with connect(warehouse) as connection:
        page = _render(Source(connection))
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent) as folder:
        staged = Path(folder, out.name)
        staged.write_text(page, encoding="utf-8")
        staged.replace(out)
    return out


def _render(source: Source) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("hustings.report", "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"payload": _payload, "day": day}
    # Checking each of Altair's objects against its schema is slow; the tests draw every chart.
    with alt.utils.schemapi.debug_mode(False):
        return templates.get_template("report.html").render(
            sections=[(name, module, module.section(source)) for name, module in SECTIONS.items()],
            build=source.build,
            parties=source.parties.to_dict("records"),
            interval=source.interval_name,
            vega=vega_script(),
        )


def _payload(block: Block) -> dict[str, Any]:
    payload = {"kind": block.kind, "name": block.name, "title": block.title, "by": block.by}
    if not isinstance(block, Figure):
        return payload | {"rows": pack(block.rows)}
    chart = block.draw(block.rows)
    rows, chart.data = chart.data, alt.NamedData("rows")
    spec = chart.to_dict(validate=False)
    return payload | {"rows": pack(rows), "spec": spec, "picks": block.picks}


def vega_script() -> str:
    """Vega, Vega-Lite and Vega-Embed. Bundling takes two seconds, so the result is kept."""
    vega_lite = alt.VEGALITE_VERSION.rpartition(".")[0]
    return kept_for_user(_bundle, vega_lite, version("vl-convert-python"))


def _bundle(vega_lite: str, bundler_version: str) -> str:
    return vl_convert.javascript_bundle(vl_version=vega_lite)  # type: ignore[call-arg]
