with results as (
    select
        votes.election_date,
        votes.ward_id,
        votes.party,
        votes.share
    from {{ ref('ward_votes') }} as votes
    inner join {{ ref('wards') }} as wards
        on votes.election_date = wards.election_date and votes.ward_id = wards.ward_id
    where not wards.is_by_election
),

-- Britain has had half as many wards in a decade. More would cost time and teach no more.
sampled as (
    select ward_id from results
    group by ward_id
    order by md5(ward_id)
    limit 50000
)

select results.* from results
semi join sampled on results.ward_id = sampled.ward_id
