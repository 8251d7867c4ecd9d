{{ declared_part('fit_national', 'replays') }}
