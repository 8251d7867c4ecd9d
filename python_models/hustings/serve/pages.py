"""The addresses. A live page is a shell, which asks for its figures and draws them."""

import json
from functools import lru_cache
from http import HTTPStatus
from importlib.resources import files
from typing import Any

import jinja2
import pandas as pd
from flask import Flask, Response, jsonify, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue

from hustings.charts.specs import vega_script
from hustings.core import phrases
from hustings.core.errors import InputError
from hustings.core.intervals import DEFAULT_INTERVAL
from hustings.report.source import Source
from hustings.report.wording import with_days, written_out
from hustings.report.writing import render_report
from hustings.seats.what_if import USUAL_TRANSFER
from hustings.serve.build import Build, latest_build
from hustings.serve.night import Follower
from hustings.serve.what_if import what_if
from hustings.warehouse import published
from hustings.warehouse.opened import Warehouse

VIEWS = {"What if": "/what-if", "Election night": "/night"}
_REPORT_FILES = str(files("hustings.report") / "page")


def create_app(warehouse: Warehouse, night: Follower) -> Flask:
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_loader = jinja2.FileSystemLoader([f"{app.root_path}/templates", _REPORT_FILES])
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters |= {
        "chance": phrases.chance,
        "day": phrases.day,
        "with_days": with_days,
        "written_out": written_out,
        "whole": "{:,.0f}".format,
    }
    app.jinja_env.globals |= {"views": {"Report": "/", **VIEWS}, "interval": DEFAULT_INTERVAL}

    @app.get("/")
    def report() -> str:
        return _report(latest_build(warehouse))

    @app.get("/what-if")
    def what_if_page() -> str:
        build = latest_build(warehouse)
        return render_template(
            "what_if.html", build=build, form=build.form, usual_transfer=USUAL_TRANSFER
        )

    @app.get("/what-if/figures")
    def what_if_figures() -> Response:
        build = latest_build(warehouse)
        fields = request.args.items(multi=True)
        stated = tuple((name, x.strip()) for name, x in fields if x.strip() and name != "area")
        return _figures("what_if_figures.html", build, what_if(build, stated))

    @app.get("/night")
    def night_page() -> str:
        return render_template("night.html", build=latest_build(warehouse))

    @app.get("/night/figures")
    def night_figures() -> Response:
        build = latest_build(warehouse)
        return _figures("night_figures.html", build, night.figures(build))

    @app.get("/report/vega.js")
    def vega() -> Response:
        return Response(vega_script(), mimetype="text/javascript")

    @app.get("/report/<name>")
    def report_file(name: str) -> Response:
        return send_from_directory(_REPORT_FILES, name)

    for error in (InputError, OSError, *published.UNREADABLE):
        app.register_error_handler(error, _problem)
    return app


@lru_cache(maxsize=1)
def _report(build: Build) -> str:
    with published.connect(build.warehouse.folder) as connection:
        return render_report(Source(connection), build.warehouse.folder, VIEWS)


def _figures(template: str, build: Build, figures: dict[str, Any]) -> Response:
    return jsonify(
        build=build.version,
        html=render_template(template, build=build, area=request.args.get("area"), **figures),
        totals=_records(figures["table"]),
        seats=_records(figures["outcome"].map_rows),
        votes=figures.get("votes", {}),
        problem=figures.get("problem", ""),
    )


def _records(rows: pd.DataFrame) -> list[dict[str, Any]]:
    return json.loads(rows.to_json(orient="records"))


def _problem(error: Exception) -> ResponseReturnValue:
    is_unreadable = isinstance(error, published.UNREADABLE)
    problem = published.remedy("The warehouse", error) if is_unreadable else str(error)
    if request.path.endswith("/figures"):
        return jsonify(problem=problem), HTTPStatus.UNPROCESSABLE_ENTITY
    return render_template("problem.html", problem=problem), HTTPStatus.UNPROCESSABLE_ENTITY
