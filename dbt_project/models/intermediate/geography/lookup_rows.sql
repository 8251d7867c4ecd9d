with stated as (
    select * from {{ ref('stg_area_tables') }}
    union all by name
    select distinct
        file,
        year,
        division_code as ward_code,
        division as ward_name,
        county as council
    from {{ ref('stg_ward_divisions') }}
),

spellings as (
    select distinct
        ward_code,
        ward_name,
        council,
        year
    from stated
    where coalesce(ward_code, ward_name) is not null
),

names as (
    select
        spellings.*,
        coalesce(aliases.council_key, {{ council_key('spellings.council') }}) as council_key,
        {{ name_key('spellings.ward_name') }} as ward_key
    from spellings
    left join {{ council_aliases() }} as aliases
        on {{ council_key('spellings.council') }} = aliases.alias_key
),

-- Without its council, a name must be that of one ward only. It may also be a code.
unique_names as (
    select
        unnest([{{ name_key('ward_id') }}, split_part(name_key, '.', 2)]) as ward_key,
        name_key
    from {{ ref('wards') }}
),

keyed as (
    select
        names.*,
        coalesce(names.council_key || '.' || names.ward_key, only_one.name_key) as name_key
    from names
    left join (
        select
            ward_key,
            min(name_key) as name_key
        from unique_names
        group by ward_key
        having min(name_key) = max(name_key)
    ) as only_one on names.ward_key = only_one.ward_key
),

-- A ward with no code is the one that had its name nearest in time, or else lately.
identified as (
    select
        keyed.*,
        coalesce(keyed.ward_code, voted.ward_id, keyed.name_key, keyed.ward_key) as ward_id
    from keyed
    left join {{ ref('wards') }} as voted on keyed.name_key = voted.name_key
    qualify row_number() over (
        partition by keyed.ward_code, keyed.ward_name, keyed.council, keyed.year
        order by abs(year(voted.election_date) - keyed.year) asc, voted.election_date desc, voted.ward_id asc
    ) = 1
),

matched as (
    select
        stated.*,
        identified.ward_id,
        identified.council_key,
        identified.name_key,
        coalesce(stated.share, stated.population, 1) as weight
    from stated
    left join identified
        on
            stated.ward_code is not distinct from identified.ward_code
            and stated.ward_name is not distinct from identified.ward_name
            and stated.council is not distinct from identified.council
            and stated.year is not distinct from identified.year
)

select
    * exclude (ward_code, population, share, weight),
    weight / nullif(sum(weight) over whole, 0) as part,
    share is not null or population is not null as is_weighted,
    -- Beside a share, a population is the whole area's. Alone, it is the row's.
    if(share is null, sum(population) over whole, max(population) over whole) as whole_population
from matched
window whole as (partition by file, year, boundaries, variable, coalesce(area, ward_id))
