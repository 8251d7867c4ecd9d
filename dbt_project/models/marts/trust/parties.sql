select
    mapping.party,
    mapping.name,
    mapping.kind,
    mapping.colour,
    cast(row_number() over (order by mapping.rowid) as integer) as position,
    mapping.position as family,
    mapping.labels,
    mapping.predecessors
from {{ ref('party_mapping') }} as mapping
where mapping.kind != 'independent'
