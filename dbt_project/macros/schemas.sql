{# Public tables are in `main`; the rest are in a schema named for their layer, with no prefix. #}
{% macro generate_schema_name(custom_schema_name, node) %}
    {{- custom_schema_name or target.schema -}}
{% endmacro %}
