select distinct
    bloc,
    party
from {{ ref('party_blocs') }}
