{{ declared_part('fit_swing', 'signals') }}
