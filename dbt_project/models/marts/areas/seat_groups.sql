with inputs as (
    select
        seat_id,
        boundaries,
        max(value) filter (variable = 'PrivateRent') as renters,
        max(value) filter (variable = 'OwnerOccupation') as owners,
        max(value) filter (variable = 'PublicSector') as public_sector,
        -- Professionals are taken to rent and own as their seat does; evenly, if nobody does.
        case when renters + owners = 0 then 0.5 else renters / (renters + owners) end as renting
    from {{ ref('seat_census') }}
    group by seat_id, boundaries
),

factors as (
    select
        seat_id,
        variable,
        value
    from {{ ref('seat_census') }}
    union all
    select
        seat_id,
        unnest(['Renting', 'Owning', 'PrivateSector']) as variable,
        unnest([renting, 1 - renting, 1 - public_sector]) as value
    from inputs
),

formulas as (
    select
        *,
        unnest(string_split(replace(factors, ' ', ''), '*')) as variable
    from {{ ref('voter_group_terms') }}
),

terms as (
    select
        inputs.seat_id,
        inputs.boundaries,
        formulas.voter_group,
        case
            when count(factors.value) = count(*)
                then formulas.coefficient * product(factors.value)
            when formulas.is_optional then 0
        end as term
    from inputs
    cross join formulas
    left join factors on inputs.seat_id = factors.seat_id and formulas.variable = factors.variable
    group by
        inputs.seat_id, inputs.boundaries, formulas.voter_group,
        formulas.factors, formulas.coefficient, formulas.is_optional
    -- A score with a term missing would inflate the others, so such a seat gets no groups.
    qualify bool_and(term is not null) over (partition by inputs.seat_id)
),

scores as (
    select
        seat_id,
        boundaries,
        voter_group,
        sum(term) as score
    from terms
    group by seat_id, boundaries, voter_group
    union all
    select
        seat_id,
        boundaries,
        'Average' as voter_group,
        greatest(1 - sum(term), 0) as score
    from terms
    group by seat_id, boundaries
)

select
    seat_id,
    boundaries,
    voter_group,
    -- The scores overlap, so in a few seats they come to more than everyone.
    round(score / sum(score) over (partition by seat_id), 12) as share
from scores
order by boundaries, seat_id, voter_group
