"""The largest input that Hustings takes. Each limit is well above any real election."""

MAX_AREAS = 1_000_000
MAX_OPTIONS = 30
MAX_FILE_BYTES = 2 * 1024**3  # for a workbook, once unzipped
MAX_COLUMNS = 2_000  # of a file: twice the widest census, and far past any result's parties


def too_wide(name: str, columns: int) -> str:
    return (
        f"{name} has {columns:,} columns; the limit is {MAX_OPTIONS} options once small ones are "
        "pooled. If the table is transposed, turn it to have a row per area."
    )
