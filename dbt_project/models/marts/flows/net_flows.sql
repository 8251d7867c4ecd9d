{{ declared_part('fit_flows', 'net') }}
