{# One of the tables that a Python model declares, as `meta.parts`, and stores. See hustings.warehouse.steps. #}
{% macro part(step, name) %}
    {%- set listing = ref(step) -%}
    {%- if execute -%}
        {%- set parts = graph.nodes['model.' ~ project_name ~ '.' ~ step].config.meta.parts -%}
        {%- if name not in parts -%}
            {%- do stop(step ~ ' has no part ' ~ name ~ '. Its YAML declares: ' ~ parts | join(', ')) -%}
        {%- endif -%}
    {%- endif -%}
    {{- return('"' ~ listing.schema ~ '"."' ~ step ~ '__' ~ name ~ '"') -}}
{% endmacro %}


{# A part as the columns and types in this model's YAML; empty where the step had no input. #}
{% macro declared_part(step, name, prefilled={}) %}
    {%- set relation = part(step, name) -%}
    {%- set query = 'from ' ~ ref(step) ~ ' where part = ' ~ sql_text(name) -%}
    {%- set exists = execute and run_query(query) | length > 0 -%}
    select
    {% for column in model.columns.values() -%}
        {%- set value = prefilled.get(column.name, adapter.quote(column.name) if exists else 'null') %}
        cast({{ value }} as {{ column.data_type }}) as {{ adapter.quote(column.name) }}
        {{- ',' if not loop.last }}
    {%- endfor %}
    {{ 'from ' ~ relation if exists else 'where false' }}
{% endmacro %}


{# The same part of several steps, stacked, with each step's name in `step`. #}
{% macro stacked_parts(steps, name) %}
    {%- for step in steps %}
        ({{ declared_part(step, name, {'step': sql_text(step)}) }})
        {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{# The same table of every source, stacked. #}
{% macro every_source(table) %}
    {%- for name in ['local', 'general', 'by_elections', 'census', 'polls', 'history', 'maps', 'small_areas', 'data_folder'] %}
        select * from {{ source(name, table) }} {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}
