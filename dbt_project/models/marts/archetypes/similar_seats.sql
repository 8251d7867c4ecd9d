{{ declared_part('fit_archetypes', 'similar') }}
