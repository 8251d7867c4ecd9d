with days as (
    select * from {{ ref('poll_average') }}
    where country in (select home.country from {{ ref('home_country') }} as home)
)

-- Polls say little of independents, or of a regional party.
select
    days.date,
    days.party,
    days.share
from days
inner join {{ ref('parties') }} as parties on days.party = parties.party
where
    parties.kind = 'main'
    and days.date >= (select min(wards.election_date) from {{ ref('wards') }} as wards) - 365
