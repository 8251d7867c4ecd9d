{{ stacked_parts(['fit_national', 'fit_outlook'], 'average') }}
