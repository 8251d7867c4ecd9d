{{ every_source('notes') }}
