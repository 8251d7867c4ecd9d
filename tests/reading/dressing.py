"""A simulated pair of results, and the ways in which publishers would dress it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

PARTIES = ["Red", "Blue", "Gold", "Teal", "Plum", "Majority", "Voters", "Grey", "Jade"]
# Each heading in English, German, and a language that the reader has no word of.
HEADINGS = {
    "area": ["Ward", "Gebiet", "Kata"],
    "district": ["District", "Kreis", "Wilaya"],
    "code": ["Ward code", "AGS", "Namba"],
    "roll": ["Electorate", "Wahlberechtigte", "Waliojiandikisha"],
    "ballots": ["Ballots cast", "Abgegebene", "Zilizopigwa"],
    "valid": ["Total votes", "Gültige", "Halali"],
    "spoilt": ["Rejected", "Ungültige", "Zilizoharibika"],
    "turnout": ["Turnout", "Wahlbeteiligung", "Mahudhurio"],
    "margin": ["Lead", "Vorsprung", "Tofauti"],
    "swing": ["Swing", "Veränderung", "Mabadiliko"],
    "winner": ["Winner", "Sieger", "Mshindi"],
    "year": ["Year", "Jahr", "Mwaka"],
    "party": ["Party", "Partei", "Chama"],
    "votes": ["Votes", "Stimmen", "Kura"],
    "share": ["%", "Anteil", "Asilimia"],
    "total": ["Total", "Summe", "Jumla"],
}


@dataclass
class Election:
    votes: pd.DataFrame
    roll: pd.Series
    spoilt: pd.Series


def simulated_pair(rng, areas=None, parties=None):
    areas = areas or int(rng.choice([12, 20, 40, 150]))
    names = list(rng.permutation(PARTIES)[: parties or rng.integers(2, 8)])
    index = pd.Index([f"{a}{b}ton" for a in "BCDFGHKLMNPRSTVW" for b in "aeiouyéåøü"][:areas])
    roll = rng.lognormal(rng.uniform(6.5, 10), rng.uniform(0.1, 0.6), areas)
    shares = rng.dirichlet(rng.dirichlet(np.full(len(names), 3)) * 25 + 0.5, areas)
    turnout = rng.uniform(0.35, 0.8) + rng.normal(0, 0.04, areas)
    elections = []
    for _ in range(2):
        counts = pd.DataFrame((shares * (roll * turnout)[:, None]).round(), index, names)
        spoilt = rng.poisson(counts.sum(axis=1) * 0.01)
        elections.append(Election(counts, pd.Series(roll.round(), index), pd.Series(spoilt, index)))
        moves = 0.75 * np.eye(len(names)) + 0.25 * rng.dirichlet(np.ones(len(names)), len(names))
        shares = np.array([rng.dirichlet(300 * row) for row in shares @ moves])
        turnout = turnout * rng.normal(0.97, 0.04, areas)
        roll = roll * rng.normal(1.01, 0.01, areas)
    return elections


def dressed(election, choices, rng):
    """`choices` seeds what the two elections share; `rng` what differs between them."""
    pick = np.random.default_rng(choices)
    language = pick.integers(3)
    word = {key: names[language] for key, names in HEADINGS.items()}
    wanted = {key for key in HEADINGS if pick.random() < 0.35}
    size = pick.integers(3, 7)
    districts = np.arange(len(election.votes)) * size // len(election.votes)
    counts = election.votes.assign(_roll=election.roll, _spoilt=election.spoilt)
    counts = counts.rename_axis("_area").reset_index()
    counts["_district"] = [f"{'NSEWUL'[number]}shire" for number in districts]
    counts["_code"] = 1000 * (districts + 1) + counts.groupby("_district").cumcount() + 1
    if pick.random() < 0.3:
        counts = counts.iloc[rng.permutation(len(counts))].sort_values("_district", kind="stable")
    counts = _with_subtotals(counts, word["total"], pick)
    table = _with_columns(counts, list(election.votes), word, wanted, rng)
    if pick.random() < 0.15:
        table = table.iloc[rng.permutation(len(table))]
    if pick.random() < 0.25:
        kept = [
            name for name in table if name not in election.votes and " " + word["share"] not in name
        ]
        table = table.melt(kept, list(election.votes), word["party"], word["votes"])
    if pick.random() < 0.3:
        table = table.iloc[:, rng.permutation(table.shape[1])]
    return table.reset_index(drop=True), "roll" in wanted


def _with_subtotals(counts, total, pick):
    numbers = counts.drop(columns=["_area", "_district", "_code"])
    place, is_named = pick.choice(["none", "above", "below", "together"]), pick.random() < 0.5
    blocks, sums = [], []
    for district, rows in counts.groupby("_district", sort=False):
        name = f"{district} {total}" if is_named else district
        row = numbers.loc[rows.index].sum().to_frame().T.assign(_area=name, _district=district)
        sums.append(row)
        blocks += {"above": [row, rows], "below": [rows, row]}.get(place, [rows])
    blocks += sums if place == "together" else []
    if pick.random() < 0.4:
        grand = numbers.sum().to_frame().T.assign(_area=total if is_named else "Ruritania")
        blocks.insert(0 if pick.random() < 0.5 else len(blocks), grand)
    return pd.concat(blocks, ignore_index=True)


def _with_columns(counts, parties, word, wanted, rng):
    votes = counts[parties]
    valid = votes.sum(axis=1)
    ranked = np.sort(votes, axis=1)
    before = {
        "code": counts["_code"],
        "district": counts["_district"],
        "area": counts["_area"],
        "year": pd.Series(2024, counts.index),
        "roll": counts["_roll"],
        "ballots": valid + counts["_spoilt"],
        "turnout": (100 * (valid + counts["_spoilt"]) / counts["_roll"]).round(rng.integers(3)),
        "valid": valid,
    }
    after = {
        "spoilt": counts["_spoilt"],
        "margin": pd.Series(ranked[:, -1] - ranked[:, -2], counts.index),
        "swing": pd.Series(rng.normal(0, 4, len(votes)).round(1), counts.index),
        "winner": votes.idxmax(axis=1),
    }
    # Without a total or a known name, nothing could tell spoilt ballots from a small party.
    if word["spoilt"] == HEADINGS["spoilt"][-1] and "valid" not in wanted:
        wanted = wanted - {"spoilt"}
    if word["margin"] == HEADINGS["margin"][-1] and "Majority" in parties:
        wanted = wanted - {"margin"}  # nor the majority from a runner-up that has its name
    columns = {word[key]: cells for key, cells in before.items() if key in {*wanted, "area"}}
    for party in parties:
        columns[party] = votes[party]
        if "share" in wanted:
            columns[f"{party} {word['share']}"] = (100 * votes[party] / valid).round(1)
    columns |= {word[key]: cells for key, cells in after.items() if key in wanted}
    return pd.DataFrame(columns).convert_dtypes()
