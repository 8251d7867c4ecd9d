{{ declared_part('fit_flows', 'councils') }}
