{# Which seat a user means. `named` has file, boundaries (or null) and an id, code or name in `column`.
   Those come back, the last as `seat`, with `seat_boundaries` and `seat_id`, null if unknown. #}
{% macro seat_matches(named, column) -%}
    (
        with given as (select distinct file, boundaries, {{ column }} as seat from {{ named }}),

        aliases as (
            select distinct
                seat_id,
                boundaries,
                unnest([
                    {{ name_key('seat_id') }}, {{ name_key('seat_code') }}, {{ name_key('seat_name') }}
                ]) as alias
            from {{ ref('seats') }}
        ),

        matches as (
            select given.file, given.seat, aliases.boundaries, min(aliases.seat_id) as seat_id
            from given
            inner join aliases on aliases.alias = {{ name_key('given.seat') }}
            group by all
            -- A name that two seats share names neither.
            having count(distinct aliases.seat_id) = 1
        ),

        -- A file that does not state its boundaries is on those whose seats it names most of.
        best as (
            select file, boundaries
            from matches
            group by file, boundaries
            qualify row_number() over (partition by file order by count(*) desc, boundaries desc) = 1
        ),

        dated as (
            select
                given.*,
                coalesce(
                    given.boundaries,
                    best.boundaries,
                    (select max(boundaries) from {{ ref('boundary_sets') }})
                ) as seat_boundaries
            from given
            left join best using (file)
        )

        select dated.*, matches.seat_id
        from dated
        left join matches
            on dated.file = matches.file
            and dated.seat = matches.seat
            and dated.seat_boundaries = matches.boundaries
    )
{%- endmacro %}
