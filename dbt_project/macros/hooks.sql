{# Stops the build with a message meant for the user. #}
{% macro stop(message) %}
    {% do exceptions.raise_compiler_error('Hustings: ' ~ message) %}
{% endmacro %}


{% macro sql_text(text) %}
    {{- return("'" ~ text | string | replace("'", "''") ~ "'") -}}
{% endmacro %}


{# Calls a method of hustings.warehouse.plugin.Plugin. #}
{% macro call_plugin(action, arguments) %}
    {% set query = 'select hustings(' ~ sql_text(action) ~ ', ' ~ sql_text(tojson(arguments)) ~ ')' %}
    {% set answer = fromjson(run_query(query)[0][0]) %}
    {% if 'problem' in answer %}
        {% do stop(answer.problem) %}
    {% endif %}
    {% do return(answer.result) %}
{% endmacro %}


{% macro project_graph() %}
    {% set nodes = {} %}
    {% for name, node in graph.nodes.items() if node.resource_type != 'operation' %}
        {% set columns = {} %}
        {% for column in node.columns.values() %}
            {% do columns.update({column.name: column.description}) %}
        {% endfor %}
        {% do nodes.update({name: {
            'kind': node.resource_type,
            'parents': node.depends_on.get('nodes', []),
            'schema': node.schema,
            'table': node.alias,
            'settings': tojson(node.config.meta),
            'description': node.description,
            'columns': columns,
        }}) %}
    {% endfor %}
    {% for name, source in graph.sources.items() %}
        {% do nodes.update({name: {'kind': 'source', 'schema': source.schema, 'table': source.identifier}}) %}
    {% endfor %}
    {% do return(nodes) %}
{% endmacro %}


{% macro start_build() %}
    {% if execute and flags.WHICH in ('build', 'run', 'seed', 'retry') %}
        {% set run = {'selected': selected_resources | list, 'publishes': flags.WHICH == 'build'} %}
        {% do call_plugin('start', dict(run, nodes=project_graph())) %}
    {% endif %}
{% endmacro %}


{# Only `dbt build` publishes: it alone runs the tests that gate the fits. #}
{% macro finish_build(results) %}
    {% if execute and flags.WHICH == 'build' %}
        {% set outcome = {'succeeded': [], 'failed': []} %}
        {% for result in results %}
            {% set passed = result.status in ('success', 'pass', 'warn') %}
            {% do outcome['succeeded' if passed else 'failed'].append(result.node.unique_id) %}
        {% endfor %}
        {% do log(call_plugin('finish', outcome), info=true) %}
    {% endif %}
{% endmacro %}


{# Replaces a seed's rows with those of the user's file of the same name, if there is one.
   A column's `meta` may list its `choices`, or say that it is `optional`, as a new one must.
   A seed's `meta.british_rows` is the condition on those of its rows that no other country keeps. #}
{% macro override_seed() %}
    {% if execute %}
        {% set columns = {} %}
        {% for column in run_query('describe ' ~ this) %}
            {% set meta = model.columns[column[0]].config.meta if column[0] in model.columns else {} %}
            {% do columns.update({column[0]: dict(meta, type=column[1])}) %}
        {% endfor %}
        {% set path = call_plugin('seed_override', {'seed': this.identifier, 'columns': columns}) %}
        {% if path %}
            delete from {{ this }};
            insert into {{ this }} by name from read_parquet({{ sql_text(path) }})
        {% elif 'british_rows' in model.config.meta and not call_plugin('is_british', {}) %}
            delete from {{ this }} where {{ model.config.meta.british_rows }}
        {% endif %}
    {% endif %}
{% endmacro %}


{# Stops the build with each text that a query finds. #}
{% macro stop_if_any(query) %}
    {% set problems = run_query(query).columns[0].values() if execute else [] %}
    {% if problems %}
        {% do stop(problems | join('\n')) %}
    {% endif %}
{% endmacro %}


{% macro raise_step_problem() %}
    {% do stop_if_any('select problem from ' ~ this ~ ' where problem is not null') %}
    {% set undeclared %}
        select '{{ this.identifier }} made a part that its YAML does not declare: ' || part
        from {{ this }}
        where part not in (select unnest({{ model.config.meta.get('parts', []) | list }}))
    {% endset %}
    {% do stop_if_any(undeclared) %}
{% endmacro %}


{# A fit refs the checks of what it reads, so a failure skips it, and nothing is published. #}
{% macro raise_failed_checks() %}
    {% set failures %}
        select concat_ws(' ', 'Check failed on ' || table_name || '.', description, detail)
        from "{{ this.schema }}"."{{ this.identifier }}__checks"
        where status = 'failed'
    {% endset %}
    {% do stop_if_any(failures) %}
{% endmacro %}


{# The vars of this run that were given on its command line, as JSON. #}
{% macro given_vars() %}
    {% set given = {} %}
    {% for name, value in (invocation_args_dict.get('vars') or {}).items() %}
        {% do given.update({name: value | string}) %}
    {% endfor %}
    {% do return(sql_text(tojson(given))) %}
{% endmacro %}
