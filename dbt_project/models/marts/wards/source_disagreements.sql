with readings as (
    select * from {{ ref('ward_readings') }}
    qualify count(*) over (partition by election_date, ward_id) > 1
),

totals as (
    unpivot (
        select
            contest_id,
            cast(candidates as double) as candidates,
            seats,
            votes,
            turnout,
            electorate
        from readings
    ) on candidates, seats, votes, turnout, electorate into name measure value figure
),

-- Totals can agree while the parties' votes are swapped.
options as (
    select distinct
        readings.election_date,
        readings.ward_id,
        parties.option
    from readings
    inner join {{ ref('contest_parties') }} as parties on readings.contest_id = parties.contest_id
),

by_option as (
    select
        readings.contest_id,
        options.option || ' votes' as measure,
        coalesce(sum(parties.votes), 0) as figure
    from readings
    inner join options
        on readings.election_date = options.election_date and readings.ward_id = options.ward_id
    left join {{ ref('contest_parties') }} as parties
        on readings.contest_id = parties.contest_id and options.option = parties.option
    where readings.votes is not null
    group by all
),

measures as (
    select * from totals
    union all by name
    select * from by_option
),

figures as (
    select
        readings.*,
        measures.measure,
        measures.figure,
        coalesce(
            readings.fault,
            if(measures.measure in ('turnout', 'electorate'), readings.turnout_fault, readings.gap)
        ) is null as is_sound
    from measures
    inner join readings on measures.contest_id = readings.contest_id
)

select
    preferred.election_date,
    preferred.ward_id,
    preferred.ward_name,
    preferred.measure,
    preferred.file,
    preferred.figure,
    other.file as other_file,
    other.figure as other_figure,
    preferred.source != other.source or not preferred.is_sound or not other.is_sound as is_settled
from figures as preferred
inner join figures as other
    on
        preferred.election_date = other.election_date
        and preferred.ward_id = other.ward_id
        and preferred.measure = other.measure
        and preferred.preference < other.preference
-- Some sources print turnout in whole points.
where abs(preferred.figure - other.figure) > if(preferred.measure = 'turnout', 0.01, 0)
