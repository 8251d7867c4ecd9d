with stated as (
    -- A table with no year is taken to be of today: 9999 is later than any other.
    select * replace (coalesce(year, 9999) as year) from {{ ref('stg_area_tables') }}
    union all by name
    select distinct
        file,
        coalesce(year, 9999) as year,
        division_code as ward_code,
        division as ward_name,
        county as council,
        true as is_division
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
        coalesce(aliases.council_key, {{ council_key('spellings.council') }}) || '.' as prefix,
        {{ name_key('spellings.ward_name') }} as ward_key
    from spellings
    left join {{ council_aliases() }} as aliases
        on {{ council_key('spellings.council') }} = aliases.alias_key
),

known as (
    select
        ward_id,
        name_key,
        year(election_date) as year,
        false as is_uncoded
    from {{ ref('wards') }}
    union distinct
    select
        coalesce(ward_code, prefix || ward_key) as ward_id,
        prefix || ward_key as name_key,
        year,
        ward_code is null as is_uncoded
    from names
),

-- A ward may be given by its name or its code, with its council or without.
aliases as (
    select
        *,
        unnest([
            name_key,
            split_part(name_key, '.', 2),
            {{ name_key('ward_id') }},
            split_part(name_key, '.', 1) || '.' || {{ name_key('ward_id') }}
        ]) as alias
    from known
),

-- Without a code, it is the ward that had its name nearest in time.
identified as (
    select
        names.*,
        count(distinct split_part(aliases.name_key, '.', 1)) > 1 as is_ambiguous,
        arg_min(
            aliases.ward_id,
            (aliases.is_uncoded, abs(aliases.year - names.year), aliases.ward_id)
        ) as namesake
    from names
    left join aliases
        on
            case when names.ward_code is null then concat(names.prefix, names.ward_key) end
            = aliases.alias
    group by all
),

matched as (
    select
        stated.*,
        coalesce(
            stated.ward_code,
            if(identified.is_ambiguous, null, identified.namesake),
            stated.ward_name
        ) as ward_id,
        identified.prefix || identified.ward_key as name_key,
        identified.is_ambiguous,
        coalesce(stated.share, stated.population, 1) as weight
    from stated
    left join identified
        on
            stated.ward_code is not distinct from identified.ward_code
            and stated.ward_name is not distinct from identified.ward_name
            and stated.council is not distinct from identified.council
            and stated.year = identified.year
)

select
    * exclude (ward_code, population, share, weight),
    weight / nullif(sum(weight) over whole, 0) as part,
    share is not null or population is not null as is_weighted,
    -- Beside a share, a population is the whole area's. Alone, it is the row's.
    if(share is null, sum(population) over whole, max(population) over whole) as whole_population
from matched
window whole as (partition by file, year, boundaries, variable, coalesce(area, ward_id))
