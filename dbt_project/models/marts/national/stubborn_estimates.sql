{{ declared_part('fit_national', 'estimates') }}
