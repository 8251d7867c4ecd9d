{{ declared_part('fit_seats', 'projections') }}
