{{ declared_part('fit_ward_archetypes', 'weights') }}
