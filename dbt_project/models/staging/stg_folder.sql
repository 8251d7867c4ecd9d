select is_simulated from {{ source('build', 'origin') }}
