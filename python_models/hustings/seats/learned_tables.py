"""What the warehouse learns about swings, and how well that did. No scenario enters here."""

from dataclasses import replace

import pandas as pd

from hustings.seats import history
from hustings.seats.adjustments import KIND_OF_PLACE, SIGNALS
from hustings.seats.backtest import Backtest
from hustings.seats.evidence import read_local
from hustings.seats.fitting import with_local
from hustings.seats.learning import Learner
from hustings.seats.model import SwingModel
from hustings.seats.priors import DEFAULT_MODEL

# With this many pairs of its own, a warehouse needs no help from the built-in model, which may
# rest on the very same elections.
_ENOUGH_ELECTIONS = 3
# Each backtest learns from the others, each held out in turn, so the work grows as the cube. Six
# pairs are about a generation, and the built-in model already knows what holds for longer.
_MOST_ELECTIONS = 6
_LEAST_KNOWN_VOTE = 0.5  # with less, these are another country's results


def learned_tables(
    *,
    baseline: pd.DataFrame,
    pairs: pd.DataFrame,
    groups: pd.DataFrame,
    local: dict[str, pd.DataFrame],
    parties: pd.DataFrame,
    blocs: pd.DataFrame,
    interval: float,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """There is no `model` where no seats can be projected, and `notes` says why."""
    seats = baseline[~baseline["is_carried_over"]]
    if seats.empty:
        return _nothing("put a general election's candidates in general/.")
    is_named = seats["party"].isin(parties.loc[parties["kind"] != "other", "party"])
    if (known := seats.loc[is_named, "votes"].sum() / seats["votes"].sum()) < _LEAST_KNOWN_VOTE:
        return _nothing(
            f"the party mapping knows the parties of only {known:.0%} of the vote. "
            "List your own in the data folder's seeds/party_mapping.csv."
        )
    record = history.LocalRecord(**local)
    days = sorted(set(pairs["election_date"]))
    recent = pairs[pairs["election_date"].isin(days[-_MOST_ELECTIONS:])]
    elections = list(history.past_elections(recent, groups, record))
    now = record.parliament(history.by_party(seats, "votes"), seats["election_date"].max())
    allies = history.bloc_lists(blocs)
    backtest = Backtest(elections, allies, history.main_parties(parties))
    model = with_local(_from_general_elections(backtest), read_local(now.evidence, allies))
    tables, notes = {"model": model.to_frame(), "signals": now.signals}, []
    if elections:
        models = {date: model.to_frame() for date, model in backtest.on_the_eve().items()}
        signals = {election.date: election.results.signals for election in elections}
        tables |= backtest.tables(interval, seed)
        tables |= {"past_models": _by_election(models), "past_signals": _by_election(signals)}
    else:
        notes.append("Seats were not backtested: that needs two elections on the same boundaries.")
    if len(days) > _MOST_ELECTIONS:
        notes.append(
            f"The seat model learned from the latest {_MOST_ELECTIONS} of {len(days)} pairs of "
            "general elections, and was backtested on those."
        )
    if history.groups_for(groups, seats["seat_id"]) is None:
        notes.append("Seats were projected without voter groups: census/ does not cover them all.")
    if not model.local:
        notes.append("Seats were projected without local evidence from this parliament.")
    elif KIND_OF_PLACE not in set(now.signals["signal"]):
        notes.append(
            "Seats were projected without how kinds of place are moving: that needs more wards "
            "with a census, from small_areas/."
        )
    return tables | {"notes": pd.DataFrame({"note": notes}, dtype="str")}


def _from_general_elections(backtest: Backtest) -> SwingModel:
    """A signal that none of the warehouse's past elections had keeps its built-in weight."""
    has_enough = len(backtest.outcomes) >= _ENOUGH_ELECTIONS
    learner = backtest.learner if has_enough else Learner(DEFAULT_MODEL)
    model = learner.with_errors(backtest.outcomes, regional_targets=False)
    built_in = {t: value for t, value in DEFAULT_MODEL.coefficients.items() if t.name in SIGNALS}
    return replace(model, coefficients={**built_in, **model.coefficients})


def _by_election(tables: dict[pd.Timestamp, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["election_date"]).reset_index(level=0)


def _nothing(why: str) -> dict[str, pd.DataFrame]:
    return {"notes": pd.DataFrame({"note": [f"No seats were projected: {why}"]})}
