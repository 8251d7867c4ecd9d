"""What is known of each option besides where its votes were cast."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.reading.headings import OTHERS

# The Manifesto Project's party families, by the survey library's codes, and words for them.
FAMILIES = {
    "lef": "radical left|far left|socialist|communist",
    "eco": "greens?|ecologist",
    "soc": "social democra(t|tic|cy)|left|cent(re|er) left",
    "eth": "regional(ist)?|ethnic",
    "lib": "liberal|cent(re|er|rist)",
    "agr": "agrarian",
    "mrp": "conservative|christian democra(t|tic|cy)|(mainstream |cent(re|er) )?right|con|chr",
    "nat": "nationalist|(radical|far|populist) right",
}
_NO_POSITION = {"sip", "div"}  # the library's single-issue and diverse parties share nothing
_SCALE_SD = 0.6  # of the families' positions among the library's parties


@dataclass(frozen=True)
class Options:
    """The origins, or the destinations."""

    names: np.ndarray
    shares: Floats  # of everyone, non-voters included
    contested: Floats  # the part of everyone who lives where it stood
    is_non_voter: Flags
    is_party: Flags  # neither the non-voters nor a pool of small parties
    families: np.ndarray  # one of FAMILIES, or ""
    blocs: np.ndarray  # any other label, or ""
    scores: Floats  # a number on the user's own scale, put on that of the families; or NaN

    @property
    def vote_shares(self) -> Floats:
        return self.shares / (self.shares[~self.is_non_voter].sum() or 1)


def describe_options(
    names: Sequence[str],
    votes: Floats,
    non_voter: str | None,
    positions: Mapping[str, str | float],
    contested: Floats | None = None,
) -> Options:
    is_non_voter = np.array([name == non_voter for name in names])
    is_pool = np.array([OTHERS(name) for name in names])
    labels = {name: given for name, given in positions.items() if isinstance(given, str)}
    families = np.array([_family(labels[name]) if name in labels else "" for name in names])
    blocs = [labels.get(name, "") for name in names]
    blocs = ["" if bloc in _NO_POSITION else bloc for bloc in blocs]
    scores = _standardised({name: given for name, given in positions.items() if name not in labels})
    return Options(
        names=np.array(names),
        shares=votes / votes.sum(),
        contested=np.ones(len(names)) if contested is None else contested,
        is_non_voter=is_non_voter,
        is_party=~is_non_voter & ~is_pool,
        families=families,
        blocs=np.where(families == "", blocs, ""),
        scores=np.array([scores.get(name, np.nan) for name in names]),
    )


def _family(label: str) -> str:
    words = re.sub(r"[_-]", " ", label)
    matches = (code for code, names in FAMILIES.items() if re.fullmatch(f"{code}|{names}", words))
    return next(matches, "")


def _standardised(scores: Mapping[str, str | float]) -> dict[str, float]:
    values = np.array(list(scores.values()), dtype=float)
    if len(set(values)) < 2:
        return {}
    return dict(zip(scores, _SCALE_SD * (values - values.mean()) / values.std(), strict=True))
