{{ declared_part('fit_archetypes', 'scores') }}
