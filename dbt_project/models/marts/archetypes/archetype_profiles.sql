{{ declared_part('fit_archetypes', 'profiles') }}
