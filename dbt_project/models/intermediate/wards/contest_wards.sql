with poll_sizes as (
    select
        poll_date,
        count(distinct row(council_key, ward_key)) as wards
    from {{ ref('contests') }}
    where poll_date is not null
    group by poll_date
),

-- A few wards that poll within three months of many more were postponed from that election.
elections as (
    select
        polls.poll_date,
        coalesce(arg_max(main.poll_date, main.wards), polls.poll_date) as election_date
    from poll_sizes as polls
    left join poll_sizes as main
        on polls.poll_date - main.poll_date between 1 and 90 and main.wards >= 10 * polls.wards
    group by polls.poll_date
),

dated as (
    select
        contests.*,
        elections.election_date
    from {{ ref('contests') }} as contests
    inner join elections on contests.poll_date = elections.poll_date
),

-- A user may list a county division under its district, so its name proves nothing.
coded as (
    select * from dated
    where ward_code is not null and not (source = 'own' and starts_with(ward_code, 'E58'))
),

codes_by_name as (
    select
        council_key,
        ward_key,
        election_date,
        min(ward_code) as ward_code
    from coded
    group by all
    having min(ward_code) = max(ward_code)
),

-- Sources spell a ward differently, but within a council they count the same votes.
codes_by_votes as (
    select
        council_key,
        election_date,
        votes,
        most_votes,
        min(ward_code) as ward_code,
        list(file) as files
    from coded
    where votes > 0
    group by all
    having min(ward_code) = max(ward_code)
),

same_election as (
    select
        dated.* replace (
            coalesce(dated.ward_code, by_name.ward_code, by_votes.ward_code) as ward_code
        )
    from dated
    left join codes_by_name as by_name
        on
            dated.council_key = by_name.council_key
            and dated.ward_key = by_name.ward_key
            and dated.election_date = by_name.election_date
    left join codes_by_votes as by_votes
        on
            dated.council_key = by_votes.council_key
            and dated.election_date = by_votes.election_date
            and dated.votes = by_votes.votes
            and dated.most_votes = by_votes.most_votes
            and not list_contains(by_votes.files, dated.file)
),

redrawn_councils as (
    select
        coalesce(aliases.council_key, {{ council_key('redrawn.council') }}) as council_key,
        redrawn.first_election
    from {{ ref('redrawn_councils') }} as redrawn
    left join {{ council_aliases() }} as aliases
        on {{ council_key('redrawn.council') }} = aliases.alias_key
),

-- Where Democracy Club gives codes, a ward that has none is too new to have one.
blanks as (
    select
        *,
        source = 'democracy_club' and ward_code is null and not is_by_election
        and count(ward_code) over (partition by file) > 0 as is_blank
    from dated
),

redrawn_wards as (
    select
        council_key,
        ward_key,
        election_date as first_election
    from blanks
    group by council_key, ward_key, election_date
    qualify bool_or(is_blank) and not lag(bool_or(is_blank), 1, false) over (
        partition by council_key, ward_key order by election_date
    )
),

-- A name means one ward only until its boundaries are next drawn.
drawn as (
    select
        contests.*,
        greatest(councils.first_election, wards.first_election, date '0001-01-01') as drawn_for
    from same_election as contests
    asof left join redrawn_councils as councils
        on
            contests.council_key = councils.council_key
            and contests.election_date >= councils.first_election
    asof left join redrawn_wards as wards
        on
            contests.council_key = wards.council_key
            and contests.ward_key = wards.ward_key
            and contests.election_date >= wards.first_election
),

known_codes as (
    select
        council_key,
        ward_key,
        drawn_for,
        election_date,
        min(ward_code) as ward_code
    from drawn
    where ward_code is not null and not (source = 'own' and starts_with(ward_code, 'E58'))
    group by all
    having min(ward_code) = max(ward_code)
),

-- Without a code of its own, a ward takes the one that its name had nearest in time.
borrowed_codes as (
    select
        uncoded.contest_id,
        arg_min(
            known_codes.ward_code,
            (abs(uncoded.election_date - known_codes.election_date), known_codes.election_date)
        ) as ward_code
    from drawn as uncoded
    inner join known_codes
        on
            uncoded.council_key = known_codes.council_key
            and uncoded.ward_key = known_codes.ward_key
            and uncoded.drawn_for = known_codes.drawn_for
    where uncoded.ward_code is null
    group by uncoded.contest_id
),

shared_codes as (
    select distinct
        election_date,
        ward_code
    from dated
    where ward_code is not null
    qualify count(*) over (partition by ward_code, file, poll_date, is_by_election) > 1
)

select
    contests.*,
    coalesce(
        contests.ward_code,
        borrowed.ward_code,
        contests.council_key || '.' || contests.ward_key || if(
            contests.drawn_for > min(contests.drawn_for) over namesakes,
            '.' || year(contests.drawn_for),
            ''
        )
    ) as ward_id,
    contests.ward_code is not null as has_code,
    shared_codes.ward_code is not null as is_code_shared
from drawn as contests
left join borrowed_codes as borrowed on contests.contest_id = borrowed.contest_id
left join shared_codes
    on
        contests.election_date = shared_codes.election_date
        and contests.ward_code = shared_codes.ward_code
window namesakes as (partition by contests.council_key, contests.ward_key)
