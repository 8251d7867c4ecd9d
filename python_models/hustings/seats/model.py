"""What has been learned about swings, and the seat shares that follow from it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.seats.adjustments import BY_ELECTION, KIND_OF_PLACE, OWN_WARDS, adjustments
from hustings.seats.contest import Contest
from hustings.seats.matching import Matched, match, match_shares
from hustings.seats.swings import proportional_swing, steadied, uniform_swing
from hustings.seats.terms import GROUP_TERMS, Term, odds, seat_terms
from hustings.seats.transfers import transfers

FLOWS = "flows"
BASELINES = {"uniform_swing": uniform_swing, "proportional_swing": proportional_swing}
METHODS = (FLOWS, *BASELINES)

# The terms and transfers that make up each reason for a seat's change, beyond the national swing.
INGREDIENTS = {
    "kind_of_place": (*GROUP_TERMS, KIND_OF_PLACE),
    "local_results": (OWN_WARDS, BY_ELECTION),
    "tactics": ("in_contention", "challenger_gains", "allies_squeezed"),
    "incumbency": ("narrow_hold", "retirement", "first_term", "holder_resists"),
}
REASONS = ("national_swing", *INGREDIENTS)

# The weight of "no transfers at all", against 1 for a local election with the very same swing.
_DOUBT_IN_LOCAL_EVIDENCE = 0.1
_TERM_COLUMNS = ("term", "party", "voter_group")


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
    elections: int = 0  # how many general elections it counts as, against new evidence
    local: Mapping[str, LocalShape] = field(default_factory=dict)

    def flows(self, contest: Contest) -> Matched:
        return match(contest, contest.previous, odds(seat_terms(contest), self.coefficients))

    def shares(self, contest: Contest, method: str = FLOWS) -> Floats:
        if method in BASELINES:
            return BASELINES[method](contest)
        flows = self.flows(contest)
        return match_shares(contest, self.adjusted(flows, adjustments(flows)))

    def adjusted(self, flows: Matched, added: Mapping[Term, Floats]) -> Floats:
        """The shares that the flows give, with all else that is known. They are near the target."""
        contest = flows.contest
        steady = steadied(contest, _new_parties_spread(flows))
        change = contest.flow_weight * self._transferred(flows)
        for term, adjustment in added.items():
            change = change + self.coefficients.get(term, 0) * adjustment
        # A straight line can cross zero; no change takes more than three quarters of a vote.
        return np.maximum(steady + change, steady / 4)

    def _transferred(self, flows: Matched) -> Floats | float:
        """What the local elections showed of where a falling party's voters go.

        They say nothing of where a new party is strong. A transfer would hand it whatever others
        are expected to lose, even an independent's following, so it gets none.
        """
        if not self.local:
            return 0.0
        weighted = [(shape.relevance(flows.contest), shape.rates) for shape in self.local.values()]
        total = sum(weight for weight, _ in weighted) + _DOUBT_IN_LOCAL_EVIDENCE
        return ~flows.contest.is_new * sum(
            transfer * sum(weight * rates.get(name, 0) for weight, rates in weighted) / total
            for name, transfer in transfers(flows).items()
        )

    def without(self, *reasons: str) -> "SwingModel":
        """The same model with the ingredients of some reasons switched off."""
        return self.lacking({name for reason in reasons for name in INGREDIENTS[reason]})

    def lacking(self, names: Collection[str]) -> "SwingModel":
        """The same model without the terms and transfers of these names."""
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


def _new_parties_spread(flows: Matched) -> Floats:
    """The flows' shares, with a new party taking the same part of a party's voters in every seat.

    Left to the flows, it would do best wherever the old parties are weak and pooled others are
    falling, which is in independents' strongholds. Among those voters it does as it does overall.
    """
    contest, is_new = flows.contest, flows.contest.is_new
    if not is_new.any():
        return flows.shares
    rates = as_shares(np.tensordot(contest.weights, flows.voters, axes=1))
    rates[:, contest.pooled] = contest.target[:, None]
    spread = (contest.previous[:, None] @ rates[contest.region])[:, 0]
    return as_shares(np.where(is_new & contest.standing, spread, flows.shares))
