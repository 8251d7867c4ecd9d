{{ declared_part('fit_flows', 'predictions') }}
