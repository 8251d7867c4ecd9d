{{ declared_part('screen_polls', 'answers') }}
