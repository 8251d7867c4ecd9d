{{ declared_part('fit_archetypes', 'summary') }}
