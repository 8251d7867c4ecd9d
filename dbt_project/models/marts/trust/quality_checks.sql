{{ stacked_parts(['checks_wards', 'checks_national', 'checks_areas', 'checks_files'], 'checks') }}
