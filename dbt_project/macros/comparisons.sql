{# The var `comparisons` as a table. A name is a date, or the start of one, such as a year. #}
{% macro named_comparisons() -%}
    (
        select null::varchar as from_name, null::varchar as to_name where false
        {%- for from_name, to_name in (var('comparisons') if execute else []) %}
        union select {{ sql_text(from_name) }}, {{ sql_text(to_name) }}
        {%- endfor %}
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
