with areas as (
    select
        areas.*,
        wards.year,
        wards.is_division,
        sum(areas.weight) over (partition by areas.ward_id) as whole
    from {{ ref('ward_areas') }} as areas
    inner join {{ ref('lookup_wards') }} as wards on areas.ward_id = wards.ward_id
),

-- A county's election says little of a district's, so each tier is carried to its own.
overlapping as (
    select
        old.ward_id as old_ward_id,
        new.ward_id,
        sum(old.weight * new.share / old.whole) as share_of_old,
        sum(new.weight * old.share / new.whole) as share_of_new
    from areas as old
    inner join areas as new
        on
            old.small_area = new.small_area
            and old.year < new.year
            and old.is_division = new.is_division
    group by all
),

carried as (
    select
        overlapping.*,
        wards.election_date,
        wards.voters,
        wards.turnout,
        wards.electorate,
        wards.is_turnout_estimated,
        sum(overlapping.share_of_new) over (partition by overlapping.ward_id, wards.election_date)
            as coverage
    from overlapping
    inner join {{ ref('wards') }} as wards on overlapping.old_ward_id = wards.ward_id
    semi join {{ ref('ward_votes') }} as votes
        on wards.election_date = votes.election_date and wards.ward_id = votes.ward_id
    anti join {{ ref('wards') }} as actual
        on wards.election_date = actual.election_date and overlapping.ward_id = actual.ward_id
    where not wards.is_by_election
    -- A small area is about a quarter of a ward, so this lets only a sliver go unaccounted for.
    qualify coverage >= 0.9
),

totals as (
    select
        election_date,
        ward_id,
        any_value(coverage) as coverage,
        sum(share_of_old * voters) as voters,
        bool_and(turnout is not null) as has_turnout,
        weighted_avg(turnout, share_of_old * electorate) as turnout,
        sum(share_of_old * electorate) as electorate,
        bool_or(is_turnout_estimated) as is_turnout_estimated
    from carried
    group by election_date, ward_id
),

parties as (
    select
        carried.election_date,
        carried.ward_id,
        votes.party,
        sum(carried.share_of_old * votes.voters) as voters
    from carried
    inner join {{ ref('ward_votes') }} as votes
        on carried.election_date = votes.election_date and carried.old_ward_id = votes.ward_id
    group by all
)

-- Sums in parallel differ in their last digits, which would make every build refit.
select
    parties.election_date,
    parties.ward_id,
    parties.party,
    round(parties.voters / totals.coverage, 6) as voters,
    round(parties.voters / totals.voters, 10) as share,
    if(totals.has_turnout, round(totals.turnout, 10), null) as turnout,
    if(totals.has_turnout, round(totals.electorate / totals.coverage, 6), null) as electorate,
    totals.has_turnout and totals.is_turnout_estimated as is_turnout_estimated
from parties
inner join totals
    on parties.election_date = totals.election_date and parties.ward_id = totals.ward_id
order by all
