{{ declared_part('fit_flows', 'fit_notes') }}
