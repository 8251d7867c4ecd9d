{{ every_source('files') }}
order by file
