"""What the warehouse learns about swings, and how well that did. No scenario enters here."""

import pandas as pd

from hustings.core.cache import cached
from hustings.seats import history
from hustings.seats.backtest import backtest
from hustings.seats.learning import learn_swing
from hustings.seats.priors import DEFAULT_MODEL, UNINFORMED_MODEL

# With this many pairs of its own, a warehouse needs no help from the built-in model, which may
# rest on the very same elections.
_ENOUGH_ELECTIONS = 3
_LEAST_KNOWN_VOTE = 0.5  # with less, these are another country's results


def learned_tables(
    *,
    baseline: pd.DataFrame,
    pairs: pd.DataFrame,
    groups: pd.DataFrame,
    local_swings: pd.DataFrame,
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
    elections = history.past_elections(pairs, groups, local_swings)
    local = history.local_evidence(local_swings, after=baseline["election_date"].max())
    allies = history.bloc_lists(blocs)
    prior = UNINFORMED_MODEL if len(elections) >= _ENOUGH_ELECTIONS else DEFAULT_MODEL
    evidence = [*(election.results for election in elections), *local]
    tables, notes = {"model": cached(learn_swing, evidence, allies, prior=prior).to_frame()}, []
    if elections:
        main_parties = sorted(parties.loc[parties["kind"] == "main", "party"])
        tables |= cached(backtest, elections, allies, main_parties, interval=interval, seed=seed)
    else:
        notes.append("Seats were not backtested: that needs two elections on the same boundaries.")
    if history.groups_for(groups, seats["seat_id"]) is None:
        notes.append("Seats were projected without voter groups: census/ does not cover them all.")
    if not local:
        notes.append("Seats were projected without local evidence from this parliament.")
    return tables | {"notes": pd.DataFrame({"note": notes}, dtype="str")}


def _nothing(why: str) -> dict[str, pd.DataFrame]:
    return {"notes": pd.DataFrame({"note": [f"No seats were projected: {why}"]})}
