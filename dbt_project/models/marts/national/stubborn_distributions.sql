{{ declared_part('fit_national', 'distributions') }}
