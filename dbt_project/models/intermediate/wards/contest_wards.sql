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
        elections.election_date,
        -- A user may list a county division under its district, so its name proves nothing. Nor
        -- does a code that is printed on two wards.
        contests.ward_code is not null and (
            (contests.source = 'own' and starts_with(contests.ward_code, 'E58'))
            or count(*) over same_code > 1
        ) as is_code_doubtful
    from {{ ref('contests') }} as contests
    inner join elections on contests.poll_date = elections.poll_date
    window same_code as (
        partition by contests.ward_code, contests.file, contests.poll_date, contests.is_by_election
    )
),

coded as (
    select * from dated
    where ward_code is not null and not is_code_doubtful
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

namesakes as (
    select
        contest_id,
        council_key,
        ward_key,
        election_date,
        ward_code,
        is_code_doubtful
    from same_election
    union all by name
    select
        coalesce(aliases.council_key, {{ council_key('names.council') }}) as council_key,
        {{ name_key('names.ward_name') }} as ward_key,
        -- A lookup with no year is taken to be of the latest wards.
        make_date(cast(coalesce(names.year, 9999) as integer), 12, 31) as election_date,
        names.ward_code,
        false as is_code_doubtful
    from {{ ref('stg_ward_names') }} as names
    left join {{ council_aliases() }} as aliases
        on {{ council_key('names.council') }} = aliases.alias_key
),

-- Only the names that somewhere lack a code are followed from one election to the next.
followed as (
    select namesakes.*
    from namesakes
    semi join same_election as contests
        on
            namesakes.council_key = contests.council_key
            and namesakes.ward_key = contests.ward_key
            and contests.ward_code is null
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
    select contest_id from dated
    where
        source = 'democracy_club' and ward_code is null and not is_by_election
        and file in (select coded.file from coded)
),

redrawn_wards as (
    select
        followed.council_key,
        followed.ward_key,
        followed.election_date as first_election
    from followed
    left join blanks on followed.contest_id = blanks.contest_id
    group by followed.council_key, followed.ward_key, followed.election_date
    qualify count(blanks.contest_id) > 0 and lag(count(blanks.contest_id), 1, 0) over (
        partition by followed.council_key, followed.ward_key order by followed.election_date
    ) = 0
),

-- A name means one ward only until its boundaries are next drawn.
drawn as (
    select
        followed.*,
        greatest(councils.first_election, wards.first_election, date '0001-01-01') as drawn_for
    from followed
    asof left join redrawn_councils as councils
        on
            followed.council_key = councils.council_key
            and followed.election_date >= councils.first_election
    asof left join redrawn_wards as wards
        on
            followed.council_key = wards.council_key
            and followed.ward_key = wards.ward_key
            and followed.election_date >= wards.first_election
),

known_codes as (
    select
        council_key,
        ward_key,
        drawn_for,
        election_date,
        min(ward_code) as ward_code
    from drawn
    where ward_code is not null and not is_code_doubtful
    group by all
    having min(ward_code) = max(ward_code)
),

uncoded as (
    select
        *,
        drawn_for > min(drawn_for) over (partition by council_key, ward_key) as is_redrawn
    from drawn
    where contest_id is not null
    qualify ward_code is null
),

-- Without a code of its own, a ward takes the one that its name had nearest in time.
borrowed as (
    select
        uncoded.contest_id,
        arg_min(
            known_codes.ward_code,
            (abs(uncoded.election_date - known_codes.election_date), known_codes.election_date)
        ) as ward_code,
        any_value(if(uncoded.is_redrawn, '.' || year(uncoded.drawn_for), null)) as suffix
    from uncoded
    left join known_codes
        on
            uncoded.council_key = known_codes.council_key
            and uncoded.ward_key = known_codes.ward_key
            and uncoded.drawn_for = known_codes.drawn_for
    group by uncoded.contest_id
)

select
    contests.*,
    coalesce(
        contests.ward_code,
        borrowed.ward_code,
        concat(contests.council_key, '.', contests.ward_key, borrowed.suffix)
    ) as ward_id,
    contests.ward_code is not null as has_code,
    count(*) over (
        partition by ward_id, contests.file, contests.poll_date, contests.is_by_election
    ) > 1 as is_code_shared
from same_election as contests
left join borrowed on contests.contest_id = borrowed.contest_id
