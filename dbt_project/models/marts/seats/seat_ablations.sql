{{ declared_part('fit_swing', 'ablations') }}
