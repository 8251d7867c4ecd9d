"""What a user can say to settle what a table leaves in doubt."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hustings.core.labels import name_key
from hustings.reading.headings import words


@dataclass(frozen=True)
class Hints:
    """The arguments of `read_results`, which describes them."""

    area: tuple[Hashable, ...] = ()
    options: tuple[Hashable, ...] = ()
    ignore: tuple[Hashable, ...] = ()
    party: Hashable | None = None
    votes: Hashable | None = None
    where: Mapping[Hashable, Any] = field(default_factory=dict)
    electorate: Hashable | None = None
    group: Hashable | None = None
    non_voter: Hashable | None = "DNV"
    parties: tuple[Hashable, ...] = ()  # known from elsewhere to be parties, if they are there
    bounds: tuple[Hashable, ...] = ()  # known from another table to be no party, but larger
    fixed: tuple[Hashable, ...] = ()  # known from another table to describe the area
    among_voters: bool = False  # non-voters may be dropped if the other table has none
    is_screened: bool = False  # every row is an area, and is to be taken as it is

    def columns_named(self) -> list[tuple[str, Hashable]]:
        """Each column that a hint names, with the hint."""
        several = {"area": self.area, "options": self.options, "ignore": self.ignore}
        single = {n: getattr(self, n) for n in ("party", "votes", "electorate", "group")}
        return [
            *((hint, name) for hint, names in several.items() for name in names),
            *((hint, name) for hint, name in single.items() if name is not None),
            *(("where", name) for name in self.where),
        ]


def settle_with(hint: str, example: object = "COLUMN") -> str:
    """The words by which a refusal names its remedy, for the command line and for Python."""
    return f"--{hint} {example} (in Python, read_results({hint}=...))"


def find(titles: Sequence[Hashable], names: Iterable[Hashable | None]) -> list[int]:
    """Where these names are among the titles. Case, spacing and punctuation need not agree."""
    found: list[int] = []
    for name in names:
        for key in (name_key, words) if name is not None else ():
            if alike := [at for at, title in enumerate(titles) if key(title) == key(name) != ()]:
                found += alike
                break
    return list(dict.fromkeys(found))
