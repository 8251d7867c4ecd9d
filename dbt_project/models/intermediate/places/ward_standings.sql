{{ declared_part('fit_places', 'wards') }}
