-- A ballot's id is local.<council>.<ward>[.by].<date>. Unlike the date column, it survives a
-- spreadsheet, and its ward is spelt the same way every year.
select
    file,
    file_row,
    try_cast(right(ballot_paper_id, 10) as date) as poll_date,
    split_part(lower(ballot_paper_id), '.', 2) as council_spelling,
    split_part(lower(ballot_paper_id), '.', 3) as ward_spelling,
    organisation_name as council,
    post_label as ward_name,
    upper(gss) as ward_code,
    person_name as candidate,
    party_name as party_label,
    party_id,
    votes_cast as votes,
    seats_contested as seats,
    turnout_percentage as turnout,
    total_electorate as electorate,
    voting_system,
    contains(lower(ballot_paper_id), '.by.') as is_by_election,
    coalesce(cancelled_poll, false) as is_cancelled
from {{ source('local', 'democracy_club') }}
