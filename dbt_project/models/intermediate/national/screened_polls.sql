{{ declared_part('screen_polls', 'polls') }}
