"""Which parties could have a majority together."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import pandas as pd

from hustings.core.phrases import chance
from hustings.report.blocks import Group, Table
from hustings.report.source import Source
from hustings.seats.chances import chances

MOST_PARTIES = 5  # to keep the table short
LEAST_GAIN = 0.05  # in the chance of a majority, for a partner to be worth listing


def coalitions(source: Source) -> Group:
    draws = source.read(f"""
        with sides as (
            select scenario, party, not is_carried_over and party <> 'Oth' as is_party,
                party in (select party from seat_baseline where is_non_voting) as is_non_voting,
                is_party and row_number() over (
                    partition by scenario order by is_party desc, seats desc, party
                ) <= {MOST_PARTIES} as is_partner,
                round(sum(seats) over (partition by scenario))::int as house
            from seat_totals where method = 'flows'
        )
        select scenario, party, house, is_non_voting, is_partner,
            list(seat_draws.seats order by draw) as won
        from seat_draws join sides using (scenario, party) where is_partner or is_non_voting
        group by all order by scenario, list_sum(won) desc, party
    """)
    scenarios = draws.groupby("scenario") if len(draws) else []
    rows = [{"scenario": name} | row for name, own in scenarios for row in _listed(source, own)]
    note = (
        f"Twos and threes of the {MOST_PARTIES} largest parties, by the flows method, where each "
        f"partner adds {100 * LEAST_GAIN:.0f} points or more to the chance of a majority. This is "
        "arithmetic: it does not say that they would agree. A working majority leaves out members "
        "who do not vote."
    )
    table = Table("coalitions", pd.DataFrame(rows), "Majorities together", note, ("scenario",))
    return Group("Who could govern", [table])


def _listed(source: Source, parties: pd.DataFrame) -> Iterator[dict[str, Any]]:
    partners = parties["party"][parties["is_partner"]].tolist()
    sides = [side for size in (1, 2, 3) for side in combinations(partners, size)]
    table = chances(
        pd.DataFrame(dict(zip(parties["party"], parties["won"], strict=True))),
        parties["house"].iloc[0],
        source.build["interval_width"],
        parties["party"][parties["is_non_voting"]],
        sides[len(partners) :],
    )
    table = table.drop(parties["party"][~parties["is_partner"]])
    found = dict(zip(sides, table.itertuples(), strict=True))
    for side, row in sorted(found.items(), key=lambda it: (len(it[0]), -it[1].seats)):
        smaller = (found[part] for part in combinations(side, len(side) - 1) if part)
        without = max((part.majority_probability for part in smaller), default=0)
        if row.majority_probability - without >= LEAST_GAIN:
            yield {
                "Parties": " + ".join(map(source.party_name, side)),
                "Chance of a majority": chance(row.majority_probability),
                "Expected seats": round(row.seats),
                "Interval": f"{row.seats_lower:.0f} to {row.seats_upper:.0f}",
                "Chance of a working majority": chance(row.working_majority_probability),
            }
