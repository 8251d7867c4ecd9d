{{ declared_part('raw_files', 'sources') }}
