{% set problems %}
    select
        'Two files in maps/ put the seats of ' || boundaries || ' in different places, such as '
        || min(seat_id) || '. Move the one that you do not mean out of the data folder.' as problem
    from (
        from {{ ref('seat_hexes') }} qualify count(*) over (partition by seat_id) > 1
    )
    group by boundaries
{% endset %}

{% if flags.WHICH in ('build', 'test') %}{{ stop_if_any(problems) }}{% endif %}

{{ problems }}
