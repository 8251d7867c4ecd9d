{{ every_source('skipped_rows') }}
