{{ declared_part('fit_archetypes', 'curve') }}
