"""Who switched to whom."""

from functools import partial
from typing import Any

import pandas as pd

from hustings.charts import flows as charts
from hustings.core.phrases import percent
from hustings.report.blocks import Control, Figure, Group, Section, Sentence, Table, sentences
from hustings.report.sections.places import CELLS, COMPARISON, lookups
from hustings.report.source import Source
from hustings.report.wording import counted, roughly

TITLE, LINK = "Who switched to whom", "Flows"
MISSING = (
    "No flows were fitted. Add ward results for two elections to the data folder's local/, or "
    "fetch Britain's with “hustings download”, and build again."
)
MOST_DOTS, MOST_DOTS_IN_ALL = 600, 4_200  # wards drawn in one comparison, and over all of them
CHOICE = ("comparison", "model")


def section(source: Source) -> Section | None:
    fits = source.read(f"""
        with switches as (
            select distinct on (from_date, to_date, model) flow_matrix.*
            from flow_matrix
            where origin <> destination and voters > 0
                and not (is_prior_dominated or {source.flag("flow_matrix", "hardly_stood")})
                and origin in (select party from parties where kind in ('main', 'regional'))
                and destination in (select party from parties where kind in ('main', 'regional'))
            order by voters desc
        ), fits as (
            select distinct from_date, to_date, model, is_lead_model, is_conditional, basis
            from flow_matrix
        )
        select {COMPARISON} as comparison, fits.*, comparisons.* exclude (from_date, to_date),
            origin, destination, share, share_lower, share_upper, voters
        from fits join comparisons using (from_date, to_date)
        left join switches using (from_date, to_date, model)
        -- General elections have no councils, and are shown only where no local ones are.
        qualify councils is not null or count(councils) over () = 0
        order by is_latest desc, to_date desc, from_date desc, fits.is_lead_model desc, model
    """)
    if fits.empty:
        return None
    comparisons = fits["comparison"].nunique()
    return Section(
        sentences("flow_finding", fits, partial(_finding, source), CHOICE),
        [
            _matrix(source, fits),
            lookups(source, comparisons),
            _evidence(source, min(MOST_DOTS, max(1, MOST_DOTS_IN_ALL // comparisons))),
        ],
    )


def _finding(source: Source, fit: Any) -> str:
    where = f"In {_areas(fit)} that voted in both {_months(fit, 'and')}"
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


def _caveats(fit: Any) -> str:
    covered = getattr(fit, "description", None) or (
        f"These wards, in {counted(fit.councils, 'council')}, are {percent(fit.to_coverage)} of "
        "those in the later election's files, and are not a national sample."
    )
    caveats = [covered, "Flows are inferred from areas' totals: nobody's ballot is seen."]
    if fit.is_conditional:
        caveats.append(
            "This model's intervals are conditional: they hold only if one matrix applies in "
            "every ward, so they are too narrow."
        )
    if fit.basis == "intention":
        caveats.append(
            "It counts intention, not votes: a new party's supporters are included where it did "
            "not stand."
        )
    return " ".join(caveats)


def _areas(fit: Any) -> str:
    return counted(fit.wards, "seat" if pd.isna(fit.councils) else "ward")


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
        select {COMPARISON} as comparison, model, {CELLS}, is_prior_dominated,
            {source.flag(table, "hardly_stood")} as hardly_stood, is_conditional, basis
        from {table} order by is_lead_model desc, rowid
    """)


def _notes(source: Source, topic: str, heading: str) -> Sentence:
    notes = source.read(f"""
        select {COMPARISON} as comparison, model, string_agg(note, ' ' order by position) as notes
        from flow_notes join comparisons using (from_date, to_date)
        left join (select distinct from_date, to_date, model, is_lead_model from flow_matrix)
            using (from_date, to_date, model)
        where topic = '{topic}' group by from_date, to_date, model, is_latest, is_lead_model
        order by is_latest desc, to_date desc, from_date desc, is_lead_model desc, model
    """)
    return sentences(f"flow_{topic}", notes, lambda fit: f"{heading}: {fit.notes}", CHOICE)


def _matrix(source: Source, fits: pd.DataFrame) -> Group:
    pairs = fits.drop_duplicates("comparison")
    labels = [f"{_months(p, 'to')} ({_areas(p)})" for p in pairs.itertuples()]
    models = fits[["comparison"]].assign(
        value=fits["model"],
        label=[_model(fit) for fit in fits.itertuples()],
    )
    matrix, among_voters = (
        cells[cells["comparison"].isin(pairs["comparison"])] if len(cells) else cells
        for cells in (_cells(source, "flow_matrix"), _cells(source, "flows_among_voters"))
    )
    non_voters = source.parties.query("kind == 'non_voter'")["party"]
    never_voted = matrix["origin"].isin(non_voters) & matrix["destination"].isin(non_voters)
    return Group(
        "",
        [
            Control(
                "comparison",
                pd.DataFrame({"value": pairs["comparison"], "label": labels}),
                "Elections",
            ),
            Control("model", models, "Model", by=("comparison",)),
            sentences("flow_caveats", fits, _caveats, CHOICE),
            _notes(source, "assumption", "What was assumed"),
            _notes(source, "track_record", "How the method has done"),
            Figure(
                "flow_matrix",
                matrix,
                "Where each party's voters went",
                f"Each row adds to 100%, with the {source.interval_name} under each share. "
                "† marks a party that hardly stood, or a row that the results barely inform: "
                "it is mostly assumption.",
                CHOICE,
                draw=partial(charts.flow_heatmap, parties=source.parties),
            ),
            Figure(
                "flows_among_voters",
                among_voters,
                "Among those who voted twice",
                "The same flows, leaving out anyone who missed either election, as most surveys "
                f"do. Each row adds to 100%, with the {source.interval_name} under each share.",
                CHOICE,
                draw=partial(charts.flow_heatmap, parties=source.parties),
            ),
            Figure(
                "flow_sankey",
                matrix[~never_voted],
                "The same flows, in people",
                "From the earlier election, on the left, to the later. Those who voted in "
                "neither are left out.",
                CHOICE,
                draw=partial(charts.flow_sankey, parties=source.parties),
                is_wide=True,
            ),
            Figure(
                "flow_models",
                matrix,
                "The models side by side",
                f"The share going to each option, with its {source.interval_name}. Where the "
                "models disagree, the results alone do not settle the matter. "
                f"{'. '.join(dict.fromkeys(models['label']))}.",
                ("comparison",),
                draw=partial(charts.models_side_by_side, parties=source.parties),
                is_wide=True,
            ),
        ],
    )


def _evidence(source: Source, most: int) -> Group:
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
        "How well do the models predict a ward?",
        [
            Figure(
                "flow_predictions",
                predictions,
                "Predicted against observed",
                f"Shares of the electorate, predicted (up) and observed (across). {seen}. A dot is "
                f"a ward; of more than {most:,}, a random {most:,} are drawn.",
                CHOICE,
                draw=partial(charts.predicted_against_observed, parties=source.parties),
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
