"""Which party a label names: in results, in polls and in a stated vote."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache

import pandas as pd

from hustings.core.labels import name_key
from hustings.reading.headings import OTHERS, words

# Words that say what kind of body it is, and not which.
_BODY = {"party", "group", "alliance", "association", "coalition", "front", "list", "movement"}
_FILLER = {"the", "party"}
_SHORTEST_CUT = 3  # "Lab" is a word cut short; "L" could be any
_LONGEST_CODE = 5  # letters in an abbreviation such as UKIP


class Parties:
    """Known parties. A party's first spelling is its name."""

    def __init__(
        self, spellings: Mapping[Hashable, Sequence[str]], unaligned: Collection = ()
    ) -> None:
        """`unaligned` are independents: "Free and Independent" is no ticket of theirs."""
        self._names = {party: each[0] for party, each in spellings.items()}
        self._unaligned = unaligned
        self._by_key = {
            party_key(label): party for party, each in spellings.items() for label in each
        }

    @classmethod
    def named(cls, parties: Iterable[Hashable]) -> "Parties":
        return cls({party: [str(party)] for party in parties})

    def name(self, party: Hashable) -> str:
        return self._names[party]

    def find(self, label: Hashable) -> Hashable | None:
        """The party that has this spelling, whatever its case, accents and punctuation."""
        return label if label in self._names else self._by_key.get(party_key(label))

    def on_ticket(self, label: Hashable) -> list[Hashable]:
        """The known parties of a joint ticket, in its order.

        "And" also joins the words of one name. So a ticket must be led by a party in its own
        right, and the Social Democratic and Labour Party is none.
        """
        parts = [part.strip() for part in re.split(r"(?i) and |[&/+]", str(label))]
        found = [self.find(part) for part in parts]
        if not re.search("[/+]", str(label)) and None in found:
            is_code = parts[0].isupper() and len(parts[0]) <= _LONGEST_CODE
            first, last = (_BODY.intersection(words(part)) for part in (parts[0], parts[-1]))
            # As in the Reform and Development Party.
            shares_a_noun = last and not first
            if (found[0] is None and not is_code) or shares_a_noun:
                return []
        return [party for party in found if party is not None and party not in self._unaligned]

    def shortened(self, label: Hashable, is_typed: bool = False) -> Hashable | None:
        """The one party whose name is short for the label, or the other way round.

        Someone who types a name in place of a party's can mean no other, so any start will do.
        """
        found = [
            party
            for party, name in self._names.items()
            if (OTHERS(label) and OTHERS(name)) or _are_alike(str(label), name, is_typed)
        ]
        return found[0] if len(found) == 1 else None

    def match(self, asked: pd.DataFrame) -> dict[Hashable, Hashable]:
        """The party of each column that has one. `asked` is true where a row gives a share.

        A short name or a ticket is taken for a party only if no row also has that party.
        """
        exact = {label: self.find(label) for label in asked.columns}
        matches = {label: party for label, party in exact.items() if party is not None}
        likely = {
            label: ticket[0] if len(ticket := self.on_ticket(label)) == 1 else self.shortened(label)
            for label in exact
            if label not in matches
        }
        claims = list((exact | likely).values())
        for label, party in likely.items():
            rivals = asked.loc[:, [claim == party for claim in claims]]
            if party is not None and rivals.sum(axis="columns").max() <= 1:
                matches[label] = party
        return matches


def party_key(label: Hashable) -> str:
    """What two spellings of one name have in common."""
    key = " ".join(words(label)).replace(" and ", "").replace(" ", "")
    return key if len(key) > 1 else name_key(label)  # in Denmark, A and Å are two parties


@lru_cache(maxsize=4096)
def _are_alike(label: str, name: str, is_typed: bool) -> bool:
    ours, theirs = ("".join(w for w in words(x) if w not in _FILLER) for x in (label, name))
    if len(theirs) > 1 and ours in (theirs, theirs + "s"):
        return True
    label = re.sub(r"(?<=\w{3})s$", "", label)
    # Nobody shortens a word by a letter or two, so New and Newer are two names.
    short, full = sorted([ours, theirs], key=len)
    is_one_word = len(words(label)) == len(words(name)) == 1
    if is_one_word and not is_typed and len(full.removeprefix(short)) < _SHORTEST_CUT:
        return False
    left = _left_over(label, name, 1 if is_typed else _SHORTEST_CUT)
    # "Lib" may stop short of the name's last word, but "Liberal" is a name of its own.
    if left is not None and (is_typed or not left or words(label)[-1] not in words(name)):
        return True
    is_code = len(theirs) < _LONGEST_CODE or len(words(name)) > 1
    return (is_code or theirs in words(label)) and _left_over(name, label, _SHORTEST_CUT) == []


def _left_over(short: str, name: str, shortest: int) -> list[str] | None:
    """The telling words of a name that come after those that `short` stands for, if it does.

    It may be the starts of words (Lib Dem, LD), or one word's consonants (Grn).
    """
    key, whole = party_key(short), [word for word in words(name) if word not in ("the", "and")]
    if not whole or key[:1] != whole[0][0]:
        return None
    for used in range(len(whole), 0, -1):
        starts = "".join(map(_any_start, whole[:used]))
        if used == 1:
            starts += "|" + re.sub(r"\B[aeiou]", "", whole[0])
        if re.fullmatch(starts, key) and (used > 1 or len(key) >= shortest):
            return [w for w in whole[used:] if len(w) >= _SHORTEST_CUT and w not in _FILLER]
    return None


def _any_start(word: str) -> str:
    if word.isdigit():  # List 1 is not short for List 10
        return word
    return f"({'|'.join(re.escape(word[:length]) for length in range(1, len(word) + 1))})"
