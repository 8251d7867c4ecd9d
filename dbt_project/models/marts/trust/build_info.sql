select
    is_simulated,
    1 as format_version,
    cast({{ var('interval') }} as double) as interval_width,
    cast({{ var('seed') }} as integer) as seed,
    {{ given_vars() }} as settings,
    timezone('UTC', current_timestamp) as built_at
from {{ source('build', 'origin') }}
