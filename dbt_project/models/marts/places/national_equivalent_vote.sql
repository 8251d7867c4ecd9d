{{ declared_part('fit_places', 'national') }}
