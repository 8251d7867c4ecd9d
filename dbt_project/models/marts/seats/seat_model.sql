{{ declared_part('fit_swing', 'model') }}
