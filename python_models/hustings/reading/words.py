"""Text without what typing and typesetting add to it."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """In small letters, without accents, and with every kind of dash as a hyphen."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = unicodedata.normalize("NFC", "".join(letters)).casefold().replace("\u0131", "i")
    return re.sub("[\u2010-\u2015\u2212\u301c]", "-", text)
