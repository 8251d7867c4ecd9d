{{ declared_part('fit_seats', 'group_flows') }}
