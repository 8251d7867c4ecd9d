"""The ward tables' estimates, each set against real results in which the answer is known."""

import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.geography import built
from tests.shared_data import DATA

CHECKS = {
    "Turnout from another election's electorate: the median miss, in points": """
        select abs(year(own.election_date) - year(other.election_date)) as years_apart,
            own.seats > 1 as has_several_seats, count(*) as wards,
            100 * median(abs(own.voters / other.electorate - own.turnout)) as miss
        from published as own join published as other using (ward_id)
        where years_apart in (2, 4) group by all order by all
    """,
    "Best candidates in place of averages, in wards of several seats: mean change, in points": """
        select 100 * avg(abs(best - average)) as change from (
            select sum(best_votes) / sum(sum(best_votes)) over ward as best,
                sum(parties.voters) / sum(sum(parties.voters)) over ward as average
            from intermediate.contest_parties as parties join published using (contest_id)
            where seats > 1 group by contest_id, option window ward as (partition by contest_id)
        )
    """,
    "Codes found for the wards of 2023, against the reference's": f"""
        select count(*) as wards, count_if(ward_id = ward_code) as same,
            count_if(ward_id != ward_code and ward_id not like '%.%') as wrong
        from wards join (
            select distinct council, ward, ward_code from '{DATA / "reference/wards_2023.csv"}'
        ) as known
        on lower(wards.council) = lower(known.council) and lower(ward_name) = lower(ward)
        where year(election_date) = 2023
    """,
}
SYSTEMS = """
    select is_scottish, is_added, is_system_doubtful, count(*) as wards
    from intermediate.contest_systems
    join (
        select distinct contest_id, council ^@ 'S12' as is_scottish
        from intermediate.contest_candidates
    ) using (contest_id)
    where seats > 1 group by all order by all
"""


def write_without_codes(folder: Path) -> None:
    """The archive's files as a user's own tables, with seats but no ward codes or ballots."""
    columns = ["name", "council", "ward", "code", "candidate", "party", "votes", "elected"]
    folder.mkdir(parents=True)
    for path in (DATA / "local").glob("leap_*.csv"):
        rows = pd.read_csv(path, names=columns).dropna(subset="votes")
        rows["seats"] = rows.groupby("code")["elected"].transform("sum")
        rows.drop(columns=["name", "code"]).to_csv(folder / path.name, index=False)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        with built(DATA, scratch / "real", "+ward_votes") as connection:
            connection.execute(
                "create temp view published as from wards where problem is null and "
                "slate_rule = 'averaged' and not (is_turnout_estimated or is_electorate_derived)"
            )
            for title, query in CHECKS.items():
                print(f"{title}\n{connection.sql(query).df().round(1).to_string(index=False)}\n")
        write_without_codes(scratch / "data/local")
        with built(scratch / "data", scratch / "uncoded", "+ward_votes") as connection:
            print("STV (in Scotland alone) told from the candidates, with no codes or ballots")
            print(connection.sql(SYSTEMS).df().to_string(index=False))


if __name__ == "__main__":
    main()
