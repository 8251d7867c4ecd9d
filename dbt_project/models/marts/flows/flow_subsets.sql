{{ declared_part('fit_flows', 'subsets') }}
