"""The national equivalent vote against the BBC's, and `ward_estimates` as a forecast.

Give a warehouse of the real data as the argument, or one is built.
"""

import duckdb
import numpy as np
import pandas as pd

from benchmarks._real_tables import real_tables
from hustings.core.intervals import summarise
from hustings.places.country import Country
from hustings.places.election import Election
from hustings.places.estimates import estimate_wards
from hustings.places.tables import fit_elections, national_vote
from hustings.places.today import ward_estimates

# The BBC's projected national share, in per cent.
BBC = {
    2022: {"Lab": 35, "Con": 30, "LD": 19},
    2023: {"Lab": 35, "Con": 26, "LD": 20},
    2024: {"Lab": 34, "Con": 25, "LD": 17},
    2025: {"Lab": 20, "Con": 15, "LD": 17, "Ref": 30, "Grn": 11},
}
NOTICE = pd.Timedelta(days=6)  # so 7 May 2026 is forecast from what was known on 1 May
SAMPLE = "local/democracy_club_2026_sample.csv"


def against_the_bbc(national: pd.DataFrame) -> pd.DataFrame:
    theirs = pd.DataFrame(BBC).unstack().dropna().rename_axis(["year", "party"]).rename("bbc")
    ours = national.assign(year=national["election_date"].dt.year).set_index(["year", "party"])
    table = 100 * ours[["share", "share_lower", "share_upper", "share_where_voted"]]
    return table.join(theirs, how="right")


def read_country(tables: duckdb.DuckDBPyConnection, cut_off: pd.Timestamp) -> Country:
    results = tables.sql("from seat_results where not is_speaker_seat").df()
    return Country.from_tables(
        wards=tables.sql("from country_wards order by all").df(),
        parties=tables.sql("from parties").df(),
        seats=tables.sql("from ward_seats").df(),
        results=results[results["election_date"] <= cut_off],
        census=tables.sql("from ward_profiles where is_counted").df(),
        ground=tables.sql("from ward_ground order by all").df(),
    )


def forecast(
    elections: list[Election], polls: pd.DataFrame, day: pd.Timestamp, actual: pd.DataFrame
) -> pd.DataFrame:
    """The wards of `actual`, of which it is told only who stood."""
    country = elections[-1].country
    stood = actual.pivot(index="ward_id", columns="party", values="actual").notna()
    stood = stood.reindex(columns=country.kinds.index, fill_value=False)
    stood = stood[stood.index.isin(country.baseline(day).dropna().index)]
    rows = country.wards.index.get_indexer(stood.index)
    standings = estimate_wards(elections, rows, stood.to_numpy())
    table = ward_estimates(standings, polls[polls["date"] <= day - NOTICE], interval=0.8)
    table = actual.merge(table["estimates"], how="left")
    # A ward that cannot be placed is anyone's. A party that was never seen has no chance.
    is_placed = table.groupby("ward_id")["share"].transform("count") > 0
    evens = 1 / table.groupby("ward_id")["party"].transform("size")
    return table.assign(win_probability=table["win_probability"].fillna(evens * ~is_placed))


def score(table: pd.DataFrame) -> pd.Series:
    """The Brier score is summed over a ward's candidates: those pooled in Oth share its chance."""
    chance, won, rivals = table["win_probability"], table["won"], table["rivals"]
    wards, known = table["ward_id"].nunique(), table.dropna(subset="share")
    favourites = table.loc[chance.groupby(table["ward_id"]).idxmax()]
    scores = {
        "wards": wards,
        "brier": (chance**2 / rivals - 2 * won * chance / rivals + won).sum() / wards,
        "right": (favourites["won"] / favourites["rivals"]).mean(),
        "claimed": (favourites["win_probability"] / favourites["rivals"]).mean(),
        "mae": 100 * (known["share"] - known["actual"]).abs().mean(),
        "covered": known["actual"].between(known["share_lower"], known["share_upper"]).mean(),
    }
    return pd.Series(scores)


def read_results(tables: duckdb.DuckDBPyConnection) -> pd.DataFrame:
    return tables.sql(f"""
        select election_date, ward_id, option as party, any_value(share) as actual,
            count(*) as rivals,
            row_number() over (
                partition by election_date, ward_id order by max(best_votes) desc, option
            ) = 1 as won,
            ward_id in (select ward_id from ward_readings where file = '{SAMPLE}') as is_sampled
        from wards
        join contest_parties using (contest_id)
        join (select * rename (party as option) from ward_votes)
            using (election_date, ward_id, option)
        group by election_date, ward_id, option
    """).df()


def held_out_regions(election: Election) -> pd.DataFrame:
    """Each region's or nation's total, from the other wards that voted."""
    country, found = election.country, []
    wards = country.wards.iloc[election.rows]
    shares = pd.DataFrame(election.shares, wards.index, country.kinds.index).where(election.stood)
    for region, size in wards["region"].value_counts().items():
        is_there = (wards["region"] == region).to_numpy()
        if not 100 <= size <= len(wards) - 500:
            continue
        rest = Election(country, election.day, shares[~is_there])
        rows = election.rows[is_there]
        draws = rest.totals(rows, election.stood[is_there] & rest.may_stand[rows], np.ones(size), 0)
        table = pd.DataFrame(summarise(draws, "share"), country.kinds.index)
        table = table.assign(actual=election.shares[is_there].mean(axis=0))
        found.append(table[table["actual"] > 0.01].assign(nation=wards["nation"][is_there].iloc[0]))
    return pd.concat(found)


def main() -> None:
    with real_tables("+ordinary_ward_votes +fit_places +main_party_polls") as tables:
        votes = tables.sql(
            "from ordinary_ward_votes semi join country_wards using (ward_id) order by all"
        ).df()
        polls, results = tables.sql("from main_party_polls").df(), read_results(tables)
        days = sorted(votes["election_date"].unique())[-5:]
        countries = {day: read_country(tables, day - NOTICE) for day in days}

    elections = fit_elections(countries[days[-1]], votes)
    table = against_the_bbc(pd.concat(national_vote(each, 0.8, 0) for each in elections))
    print(table.round(1).to_string())
    ours, plain = ((table[name] - table["bbc"]).abs().mean() for name in table.columns[[0, 3]])
    print(f"Mean gap from the BBC: {ours:.2f} points (target: 2); of the plain mean: {plain:.2f}")

    regions = pd.concat(
        held_out_regions(each) for each in elections if each.day.year in (2017, 2022, 2026)
    )
    regions["mae"] = 100 * (regions["share"] - regions["actual"]).abs()
    regions["covered"] = regions["actual"].between(regions["share_lower"], regions["share_upper"])
    print("\nA whole region's vote, held out in 2017, 2022 and 2026:")
    print(regions.groupby("nation")[["mae", "covered"]].agg(["mean", "size"]).round(2).to_string())

    scores = {}
    for day, country in countries.items():
        earlier = fit_elections(country, votes[votes["election_date"] < day])
        table = forecast(earlier, polls, day, results[results["election_date"] == day])
        scores[f"{day:%Y}"] = score(table)
    scores["2026, the sampled wards"] = score(table[table["is_sampled"]])
    scores |= {f"2026, {basis}": score(rows) for basis, rows in table.groupby("basis")}
    print("\nEach election from what was known six days before, told who stood. Target: a Brier")
    print("score under 0.59 on the sampled wards.")
    print(pd.DataFrame(scores).T.round(3).to_string())


if __name__ == "__main__":
    main()
