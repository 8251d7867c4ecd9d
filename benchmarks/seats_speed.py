"""The time to answer a question about seats, through each interface."""

import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks._seats_warehouse import WAREHOUSE, working_database
from hustings import open_warehouse
from hustings.seats.house import SIMULATIONS
from tests.commands import hustings

VOTE = {"Lab": 24, "Ref": 27, "Con": 18, "LD": 13, "Grn": 11}
TYPED = " ".join(f"{party}={percent}" for party, percent in VOTE.items())
# Each as a command's arguments, and as Python's.
QUESTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "A stated vote": (TYPED, {"percents": VOTE}),
    "The poll average": ("", {}),
    "The same with two nations, a flow, a pact, tactical voting and a coalition": (
        "Scotland:SNP=34 Wales:PC=25 --flow Lab:Grn=0.1 --pact Con+Ref --against Ref=0.4 "
        "--coalition Lab+LD",
        {
            "percents": {"Scotland:SNP": 34, "Wales:PC": 25},
            "flows": [("Lab", "Grn", 0.1)],
            "pacts": ["Con+Ref"],
            "against": {"Ref": 0.4},
            "coalitions": ["Lab+LD"],
        },
    ),
}


def plain_simulation(shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The obvious way, with less to do: one array, and only independent errors."""
    noise = np.random.default_rng(0).normal(0, 0.03, (SIMULATIONS, *shares.shape))
    votes = (np.sqrt(shares) + noise) ** 2
    votes /= votes.sum(axis=2, keepdims=True)
    return votes.argmax(axis=2), np.quantile(votes, [0.1, 0.9], axis=0)


def best_time(work: Callable[[], object]) -> float:
    """On the clock: CPU time would count the linear algebra library's idle threads."""
    return min(timeit.repeat(work, number=1, repeat=3))


def command_time(typed: str) -> float:
    return best_time(partial(hustings, *typed.split(), "--warehouse", WAREHOUSE))


def main() -> None:
    working_database().close()
    warehouse = open_warehouse(WAREHOUSE)
    projection = warehouse.projector.ask(VOTE.items()).projection
    gap = max(abs(100 * projection.totals.at[x, "vote_share"] - VOTE[x]) for x in VOTE)
    print(f"Largest gap from the stated vote: {gap:.1e} points (target: 0.05)")
    ours = best_time(partial(warehouse.project, VOTE, by_seat=True))
    plain = best_time(partial(plain_simulation, projection.shares.to_numpy()))
    print(f"{len(projection.shares)} seats, projected and simulated: {plain / ours:.1f}x NumPy")
    for question, (typed, settings) in QUESTIONS.items():
        python = best_time(partial(warehouse.project, **settings))
        print(
            f"{question}: {python:.2f} s in Python (target: 0.3), "
            f"{command_time(f'project {typed}'):.2f} s as a command (target: 1.5)"
        )
    for typed in ("seat St Ives", "targets Ref"):
        print(f"hustings {typed}: {command_time(typed):.2f} s")


if __name__ == "__main__":
    main()
