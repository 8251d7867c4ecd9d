select
    file,
    file_row,
    cast(file_year as integer) as election_year,
    council,
    ward_name,
    nullif(upper(ward_code), 'NULL') as ward_code,
    candidate,
    -- Too short a label for the party seed: elsewhere "C & ND IND" would be a joint ticket.
    if(upper(party) = 'C', 'Conservative', party) as party_label,
    votes,
    elected as is_elected
from {{ source('local', 'leap') }}
