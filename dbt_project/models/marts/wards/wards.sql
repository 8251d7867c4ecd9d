with readings as (
    select * replace (if(is_electorate_doubtful, null, electorate) as electorate)
    from {{ ref('ward_readings') }}
),

-- Votes and turnout each come from the most preferred source in which they are sound.
chosen as (
    select
        election_date,
        ward_id,
        arg_min(readings, (coalesce(fault, gap) is not null, preference)) as result,
        arg_min(readings, preference) filter (
            turnout is not null and coalesce(fault, turnout_fault) is null
        ) as roll,
        arg_min(electorate, preference) filter (turnout_fault is null) as electorate,
        arg_min(turnout_fault, preference) as turnout_fault,
        bool_or(is_by_election) as is_by_election,
        bool_or(has_code) as has_code,
        bool_or(is_code_shared) as is_code_shared
    from readings
    group by election_date, ward_id
),

disputes as (
    select
        election_date,
        ward_id,
        flatten(list([file, other_file])) as files
    from {{ ref('source_disagreements') }}
    where not is_settled
    group by election_date, ward_id
),

councils as (
    select
        council_key,
        coalesce(
            arg_min(council, (preference, election_date, council)),
            -- Democracy Club gives only a slug, such as milton-keynes.
            list_aggregate(list_transform(
                string_split(min(council_spelling), '-'), lambda word: upper(word[1]) || word[2:]
            ), 'string_agg', ' ')
        ) as council
    from readings
    group by council_key
)

select
    chosen.election_date,
    chosen.ward_id,
    chosen.result.ward_name,
    councils.council,
    chosen.result.council_key || '.' || chosen.result.ward_key as name_key,
    chosen.has_code,
    chosen.is_by_election,
    chosen.result.contest_id,
    chosen.result.file,
    chosen.roll.file as turnout_file,
    cast(chosen.result.seats as integer) as seats,
    chosen.result.voters,
    chosen.roll.turnout,
    coalesce(
        chosen.roll.electorate,
        chosen.electorate,
        coalesce(chosen.roll.ballots, chosen.result.voters) / chosen.roll.turnout
    ) as electorate,
    coalesce(chosen.roll.electorate, chosen.electorate) is null as is_electorate_derived,
    coalesce(
        if(chosen.is_code_shared, 'its code is printed on two wards', null),
        if(
            list_has_any(disputes.files, [chosen.result.file, chosen.roll.file]),
            'two files disagree',
            null
        ),
        regexp_extract(chosen.result.fault, '[^:.]*'),
        chosen.result.gap,
        if(
            chosen.roll is null,
            coalesce(regexp_extract(chosen.turnout_fault, '[^:.]*'), 'no turnout'),
            null
        )
    ) as problem
from chosen
inner join councils on chosen.result.council_key = councils.council_key
left join disputes
    on chosen.election_date = disputes.election_date and chosen.ward_id = disputes.ward_id
