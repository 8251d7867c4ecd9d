"""The published geography beside lookups that were made from output areas, which are finer."""

from tests.shared_data import DATA

REFERENCE = DATA / "reference"


def same_main_seat(connection, boundaries):
    """How many wards both have, and the fraction of them that have the same main seat."""
    return connection.execute(
        """
        select count(*), avg((seat_code = main_seat)::integer)
        from ward_seats
        join seats using (seat_id, boundaries)
        join (
            select ward_code as ward_id, arg_max(seat_code, share_of_ward) as main_seat
            from read_csv(?) group by all
        ) using (ward_id)
        where is_main_seat and boundaries = ?
        """,
        [str(REFERENCE / f"ward_to_seat_{boundaries}.csv"), boundaries],
    ).fetchall()[0]


def census_agreement(connection):
    return (
        connection.execute(
            """
        select variable, count(*) as wards, corr(value, known) as correlation,
            avg(abs(100 * value - known)) as error_in_points
        from ward_census
        join (
            select ward_code as ward_id, unnest(['Degrees', 'Muslim', 'Age18to24']) as variable,
                unnest([degree, muslim, age_18_24]) as known
            from read_csv(?)
        ) using (ward_id, variable)
        group by all order by all
        """,
            [str(REFERENCE / "ward_census.csv")],
        )
        .df()
        .set_index("variable")
    )


def coverage(connection):
    """Of each year's wards that have an official code, the fraction with a census."""
    return (
        connection.sql("""
        select year(election_date) as year, count(*) as wards,
            count(basis) / count(*) as with_census,
            count_if(basis = 'namesake') / count(*) as by_namesake
        from wards
        left join (select distinct ward_id, basis from ward_census) using (ward_id)
        where regexp_matches(ward_id, '^[A-Z]\\d{8}$')
        group by all order by all
    """)
        .df()
        .set_index("year")
    )
