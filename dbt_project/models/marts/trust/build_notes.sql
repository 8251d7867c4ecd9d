{{ stacked_parts(['raw_files', 'fit_flows', 'fit_national', 'fit_archetypes', 'fit_seats'], 'notes') }}
