select is_simulated from {{ source('data_folder', 'origin') }}
