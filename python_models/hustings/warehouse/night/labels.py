"""The warehouse's parties, as a file of results may spell them."""

from collections.abc import Hashable
from difflib import get_close_matches
from functools import cache

import pandas as pd

from hustings.readers.party_mapping import find_party, spellings_of
from hustings.reading.headings import OTHERS, telling_words
from hustings.reading.parties import Parties, party_key
from hustings.warehouse.night.card import Election

_ALIKE = 0.8  # as difflib has it: one slip in six letters
_SHORTEST = 5  # letters; a code that differs by one is another party's


class Labels:
    def __init__(self, parties: pd.DataFrame, election: Election | None) -> None:
        """An election may add a party that is new in the polls."""
        new = election.parties.difference(parties["party"]) if election else []
        mapping = pd.concat([parties, pd.DataFrame({"party": new, "name": new, "kind": "main"})])
        mapping = mapping.reindex(columns=["party", "name", "kind", "labels", "predecessors"])
        spellings = spellings_of(mapping, election is None or election.kind == "general")
        self._parties, self.find = Parties(spellings), cache(self._find)
        names = (name for each in spellings.values() for name in each)
        self._names = {party_key(x): x for x in names if len(x) >= _SHORTEST}
        self.pool = next(iter(parties.loc[parties["kind"] == "other", "party"]), "Oth")

    def is_party(self, label: str) -> bool:
        return self.find("", label) is not None

    def misspelt(self, label: str) -> str | None:
        """The name that this may be a slip for. The Liberal Party is none for Labour."""
        key = party_key(label)
        for alike in get_close_matches(key, self._names, 1, _ALIKE):
            if len(set(key) ^ set(alike)) <= 2 and abs(len(key) - len(alike)) <= 1:
                return self._names[alike]
        return None

    def _find(self, party_id: str, label: str) -> Hashable | None:
        if OTHERS(label):
            return self.pool
        found = find_party(self._parties, party_id, label)
        return found or (None if party_id or not label else self._loosely(label))

    def _loosely(self, label: str) -> Hashable | None:
        """As in "Lab votes", or "Lib"."""
        return self._parties.find(" ".join(telling_words(label))) or self._parties.shortened(label)
