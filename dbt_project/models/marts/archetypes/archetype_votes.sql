{{ declared_part('fit_archetypes', 'votes') }}
