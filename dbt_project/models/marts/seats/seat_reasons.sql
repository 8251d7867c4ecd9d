{{ declared_part('fit_seats', 'reasons') }}
