{{ declared_part('raw_files', 'skipped_rows') }}
