{{ stacked_parts(['fit_flows', 'fit_national', 'fit_archetypes', 'fit_seats'], 'diagnostics') }}
