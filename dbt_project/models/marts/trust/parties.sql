select
    party,
    name,
    kind,
    colour,
    cast(row_number() over (order by rowid) as integer) as position
from {{ ref('party_mapping') }}
where kind != 'independent'
