select
    origin.is_simulated,
    homeland.is_british
from {{ source('build', 'origin') }} as origin
cross join {{ source('build', 'homeland') }} as homeland
