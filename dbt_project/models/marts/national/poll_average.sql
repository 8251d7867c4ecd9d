{{ declared_part('fit_national', 'average') }}
