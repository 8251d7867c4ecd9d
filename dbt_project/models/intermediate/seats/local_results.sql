with results as (
    select * from {{ ref('ordinary_ward_votes') }}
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
