"""Where the figures come from, and how they were tested."""

from hustings.report.blocks import Block, Group, Section, Table, sentence
from hustings.report.source import Source
from hustings.report.wording import counted

TITLE, LINK = "How far to trust this", "Trust"
MISSING = "No checks have been published. Run “hustings build” without --select."
RECORD = (
    "Passing shows that the files are sound and the sums converged, not that an estimate is right. "
    "The tests below, on elections and wards that the models had not seen, bear on that."
)
MOST_ROWS = 200

BACKTESTS = """
    select year(election_date)::text as "Election", replace(method, '_', ' ') as "Method",
        wrong_seats as "Wrong seats", seats as "Of", format('{:.1f}', 100 * mae) as "Error, points",
        format('{:.0f}%', 100 * coverage) as "Inside the interval",
        replace(validation, '_', ' ') as "Tested by", note as "Note"
    from seat_backtests order by election_date desc, method
"""
RECORDS = {
    "Sources and licences": """
        select file as "File", rows_read as "Rows", publisher as "Publisher", licence as "Licence",
            url as "Address"
        from sources order by file
    """,
    "Checks on the data": """
        select table_name as "Table", description as "What must be true", status as "Outcome",
            rows_checked as "Rows", detail as "Detail"
        from quality_checks order by status = 'passed', table_name, description
    """,
    "Wards left out": """
        select from_date || ' to ' || to_date as "Elections", reason as "Reason",
            count(*) as "Wards"
        from excluded_wards group by all order by "Elections" desc, "Wards" desc, "Reason"
    """,
    "Polls left out": """
        select reason as "Reason", count(*) as "Polls"
        from excluded_polls group by all order by "Polls" desc, "Reason"
    """,
    "Rows not read": """
        select file as "File", reason as "Reason", count(*) as "Rows"
        from skipped_rows group by all order by "Rows" desc, "File", "Reason"
    """,
    "Diagnostics of each fit": """
        select fit as "Fit", method as "Method", draws as "Draws",
            format('{:.3f}', r_hat) as "R-hat", round(ess_bulk) as "Effective draws",
            divergences as "Divergences", if(passed, 'passed', 'withheld: ' || reason) as "Outcome"
        from fit_diagnostics order by passed, step, fit
    """,
    "Notes from the build": 'select note as "Note" from build_notes order by step, note',
}


def section(source: Source) -> Section | None:
    checks = source.read("select status from quality_checks")
    if checks.empty:
        return None
    fits = source.read("select passed from fit_diagnostics")
    statuses = checks["status"].tolist()
    passed, skipped = statuses.count("passed"), statuses.count("skipped")
    withheld = len(fits) - int(fits.to_numpy().sum())
    finding = (
        f"The data passed {passed} of {counted(len(checks), 'check')}"
        f"{f' ({skipped} had no input)' if skipped else ''}. Of {counted(len(fits), 'fit')}, "
        f"{withheld or 'none'} had to be withheld for failing diagnostics."
    )
    backtests = Table(
        "seat_backtests",
        source.read(BACKTESTS),
        "Seat projections, tested on past elections",
        _backtest_note(source),
    )
    records: list[Block] = [_record(source, title, query) for title, query in RECORDS.items()]
    return Section(
        sentence("trust_finding", finding),
        sentence("trust_record", RECORD),
        [Group("", [backtests]), Group("The record", records)],
    )


def _backtest_note(source: Source) -> str:
    tried = source.read("select max(variants_tried) as n from seat_backtests having n > 0")
    note = (
        "Each is out of sample, and is given the true vote unless it is “from polls”. Walk forward "
        "learns from earlier elections only; leave one out learns from later ones too."
    )
    if tried.empty or not source.is_british:
        return note
    forms = counted(tried["n"][0], "form")
    return f"{note} {forms} of the model were tried on these elections, which flatters it."


def _record(source: Source, title: str, query: str) -> Table:
    rows = source.read(query)
    note = f"The first {MOST_ROWS} of {len(rows):,} rows." if len(rows) > MOST_ROWS else ""
    name = title.lower().replace(" ", "_")
    return Table(name, rows.head(MOST_ROWS), title, note, is_folded=True)
