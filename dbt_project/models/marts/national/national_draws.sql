{{ declared_part('fit_national', 'draws') }}
