-- Every fit refs quality_checks, so a failure here skips them all and nothing is published.
{% set failures %}
    select concat_ws(' ', 'Check failed on ' || table_name || '.', description, detail) as failure
    from {{ ref('quality_checks') }}
    where status = 'failed'
{% endset %}

{% if flags.WHICH in ('build', 'test') %}{{ stop_if_any(failures) }}{% endif %}

{{ failures }}
