"""Every file's polls together: whose they are, which parties they name, and which to leave out."""

from collections.abc import Hashable, Iterator

import pandas as pd

from hustings.core.labels import listed
from hustings.core.limits import MAX_OPTIONS
from hustings.readers.party_mapping import spellings_of
from hustings.reading.account import LeftOut, Reading
from hustings.reading.headings import OTHERS
from hustings.reading.parties import Parties
from hustings.reading.series import screening
from hustings.reading.series.polls import by_party, shortenings

_SOURCES = ["own", "recent", "us_average", "pollbase"]  # the most trusted first
_FAMILIAR = 0.6  # of a poll's vote: a country's known parties have more, however fast new ones rise
_LARGE = 0.05  # pollsters name any party of this size
_LEAST_KEPT = 1 / 3  # of its last vote: few parties fall further


def screen_polls(
    readings: pd.DataFrame, results: pd.DataFrame, mapping: pd.DataFrame, homes: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """From a row per poll and label. `homes` is a row: the mapping's country, and any that its
    polls also serve."""
    home, wider = homes.iloc[0]
    if readings.empty:
        return {}
    polls = readings.drop(columns=["party_label", "share"]).groupby("poll_id").first()
    polls = polls.sort_values("end_date", kind="stable").assign(is_repeat=False)
    served = {*results["country"], home}
    mapped = spellings_of(mapping, with_predecessors=True)
    usual = polls["file"].map(_usual_countries(readings, results, Parties(mapped), home))
    polls["country"], polls["reason"] = _placed(polls, served, usual)
    answers, accounts = [], []
    for country, rows in polls[polls["reason"].isna()].groupby("country"):
        theirs = readings[readings["poll_id"].isin(rows.index)]
        given = theirs.groupby(["poll_id", "party_label"])["share"].sum().unstack().loc[rows.index]
        series = results[results["country"] == country]
        parties = _parties(series, mapped if country in (home, wider) else {})
        labels = _Labels(given, parties, country, is_closed=country == home)
        rows = rows.assign(fault=rows["fault"].astype("str").fillna(labels.foreign_reasons))
        reasons = _reasons(rows, labels.shares, series)
        polls.update(reasons)
        answers.append(labels.answers(rows["end_date"][reasons["reason"].isna()], series))
        accounts.append(labels)
    notes = list(_notes(polls, accounts))
    polls["reason"] = polls["reason"].map(_sentence, na_action="ignore")
    return {
        "polls": polls.reset_index().astype({"reason": "str"}),
        "answers": pd.concat(answers) if answers else pd.DataFrame(),
        "notes": pd.DataFrame({"note": notes}, dtype="str"),
    }


class _Labels:
    """One country's polls x labels, matched to its parties."""

    def __init__(
        self, given: pd.DataFrame, parties: Parties, country: str, is_closed: bool
    ) -> None:
        """If the parties are closed, the results pool all the rest as others."""
        self.given, self.parties, self.country, self.is_closed = given, parties, country, is_closed
        self.shares, self.matches, self.rest = by_party(given, parties)
        self.unknown = [label for label in self.shares if label not in self.matches.values()]
        self.pooled: list[Hashable] = []
        # One file's RB is another's Restore Britain.
        for short in sorted(self.unknown, key=lambda label: len(str(label))):
            rest = Parties.named(label for label in self.unknown if label != short)
            if (full := rest.match(self.shares[self.unknown].notna()).get(short)) is not None:
                self.shares[full] = self.shares[full].fillna(self.shares.pop(short))
                self.unknown.remove(short)

    def answers(self, days: pd.Series, series: pd.DataFrame) -> pd.DataFrame:
        """A row per poll and party. `days` dates the polls that are kept.

        A party that is new since the last election keeps its own line. But a label that is only
        in polls which lack a large party may be that party, under a name that was not matched.
        """
        last = series[series["election_date"] == series["election_date"].max()]
        large = last[(last["share"] >= _LARGE) & ~last["party"].map(OTHERS).astype(bool)]
        since = self.shares.loc[days.index[~(days <= last["election_date"].max())]]
        lacking = since.reindex(columns=large["party_key"]).isna() * large["share"].to_numpy()
        smallest = lacking.where(lacking > 0).min(axis="columns")
        may_be_known = since[self.unknown].ge(smallest * _LEAST_KEPT, axis="index").sum()
        is_new = 2 * may_be_known < since[self.unknown].count()
        self.pooled = list(is_new.index[~is_new]) if self.is_closed else []
        shares = self.shares.rename_axis(columns="party_label").stack().dropna()
        long = shares.rename("share").reset_index()
        is_known = ~long["party_label"].isin(self.unknown)
        is_other = long["party_label"].isin(self.pooled) | ~long["poll_id"].isin(since.index)
        return long.assign(is_known=is_known, is_other=is_other & ~is_known & self.is_closed)

    @property
    def foreign_reasons(self) -> pd.Series:
        """Why a poll is not this country's, though a party or two of it may have such a name."""
        known = self.shares.drop(columns=self.unknown).sum(axis=1)
        is_foreign = (known > 0) & (known < _FAMILIAR * self.shares.sum(axis=1)) & self.is_closed
        reason = f"much of its vote is for parties that {self.country} does not have"
        return pd.Series(reason, known.index[is_foreign], "str")

    def account(self, file: str, polls: pd.Index) -> Reading:
        means = 100 * self.given.loc[polls].mean().dropna().sort_values(ascending=False)
        rest = [LeftOut("column", label, "no party") for label in means.index if label in self.rest]
        means = means[~means.index.isin(self.rest)]
        notes = list(shortenings(means.index, self.matches, self.parties))
        unknown = [label for label in means.index if label not in self.matches]
        remedy = (
            "add the label to the party_mapping seed, or give another country's polls a column "
            "country"
            if self.is_closed
            else "name it as history/ does"
        )
        for is_pooled, outcome in {True: "among the others", False: "a new party's"}.items():
            if some := [f'"{label}"' for label in unknown if (label in self.pooled) == is_pooled]:
                notes.append(
                    f"{self.country} has no party {listed(some, MAX_OPTIONS)}, so that vote is "
                    f"{outcome}. If it is a known party's, {remedy}."
                )
        kind = f"polls of {self.country}"
        return Reading(file, len(polls), kind, "per cents", dict(means), (*rest,), (*notes,))


def _parties(series: pd.DataFrame, mapped: dict[Hashable, list[str]]) -> Parties:
    names = series.groupby("party_key")["party"].first()
    return Parties({key: [name] for key, name in names.items() if not OTHERS(name)} | mapped)


def _usual_countries(
    readings: pd.DataFrame, results: pd.DataFrame, at_home: Parties, home: str
) -> dict[str, str]:
    """For polls that name no country: `home`, unless a file's parties are plainly another's."""
    days = results["election_date"]
    abroad = results[days == days.groupby(results["country"]).transform("max")]
    countries = dict.fromkeys(readings["file"], home)
    unplaced = readings[readings["country"].isna() & (readings["source"] == "own")]
    for file, rows in unplaced.groupby("file"):
        vote = rows.groupby("party_label")["share"].sum().to_frame().T
        if _familiar(vote, at_home) >= _FAMILIAR:
            continue
        parties = abroad.groupby("country")["party"]
        shares = pd.Series({c: _familiar(vote, Parties.named(each)) for c, each in parties})
        if len(best := shares.index[(shares == shares.max()) & (shares >= _FAMILIAR)]) == 1:
            countries[file] = best[0]
    return countries


def _familiar(vote: pd.DataFrame, parties: Parties) -> float:
    """The part of a vote that is for these parties."""
    shares, matches, _ = by_party(vote, parties)
    total = shares.to_numpy().sum()
    return shares[list({*matches.values()})].to_numpy().sum() / total if total else 0


def _placed(
    polls: pd.DataFrame, countries: set[str], usual: pd.Series
) -> tuple[pd.Series, pd.Series]:
    """Each poll's country, spelt as its results are; and why it is not that country's poll."""
    spellings = {country.casefold(): country for country in countries}
    area = polls["area"].astype("str")
    as_country = area.str.casefold().map(spellings).astype("str")
    given = polls["country"].astype("str").fillna(as_country).fillna(usual)
    country = given.str.casefold().map(spellings).astype("str")
    regional = ("it is of " + area + ", not the nation").where(as_country != country)
    unknown = ('there are no results for the country "' + given + '"').where(country.isna())
    return country.fillna(given), unknown.fillna(regional)


def _reasons(rows: pd.DataFrame, shares: pd.DataFrame, series: pd.DataFrame) -> pd.DataFrame:
    rows = rows.astype({"pollster": "str"})
    results = series.pivot_table("share", "election_date", "party_key")
    reasons = screening.unusable(rows, shares, results).fillna(screening.in_the_future(rows))
    reasons[rows["date_precision"] == "year"] = "it has only a year"
    for election in series[series["start_date"] < series["election_date"]].itertuples():
        is_unplaced = rows["end_date"].between(election.start_date, election.election_date)
        reasons[is_unplaced] = "it may be before or after an election that has no polling day"
    # The two spell pollsters differently, and only the recent file has sample sizes.
    recent = rows["end_date"][rows["source"] == "recent"]
    is_covered = rows["end_date"].between(recent.min(), recent.max()) & reasons.isna()
    is_covered &= rows["source"] == "pollbase"
    reasons[is_covered] = "the file of recent polls covers its date"
    is_repeat = is_covered.copy()
    if (is_open := reasons.isna()).any():
        again, is_alike = _repeats(rows[is_open], shares[is_open])
        reasons, is_repeat[is_alike] = reasons.fillna(again), True
    reasons = reasons.fillna(screening.freaks(rows[reasons.isna()], shares[reasons.isna()]))
    return pd.DataFrame({"reason": reasons, "is_repeat": is_repeat})


def _repeats(rows: pd.DataFrame, shares: pd.DataFrame) -> tuple[pd.Series, pd.Index]:
    """The reasons, and the polls that a user need not hear of.

    Of a user's two files, the one that runs later is the later edition. If neither does, and they
    disagree on a poll, it cannot be known which is right.
    """
    files = rows.groupby("place").agg({"source": "first", "end_date": "max"})
    files["source"] = files["source"].map(_SOURCES.index)
    files = files.sort_values(["source", "end_date"], ascending=[True, False], kind="stable")
    found = screening.repeats(rows, shares, files.index.get_indexer(rows["place"]))
    copies, originals = rows.loc[found.index], rows.loc[found["original"]].set_axis(found.index)
    how = found["differ"].map({True: ", with other figures", False: ""}).astype("str")
    reasons = originals["place"] + " has the same poll" + how
    is_disputed = found["differ"] & (copies["source"] == "own")
    last_days = [each["place"].map(files["end_date"]) for each in (copies, originals)]
    is_tied = is_disputed & (last_days[0] == last_days[1])
    back = (copies["place"] + " has the same poll" + how)[is_tied]
    reasons = pd.concat([reasons, back.set_axis(found["original"][is_tied])])
    return reasons[~reasons.index.duplicated()], found.index[~is_disputed]


def _notes(polls: pd.DataFrame, countries: list[_Labels]) -> Iterator[str]:
    """What was taken from each of a user's files, and what was not."""
    for file, rows in polls[polls["source"] == "own"].groupby("file"):
        kept = rows.index[rows["reason"].isna()]
        for labels in countries:
            if len(theirs := kept.intersection(labels.given.index)):
                yield from str(labels.account(file, theirs)).splitlines()
        faults = rows["reason"][~rows["is_repeat"]].dropna()
        each = [f"row {poll.rpartition(':')[2]} ({why})" for poll, why in faults.items()]
        if repeats := rows["is_repeat"].sum():
            each.insert(0, f"{repeats:,} that are counted already")
        if each:
            yield f"{file}: of its polls, left out {listed(each, 4)}. See excluded_polls."


def _sentence(reason: str) -> str:
    """A file's name keeps its small letter."""
    return (reason if " has the same poll" in reason else reason[0].upper() + reason[1:]) + "."
