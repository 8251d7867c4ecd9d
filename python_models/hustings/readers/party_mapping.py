"""The party mapping seed, applied to the labels that the files use."""

import re
from collections.abc import Hashable

import pandas as pd

from hustings.core.errors import InputError
from hustings.reading.parties import Parties, party_key

KINDS = ["main", "regional", "independent", "other", "non_voter"]
_POOLS = ["other", "non_voter"]  # no candidate stands for these


def match_labels(labels: pd.DataFrame, mapping: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The party of each `party_id` and `party_label` that has one."""
    unaligned = set(mapping.loc[mapping["kind"] == "independent", "party"])
    current, former = (Parties(spellings_of(mapping, has), unaligned) for has in (False, True))
    kinds = dict(zip(mapping["party"], mapping["kind"], strict=True))
    rows = []
    for party_id, label in labels[["party_id", "party_label"]].itertuples(index=False):
        party = find_party(current, party_id, label)
        if (found := party or find_party(former, party_id, label)) is not None:
            rows.append((party_id, label, found, kinds[found], party is None))
    columns = ["party_id", "party_label", "party", "kind", "is_predecessor"]
    return {"labels": pd.DataFrame(rows, columns=columns)} if rows else {}


def spellings_of(mapping: pd.DataFrame, with_predecessors: bool) -> dict[Hashable, list[str]]:
    spellings: dict[Hashable, list[str]] = {}
    owners: dict[str, str] = {}
    for row in mapping.astype("str").fillna("").itertuples():
        if row.kind not in KINDS:
            raise InputError(
                f'The party_mapping seed gives {row.party} the kind "{row.kind}". '
                f"Use one of: {', '.join(KINDS)}."
            )
        if row.kind in _POOLS:
            continue
        others = f"{row.labels}|{row.predecessors if with_predecessors else ''}".split("|")
        spellings[row.party] = [label for label in (row.name, row.party, *others) if label.strip()]
        for label in spellings[row.party]:
            if (owner := owners.setdefault(party_key(label), row.party)) != row.party:
                raise InputError(
                    f'The party_mapping seed gives the label "{label}" to both {owner} and '
                    f"{row.party}. Keep one."
                )
    return spellings


def find_party(parties: Parties, party_id: str, label: str) -> Hashable | None:
    """By id, or else by label. A joint ticket goes to its first known party."""
    # Democracy Club writes a ticket of PP53 and PP119 as joint-party:53-119.
    partners = re.findall(r"\d+", party_id) if party_id.startswith("joint-party:") else []
    named = map(parties.find, [party_id, label, *(f"PP{number}" for number in partners)])
    return next(filter(None, [*named, *parties.on_ticket(label)]), None)
