{{ declared_part('fit_flows', 'matrix') }}
