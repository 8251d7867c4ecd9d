{{ declared_part('fit_seats', 'draws') }}
