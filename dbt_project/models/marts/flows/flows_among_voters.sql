{{ declared_part('fit_flows', 'among_voters') }}
