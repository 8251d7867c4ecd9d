"""How well wards are placed, and how much is lost when a result is carried to new boundaries."""

import shutil
import tempfile
from pathlib import Path

import duckdb
import pandas as pd

from tests.commands import hustings
from tests.geography import reference
from tests.shared_data import DATA

LOOKUP = "small_areas/lsoa21_to_ward_2024.csv"

# Pairs of wards, of 2018 and 2024, that have one name and two codes: each stands in for the other.
NAMESAKES = """
with placed as (
    select * from intermediate.lookup_wards
    join (select ward_id, seat_id from ward_seats where is_main_seat and boundaries = 2024)
        using (ward_id)
    join ward_census using (ward_id)
    where variable in ('Degrees', 'Muslim')
)
select variable, count(*) as wards, avg((old.seat_id = new.seat_id)::integer) as same_main_seat,
    corr(old.value, new.value) as correlation
from placed as old join placed as new using (name_key, variable)
where old.year < new.year
group by all order by all
"""

# What is left of a party's change in share once that election's average change is taken off.
SWINGS = """
with earlier as (
    select election_date, ward_id, party, share, 'real' as basis from ward_votes
    union all by name
    select election_date, ward_id, party, share, 'notional' as basis from notional_ward_votes
),
changes as (
    select year(earlier.election_date) || ' to ' || year(later.election_date) as years,
        basis, ward_id, party, later.share - earlier.share as change
    from earlier join ward_votes as later using (ward_id, party)
    where (year(earlier.election_date), year(later.election_date))
        in ((2018, 2022), (2019, 2023), (2021, 2024), (2022, 2024))
        and party in ('Lab', 'Con', 'LD', 'Grn')
)
select years, basis, count(distinct ward_id) as wards, 100 * sqrt(avg(rest ** 2)) as rmse_in_points
from (select *, change - avg(change) over (partition by years, basis, party) as rest from changes)
group by all order by all
"""

UNCHANGED = """
with gaps as (
    select election_date, ward_id, abs(actual.share - coalesce(notional.share, 0)) as gap
    from ward_votes as actual
    left join (select * replace (ward_id[5:] as ward_id) from notional_ward_votes) as notional
        using (election_date, ward_id, party)
    qualify count(notional.share) over (partition by election_date, ward_id) > 0
)
select count(distinct ward_id) as wards, 100 * avg(gap) as mean_error_in_points,
    100 * sqrt(avg(gap ** 2)) as rmse_in_points, 100 * quantile_cont(gap, 0.99) as "99th centile"
from gaps
where ward_id in (select WD24CD from read_csv(?))
"""


def built(data: Path, warehouse: Path, *tables: str) -> duckdb.DuckDBPyConnection:
    """The working database of a build of just these tables."""
    hustings("build", "--data", data, "--warehouse", warehouse, "--select", *tables)
    return duckdb.connect(warehouse / "build/hustings.duckdb", read_only=True)


def show(title: str, table: pd.DataFrame) -> None:
    print(title, table.round(3).to_string(), "", sep="\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        data, warehouse = Path(scratch, "data"), Path(scratch, "warehouse")
        for folder in ("local", "general", "small_areas"):
            shutil.copytree(DATA / folder, data / folder, copy_function=shutil.copyfile)
        with built(data, warehouse, "+ward_seats", "+ward_census", "+notional_ward_votes") as db:
            seats = {year: reference.same_main_seat(db, year) for year in (2010, 2024)}
            show("Main seats", pd.DataFrame(seats, ["wards", "the same"]).T)
            show("Census", reference.census_agreement(db))
            show("Coded wards", reference.coverage(db))
            show("Namesakes", db.sql(NAMESAKES).df())
            show("Changes from real and notional results", db.sql(SWINGS).df())
        # With new codes, every ward of 2024 looks redrawn. Those that were not have a true result.
        lookup = pd.read_csv(DATA / LOOKUP)
        renamed = {name: "NEW-" + lookup[name] for name in ("WD24CD", "WD24NM")}
        lookup.assign(**renamed).to_csv(data / LOOKUP, index=False)
        (data / "small_areas/ons_ward_to_seat_2024.csv").unlink()
        shutil.rmtree(warehouse)
        with built(data, warehouse, "+notional_ward_votes") as db:
            show("Unchanged wards, carried", db.execute(UNCHANGED, [str(DATA / LOOKUP)]).df())


if __name__ == "__main__":
    main()
