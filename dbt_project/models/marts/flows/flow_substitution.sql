{{ declared_part('fit_flows', 'substitution') }}
