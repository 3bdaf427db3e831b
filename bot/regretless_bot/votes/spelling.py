"""Which spellings are one name."""

import re
import unicodedata
from functools import lru_cache

_INVISIBLE = "\u200b\u200e\u200f\u00ad\ufeff\ufe0f\u2066\u2067\u2068\u2069"
_ACCENT = re.compile("[\u0300-\u036f]")
_TYPOGRAPHY = str.maketrans("‘’“”–—‐−", "''\"\"----", _INVISIBLE)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def plain(text: str) -> str:
    """Without full-width forms, curly quotes and invisible marks."""
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Equal for two spellings of one name."""
    return tidy(plain(text).casefold())


def searchable(text: str) -> str:
    """Without case and accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
