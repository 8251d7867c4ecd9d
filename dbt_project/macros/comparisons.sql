{# The var `comparisons` as a table. A name is a date, or the start of one, such as a year. #}
{% macro named_comparisons() -%}
    (
        select null::varchar as from_name, null::varchar as to_name where false
        {%- for from_name, to_name in (var('comparisons') if execute else []) %}
        union select {{ sql_text(from_name) }}, {{ sql_text(to_name) }}
        {%- endfor %}
    )
{%- endmacro %}


{# Whether that var names this pair of dates. #}
{% macro is_named(from_date, to_date) -%}
    exists (
        from {{ named_comparisons() }}
        where starts_with({{ from_date }}::varchar, from_name) and starts_with({{ to_date }}::varchar, to_name)
    )
{%- endmacro %}


{# The seed `council_aliases`, by the keys of its names. #}
{% macro council_aliases() -%}
    (
        select {{ council_key('alias') }} as alias_key, min({{ council_key('council') }}) as council_key
        from {{ ref('council_aliases') }}
        group by all
    )
{%- endmacro %}
