{{ declared_part('fit_national', 'posteriors') }}
