"""Users' files of polls and results, read and screened as a build does it. All are invented."""

import json

import pandas as pd
import pytest

from hustings import InputError
from hustings.readers.layout import load_layouts
from hustings.readers.poll_screening import screen_polls
from hustings.readers.tables import read_contents
from tests.national.series import read
from tests.shared_data import DATA, ROOT, needs_real_data

MAPPING = pd.read_csv(ROOT / "seeds/party_mapping.csv")
RESULTS = pd.DataFrame(
    [("GB", "Lab", 0.35), ("GB", "Con", 0.24), ("Arland", "Red", 0.3), ("Arland", "Blue", 0.4)],
    columns=["country", "party", "share"],
).assign(
    party_key=lambda rows: rows["party"],
    **dict.fromkeys(["start_date", "election_date"], pd.Timestamp("2024-07-04")),
)


def screened(paths):
    """The files as `stg_polls` has them, through the screening."""
    tables = []
    for path in paths:
        rows = read(path, "polls").rows
        source = "recent" if rows["is_recent"].any() else "own"
        ids = f"{path.name}:" + rows["file_row"].astype(str)
        tables.append(rows.assign(source=source, place=path.name, poll_id=ids))
    readings = pd.concat(tables).rename(columns={"party": "party_label"})
    homes = pd.DataFrame([["GB", "UK"]])
    return screen_polls(readings.fillna({"date_precision": "day"}), RESULTS, MAPPING, homes)


def built(folder, **files):
    """The polls kept, a row per party; the reasons for the rest; and the notes."""
    paths = [folder / f"{n}.{'json' if text[0] in '[{' else 'csv'}" for n, text in files.items()]
    for path, text in zip(paths, files.values(), strict=True):
        path.write_text(text, encoding="utf-8")
    parts = screened(paths)
    polls = parts["polls"]
    kept = polls[polls["reason"].isna()].merge(parts["answers"], on="poll_id")
    reasons = polls.set_index("poll_id")["reason"].dropna().to_dict()
    return kept, reasons, "\n".join(parts["notes"]["note"])


LAYOUTS = {
    "English Wikipedia": """Opinion polls, 2026
Date(s) conducted,Pollster,Client,Area,Sample size,Red,Blue,Others,Lead
18\u201320 Mar,Tally[2],N/A,National,"1,500",31%,41%[a],28%,10
17 Mar,The Blue leader resigns,The Blue leader resigns,,,,,,
27 Feb \u2013 13 Mar,Quill,The Bugle,National,"1,200",30.5%,40%,29%,Tie
""",
    "French Wikipedia": """Sondeur;Dates;Échantillon;Abstention;Red;Blue;Autres
Quill;du 27 février au 13 mars 2026;1 200;33 %;30,5 %;40 %;<1 %
Sondeur;Dates;Échantillon;Abstention;Red;Blue;Autres
Tally;18-20 mars 2026;1 500;35 %;31 %;41 %;\u2014
""",
    "Spanish Wikipedia": """Encuestadora,Fecha,Muestra,Participación,Red,Blue,Ventaja
Tally,18\u201320 mar. 2026,"1,500",?,31.0 118/120,41.0 150,10.0
Quill,27 feb.\u201313 mar. 2026,"1,200",68.2,30.5 115,40.0 147/149,9.5
Elecciones generales de 2024,4 jul. 2024,,66.6,30.0 121,40.0 137,10.0
""",
    "wahlrecht": """;;Red;Blue;Sonstige;Nichtwähler/Unentschl.;;Befragte;Zeitraum;Institut
24.03.2026;;31 %;41 %;28 %;22 %;;O • 1.500;18.03.\u201320.03.;Tally
16.03.2026;;30,5 %;40 %;29 %;\u2013;;T • 1.200;27.02.\u201313.03.;Quill
""",
    "a column for each poll": """Institut,Tally,Quill
Erhebung,18.03.\u201320.03.2026,27.02.\u201313.03.2026
Befragte,1.500,1.200
Red,31 %,"30,5 %"
Blue,41 %,40 %
""",
    "SwedishPolls": """PublYearMonth,Company,Red,Blue,Uncertain,n,PublDate,collectPeriodFrom,\
collectPeriodTo,approxPeriod,house
2026-mar,Tally,31,41,NA,1500,2026-03-24,2026-03-18,2026-03-20,FALSE,Tally
2026-mar,Quill,30.5,40,42.5,1200,2026-03-16,2026-02-27,2026-03-13,FALSE,Quill
""",
    "Europe Elects": """Polling Firm,Commissioners,Fieldwork Start,Fieldwork End,Scope,Sample Size,\
Sample Size Qualification,Participation,Precision,Red,Blue,Teal,Other
Tally,,2026-03-18,2026-03-20,National,1500,Provided,Not Available,1%,31%,41%,Not Available,28%
Tally,,2026-03-18,2026-03-20,European,1500,Provided,Not Available,1%,21%,51%,Not Available,28%
Quill,Bugle,2026-02-27,2026-03-13,National,1200,Provided,80%,0.5%,30.5%,40%,Not Available,29%
""",
    "FiveThirtyEight": """poll_id,pollster_id,pollster,numeric_grade,pollscore,state,start_date,\
end_date,question_id,sample_size,population,created_at,cycle,election_date,party,answer,\
candidate_id,pct
7,31,Tally,2.9,-1.1,,3/18/26,3/20/26,70,1500,lv,3/24/26 09:15,2028,11/7/28,RED,Able,19,31
7,31,Tally,2.9,-1.1,,3/18/26,3/20/26,70,1500,lv,3/24/26 09:15,2028,11/7/28,BLUE,Baker,16,41
8,31,Tally,2.9,-1.1,Ohio,3/18/26,3/21/26,71,600,lv,3/25/26 09:15,2028,11/7/28,RED,Able,19,61
8,31,Tally,2.9,-1.1,Ohio,3/18/26,3/21/26,71,600,lv,3/25/26 09:15,2028,11/7/28,BLUE,Baker,16,9
6,12,Quill,1.8,0.2,,2/27/26,3/13/26,60,1200,rv,3/16/26 10:00,2028,11/7/28,RED,Able,19,30.5
6,12,Quill,1.8,0.2,,2/27/26,3/13/26,60,1200,rv,3/16/26 10:00,2028,11/7/28,BLUE,Baker,16,40
""",
    "headings in no known language": """Kezdet,Vég,Közlés,pollster,Minta,Red,Blue
2026. 02. 27.,2026. 03. 13.,2026. 03. 16.,Quill,1200,0.305,0.4
2026. 03. 18.,2026. 03. 20.,2026. 03. 24.,Tally,1500,0.31,0.41
""",
    "two rows of headings": """Fieldwork,,Pollster,Sample,Parties,
Start,End,,,Red,Blue
27/02/2026,13/03/2026,Quill,1200,30.5,40
18/03/2026,20/03/2026,Tally,1500,31,41
Average,,,,30.75,40.5
""",
    "Politico": json.dumps(
        {
            "parties": {"Red": "The Reds"},
            "polls": [
                {"date": end, "date_from": start, "firm": firm, "sample_size": size}
                | {"parties": {"Red": red, "Blue": blue}}
                for end, start, firm, size, red, blue in [
                    ("2026-03-13", "2026-02-27", "Quill", 1200, 30.5, 40),
                    ("2026-03-20", "2026-03-18", "Tally", 1500, 31, 41),
                ]
            ],
        }
    ),
    "dawum": json.dumps(
        {
            "Parliaments": {"0": {"Shortcut": "Bundestag"}, "2": {"Shortcut": "Bayern"}},
            "Institutes": {"1": {"Name": "Quill"}, "2": {"Name": "Tally"}},
            "Parties": {"1": {"Shortcut": "Red"}, "2": {"Shortcut": "Blue"}},
            "Surveys": {
                str(size): {"Parliament_ID": area, "Institute_ID": firm, "Results": results}
                | {"Survey_Period": {"Date_Start": start, "Date_End": end}}
                | {"Surveyed_Persons": str(size)}
                for area, firm, start, end, size, results in [
                    ("0", "1", "2026-02-27", "2026-03-13", 1200, {"1": 30.5, "2": 40}),
                    ("0", "2", "2026-03-18", "2026-03-20", 1500, {"1": 31, "2": 41}),
                    ("2", "2", "2026-03-18", "2026-03-21", 900, {"1": 9, "2": 61}),
                ]
            },
        }
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_two_polls_are_found_in_any_publishers_layout(tmp_path, layout):
    kept, _, notes = built(tmp_path, polls=LAYOUTS[layout])
    columns = ["country", "pollster", "start_date", "end_date", "sample_size", "party_label"]
    rows = kept.sort_values(["end_date", "party_label"]).astype(dict.fromkeys(columns[2:4], str))
    assert rows[columns].values.tolist() == [
        ["Arland", *poll, party]
        for poll in [
            ["Quill", "2026-02-27", "2026-03-13", 1200],
            ["Tally", "2026-03-18", "2026-03-20", 1500],
        ]
        for party in ("Blue", "Red")
    ]
    assert list(rows["share"]) == pytest.approx([0.4, 0.305, 0.41, 0.31])
    assert "2 polls of Arland; mean per cents: Blue 40.5, Red 30.8.".lower() in notes.lower()


HEADER = "date,pollster,Lab,Con,LD\n"
WEEKLY = [
    f"{day:%F},Quill,{28 + day.day % 3},24,12\n"
    for day in pd.date_range("2026-01-05", periods=9, freq="W")
]


def test_a_short_label_is_matched_and_an_unknown_one_is_named(tmp_path):
    kept, _, notes = built(tmp_path, a="date,con,lab,lib,Whig,DK\n2026-01-08,24,29,11,4,15\n")
    assert dict(kept[["party_label", "is_known"]].values) == dict.fromkeys(
        ["Con", "Lab", "LD"], True
    ) | {"Whig": False}
    assert 'read "lib" as Liberal Democrats' in notes and 'GB has no party "Whig"' in notes
    assert "left out the column DK" in notes


def test_a_new_party_has_one_line_unless_it_may_be_a_known_one(tmp_path):
    kept, _, notes = built(
        tmp_path,
        a="date,Lab,Con,LD,Whig Revival,Gone\n2024-01-08,29,24,11,3,2\n2026-01-08,29,24,11,4,\n",
        b="date,Lab,Con,LD,WR\n2026-02-08,28,25,11,5\n",
        c="date,Labuor,Con,LD,Ref\n2026-03-08,28,25,11,20\n",
    )
    unknown = kept.loc[~kept["is_known"], ["party_label", "share", "is_other"]].round(9)
    assert sorted(unknown.values.tolist()) == [
        ["Gone", 0.02, True],
        ["Labuor", 0.28, True],
        ["Whig Revival", 0.03, True],
        ["Whig Revival", 0.04, False],
        ["Whig Revival", 0.05, False],
    ]
    assert '"Whig Revival", so that vote is a new party' in notes
    assert '"Labuor", so that vote is among the others' in notes


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2062-08-20,Tally,29,24,12", "It is dated 2062-08-20, which is in the future."),
        (
            "2025-01-27,Tally,29,24,12",
            "It is dated 2025-01-27, but is listed among the polls of 2026.",
        ),
        ("2026-01-27,Tally,2.9,24,12", "Lab is 2.9%, and about 29% in the polls around it."),
        ("2026-01-27,Tally,0.29,0.24,0.12", "Lab is 0.29, among per cents."),
        ("2026-01-27,Tally,70,70,12", "Its shares sum to 152%."),
    ],
)
def test_a_poll_is_left_out_with_its_reason(tmp_path, row, reason):
    text = "".join([HEADER, *WEEKLY[:3], row + "\n", *WEEKLY[3:]])
    kept, reasons, notes = built(tmp_path, a=text)
    assert reasons == {"a.csv:5": reason} and kept["poll_id"].nunique() == len(WEEKLY)
    assert "left out row 5 (" in notes


def test_another_countrys_polls_do_not_pass_for_the_home_countrys(tmp_path):
    _, reasons, _ = built(
        tmp_path,
        a="date,Labour,National,Green\n2026-01-08,30,45,9\n",
        b="date,country,Rouge\n2026-01-08,France,30\n",
    )
    assert reasons == {
        "a.csv:2": "Much of its vote is for parties that GB does not have.",
        "b.csv:2": 'There are no results for the country "France".',
    }


def test_a_poll_in_two_files_counts_once_however_it_is_written(tmp_path):
    older = """Published,Firm,Labour,Conservative,Lib Dem
13 Jan 2026,Quill Ltd,30.2,23.9,12
18 Jan 2026,QUILL,28,24,15
18 Jan 2026,Tally,28,24,12
"""
    kept, reasons, notes = built(tmp_path, a=older, z=HEADER + "".join(WEEKLY))
    assert reasons == {
        "a.csv:2": "z.csv has the same poll.",
        "a.csv:3": "z.csv has the same poll, with other figures.",
    }
    assert kept["poll_id"].nunique() == len(WEEKLY) + 1 and "with other figures" in notes


def test_the_order_of_files_names_settles_no_disagreement(tmp_path):
    one = HEADER + "".join(WEEKLY)
    _, reasons, _ = built(tmp_path, a=one, b=one.replace("24,12", "26,12", 1))
    assert {poll for poll, why in reasons.items() if "other figures" in why} == {
        "a.csv:2",
        "b.csv:2",
    }


@pytest.mark.parametrize(
    "text",
    [
        "country,election_date,party,vote_share\nArland,2021-09-26,Red,25.7\nArland,2021-09-26,Blue,0.9\n",
        "Land;Wahltag;Wahlbeteiligung;Red;Blue;Sonstige\nArland;26.09.2021;76,6;25,7;0,9;73,4\n",
        "Pays,Date,Parti,Voix,%,Sièges\nArland,26 sept. 2021,Red,11955,25.7,26\n"
        "Arland,26 sept. 2021,Blue,419,0.9,0\nArland,26 sept. 2021,Total,46518,100,100\n",
    ],
)
def test_results_may_be_wide_or_long(tmp_path, text):
    (tmp_path / "h.csv").write_text(text, encoding="utf-8")
    rows = read(tmp_path / "h.csv", "history").rows
    assert set(rows["country"] + rows["end_date"].astype(str)) == {"Arland2021-09-26"}
    assert dict(rows[["party", "share"]].values) == pytest.approx({"Red": 0.257, "Blue": 0.009})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,Red\n2021-09-26,25\n", "row 1 has no column for country"),
        (
            "country,date,party,share\nArland,2017-09-24,Red,32.9\nArland,2021-09-26,Red,24.1\n"
            "Arland,2025-02-23,Red,0.285\n",
            "row 4: Red is 0.285. Give fractions",
        ),
        (
            "country,date,Red\nArland,2021-09-26,25\nArland,2062-09-26,25\n",
            "row 3: .* in the future",
        ),
    ],
)
def test_results_that_leave_doubt_are_refused(tmp_path, text, message):
    (tmp_path / "h.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"h.csv, {message}"):
        read(tmp_path / "h.csv", "history")


def test_a_table_without_dates_is_not_read_and_the_lack_is_named(tmp_path):
    (tmp_path / "a.csv").write_text("pollster,rating\nQuill,2.5\n")
    layouts = [layout for layout in load_layouts() if layout.folder == "polls"]
    assert "no column of dates" in read_contents(tmp_path / "a.csv", layouts).unread[None]


@needs_real_data
def test_the_real_files_of_recent_polls_count_each_poll_once():
    polls = screened(sorted((DATA / "polls").glob("uk_poll*")))["polls"]
    kept = polls[polls["reason"].isna()]
    # The JSON adds three polls that the CSV lacks, and six of 2026 that the CSV dates in 2025.
    assert kept["file"].value_counts().sort_index().tolist() == [3 + 6, 73, 532 - 6]
    assert polls["reason"].str.contains("among the polls of 2026").sum() == 6
    assert f"{kept['end_date'].max():%F}" == "2026-11-06"
