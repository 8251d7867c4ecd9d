{{ declared_part('fit_archetypes', 'splits') }}
