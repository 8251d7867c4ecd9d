{# A table, replaced in one statement. dbt's own builds a copy and swaps it in so that readers
   never see a gap, at twice the cost; nobody reads the working database. #}
{% materialization replaced_table, adapter='duckdb' %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing is not none and existing.is_view %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% call statement('main', auto_begin=false) %}
        create or replace table {{ relation }} as (
            {{ compiled_code }}
        )
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% if flags.WHICH == 'build' and this.schema == target.schema %}
        {% do call_plugin('built', {'names': [model.unique_id]}) %}
    {% endif %}
    {% do return({'relations': [relation]}) %}
{% endmaterialization %}
