{{ declared_part('follow_polls', 'estimates') }}
