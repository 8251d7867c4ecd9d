{% set problems %}
    select
        format(
            '{}, row {}: {} is not from 0 to 100%. Correct it or, if these are counts, add a '
            || 'column population.', file, min(file_row), arg_min(variable, (file_row, variable))
        ) as problem
    from {{ ref('own_area_census') }}
    where is_share and value not between 0 and 1
    group by file
{% endset %}

{% if flags.WHICH in ('build', 'test') %}{{ stop_if_any(problems) }}{% endif %}

{{ problems }}
