"""What has been learned about swings, and the seat shares that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.seats.contest import Contest
from hustings.seats.matching import Matched, match, match_shares
from hustings.seats.swings import proportional_swing, uniform_swing
from hustings.seats.terms import Term, odds, seat_terms
from hustings.seats.transfers import transfers

FLOWS = "flows"
BASELINES = {"uniform_swing": uniform_swing, "proportional_swing": proportional_swing}
METHODS = (FLOWS, *BASELINES)

# The terms and transfers that make up each reason for a seat's change, beyond the national swing.
INGREDIENTS = {
    "kind_of_place": ("group_lean", "group_lean_in_rise", "group_rise", "kind_of_place"),
    "local_results": ("own_wards", "by_election"),
    "tactics": ("in_contention", "challenger_gains", "allies_squeezed"),
    "incumbency": ("retirement", "first_term", "holder_resists"),
}
REASONS = ("national_swing", *INGREDIENTS)

# The weight of "no transfers at all", against 1 for a local election with the very same swing.
_DOUBT_IN_LOCAL_EVIDENCE = 0.1


@dataclass(frozen=True)
class LocalShape:
    """What one pair of local elections showed."""

    swing: Mapping[str, float]  # by party
    rates: Mapping[str, float]  # by transfer

    def relevance(self, contest: Contest) -> float:
        """1 if the contest's swing points the same way, 1/16 if unrelated, 0 if opposite."""
        ours = np.average(contest.swing, axis=0, weights=contest.votes)
        theirs = np.array([self.swing.get(str(party), 0.0) for party in contest.parties])
        lengths = np.linalg.norm(ours) * np.linalg.norm(list(self.swing.values()))
        return float((1 + ours @ theirs / max(lengths, 1e-12)) / 2) ** 4


@dataclass(frozen=True)
class SwingModel:
    coefficients: Mapping[Term, float]
    errors: Mapping[str, Mapping[str, float]]  # by method, then parameter: see `errors.py`
    elections: int = 0  # how many general elections it rests on
    local: Mapping[str, LocalShape] = field(default_factory=dict)

    def flows(self, contest: Contest) -> Matched:
        return match(contest, contest.previous, odds(seat_terms(contest), self.coefficients))

    def shares(self, contest: Contest, method: str = FLOWS) -> Floats:
        if method in BASELINES:
            return BASELINES[method](contest)
        flows = self.flows(contest)
        if not self.local:
            return flows.shares
        weighted = [(shape.relevance(contest), shape.rates) for shape in self.local.values()]
        total = sum(weight for weight, _ in weighted) + _DOUBT_IN_LOCAL_EVIDENCE
        change = sum(
            transfer * sum(weight * rates.get(name, 0) for weight, rates in weighted) / total
            for name, transfer in transfers(flows).items()
        )
        # A straight line can cross zero; no transfer takes more than three quarters of a vote.
        return match_shares(contest, np.maximum(flows.shares + change, flows.shares / 4))

    def without(self, *reasons: str) -> "SwingModel":
        """The same model with the ingredients of some reasons switched off."""
        names = {name for reason in reasons for name in INGREDIENTS[reason]}
        coefficients = {t: value for t, value in self.coefficients.items() if t.name not in names}
        local = {
            label: replace(shape, rates={n: r for n, r in shape.rates.items() if n not in names})
            for label, shape in self.local.items()
        }
        return replace(self, coefficients=coefficients, local=local)

    def reasons(self, contest: Contest) -> dict[str, Floats]:
        """The change in shares since last time, as each reason is switched on in turn."""
        steps = [self.without(*REASONS[n + 1 :]).shares(contest) for n in range(len(REASONS))]
        return dict(zip(REASONS, np.diff([contest.previous, *steps], axis=0), strict=True))

    def to_frame(self) -> pd.DataFrame:
        """One row per number. `from_frame` reads it back."""
        blocks: dict[tuple[str, str], Mapping[Term, float]] = {
            ("flows", ""): self.coefficients,
            ("evidence", ""): {Term("elections"): self.elections},
        }
        for method, parameters in self.errors.items():
            blocks["errors", method] = {Term(name): value for name, value in parameters.items()}
        for label, shape in self.local.items():
            blocks["local_rates", label] = {Term(name): rate for name, rate in shape.rates.items()}
            blocks["local_swing", label] = {Term("swing", p): s for p, s in shape.swing.items()}
        rows = [
            (*block, *term, float(value))
            for block, values in blocks.items()
            for term, value in values.items()
        ]
        return pd.DataFrame(rows, columns=["part", "subject", *_TERM_COLUMNS, "value"])

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> "SwingModel":
        def by_subject(part: str, key: str) -> dict[str, dict[str, float]]:
            subjects = frame[frame["part"] == part].groupby("subject")
            return {str(name): rows.set_index(key)["value"].to_dict() for name, rows in subjects}

        flows = frame.loc[frame["part"] == "flows", [*_TERM_COLUMNS, "value"]]
        rates, swings = by_subject("local_rates", "term"), by_subject("local_swing", "party")
        return cls(
            coefficients={Term(*term): value for *term, value in flows.itertuples(index=False)},
            errors=by_subject("errors", "term"),
            elections=int(by_subject("evidence", "term")[""]["elections"]),
            local={label: LocalShape(swings[label], rates[label]) for label in rates},
        )


_TERM_COLUMNS = ("term", "party", "voter_group")
