{{ declared_part('fit_flows', 'places') }}
