{% set steps = [
    'screen_polls', 'fit_flows', 'fit_outlook', 'fit_archetypes', 'fit_swing',
    'fit_poll_backtests', 'fit_seats', 'fit_places'
] %}

with from_steps as (
    {{ stacked_parts(steps, 'notes') }}
)

select * from from_steps
union all
select
    'wards' as step,
    note
from {{ ref('ward_notes') }}
union all
select
    'general' as step,
    note
from {{ ref('general_notes') }}
union all
select
    'geography' as step,
    note
from {{ ref('geography_notes') }}
union all
select
    'raw_files' as step,
    note
from {{ ref('stg_reading_notes') }}
union all
select
    'quality_checks' as step,
    concat_ws(' ', 'A check warned.', description, detail) as note
from {{ ref('quality_checks') }}
where status = 'warned'
