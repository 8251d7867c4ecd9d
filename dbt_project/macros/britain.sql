{# The country of the published British polls: the polled country, unless that is another. #}
{% macro britain() -%}
    (select if(is_british, {{ sql_text(var('polled_country')) }}, 'GB') from {{ ref('stg_folder') }})
{%- endmacro %}
