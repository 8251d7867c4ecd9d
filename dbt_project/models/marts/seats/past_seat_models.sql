{{ declared_part('fit_swing', 'past_models') }}
