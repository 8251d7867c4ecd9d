"""Simulated results, laid out as real publishers lay theirs out."""

import numpy as np
import pandas as pd
import pytest

import hustings
from hustings import InputError
from tests.reading.dressing import simulated_pair

ELECTION, LATER = simulated_pair(np.random.default_rng(1), areas=12, parties=4)
PARTIES = ["Red", "Blue", "Gold", "Teal"]
VOTES = ELECTION.votes.set_axis(PARTIES, axis=1).astype(int).rename_axis("area")
AFTER = LATER.votes.set_axis(PARTIES, axis=1).astype(int).rename_axis("area")
ROLL, SPOILT, VALID = ELECTION.roll.astype(int), ELECTION.spoilt, VOTES.sum(axis=1)
LONG = VOTES.stack().rename("votes").rename_axis(["area", "party"]).reset_index()
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def lines(rows, separator=";"):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def per_cent(part, whole):
    return f"{100 * part / whole:.2f}".replace(".", ",")


def two_ballots_and_three_header_rows():
    table = pd.concat([ROLL.rename("Wahlberechtigte"), VALID.rename("Gültige"), VOTES], axis=1)
    rows = [
        ["# Wahl 2025"],
        ["Nr", "Gebiet", "gehört zu", *(cell for name in table for cell in (name, "", "", ""))],
        ["", "", "", *["Erststimmen", "", "Zweitstimmen", ""] * 6],
        ["", "", "", *["Endgültig", "Vorperiode"] * 12],
    ]

    def row(number, name, parent, counts):
        return [number, name, parent, *(n for c in counts for n in (c + 7, c // 2, c, c // 3))]

    for land, areas in enumerate([table[:5], table[5:11], table[11:]], 1):
        rows += [row(list(table.index).index(a) + 1, a, land, c) for a, c in areas.iterrows()]
        rows += [row(land, f"Land {land}", 99, areas.sum()), [""]]
    return lines([*rows, row(99, "Bundesgebiet", "", table.sum())])


def totals_above_at_every_depth():
    table = pd.concat([ROLL, VALID + SPOILT, SPOILT, VALID, VOTES], axis=1)

    def row(code, name, counts):
        roll, cast, spoilt, valid, *votes = counts
        shares = (cell for n in votes for cell in (n, per_cent(n, valid)))
        return [code, name, roll, cast, spoilt, valid, *shares]

    rows = [["", "Név", "Jogosult", "Leadott", "Rontott", "Érvényes"]]
    rows[0] += [cell for party in PARTIES for cell in (party, "%")]
    rows.append(row("G000", "Ország", table.sum()))
    # Two constituencies, which are of districts that do not adjoin.
    rows += [row("G0A0", "Észak", table[:3].sum() + table[6:9].sum())]
    rows += [row("G0B0", "Dél", table[3:6].sum() + table[9:].sum())]
    for district in range(4):
        areas = table[3 * district : 3 * district + 3]
        rows.append(row(f"G{district + 1}00", f"Járás {district}", areas.sum()))
        rows += [row(f"G{district + 1}0{n}", a, c) for n, (a, c) in enumerate(areas.iterrows(), 1)]
    return lines(rows)


def blocks(numbered):
    block = ["N°Panneau", "Sexe", "Nom", "Prénom", "Voix", "% Voix/Ins", "% Voix/Exp"]
    header = ["Département", "Code commune", "Commune", "Inscrits", "Abstentions", "% Abs/Ins"]
    header += ["Votants", "% Vot/Ins", "Nuls", "Exprimés"]
    header += [f"{title} {n}" for n in range(1, 5) for title in block] if numbered else block
    rows = [header]
    for n, (area, votes) in enumerate(VOTES.iterrows()):
        roll, valid, cast = ROLL[area], VALID[area], VALID[area] + SPOILT[area]
        row = [f"0{n // 6 + 1}", f"00{n % 6 + 1}", area, roll, roll - cast]
        row += [per_cent(roll - cast, roll), cast, per_cent(cast, roll), SPOILT[area], valid]
        for party, count in votes.sort_values().items():
            row += [PARTIES.index(party) + 1, "F", party, "Ann", count]
            row += [per_cent(count, roll), per_cent(count, valid)]
        rows.append(row)
    return lines(rows)


def long_names_over_short():
    table = pd.DataFrame(
        {
            "Provincia": [1] * 6 + [2] * 6,
            "Código": [1, 2, 3, 5, 6, 8] * 2,
            "Municipio": VOTES.index,
            "Población": (ROLL * 1.3).astype(int),
            "Mesas": ROLL // 600 + 1,
            "Total censo electoral": ROLL,
            "Total votantes": VALID + 2 * SPOILT + 3,
            "Votos válidos": VALID + SPOILT,
            "Votos a candidaturas": VALID,
            "Votos en blanco": SPOILT,
            "Votos nulos": SPOILT + 3,
        }
    ).join(VOTES)
    above = ";" * 11 + ";".join(f"The {party} Party" for party in PARTIES)
    return f"Congreso | 2023\n\n{above}\n{table.to_csv(sep=';', index=False)}"


def offices_and_ways_of_voting():
    early = LONG["votes"] // 3
    race = LONG.assign(office="Mayor", early=early, election_day=LONG["votes"] - early)
    tallies = [
        pd.DataFrame({"area": VOTES.index, "office": "Mayor", "candidate": name, "votes": counts})
        for name, counts in {"Registered Voters": ROLL, "Under Votes": SPOILT}.items()
    ]
    other = race.assign(office="Sheriff", votes=race["votes"][::-1].to_numpy())
    return pd.concat([race.assign(candidate=race["party"] + "man"), *tallies, other]).to_csv(
        index=False
    )


def candidates_with_ids():
    table = LONG.assign(
        PollingPlaceID=LONG.index // 4 * 37 + 900,
        CandidateID=LONG.index % 4 + 3100,
        Surname=LONG["party"] + "son",
        BallotPosition=LONG.index % 4 + 1,
        Swing=np.sin(LONG.index).round(2),
    ).rename(columns={"party": "PartyAb", "votes": "OrdinaryVotes", "area": "PollingPlace"})
    return "First preferences [Event:27966 Phase:FinalResults]\n" + table.to_csv(index=False)


def ways_of_voting_beside_each_party():
    early = LONG["votes"] // 3
    table = LONG.assign(
        Orodha=LONG["area"].map(ROLL), Mapema=early, Siku=LONG["votes"] - early, Zote=LONG["votes"]
    )
    return table.drop(columns="votes").rename(columns={"party": "Chama"}).to_csv(index=False)


def ways_of_voting_under_each_party():
    ways = ["Election day", "Absentee", "Early", "Provisional", "Late", "Total votes"]
    rows = [["", *(name for party in PARTIES for name in [party] + [""] * 5)], ["area", *ways * 4]]
    for area, votes in VOTES.iterrows():
        rows.append([area, *(n for v in votes for n in (v - 9 - v // 4, v // 4, 4, 3, 2, v))])
    return lines(rows)


def a_total_split_two_ways():
    disputed = SPOILT // 3
    counts = {"Orodha": ROLL, "Zote": VALID + SPOILT, "Safi": VALID - disputed, "Tata": disputed}
    return pd.DataFrame(counts | {"Halali": VALID, "Mbaya": SPOILT}).join(VOTES).to_csv()


def remarks_in_place_of_figures():
    return VOTES.assign(Total=VALID).to_csv() + "Annex,Merged with No. 3,,,,\nDepot,Void,,,,\n"


def a_first_row_of_few_cells():
    tally = "area,office,party,candidate,votes,early,late\nBaton,Registered Voters,,,2000,,\n"
    race = LONG.assign(office="Mayor", candidate="Ann", early=1, late=LONG["votes"] - 1)
    return tally + race[tally.splitlines()[0].split(",")].to_csv(header=False, index=False)


def measures_above_parties():
    shares = (100 * VOTES.div(VALID, axis=0)).round(1)
    table = pd.concat({"Votes": VOTES, "Share": shares}, axis=1)
    return lines(
        [["area", "Votes", "", "", "", "Share"], ["", *PARTIES * 2], *table.itertuples()], ","
    )


LAYOUTS = {
    "two ballots": (two_ballots_and_three_header_rows(), {"votes": "Zweitstimmen"}, True),
    "totals above": (totals_above_at_every_depth(), {}, True),
    "untitled blocks": (blocks(numbered=False), {}, True),
    "numbered blocks": (blocks(numbered=True), {}, True),
    "long names over short": (long_names_over_short(), {}, True),
    "offices": (offices_and_ways_of_voting(), {"where": {"office": "mayor"}}, True),
    "candidates": (candidates_with_ids(), {}, False),
    "ways beside": (ways_of_voting_beside_each_party(), {}, True),
    "ways under": (ways_of_voting_under_each_party(), {}, False),
    "two splits": (a_total_split_two_ways(), {}, True),
    "remarks": (remarks_in_place_of_figures(), {}, False),
    "a short first row": (a_first_row_of_few_cells(), {"where": {"office": "Mayor"}}, False),
    "measures above": (measures_above_parties(), {}, False),
    "lists by number": (VOTES.set_axis([1, 2, 3, 4], axis=1).to_csv(), {}, False),
    "codes first": (VOTES.set_axis(np.arange(12) * 917 + 1001).to_csv(index_label="n"), {}, False),
}


def saved(folder, text):
    path = folder / "results.csv"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_publisher_s_layout_gives_the_votes_and_the_roll(tmp_path, layout):
    text, hints, has_roll = LAYOUTS[layout]
    results = hustings.read_results(saved(tmp_path, text), **hints)
    votes = (
        results.votes.set_axis(PARTIES, axis=1) if layout == "lists by number" else results.votes
    )
    assert sorted(votes) == sorted(PARTIES)
    np.testing.assert_array_equal(votes[PARTIES], VOTES)
    assert results.units == "votes"
    assert list(ROLL) == list(results.electorate) if has_roll else results.electorate is None


@pytest.mark.parametrize(
    ("layout", "remedy"),
    [("two ballots", "header of several rows.*--votes"), ("offices", "--where office=Mayor")],
)
def test_a_file_of_two_contests_names_the_option_that_chooses(tmp_path, layout, remedy):
    with pytest.raises(InputError, match=remedy):
        hustings.read_results(saved(tmp_path, LAYOUTS[layout][0]))


@pytest.mark.parametrize(
    ("table", "remedy", "hints"),
    [
        (
            VOTES.assign(Kundi=VOTES.Red + VOTES.Blue + VOTES.Gold),
            "--options",
            {"options": PARTIES},
        ),
        (VOTES.assign(Orodha=ROLL), "--electorate Orodha", {"electorate": "orodha"}),
        (VOTES.assign(Pacha=VOTES.Red), "Red, Pacha are the same", {"ignore": "Pacha"}),
        (VOTES.join(AFTER.add_suffix(" 2019")), "two columns.*--options", {"options": PARTIES}),
        (
            VOTES.assign(Valid=VALID).join(AFTER.add_prefix("x").assign(Total=AFTER.sum(axis=1))),
            "two sets of votes",
            {"options": PARTIES},
        ),
        (
            pd.concat([VOTES.assign(year=2024), AFTER.assign(year=2019)]).reset_index(),
            "--where year=2024",
            {"where": {"year": 2024}},
        ),
        (LONG.assign(seen=LONG.index**2).rename(columns={"votes": "n"}), "--votes", {"votes": "n"}),
    ],
    ids=["a bloc", "a roll", "a copy", "two years", "two ballots", "two years' rows", "two counts"],
)
def test_doubt_is_refused_and_the_named_option_settles_it(table, remedy, hints):
    with pytest.raises(InputError, match=remedy):
        hustings.read_results(table)
    np.testing.assert_array_equal(hustings.read_results(table, **hints).votes, VOTES)


def test_a_workbook_s_sheet_is_chosen_by_name(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "results.xlsx") as workbook:
        pd.DataFrame({"About": ["Simulated"]}).to_excel(workbook, sheet_name="Notes")
        AFTER.to_excel(workbook, sheet_name="2019")
        VOTES.to_excel(workbook, sheet_name="Latest", startrow=2)
    with pytest.raises(InputError, match=r"each of 2019, Latest.*--sheet"):
        hustings.read_results(path)
    np.testing.assert_array_equal(hustings.read_results(path, sheet="latest").votes, VOTES)


@pytest.mark.parametrize("mark", ["X", "-", "\u2013", "n/a", "nicht angetreten"])
def test_a_mark_for_a_party_that_did_not_stand_is_no_figure(mark):
    marked = VOTES.astype({"Gold": object})
    marked.iloc[:8, 2] = mark
    results = hustings.read_results(marked)
    assert list(results.stood["Gold"]) == [False] * 8 + [True] * 4
    assert results.votes["Gold"].sum() == VOTES["Gold"][8:].sum()


@pytest.mark.parametrize(
    "written", ["\uff16\uff18\uff11", "\u0666\u0668\u0661", "\u096c\u096e\u0967"]
)
def test_digits_of_any_script_are_read(tmp_path, written):
    path = saved(tmp_path, f"area,A,B\nN,{written},310\nE,280,640\nS,450,470\n")
    assert hustings.read_results(path).votes.at["N", "A"] == 681


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["681\u00b2", "280", "450"], 'row 2: A is "681\u00b2", which is not a number'),
        (["1.234", "987", "2.345"], "may be a decimal or thousands"),
        (["-5", "280", "450"], r"row 2 \(N\): A is -5. Votes cannot be negative"),
    ],
)
def test_a_wrong_cell_is_named(tmp_path, cells, cause):
    rows = [["area", "A", "B"], *zip("NES", cells, [310, 640, 470], strict=True)]
    with pytest.raises(InputError, match=cause):
        hustings.read_results(saved(tmp_path, lines(rows, ",")))


def test_a_wrong_first_row_is_not_taken_for_the_header(tmp_path):
    table = LONG.astype({"votes": object})
    table.loc[0, "votes"] = "#DIV/0!"
    with pytest.raises(InputError, match='row 2: votes is "#DIV/0!"'):
        hustings.read_results(saved(tmp_path, table.to_csv(index=False)))


def test_a_file_of_too_many_areas_is_refused_by_its_first_rows(tmp_path):
    rows = lines([["area", "A", "B"], *([f"a{n}", 7 * n, 900 - n * n % 70] for n in range(300))])
    with pytest.raises(InputError, match="too many areas; the limit is 1,000,000"):
        hustings.read_results(saved(tmp_path, rows + "z;1;2\n" * 1_000_000))


def test_parties_may_have_the_names_of_other_things():
    named = VOTES.set_axis(["Majority", "Voters", "ID", "Freie Wähler"], axis=1)
    for table in (named, named.assign(Total=VALID)):
        assert list(hustings.read_results(table).votes) == list(named)


def test_a_grouped_frame_is_a_row_per_party():
    for grouped in (LONG.groupby(["area", "party"]).sum(), LONG.set_index(["area", "party"]).votes):
        votes = hustings.read_results(grouped).votes
        np.testing.assert_array_equal(votes.loc[VOTES.index, PARTIES], VOTES)


def test_a_third_party_in_fractions_is_not_taken_for_a_majority():
    table = pd.DataFrame({"A": [0.45, 0.38, 0.52], "B": [0.35, 0.42, 0.28], "C": [0.12, 0.1, 0.15]})
    assert list(hustings.read_results(table).votes) == ["A", "B", "C"]


def test_a_party_that_stands_in_few_areas_is_part_of_the_total():
    votes = simulated_pair(np.random.default_rng(0), areas=150, parties=3)[0].votes
    votes = votes.assign(North=np.where(votes.index < "C", 400 + np.arange(150) ** 2, 0))
    votes["Isles"] = votes["North"] // 7
    assert list(hustings.read_results(votes.assign(Valid=votes.sum(axis=1))).votes) == list(votes)


def test_small_parties_past_the_limit_are_pooled_with_a_note():
    small = np.random.default_rng(0).poisson(np.geomspace(30, 1, 40), (12, 40))
    table = VOTES.join(pd.DataFrame(small, VOTES.index).add_prefix("List "))
    for dressed in (table, table.assign(Total=table.sum(axis=1))):
        results = hustings.read_results(dressed)
        assert results.votes.shape == (12, 30)
        np.testing.assert_array_equal(results.votes.sum(axis=1), table.sum(axis=1))
        assert "were pooled as Others" in str(results)


@pytest.mark.parametrize("areas", [60, 5_000])
def test_a_transposed_table_is_refused_as_such(tmp_path, areas):
    table = pd.DataFrame(np.random.default_rng(0).poisson(500, (4, areas)), PARTIES).add_prefix("a")
    for source in (table, saved(tmp_path, table.to_csv())):
        with pytest.raises(InputError, match=r"limit is 30.*transposed"):
            hustings.read_results(source)


def test_the_reading_lists_all_that_was_set_aside():
    table = VOTES.assign(Valid=VALID, Winner=VOTES.idxmax(axis=1))
    table.loc["Ruritania"] = [*VOTES.sum(), VALID.sum(), "Red"]
    reading = hustings.read_results(table).reading
    assert reading.totals == VOTES.sum().to_dict()
    assert reading.left_out.to_numpy().tolist() == [
        ["row", "Ruritania", "a total"],
        ["column", "Valid", "a total"],
        ["column", "Winner", "a label"],
    ]


@pytest.mark.parametrize(("whole", "units"), [(100, "per cents"), (1, "fractions")])
def test_units_come_from_the_whole_table_and_rows_that_disagree_are_named(whole, units):
    shares = whole * VOTES.div(VALID, axis=0)
    shares.iloc[0] *= 0.95
    shares.iloc[1] *= 100 if whole == 1 else 0.01
    shares.iloc[2, 0] += 2 * whole
    results = hustings.read_results(shares.assign(Turnout=whole * VALID / ROLL))
    assert results.units == units
    assert list(results.votes) == PARTIES
    assert list(results.reading.left_out.query("part == 'row'")["label"]) == list(VOTES.index[1:3])
