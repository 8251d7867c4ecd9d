"""The nowcast on past nights: general elections beside elex-solver, other countries, and wards.

Give a warehouse of the real data as the argument, or one is built.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import hustings
from benchmarks._seats_warehouse import WAREHOUSE, working_database
from hustings.core.arrays import as_shares
from hustings.night import Nowcast
from hustings.predictor.covariates import Components
from hustings.warehouse.night.card import PastNight
from hustings.warehouse.night.desk import replayed
from hustings.warehouse.opened import Warehouse
from tests.shared_data import DATA

MAIN = ["Lab", "Con", "LD", "Grn", "Ref"]
STAGES = (20, 50, 100, 300)
ORDERS = 10  # at random, where the real order is not known
COUNCILS = (2, 5, 10, 20)


def accuracy(shares: pd.DataFrame, past: PastNight, count: int) -> dict[str, float]:
    """Over the seats still to come."""
    eve, truth = past.card.eve, past.votes[count:]
    truth = truth.div(truth.sum(axis="columns"), axis="index")
    shares = shares.reindex(index=eve.areas, columns=eve.parties, fill_value=0)
    called = (shares * eve.largest).idxmax(axis="columns")[truth.index]
    return {
        "wrong": (called != past.winners[count:]).sum(),
        "mae": 100 * (shares.loc[truth.index] - truth)[MAIN].abs().mean(axis=None),
    }


def coverage(night: Nowcast, votes: pd.DataFrame, winners: pd.Series) -> pd.DataFrame:
    """By party, whether each 80% interval held. Totals that are not in doubt are left blank."""
    totals, vote, to_come = night.totals, night.vote, ~night.is_declared
    votes = votes.reindex(index=to_come.index, columns=vote.index, fill_value=0)
    shares = votes.div(votes.sum(axis="columns"), axis="index")
    is_inside = (shares >= night.share_lower) & (shares <= night.share_upper)
    share, won = votes.sum() / votes.sum(axis=None), winners.value_counts()
    won = won.reindex(vote.index, fill_value=0)
    lower, upper = totals["seats_lower"], totals["seats_upper"]
    held = {
        "areas": is_inside.where(shares > 0)[to_come].mean(),
        "vote": share.between(vote["share_lower"], vote["share_upper"]).where(share > 0.01),
        "seats": won.between(lower, upper).where((upper > 5) | (won > 5)),
    }
    return pd.DataFrame(held).astype(float)


def plain_call(past: PastNight, count: int, is_told: bool) -> Nowcast:
    """With no polls and no seat model; and either the census and who stands, or regions alone."""
    eve = past.card.eve
    previous = pd.DataFrame(eve.previous * eve.voters[:, None], eve.areas, eve.parties).round()
    told = (pd.DataFrame(eve.covariates, eve.areas), past.votes > 0) if is_told else ()
    return hustings.nowcast(previous, past.votes[:count], list(eve.regions), *told)


def elex_solver(
    nights: list[tuple[PastNight, int]], nations: pd.Series
) -> Iterator[tuple[pd.DataFrame, float]]:
    """On three census components, three earlier shares and the nation. It is told who stands."""
    problems = []
    for past, count in nights:
        eve = past.card.eve
        rows = eve.areas.get_indexer(past.votes.index)
        census, earlier = Components(eve.covariates)(eve.covariates), eve.parties.isin(MAIN[:3])
        marks = pd.get_dummies(nations[eve.areas], drop_first=True)
        x = np.column_stack([np.ones(len(rows)), census[:, :3], eve.previous[:, earlier], marks])
        arrays = (x[rows], eve.previous[rows], as_shares(past.votes.to_numpy()), eve.voters[rows])
        problems.append((*(values.tolist() for values in arrays), count))
    throwaway = [sys.executable, "-m", "uv", "run", "--no-project", "--isolated", "--with"]
    python = os.environ.get("HUSTINGS_PEER_PYTHON")
    command = [python] if python else [*throwaway, "elex-solver==2.1.1", "python"]
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "problems.pickle")
        file.write_bytes(pickle.dumps(problems))
        subprocess.run([*command, Path(__file__).with_name("_night_elex.py"), file], check=True)
        answers = pickle.loads(file.read_bytes())
    for (past, _), (shares, seconds) in zip(nights, answers, strict=True):
        shares = as_shares(np.maximum(shares, 0) * (past.votes > 0).to_numpy())
        yield pd.DataFrame(shares, past.votes.index, past.votes.columns), seconds


def general(warehouse: Warehouse) -> None:
    orders = [(2015, 0), (2017, 0), (2019, 0), *((2024, seed) for seed in range(ORDERS))]
    cases = [
        (year, warehouse.desk.past_night(year, "general", seed), count)
        for year, seed in orders
        for count in STAGES
    ]
    methods: dict[str, Callable[[PastNight, int], Nowcast]] = {
        "hustings night": replayed,
        "nowcast, census": lambda past, count: plain_call(past, count, True),
        "nowcast, regions": lambda past, count: plain_call(past, count, False),
    }
    nations = warehouse.table("seats").set_index("seat_id")["nation"]
    peer, scores = elex_solver([case[1:] for case in cases], nations), []
    for (year, past, count), (shares, seconds) in zip(cases, peer, strict=True):
        key = {"year": year, "declared": count}
        scores.append(
            key | {"method": "elex-solver", "seconds": seconds} | accuracy(shares, past, count)
        )
        for name, method in methods.items():
            started = time.process_time()
            night = method(past, count)
            score = {"method": name} | accuracy(night.shares, past, count)
            score["seconds"] = time.process_time() - started
            score |= coverage(night, past.votes, past.winners).loc[MAIN].mean().to_dict()
            scores.append(key | score | {"flagged": len(night.doubtful) / count})
    years = pd.DataFrame(scores).groupby(["method", "declared", "year"]).mean()
    table = years.groupby(["method", "declared"]).mean()
    table["wrong"] *= 4
    table["mae / elex"] = table["mae"] / table["mae"]["elex-solver"]
    print(f"2015 to 2019 in their real order, and the mean of {ORDERS} random orders of 2024.")
    print("Targets: MAE 2.0 and 190 wrong after 50; 1.8 and 140 after 100. Seconds are for shares.")
    print(table.round(3).to_string())


def other_pairs() -> None:
    scores, pairs = [], pd.read_parquet(DATA / "reference/other_seat_pairs.parquet")
    for _, rows in pairs.groupby("pair"):
        before, after = (
            rows[rows["side"] == side]
            .pivot(index="seat", columns="party", values="votes")
            .fillna(0)
            for side in ("before", "after")
        )
        regions, random = rows.groupby("seat")["region"].first(), np.random.default_rng(0)
        last, truth = (x.div(x.sum(axis="columns"), axis="index") for x in (before, after))
        lean = last[last.mean().idxmax()]
        for order, bias in (("random", 0), ("skewed", 1)) * 3:
            early = (bias * lean / lean.std() + random.normal(size=len(lean))).sort_values().index
            for count in (5, 20, 100):
                first, rest = early[:count], early[count:]
                night = hustings.nowcast(before, after.loc[first], regions)
                swung = (last + (truth - last).loc[first].mean()).clip(lower=0)
                score = {"order": order, "declared": count}
                for name, shares in (("", night.shares), ("swing ", swung)):
                    called = shares.loc[rest].idxmax(axis="columns")
                    score[f"{name}wrong"] = (called != truth.loc[rest].idxmax(axis="columns")).sum()
                    score[f"{name}mae"] = 100 * (shares - truth).loc[rest].abs().mean(axis=None)
                held = coverage(night, after, after.idxmax(axis="columns"))
                scores.append(score | held.mean().to_dict())
    print(
        "\nNine other pairs, from two results and regions, beside the swing so far; per election."
    )
    print(pd.DataFrame(scores).groupby(["order", "declared"]).mean().round(2).to_string())


def local(warehouse: Warehouse) -> None:
    held, lopsided = {}, {}
    for year in (2017, 2018, 2019, 2021, 2022, 2023, 2024, 2025, 2026):
        for seed in range(ORDERS // 2):
            past = warehouse.desk.past_night(year, "local", seed)
            for councils in COUNCILS:
                night = replayed(past, (past.batches < councils).sum())
                held[year, councils, seed] = coverage(night, past.votes, past.winners)
        totals = past.votes.groupby(past.batches).sum()
        for party in MAIN if year >= 2025 else ():
            ranks = (totals[party] / totals.sum(axis="columns")).rank(method="first")
            for end, ranked in (("best", len(ranks) - ranks), ("worst", ranks - 1)):
                batches = past.batches.map(ranked).sort_values()
                order = replace(
                    past, votes=past.votes.loc[batches.index], winners=past.winners[batches.index]
                )
                for councils in COUNCILS[:3]:
                    night = replayed(order, (batches < councils).sum())
                    case = ("Ref" if party == "Ref" else "another", year, party, end, councils)
                    lopsided[case] = coverage(night, past.votes, past.winners).loc["Ref"]
    table = pd.concat(held, names=["year", "councils", "seed"])
    print("\nLocal elections by council, at random: in the 80% interval. Target: 72% to 88%.")
    for level in ("year", "councils"):
        print(table.groupby(level).mean().round(2).T.to_string())
    print("All:", table.mean().round(3).to_dict())
    print("2025 and 2026, a party's best or worst councils first: Reform in its interval.")
    print(
        pd.DataFrame(lopsided).T.groupby(level=0).agg(["mean", "size"])[["vote", "seats"]].round(2)
    )


def plain_wards(warehouse: Warehouse) -> None:
    rows = warehouse.sql("""
        select year(election_date) as year, ward_id, council, party, round(votes.voters) as votes
        from ward_votes as votes join wards using (election_date, ward_id)
        where year in (2024, 2026) and not is_by_election and votes.voters > 0
        qualify count(distinct year) over (partition by ward_id) = 2
    """)
    before, after = (
        rows[rows["year"] == year].pivot(index="ward_id", columns="party", values="votes").fillna(0)
        for year in (2024, 2026)
    )
    councils, winners = rows.groupby("ward_id")["council"].last(), after.idxmax(axis="columns")
    totals, random = after.groupby(councils).sum(), np.random.default_rng(0)
    reform = (totals["Ref"] / totals.sum(axis="columns")).sort_values().index
    orders = [("random", random.permutation(reform)) for _ in range(2 * ORDERS)]
    held = {}
    for number, (kind, order) in enumerate([*orders, ("best", reform[::-1]), ("worst", reform)]):
        for count in COUNCILS[:3]:
            night = hustings.nowcast(before, after[councils.isin(order[:count])], councils)
            table = coverage(night, after, winners)
            held[kind, number, count] = table.mean() if kind == "random" else table.loc["Ref"]
    print(f"\n{len(after)} wards, 2024 to 2026, from two results with councils as regions: in the")
    print("80% interval at random, and Reform in its own with its best or worst councils first.")
    print(pd.DataFrame(held).T.groupby(level=0).mean().round(2).to_string())


def blank_export(warehouse: Warehouse) -> None:
    """benchmarks.places_wards scores ward_estimates on these, from what was known on 1 May."""
    sampled = DATA / "local/democracy_club_2026_sample.csv"
    with tempfile.TemporaryDirectory() as scratch:
        blank = Path(scratch, "blank.csv")
        pd.read_csv(sampled, dtype=str).assign(votes_cast="", elected="").to_csv(blank, index=False)
        nights = [warehouse.night(file) for file in (blank, sampled)]
    chance, won = (x.by_area.set_index(["area_id", "party"])["win_probability"] for x in nights)
    brier = (chance.sub(won, fill_value=0) ** 2).sum() / nights[1].declared
    print(
        f"\nA replay of 2026's sampled wards. {nights[0].title} Brier score by party: {brier:.3f}"
    )


def updates(warehouse: Warehouse) -> None:
    print("\nCPU seconds from a changed file to every table. Targets: 1 for seats, 3 for wards.")
    for kind, year, area in (("general", 2024, "seat"), ("local", 2019, "ward")):
        past = warehouse.desk.past_night(year, kind)
        for part in (0.05, 0.5, 0.95):
            votes = past.votes.round()[: int(part * len(past.votes))].reindex(past.votes.index)
            with tempfile.TemporaryDirectory() as scratch:
                file = Path(scratch, "declared.csv")
                votes.rename_axis(area).to_csv(file)
                warehouse.night(file, replay=year)
                started = time.process_time()
                title = warehouse.night(file, replay=year).title
            print(f"{time.process_time() - started:.2f}  {title}")


def main() -> None:
    if not sys.argv[1:]:
        working_database().close()
    warehouse = hustings.open_warehouse(sys.argv[1] if sys.argv[1:] else WAREHOUSE)
    general(warehouse)
    other_pairs()
    local(warehouse)
    plain_wards(warehouse)
    blank_export(warehouse)
    updates(warehouse)


if __name__ == "__main__":
    main()
