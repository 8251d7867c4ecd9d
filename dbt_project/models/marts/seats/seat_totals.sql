{{ declared_part('fit_seats', 'totals') }}
