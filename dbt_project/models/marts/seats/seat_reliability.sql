{{ declared_part('fit_seats', 'reliability') }}
