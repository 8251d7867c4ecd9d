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
),

reported as (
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
        chosen.result.slate_rule,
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
),

-- Its own electorate if it has one; else the nearest that was published; else a derived one.
electorates as (
    select
        wards.election_date,
        wards.ward_id,
        arg_min(
            struct_pack(lenders.election_date, lenders.electorate, lenders.is_electorate_derived),
            (
                lenders.is_electorate_derived,
                abs(lenders.election_date - wards.election_date),
                lenders.election_date
            )
        ) as lender
    from reported as wards
    inner join reported as lenders on wards.ward_id = lenders.ward_id
    where
        {{ var('borrow_electorates') }}
        and wards.problem = 'no turnout'
        and coalesce(lenders.problem, 'no turnout') = 'no turnout'
        and abs(year(lenders.election_date) - year(wards.election_date))
        <= {{ var('max_years_apart') }}
        and wards.voters / lenders.electorate between 0.01 and 1
    group by wards.election_date, wards.ward_id
)

select
    wards.* replace (
        coalesce(wards.turnout, wards.voters / lent.lender.electorate) as turnout,
        coalesce(lent.lender.electorate, wards.electorate) as electorate,
        coalesce(lent.lender.is_electorate_derived, wards.is_electorate_derived)
            as is_electorate_derived,
        if(lent.lender is null, wards.problem, null) as problem
    ),
    lent.lender is not null as is_turnout_estimated,
    nullif(lent.lender.election_date, wards.election_date) as electorate_borrowed_from
from reported as wards
left join electorates as lent
    on wards.election_date = lent.election_date and wards.ward_id = lent.ward_id
