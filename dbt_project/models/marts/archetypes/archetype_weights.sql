{{ declared_part('fit_archetypes', 'weights') }}
