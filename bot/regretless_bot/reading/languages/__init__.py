from regretless_bot.reading.lexicons import (
    LANGUAGES,
    NOT_A_LIST,
    Language,
    any_of,
    bare,
    meanings,
    role,
    spelled,
    stem,
)

__all__ = [
    "LANGUAGES",
    "NOT_A_LIST",
    "Language",
    "any_of",
    "bare",
    "meanings",
    "role",
    "spelled",
    "stem",
]
