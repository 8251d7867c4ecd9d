"""From a file's rows to each area's votes and seats, and the questions that they raise."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from hustings.core.labels import listed
from hustings.night.eve import Counted, Eve
from hustings.readers.declared import PLACE
from hustings.reading.headings import OTHERS
from hustings.reading.names import DoubtfulName
from hustings.warehouse.night.card import Election, NotCounted
from hustings.warehouse.night.labels import Labels

QUERY = ["row", "area", "problem", "is_counted"]
_MUST_STAND = 0.2  # in a general election, a party expected to win this much does not stay away
_MOST_PER_CENT = 105  # a row that adds up to more is of votes
_BEST_OF_POOL = -0.4  # the best of n other candidates has about n to this power of their votes


@dataclass(frozen=True, eq=False)
class Entries:
    """`rows` are those of `read_declared` that still stand, each with its `area_id` and `party`."""

    rows: pd.DataFrame
    strays: pd.DataFrame  # queries on the rows that name no one area
    notes: list[str]

    @classmethod
    def of(cls, rows: pd.DataFrame, election: Election, labels: Labels) -> "Entries":
        rows, notes = _of_one_election(rows, election)
        places = rows.drop_duplicates(PLACE)[PLACE]
        found = pd.DataFrame(
            [_find(election, *place) for place in places.itertuples(index=False)],
            places.index,
            ["area_id", "doubt", "aside"],
            dtype="str",
        )
        # A by-election may be held in a ward on the day of its ordinary election.
        is_second = (
            found["area_id"].duplicated() & found["area_id"].notna() & places["ballot"].ne("")
        )
        found["area_id"] = found["area_id"].mask(is_second, places["ballot"])
        rows = rows.merge(places.join(found), on=PLACE)
        notes += [f"{why}: {listed(x.unique())}." for why, x in rows.groupby("aside")["area"]]
        strays = rows[rows["doubt"].notna()].drop_duplicates(PLACE)
        problems = strays["doubt"].mask(strays["fault"] != "", _sentences(strays["fault"]))
        strays = strays.assign(problem=problems, is_counted=False)[QUERY]

        rows = _with_parties(rows[rows["area_id"].notna()], election.parties, labels, notes)
        kept = _latest(rows)
        replaced = rows.drop(index=kept.index).dropna(subset="votes")
        if len(replaced):
            notes.append(f"Replaced by a later row: {listed(replaced['area'].unique())}.")
        return cls(kept, strays, notes)

    def informing(self, eve: Eve) -> Eve:
        """With the seats that the file gives, and the candidates of Democracy Club's ballots."""
        seats = self.rows.groupby("area_id")["seats"].max().reindex(eve.areas)
        eve = replace(eve, members=seats.fillna(1).to_numpy(int))
        listed_rows = self.rows[
            (self.rows["ballot"] != "") & ~self.rows["area_id"].isin(self._faults["area_id"])
        ]
        if listed_rows.empty:
            return eve
        slates = _by_party(listed_rows.groupby(["area_id", "party"])["label"].nunique(), eve)
        standing = (slates > 0).astype(float).where(slates.any(axis="columns"), axis="index")
        largest = np.where(slates > 0, slates.clip(lower=1) ** _BEST_OF_POOL, eve.largest)
        return replace(eve.with_candidates(standing.to_numpy()), largest=largest)

    def count(self, eve: Eve, all_stand: bool) -> tuple[Counted, pd.DataFrame]:
        """The areas that can be counted, and queries on the rest. See `_MUST_STAND`."""
        rows, faults = self.rows[self.rows["votes"].notna()], self._faults
        if all_stand:
            faults = pd.concat([faults, _lacking(rows[rows["ballot"] == ""], eve)])
        faults = faults.drop_duplicates("area_id")
        rows = rows[~rows["area_id"].isin(faults["area_id"])]
        rows = rows.assign(seats=eve.members[eve.areas.get_indexer(rows["area_id"])])
        # A voter marks one candidate for each seat, so a slate's votes are averaged.
        slates = rows.groupby(["area_id", "party", "slate"])
        voters = slates["votes"].sum() / np.minimum(slates.size(), slates["seats"].max())
        votes = _by_party(voters.groupby(level=[0, 1]).sum(), eve).to_numpy(float)
        totals = votes.sum(axis=1)
        is_counts = (totals > _MOST_PER_CENT).sum() >= (totals > 0).sum() / 2
        won = _by_party(_seats_won(rows), eve).to_numpy(int) * (totals > 0)[:, None]
        queries = faults.assign(problem=_sentences(faults["fault"]), is_counted=False)[QUERY]
        queries = pd.concat([self.strays, queries, _won_by_a_sum(rows)])
        return Counted(votes, won, bool(is_counts)), queries

    def about(self, doubtful: pd.Series) -> pd.DataFrame:
        """Queries on these areas, whose results are far from the rest."""
        rows = self.rows.groupby("area_id")[["row", "area"]].last().loc[doubtful.index]
        return rows.assign(problem="A likely typing error: " + doubtful + ".", is_counted=True)

    @cached_property
    def _faults(self) -> pd.DataFrame:
        """The rows that keep their areas from being counted."""
        rows = self.rows
        figures = rows["votes"].groupby(rows["area_id"]).transform("count")
        is_blank = (figures > 0) & rows["votes"].isna() & ~rows["is_wide"]
        faults = rows["fault"].mask(
            is_blank & (rows["fault"] == ""),
            rows["label"] + " has no votes yet, though others have",
        )
        faults = faults.mask(
            (figures == 1) & ~rows["area_id"].isin(rows["area_id"][faults != ""]),
            "it has only one party's votes",
        )
        return rows.assign(fault=faults)[faults != ""]


def polling_day(rows: pd.DataFrame) -> str:
    """The day on which most of a file's ballots were held, if it has their ids."""
    return next(iter(rows["ballot"].str[-10:].mode()), "")


def _of_one_election(rows: pd.DataFrame, election: Election) -> tuple[pd.DataFrame, list[str]]:
    """Democracy Club's export may also have mayors, or other days' by-elections."""
    ballots = rows["ballot"]
    is_ours = ballots.str.startswith(election.ballots)
    is_ours &= ballots.str.endswith(polling_day(rows[is_ours]))
    is_other = (ballots != "") & ~is_ours
    notes = [f"Of other elections, so not counted: {listed(ballots[is_other].unique())}."]
    return rows[~is_other], notes if is_other.any() else []


def _find(election: Election, *place: str) -> tuple[str | None, ...]:
    if not any(place):
        return None, "It names no area.", None
    try:
        return election.find(*place), None, None
    except DoubtfulName as doubt:
        return None, str(doubt), None
    except NotCounted as reason:
        return None, None, str(reason)


def _with_parties(
    rows: pd.DataFrame, parties: pd.Index, labels: Labels, notes: list[str]
) -> pd.DataFrame:
    """Any other party counts among the others, unless it looks like a slip."""
    keys = rows[["party_id", "label"]].drop_duplicates()
    found = pd.Series(
        list(map(labels.find, keys["party_id"], keys["label"])), keys.index, dtype="str"
    )
    unknown = keys["label"][found.isna() & (keys["party_id"] == "") & (keys["label"] != "")]
    slips = {label: name for label in unknown if (name := labels.misspelt(label))}
    if others := [label for label in unknown if label not in slips]:
        notes.append(f"Counted as {labels.pool}: {listed(others, 6)}.")
    keys = keys.assign(party=found.where(found.isin(parties), labels.pool))
    keys["slate"] = keys["party"].mask(keys["party"] == labels.pool, keys["label"].str.casefold())
    rows = rows.merge(keys, on=["party_id", "label"])
    for label, name in slips.items():
        is_slip = (rows["label"] == label) & (rows["party_id"] == "")
        fault = f"{label!r} is no party. Did you mean {name}? If not, write Oth"
        rows.loc[is_slip & rows["votes"].notna(), "fault"] = fault
        rows.loc[is_slip, "slate"] = labels.find("", name)  # so that a correction replaces it
    return rows.assign(is_pooled=rows["party"] == labels.pool)


def _latest(rows: pd.DataFrame) -> pd.DataFrame:
    """A corrected row replaces the old one. An empty row replaces nothing."""
    areas, has_figure = rows["area_id"], rows["votes"].notna() | (rows["fault"] != "")
    if rows["is_wide"].any():
        last = rows["row"].where(has_figure).groupby(areas).transform("max")
        return rows[rows["row"] == last.fillna(rows["row"].groupby(areas).transform("max"))]
    slates = [areas, rows["slate"]]
    rows = rows[has_figure | ~has_figure.groupby(slates).transform("any") | (rows["ballot"] != "")]
    is_again = rows.duplicated(["area_id", "slate", "candidate"], keep="last")
    rows = rows[~is_again | (rows["candidate"] == "")]
    # A party has as many candidates as there are seats. Independents, as many as come together.
    run = (rows["area_id"] != rows["area_id"].shift()).cumsum()
    slates = [rows["area_id"], rows["slate"]]
    seats = rows["seats"].groupby(rows["area_id"]).transform("max").fillna(1)
    is_recent = run.groupby(slates).cumcount(ascending=False) < seats
    is_rival = rows["is_pooled"] & (run == run.groupby(slates).transform("max"))
    return rows[is_recent | is_rival | (rows["candidate"] != "")]


def _seats_won(rows: pd.DataFrame) -> pd.Series:
    """By area and party. Where rows are parties and not candidates, the leader takes them all."""
    rows = rows.sort_values(["votes", "elected"], ascending=False, kind="stable")
    rank, areas = rows.groupby("area_id").cumcount(), rows["area_id"]
    is_candidate = (rows["ballot"] + rows["candidate"]) != ""
    is_candidate |= rows.duplicated(["area_id", "slate"]) & ~rows["is_wide"]
    by_candidate = is_candidate.groupby(areas).transform("any")
    seats = (rank < rows["seats"]).where(by_candidate, (rank == 0) * rows["seats"])
    return seats.astype(int).groupby([areas, rows["party"]]).sum()


def _won_by_a_sum(rows: pd.DataFrame) -> pd.DataFrame:
    """Queries on the areas led by a figure for others, which may be no one candidate's."""
    leaders = rows.sort_values("votes", kind="stable").drop_duplicates("area_id", keep="last")
    is_sum = leaders["label"].map(OTHERS).astype(bool) & (leaders["candidate"] == "")
    leaders = leaders[is_sum & (leaders["votes"] > 0)]
    problem = (
        leaders["label"] + " is taken to have won. If that is several candidates' votes added up, "
        "give the largest apart, as Independent or by their party's name."
    )
    return leaders.assign(problem=problem, is_counted=True)[QUERY]


def _lacking(rows: pd.DataFrame, eve: Eve) -> pd.DataFrame:
    is_given = _by_party(rows.groupby(["area_id", "party"]).size(), eve) > 0
    is_strong = eve.expected * eve.largest >= _MUST_STAND
    lacks = ~is_given & is_strong & ~np.array(list(map(OTHERS, eve.parties)))
    parties = rows["area_id"].map(lacks.idxmax(axis="columns")[lacks.any(axis="columns")])
    fault = "it has no figure for " + parties.astype("str") + ". Write 0 if it did not stand"
    return rows.assign(fault=fault)[parties.notna()]


def _by_party(values: pd.Series, eve: Eve) -> pd.DataFrame:
    return values.unstack(fill_value=0).reindex(index=eve.areas, columns=eve.parties, fill_value=0)


def _sentences(clauses: pd.Series) -> pd.Series:
    return clauses.str[:1].str.upper() + clauses.str[1:] + "."
