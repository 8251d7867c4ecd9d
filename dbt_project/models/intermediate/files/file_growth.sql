select
    files.rows_read / previous.rows_read as growth,
    format('{} had {} rows and has {}', files.file, previous.rows_read, files.rows_read) as label
from {{ ref('sources') }} as files
inner join {{ source('build', 'previous_files') }} as previous on files.file = previous.file
where previous.rows_read > 0 and previous.sha256 != files.sha256
