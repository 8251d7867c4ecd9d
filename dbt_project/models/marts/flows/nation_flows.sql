{{ declared_part('fit_flows', 'nations') }}
