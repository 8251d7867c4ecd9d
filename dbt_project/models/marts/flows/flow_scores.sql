{{ declared_part('fit_flows', 'scores') }}
