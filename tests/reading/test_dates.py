from datetime import date

import pandas as pd
import pytest
from babel.dates import format_date, format_interval
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings import InputError
from hustings.reading.dates import read_days, read_spans


def spans(*texts, **options):
    found = read_spans(pd.Series(texts, name="date"), "row {}".format, **options)
    return [f"{start:%y%m%d}-{end:%y%m%d}" for start, end, _ in found.itertuples(index=False)]


@pytest.mark.parametrize(
    "text",
    [
        "13-15 Mar 2026",
        "13\u201315 March 2026[a]",
        "13th to 15th March 26",
        "Mar 13-15, 2026",
        "March 13 \u2013 March 15, 2026",
        "du 13 au 15 mars 2026",
        "13 a 15 de março de 2026",
        "13.\u201315. März 2026",
        "13-15 marca 2026",
        "13\u201415 марта 2026",
        "2026. március 13-15.",
        "2026年3月13日\uff5e15日",
        "13.-15.03.2026",
        "13.03.\u201315.03.2026",
        "13-15/3/26",
        "3/13-3/15/2026",
        "3/13/26 - 3/15/26",
        "2026-03-13/2026-03-15",
        "2026-03-13 to 2026-03-15",
    ],
)
def test_fieldwork_is_read_in_any_language_and_order(text):
    assert spans(text) == ["260313-260315"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("30 Dec - 5 Jan 2026", "251230-260105"),
        ("29-4 Jan 2026", "251229-260104"),
        ("02-May-24", "240502-240502"),
        ("Thursday, May 2, 24", "240502-240502"),
        ("20240502", "240502-240502"),
        ("2024-05-02T23:30-05:00", "240502-240502"),
        ("Feb 2024", "240201-240229"),
        ("2024", "240101-241231"),
    ],
)
def test_what_a_date_leaves_out_is_not_made_up(text, expected):
    assert spans(text) == [expected]


def test_a_year_may_be_given_apart():
    texts = "30 Dec-5 Jan", "Mar 10-12", "02.03.-05.03."
    assert spans(*texts, years=2026) == ["251230-260105", "260310-260312", "260302-260305"]


def test_one_row_settles_the_order_and_the_language_of_the_rest():
    assert spans("3/4/2026", "3/14/2026")[0] == "260304-260304"
    assert spans("1 listopada 2025", "1 grudnia 2025")[0] == "251101-251101"
    assert spans("1 listopada 2025", "1 studenoga 2025")[0] == "251001-251001"


@pytest.mark.parametrize(
    ("texts", "problem"),
    [
        (["Mar 10-12"], "has no year"),
        (["10-12 Mar"], "has no year"),
        (["3/4/2026"], "may be day or month first"),
        (["14/3/2026", "3/14/2026"], "is not a date"),
        (["1 listopada 2025"], "is not a date"),
        (["week 12 2026"], "is not a date"),
        (["Q1 2026"], "is not a date"),
        (["30 Feb 2026"], "is not a date"),
        (["12 Mar - 10 Mar 2026"], "is not a date"),
    ],
)
def test_doubt_is_refused(texts, problem):
    with pytest.raises(InputError, match=f"row .: date is .*which {problem}"):
        spans(*texts)


def test_a_polling_day_is_a_whole_date():
    with pytest.raises(InputError, match="not a date"):
        read_days(pd.Series(["May 2024"]), str)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.dates(date(1950, 1, 1), date(2026, 1, 1)),
    st.integers(1, 40),
    st.sampled_from(["en_GB", "en_US", "de", "fr", "es", "it", "nl", "sv", "hu", "el", "ru", "tr"]),
)
def test_dates_as_a_language_writes_them_come_back(start, days, language):
    end = date.fromordinal(start.toordinal() + days)
    texts = (
        format_interval(start, end, "yMMMd", locale=language),
        format_date(end, "long", language),
    )
    assert spans(*texts) == [f"{start:%y%m%d}-{end:%y%m%d}", f"{end:%y%m%d}-{end:%y%m%d}"]
