{{ declared_part('fit_seats', 'ablations') }}
