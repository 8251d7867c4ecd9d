with unplaced as (
    select distinct
        file,
        previous_date,
        seat_name || ' on ' || election_date as contest
    from {{ ref('by_election_results') }}
    where seat_id is null and previous_date is not null
),

without_candidates as (
    select
        seats.file,
        seats.seat_name || ' on ' || cast(seats.election_date as date) as contest
    from {{ source('by_elections', 'by_election_seats') }} as seats
    anti join {{ ref('candidacies') }} as candidates
        on
            seats.election_date = candidates.election_date
            and (seats.seat_code = candidates.seat_code or seats.seat_name = candidates.seat_name)
)

select
    'general/ gives only a year for '
    || string_agg(distinct year(election_date), ', ' order by year(election_date))
    || ', so each is dated 31 December. Add a column election_date.' as note
from {{ ref('candidacies') }}
where strftime(election_date, '%m%d') = '1231'
having count(*) > 0
union all
select
    format(
        '{}: no seat of {} is found for {}. Give each seat its code or name in general/.',
        file, previous_date, string_agg(contest, ', ' order by contest)
    ) as note
from unplaced
group by file, previous_date
union all
select
    format(
        '{}: {} is left out, because no file has its candidates. Add a row for each.',
        file, string_agg(contest, ', ' order by contest)
    ) as note
from without_candidates
group by file
union all
select
    format(
        'The member_changes seed was not applied to {}: no one seat has that code or name.',
        string_agg(coalesce(seat_name, 'a blank seat'), ', ' order by seat_name)
    ) as note
from {{ ref('member_events') }}
where seat_id is null
having count(*) > 0
