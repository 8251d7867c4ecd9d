{{ voter_groups('(from ' ~ ref('ward_profiles') ~ ' where has_census)', 'ward_id') }}
