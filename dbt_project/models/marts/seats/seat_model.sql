{{ declared_part('fit_seats', 'model') }}
