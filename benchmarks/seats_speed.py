"""The time to simulate every British seat, and how closely the seats meet their target."""

import os
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from benchmarks._seats_warehouse import WAREHOUSE, working_database
from hustings.seats import SwingModel
from hustings.seats.house import House
from tests.commands import hustings

VOTE = {"Lab": 24, "Ref": 27, "Con": 18, "LD": 13, "Grn": 11}
SIMULATIONS = 10_000


def plain_simulation(shares: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The obvious way, with less to do: one array, and only independent errors."""
    noise = np.random.default_rng(0).normal(0, 0.03, (SIMULATIONS, *shares.shape))
    votes = (np.sqrt(shares.to_numpy()) + noise) ** 2
    votes /= votes.sum(axis=2, keepdims=True)
    return votes.argmax(axis=2), np.quantile(votes, [0.1, 0.9], axis=0)


def best_time(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    times = []
    for _ in range(3):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def main() -> None:
    with working_database() as connection:
        tables = ("seat_baseline", "seat_groups", "seat_blocs")
        house = House(*(connection.table(name).df() for name in tables))
        model = SwingModel.from_frame(connection.table("seat_model").df())
    target = house.stated_target(VOTE)
    projection = house.project(target, model)
    gap = 100 * (projection.totals["vote_share"] - target.shares).abs().max()
    print(f"Largest gap from the target: {gap:.1e} points (target: 0.05)")

    ours = best_time(lambda: house.project(target, model, simulations=SIMULATIONS))
    plain = best_time(lambda: plain_simulation(projection.shares))
    print(
        f"{SIMULATIONS:,} simulations of {len(house.previous)} seats, projection included: "
        f"{ours:.2f} CPU s (target: 2), {plain / ours:.1f} times as fast as plain NumPy"
    )
    typed = [f"{party}={percent}" for party, percent in VOTE.items()]
    command = partial(hustings, "project", *typed, "--warehouse", WAREHOUSE)
    wait, work = (
        best_time(command, time.monotonic),
        best_time(command, lambda: sum(os.times()[2:4])),
    )
    print(f"hustings project: {wait:.2f} s on the clock (target: about 2), {work:.2f} CPU s")


if __name__ == "__main__":
    main()
