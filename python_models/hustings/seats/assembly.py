"""Lines checked tables up as a contest, and refuses one that cannot be projected."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers, as_shares
from hustings.core.errors import InputError
from hustings.core.labels import listed, spelt_like
from hustings.core.limits import MAX_OPTIONS
from hustings.reading import headings
from hustings.seats.contest import WHOLE_COUNTRY, Contest
from hustings.seats.inputs import Blocs, read_blocs, read_by_party, read_groups, region_codes

MAX_FLOW_CELLS = 10_000_000  # seats x parties x parties
_SIGNAL_COLUMNS = ["seat_id", "party", "signal", "value"]
REGIONAL_REACH = 0.25  # a party that stood in less of the country is regional


def build_contest(
    previous: pd.DataFrame,
    targets: pd.Series | pd.DataFrame,
    *,
    regions: pd.Series | None = None,
    subregions: pd.Series | None = None,
    standing: pd.DataFrame | None = None,
    groups: pd.DataFrame | None = None,
    blocs: Blocs | None = None,
    largest: pd.DataFrame | None = None,
    incumbents: pd.DataFrame | None = None,
    signals: pd.DataFrame | None = None,
) -> Contest:
    """From checked votes, and targets that name every party and sum to one."""
    seats = previous.index
    if isinstance(targets, pd.Series):
        target, region = targets.to_frame(WHOLE_COUNTRY[0]).T, np.zeros(len(seats), dtype=int)
    else:
        region, names = region_codes(regions, seats)
        target = targets.loc[names]
    parties = target.columns
    _check_size(len(seats), len(parties))
    votes = previous.reindex(columns=parties, fill_value=0).to_numpy(float)
    localities = regions if subregions is None else subregions

    def aligned(table: pd.DataFrame, name: str) -> Floats:
        values = read_by_party(table, seats, parties, name).to_numpy()
        if np.isnan(values).all():
            raise InputError(f"{name} needs a column per party: {listed(parties, MAX_OPTIONS)}.")
        return values

    candidates = _likely_candidates(votes, region, target.to_numpy(float))
    if standing is not None:
        stated = aligned(standing, "standing")
        candidates = np.where(np.isnan(stated), candidates, stated > 0)
    best = votes if largest is None else aligned(largest, "largest")
    terms_served = None
    if incumbents is not None:
        terms_served = np.minimum(np.nan_to_num(aligned(incumbents, "incumbents")), 2)
    contest = Contest(
        seats=seats,
        parties=parties,
        previous=as_shares(votes),
        votes=votes.sum(axis=1),
        candidates=candidates,
        regions=target.index,
        region=region,
        target=target.to_numpy(float),
        locality=region if localities is None else region_codes(localities, seats)[0],
        largest=_largest_parts(best, votes, seats),
        pooled=np.array([bool(headings.OTHERS(party)) for party in parties]),
        allies=_allies(blocs, parties),
        groups=pd.DataFrame(index=seats) if groups is None else read_groups(groups, seats),
        terms_served=terms_served,
        signals={} if signals is None else _signal_arrays(signals, seats, parties),
        ward_volatility=_ward_volatility(signals),
    )
    _check_reachable(contest)
    return contest


def _likely_candidates(votes: Floats, region: Integers, target: Floats) -> Flags:
    """Whoever stood last time; and, throughout a region, a party that has outgrown those seats.

    That is one that cannot reach its target in them, or a party of wide reach that has doubled.
    """
    members = region == np.arange(len(target))[:, None]
    reach = as_shares(members * votes.sum(axis=1)) @ (votes > 0)
    has_doubled = (reach >= REGIONAL_REACH) & (target > 2 * as_shares(members @ votes))
    return (votes > 0) | ((target >= reach) | has_doubled)[region]


def _allies(blocs: Blocs | None, parties: pd.Index) -> Floats:
    allies = np.zeros((len(parties), len(parties)))
    for members in read_blocs(blocs):
        inside = parties.isin(spelt_like(members, parties))
        allies[np.ix_(inside, inside)] = 1
    np.fill_diagonal(allies, 0)
    return allies


def _signal_arrays(signals: pd.DataFrame, seats: pd.Index, parties: pd.Index) -> dict[str, Floats]:
    """A seat or party with no row has a signal of zero."""
    if not isinstance(signals, pd.DataFrame) or {*_SIGNAL_COLUMNS} - {*signals}:
        raise InputError(f"signals needs {listed(_SIGNAL_COLUMNS)}. Give `Parliament.signals`.")
    seat, party = seats.get_indexer(signals["seat_id"]), parties.get_indexer(signals["party"])
    signal, names = pd.factorize(signals["signal"])
    # What is not in the contest has the index -1, and goes in a margin that is cut off.
    values = np.zeros((len(names), len(seats) + 1, len(parties) + 1))
    values[signal, seat, party] = signals["value"]
    return dict(zip(names, values[:, :-1, :-1], strict=True))


def _ward_volatility(signals: pd.DataFrame | None) -> float:
    """Every row has the same."""
    if signals is None or "ward_volatility" not in signals:
        return 0.0
    return float(max(signals["ward_volatility"], default=0))


def _largest_parts(best: Floats, votes: Floats, seats: pd.Index) -> Floats:
    parts = np.divide(best, votes, out=np.ones_like(votes), where=(best > 0) & (votes > 0))
    if parts.max() > 1 + 1e-9:
        raise InputError(
            f"largest is more than the whole column's vote in {seats[parts.max(axis=1).argmax()]}. "
            "Give it in the same units as the results."
        )
    return parts


def _check_size(seats: int, parties: int) -> None:
    if not 2 <= parties <= MAX_OPTIONS:
        raise InputError(
            f"A projection needs 2 to {MAX_OPTIONS} parties, not {parties}. Pool the smallest."
        )
    if seats * parties**2 > MAX_FLOW_CELLS:
        raise InputError(
            f"{seats:,} areas are too many: with {parties} parties the limit is "
            f"{MAX_FLOW_CELLS // parties**2:,}. Pool small parties, or use fewer areas."
        )


def _check_reachable(contest: Contest) -> None:
    if not (contested := contest.standing.any(axis=1)).all():
        raise InputError(
            f"No party with a share of the target stands in {contest.seats[contested.argmin()]}. "
            "Leave that seat out, or change who stands."
        )
    reach = contest.weights @ contest.standing
    if (beyond := contest.target > reach + 1e-9).any():
        region, party = np.argwhere(beyond)[0]
        raise InputError(
            f"{contest.parties[party]} cannot have {contest.target[region, party]:.1%} of the vote "
            f"in {contest.regions[region]}: the seats where it stands cast only "
            f"{reach[region, party]:.1%}. Lower its share, or change who stands."
        )
