with polled as ({{ declared_part('fit_outlook', 'draws') }}),

from_results as ({{ declared_part('fit_national', 'draws') }})

select * from polled
union all
select * from from_results
where country not in (select polled.country from polled)
