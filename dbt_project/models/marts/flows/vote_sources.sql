{{ declared_part('fit_flows', 'vote_sources') }}
