select
    is_simulated,
    files_read
from {{ part('raw_files', 'folder') }}
