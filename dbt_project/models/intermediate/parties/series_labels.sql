{{ declared_part('match_series', 'labels') }}
