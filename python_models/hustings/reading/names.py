"""Which seat or region a person means by a name that they typed."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping
from difflib import get_close_matches

from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.reading.headings import words

SILENT = {"and", "the", "of", "upon", "on"}
COMPASS = {"north", "south", "east", "west", "central", "mid"}
SPELT_OUT = {
    "saint": "st",
    **{point[0]: point for point in ("north", "south", "east", "west")},
    **{
        short: f"{first} {second}"
        for first in ("north", "south")
        for second in ("east", "west")
        for short in (first[0] + second[0], first + second)
    },
}
_MOST_OFFERED = 8
_LIKENESS = 0.75  # as difflib has it: two slips in eight letters


class DoubtfulName(InputError):
    """A name that is not plainly one place's. `candidates` are the ids of those that it may be."""

    def __init__(self, message: str, candidates: list[Hashable]) -> None:
        super().__init__(message)
        self.candidates = candidates


class Names:
    """Places, each with an id and a name. `kind` is what to call one in a message."""

    def __init__(self, names: Mapping[Hashable, str], kind: str = "seat") -> None:
        self._names, self._kind = dict(names), kind
        self._words = {place: _telling(name) for place, name in self._names.items()}
        self._by_spelling: dict[Hashable, list[Hashable]] = defaultdict(list)
        for place, name in self._names.items():
            for spelling in {name_key(place), *_spellings(name)}:
                self._by_spelling[spelling].append(place)

    def find(self, typed: Hashable) -> Hashable:
        """By its id, its name however punctuated or ordered, or whole words that only it has.

        Anything less, such as a slip of the finger, is a `DoubtfulName`: nothing is guessed.
        """
        for spelling in _spellings(typed):
            if same := self._by_spelling.get(spelling):
                if len(same) > 1:
                    raise self._doubt(typed, same)
                return same[0]
        asked = set(_telling(typed))
        having = [place for place, own in self._words.items() if asked and asked <= set(own)]
        # West Devon is not South West Devon, and North is nowhere.
        is_plain = len(having) == 1 and not (set(self._words[having[0]]) - asked) & COMPASS
        if is_plain and asked - COMPASS:
            return having[0]
        raise self._doubt(typed, having or self._alike(asked))

    def _alike(self, asked: set[str]) -> list[Hashable]:
        """Those with most of the words, each cut short or misspelt."""
        known = {word for own in self._words.values() for word in own}
        likes = {
            word: {*get_close_matches(word, known, cutoff=_LIKENESS)}
            | {other for other in known if other.startswith(word)}
            for word in asked
        }
        found = {
            place: {word for word in asked if likes[word].intersection(own)}
            for place, own in self._words.items()
        }
        scores = {place: len(some) for place, some in found.items() if some - COMPASS}
        best = max(scores.values(), default=0)
        return [place for place, score in scores.items() if score == best]

    def _doubt(self, typed: Hashable, places: list[Hashable]) -> DoubtfulName:
        names = [self._names[place] for place in places]
        if len(set(names)) < len(names):
            names = [f"{self._names[place]} ({place})" for place in places]
        if names:
            remedy = f"Did you mean {listed(sorted(names), _MOST_OFFERED)}?"
        else:
            remedy = f"Use one of: {listed(sorted(self._names.values()), 2 * _MOST_OFFERED)}."
        return DoubtfulName(f"{typed!r} does not name one {self._kind}. {remedy}", places)


def _telling(name: Hashable) -> list[str]:
    bare = re.sub("['\u2019]", "", str(name))
    spelt = " ".join(SPELT_OUT.get(word, word) for word in words(bare) if word not in SILENT)
    return spelt.split()


def _spellings(name: Hashable) -> list[Hashable]:
    """From the strictest. Spaces tell only numbers apart: 1-11 is not 11-1."""
    telling = _telling(name)
    joined = "".join(f" {word} " if word.isdigit() else word for word in telling)
    numbers = tuple(word for word in telling if word.isdigit())
    return [name_key(name), ("joined", joined), (frozenset(telling), numbers)]
