{{ declared_part('fit_national', 'past_draws') }}
