{{ declared_part('fit_flows', 'draws') }}
