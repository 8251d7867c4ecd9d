{{ declared_part('fit_outlook', 'pollsters') }}
