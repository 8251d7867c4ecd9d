"""A column of votes as counts: per cents are turned into them where the file allows, or refused."""

import pandas as pd

from hustings.readers.layout import Contest
from hustings.reading.arithmetic import FEWEST_ROWS, MOST_ROWS
from hustings.reading.sheet import Sheet, refuse
from hustings.reading.units import ROUNDING, whole_of


def as_counts(
    sheet: Sheet, cells: pd.DataFrame, numbers: pd.DataFrame, contest: Contest
) -> tuple[pd.Series, list[str]]:
    """The votes, and a note if they were shares."""
    votes, text = numbers[contest.votes], cells[contest.votes]
    known = numbers.reindex(columns=["seats", "ballots", "turnout", "electorate"])
    contests = cells["contest"]
    known = known.groupby(contests).transform("max")
    marks = votes.groupby(contests).transform("sum") / known["seats"].fillna(1).clip(lower=1)
    is_fractional = votes % 1 > 0
    is_odd = (text.str.endswith("%") | is_fractional).groupby(contests).transform("any")
    is_share = is_odd & (marks <= 100 * (1 + ROUNDING))
    firsts = ~contests.duplicated()
    election = cells["election"]
    for name, totals in marks[firsts].groupby(election[firsts]):
        if len(totals) >= FEWEST_ROWS and whole_of(totals.to_numpy()[:, None]):
            is_share |= election == name
    # Votes shared out between new boundaries are fractional throughout; a few are slips.
    if is_fractional[~is_share].mean() < MOST_ROWS:
        refuse(sheet, text[is_fractional & ~is_share], ", which is no count of votes. Correct it.")
    refuse(sheet, text[text.str.endswith("%") & ~is_share], ", among counts. Give its votes.")
    is_share &= marks > 0
    if not is_share.any():
        return votes, []
    ballots = in_ballots(sheet, text[is_share], known, contest)
    note = f"{sheet.place()} gives votes as shares, so they were multiplied by the ballots cast."
    whole = pd.Series(100, votes.index).mask(marks <= 1 + ROUNDING, 1)
    return votes.mask(is_share, (votes / whole * ballots).round()), [note]


def in_ballots(sheet: Sheet, shares: pd.Series, known: pd.DataFrame, contest: Contest) -> pd.Series:
    """The ballots that these cells are shares of, which each must have."""
    known = known.reindex(columns=["ballots", "turnout", "electorate"])
    turnout = known["turnout"] / (100 if (known["turnout"] > 1).any() else 1)
    ballots = known["ballots"].fillna(turnout * known["electorate"])
    remedy = ", or add ballots, or both turnout and electorate" if contest.has_turnout else ""
    lacking = shares[ballots[shares.index].isna()]
    refuse(sheet, lacking, f", which is a share of the vote, not a count. Give counts{remedy}.")
    return ballots
