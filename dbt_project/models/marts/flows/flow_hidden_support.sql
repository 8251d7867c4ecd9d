{{ declared_part('fit_flows', 'hidden_support') }}
