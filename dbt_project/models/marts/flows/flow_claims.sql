{{ declared_part('fit_flows', 'claims') }}
