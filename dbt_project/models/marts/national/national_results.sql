select
    results.country,
    results.election_date,
    results.party,
    results.share,
    results.file,
    results.is_home,
    folder.is_simulated and results.file != 'seeds/national_series.csv' as is_simulated,
    results.party_name
from {{ ref('series_results') }} as results
cross join {{ source('build', 'origin') }} as folder
order by results.country, results.election_date, results.party
