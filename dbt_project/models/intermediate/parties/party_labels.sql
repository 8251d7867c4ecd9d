{{ declared_part('match_parties', 'labels') }}
