with readings as (
    select
        *,
        'own' as source
    from {{ source('polls', 'own_polls') }}
    union all by name
    select
        * replace (if(is_recent, {{ britain() }}, country) as country),
        if(is_recent, 'recent', 'own') as source
    from {{ source('polls', 'json_polls') }}
    union all by name
    select
        * replace (share / 100 as share),
        {{ britain() }} as country,
        'pollbase' as source
    from {{ source('polls', 'pollbase') }}
    where not is_result
    union all by name
    select
        'us_average' as source,
        file,
        min(file_row) over (partition by file, poll_date) as file_row,
        'US' as country,
        'FiveThirtyEight average' as pollster,
        poll_date as end_date,
        party,
        poll_support / 100 as share
    from {{ source('polls', 'us_poll_averages') }}
)

select
    source,
    file,
    concat_ws(', sheet ', file, sheet) as place,
    concat_ws(':', file, sheet, file_row) as poll_id,
    country,
    area,
    pollster,
    cast(coalesce(start_date, end_date) as date) as start_date,
    cast(end_date as date) as end_date,
    coalesce(date_precision, 'day') as date_precision,
    sample_size,
    fault,
    party as party_label,
    share
from readings
