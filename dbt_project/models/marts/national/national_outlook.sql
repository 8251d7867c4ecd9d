{{ declared_part('fit_national', 'outlook') }}
