"""Who switched to whom."""

from functools import partial
from typing import Any

import pandas as pd

from hustings.charts import flows as charts
from hustings.core.phrases import percent
from hustings.report.blocks import (
    Control,
    Figure,
    Group,
    Headline,
    Section,
    Sentence,
    Table,
    records,
    sentences,
)
from hustings.report.sections.flow_lookups import CELLS, COMPARISON, DAGGER, lookups
from hustings.report.sections.flow_places import by_kind_of_place
from hustings.report.source import Source
from hustings.report.wording import counted, roughly, written_out

TITLE, LINK = "Who switched to whom", "Flows"
MISSING = (
    "No flows were fitted. Add ward results for two elections to the data folder's local/, or "
    "fetch Britain's with “hustings download”, and build again."
)
MOST_DOTS, MOST_DOTS_IN_ALL = 600, 4_200  # wards drawn in one comparison, and over all of them
CHOICE = ("comparison", "model")
UNTESTED = "This warehouse has no record of this model's tests against known flows."
OF_OTHER_ELECTIONS = "This is the model's record elsewhere, not on these elections. "


def section(source: Source) -> Section | None:
    comparisons = source.with_defaults("comparisons", kind="'local'", description="null::text")
    fits = source.read(f"""
        with switches as (
            select distinct on (from_date, to_date, model) *
            from {source.with_defaults("flow_matrix", hardly_stood="false")}
            where origin <> destination and voters > 0 and not (is_prior_dominated or hardly_stood)
                and origin in (select party from parties where kind in ('main', 'regional'))
                and destination in (select party from parties where kind in ('main', 'regional'))
            order by voters desc
        ), fits as (
            select distinct from_date, to_date, model, is_lead_model, is_conditional, basis
            from flow_matrix
        )
        select {COMPARISON} as comparison, fits.*, pairs.* exclude (from_date, to_date),
            origin, destination, share, share_lower, share_upper, voters
        from fits join {comparisons} as pairs using (from_date, to_date)
        left join switches using (from_date, to_date, model)
        order by is_latest desc, kind desc, to_date desc, from_date desc, fits.is_lead_model desc,
            model
    """)
    if fits.empty:
        return None
    local_comparisons = max(1, fits["comparison"][fits["kind"] == "local"].nunique())
    most_dots = min(MOST_DOTS, max(1, MOST_DOTS_IN_ALL // local_comparisons))
    figure = partial(Figure, by=CHOICE, parties=source.parties)
    matrix = _cells(source, "flow_matrix")
    # A track record is of real elections, so it is never marked as simulated.
    record_opening = "" if source.is_british else OF_OTHER_ELECTIONS
    record = _notes(
        source, fits.assign(is_simulated=False), "track_record", record_opening, UNTESTED
    )
    return Section(
        sentences("flow_finding", fits, partial(_finding, source), CHOICE),
        record,
        [
            _matrix(source, figure, fits, matrix),
            by_kind_of_place(source),
            *lookups(source, local_comparisons),
        ],
        _headline(source, records(fits)[0]),
        [_checks(source, figure, matrix, most_dots)],
    )


def _headline(source: Source, fit: Any) -> Headline:
    figure = "None stands out"
    if pd.notna(fit.origin):
        figure = f"{source.party_name(fit.origin)} to {source.party_name(fit.destination)}"
    text = _finding(source, fit)
    if fit.kind == "local":
        text += " The wards are not a national sample."
    return Headline("The largest switch", figure, text, source.build["is_simulated"])


def _finding(source: Source, fit: Any) -> str:
    where = f"In {_areas(fit)} that voted in the {_elections(fit)} of both {_months(fit, 'and')}"
    if pd.isna(fit.origin):
        return f"{where}, the results say too little to single out any switch between parties."
    interval = source.interval(percent(fit.share_lower), percent(fit.share_upper))
    condition = ", if every ward behaves alike" if fit.is_conditional else ""
    verb = "came to favour" if fit.basis == "intention" else "moved to"
    return (
        f"{where}, an estimated {percent(fit.share)} of {source.party_name(fit.origin)} voters "
        f"{verb} {source.party_name(fit.destination)} "
        f"({interval}{condition}). At about {roughly(fit.voters)} people, it is the largest switch "
        "between parties that the results can show."
    )


def _scope(fit: Any) -> str:
    covered = fit.description
    if pd.isna(covered):
        covered = (
            f"Local elections: {_areas(fit)} in {counted(fit.councils, 'council')}, not a national "
            "sample. The files may hold only some of the wards that voted."
        )
    return f"{covered} Flows are inferred from areas' totals: nobody's ballot is seen."


def _caveats(fit: Any) -> str:
    caveats = {
        "This model's intervals are conditional: they hold only if one matrix applies in every "
        "ward, so they are too narrow.": fit.is_conditional,
        "It counts intention, not votes: a new party's supporters are included where it did not "
        "stand.": fit.basis == "intention",
    }
    return " ".join(text for text, holds in caveats.items() if holds)


def _elections(fit: Any) -> str:
    """Such as "English local elections", with which a description starts."""
    described = fit.description.partition(":")[0] if pd.notna(fit.description) else ""
    return described if described.endswith(" local elections") else f"{fit.kind} elections"


def _areas(fit: Any) -> str:
    return counted(fit.wards, "ward" if fit.kind == "local" else "seat")


def _model(fit: Any) -> str:
    remarks = {
        "lead model": fit.is_lead_model,
        "conditional intervals": fit.is_conditional,
        "counts intention": fit.basis == "intention",
    }
    return ", ".join([fit.model.capitalize(), *(text for text, holds in remarks.items() if holds)])


def _months(fit: Any, joint: str) -> str:
    return f"{fit.from_date:%B %Y} {joint} {fit.to_date:%B %Y}"


def _cells(source: Source, table: str) -> pd.DataFrame:
    return source.read(f"""
        select {COMPARISON} as comparison, model, {CELLS}, is_prior_dominated, hardly_stood,
            is_conditional, basis
        from {source.with_defaults(table, hardly_stood="false")}
        order by is_lead_model desc, comparison, model, origin, destination
    """)


def _notes(
    source: Source, fits: pd.DataFrame, topic: str, opening: str, otherwise: str = ""
) -> Sentence:
    notes = source.read(f"""
        select {COMPARISON}, model, string_agg(note, ' ' order by position)
        from flow_notes where topic = '{topic}' group by all
    """)
    found = {
        (comparison, model): opening + written_out(text, source.party_names)
        for comparison, model, text in notes.to_numpy()
    }
    return sentences(
        f"flow_{topic}", fits, lambda fit: found.get((fit.comparison, fit.model), otherwise), CHOICE
    )


def _controls(source: Source, fits: pd.DataFrame) -> list[Control]:
    pairs = []
    for pair in records(fits.drop_duplicates("comparison")):
        elections = _elections(pair)[0].upper() + _elections(pair)[1:]
        pairs.append(
            {
                "value": pair.comparison,
                "label": f"{_months(pair, 'to')} ({_areas(pair)})",
                "heading": elections,
                "caption": f"{elections}, {_months(pair, 'to')}",
                "credit": source.credit(f"{pair.kind}/", "census/"),
            }
        )
    models = fits[["comparison"]].assign(
        value=fits["model"],
        label=[_model(fit) for fit in records(fits)],
        caption=fits["model"].str.capitalize() + " model",
    )
    return [
        Control("comparison", pd.DataFrame(pairs), "Elections"),
        Control("model", models, "Model", by=("comparison",)),
    ]


def _matrix(source: Source, figure: Any, fits: pd.DataFrame, matrix: pd.DataFrame) -> Group:
    figure = partial(figure, caveats=("flow_scope", "flow_caveats"))
    non_voters = source.parties.query("kind == 'non_voter'")["party"]
    never_voted = matrix["origin"].isin(non_voters) & matrix["destination"].isin(non_voters)
    return Group(
        "",
        [
            *_controls(source, fits),
            sentences("flow_scope", fits.drop_duplicates("comparison"), _scope, CHOICE[:1]),
            sentences("flow_caveats", fits, _caveats, CHOICE),
            figure(
                "flow_matrix",
                matrix,
                "Where each party's voters went",
                f"Each row adds to 100%, with the {source.interval_name} under each share. "
                f"{DAGGER}",
                draw=charts.flow_heatmap,
            ),
            figure(
                "flows_among_voters",
                _cells(source, "flows_among_voters"),
                "Where each party's voters went, if they voted twice",
                "Anyone who missed either election is left out, as in most surveys. Each row adds "
                f"to 100%, with the {source.interval_name} under each share. {DAGGER}",
                draw=charts.flow_heatmap,
            ),
            figure(
                "flow_sankey",
                matrix[~never_voted],
                "Where each party's voters went, in people",
                "From the earlier election, on the left, to the later. Those who voted in "
                "neither are left out.",
                draw=charts.flow_sankey,
                is_wide=True,
            ),
            _notes(source, fits, "assumption", "Assumed: "),
        ],
    )


def _checks(source: Source, figure: Any, matrix: pd.DataFrame, most: int) -> Group:
    predictions = source.read(f"""
        with shown as (
            select from_date, to_date, model, ward_id, max(sample) as sample -- held_out, if any
            from flow_predictions group by from_date, to_date, model, ward_id
            qualify row_number() over (
                partition by from_date, to_date, model order by hash(ward_id)
            ) <= {most}
        )
        select {COMPARISON} as comparison, model, sample, ward_name, option, actual, share
        from flow_predictions as predicted
        join shown using (from_date, to_date, model, ward_id, sample)
        join wards on wards.ward_id = predicted.ward_id and election_date = to_date order by all
    """)
    scores = source.read(f"""
        select {COMPARISON} as comparison, model as "Model",
            if(sample = 'held_out', 'Held out', 'Fitted') as "Wards",
            format('{{:.2f}}', 100 * avg(rmse)) as "Mean RMSE, points",
            format('{{:.0f}}%', 100 * avg(coverage)) as "Inside the interval"
        from flow_scores group by all order by comparison, "Wards" desc, avg(rmse)
    """)
    is_held_out = len(predictions) and (predictions["sample"] == "held_out").all()
    seen = (
        "The model did not see these wards' results" if is_held_out else "Fitted wards are included"
    )
    return Group(
        "Behind the flows",
        [
            figure(
                "flow_models",
                matrix,
                "The models of flows, side by side",
                f"The share going to each option, with its {source.interval_name}. Where the "
                "models disagree, the results alone do not settle the matter. The baseline's and "
                f"the latent's intervals hold only if every ward behaves alike. {DAGGER}",
                by=CHOICE[:1],
                draw=charts.models_side_by_side,
                is_wide=True,
            ),
            figure(
                "flow_predictions",
                predictions,
                "Wards' results, predicted against observed",
                f"Shares of the electorate, predicted (up) and observed (across). {seen}. A dot is "
                f"a ward; of more than {most:,}, a random {most:,} are drawn.",
                draw=charts.predicted_against_observed,
                is_wide=True,
            ),
            Table(
                "flow_scores",
                scores,
                "Scores over all wards and options",
                "Predicting wards well does not show that a model's flows are right.",
                ("comparison",),
            ),
        ],
    )
