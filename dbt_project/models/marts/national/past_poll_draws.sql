select * from ({{ declared_part('fit_national', 'past_draws') }})
where country = {{ sql_text(var('polled_country')) }}
