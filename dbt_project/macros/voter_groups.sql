{# Each area's share of each voter group, from a census with a row per `area` and variable. #}
{% macro voter_groups(census, area) %}
with inputs as (
    select
        {{ area }},
        max(value) filter (variable = 'PrivateRent') as renters,
        max(value) filter (variable = 'OwnerOccupation') as owners,
        max(value) filter (variable = 'PublicSector') as public_sector,
        -- Professionals are taken to rent and own as their area does; evenly, if nobody does.
        case when renters + owners = 0 then 0.5 else renters / (renters + owners) end as renting
    from {{ census }}
    group by {{ area }}
),

factors as (
    select
        {{ area }},
        variable,
        value
    from {{ census }}
    union all
    select
        {{ area }},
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
        inputs.{{ area }},
        formulas.voter_group,
        case
            when count(factors.value) = count(*)
                then formulas.coefficient * product(factors.value)
            when formulas.is_optional then 0
        end as term
    from inputs
    cross join formulas
    left join factors on inputs.{{ area }} = factors.{{ area }} and formulas.variable = factors.variable
    group by
        inputs.{{ area }}, formulas.voter_group,
        formulas.factors, formulas.coefficient, formulas.is_optional
    -- A score with a term missing would inflate the others, so such an area gets no groups.
    qualify bool_and(term is not null) over (partition by inputs.{{ area }})
),

scores as (
    select
        {{ area }},
        voter_group,
        sum(term) as score
    from terms
    group by {{ area }}, voter_group
    union all
    select
        {{ area }},
        'Average' as voter_group,
        greatest(1 - sum(term), 0) as score
    from terms
    group by {{ area }}
)

select
    {{ area }},
    voter_group,
    -- The scores overlap, so in a few areas they come to more than everyone.
    round(score / sum(score) over (partition by {{ area }}), 12) as share
from scores
{% endmacro %}
