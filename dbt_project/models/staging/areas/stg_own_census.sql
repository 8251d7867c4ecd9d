select
    file,
    cast(boundaries as integer) as boundaries,
    area,
    variable,
    value
from {{ source('census', 'own_census') }}
