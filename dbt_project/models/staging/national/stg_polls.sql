with own_long as (
    select
        * exclude (file_row, poll_id),
        -- Rows are one poll if they agree on all this; a party listed again starts another.
        row_number() over (
            partition by file, sheet, poll_id, country, pollster, start_date, end_date, party
            order by file_row
        ) as repeat,
        file_row as party_row,
        poll_id as given_id
    from {{ part('raw_files', 'own_polls') }}
),

own as (
    select
        * exclude (repeat, party_row, given_id),
        min(party_row) over (
            partition by file, sheet, given_id, country, pollster, start_date, end_date, repeat
        ) as file_row
    from own_long
    union all by name
    select * rename (variable as party, value as share)
    from {{ part('raw_files', 'own_wide_polls') }}
),

readings as (
    select
        -- A file with no share above one is in fractions.
        * replace (share * if(max(share) over (partition by file) > 1, 1, 100) as share),
        'own' as source
    from own
    union all by name
    select
        *,
        'recent' as source
    from {{ part('raw_files', 'recent_polls') }}
    union all by name
    select
        *,
        'pollbase' as source
    from {{ part('raw_files', 'pollbase') }}
    where not is_result
    union all by name
    select
        'us_average' as source,
        file,
        min(file_row) over (partition by file, poll_date) as file_row,
        'US' as country,
        'FiveThirtyEight average' as pollster,
        poll_date as end_date,
        case party when 'DEM' then 'Democrat' when 'REP' then 'Republican' else party end as party,
        poll_support as share
    from {{ part('raw_files', 'us_poll_averages') }}
)

select
    source,
    file,
    concat_ws(':', file, sheet, file_row) as poll_id,
    coalesce(country, {{ sql_text(var('polled_country')) }}) as country,
    pollster,
    cast(coalesce(start_date, end_date) as date) as start_date,
    cast(end_date as date) as end_date,
    coalesce(date_precision, 'day') as date_precision,
    cast(sample_size as bigint) as sample_size,
    party as party_label,
    share / 100 as share
from readings
where share is not null
