from regretless_bot.reading.lexicons.table import Language, bare, spellings, unaccented

__all__ = ["Language", "bare", "spellings", "unaccented"]
