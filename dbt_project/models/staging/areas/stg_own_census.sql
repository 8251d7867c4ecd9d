select
    file,
    cast(boundaries as integer) as boundaries,
    area,
    variable,
    value
from {{ part('raw_files', 'own_census') }}
