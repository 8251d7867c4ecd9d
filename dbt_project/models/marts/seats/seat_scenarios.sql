{{ declared_part('fit_seats', 'scenarios') }}
