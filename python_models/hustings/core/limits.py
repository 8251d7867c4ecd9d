"""The largest input that Hustings takes. Each limit is well above any real election."""

MAX_AREAS = 1_000_000
MAX_OPTIONS = 30
MAX_FILE_BYTES = 2 * 1024**3  # for a workbook, once unzipped
