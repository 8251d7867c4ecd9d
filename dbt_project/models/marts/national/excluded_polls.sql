select
    poll_id,
    country,
    pollster,
    end_date,
    reason
from {{ ref('screened_polls') }}
where reason is not null
order by country, end_date, poll_id
