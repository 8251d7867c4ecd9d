{{ declared_part('fit_seats', 'distribution') }}
