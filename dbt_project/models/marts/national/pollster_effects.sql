{{ declared_part('fit_national', 'pollsters') }}
