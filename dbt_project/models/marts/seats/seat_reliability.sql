{{ declared_part('fit_swing', 'reliability') }}
