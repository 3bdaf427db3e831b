from regretless_bot.reading.lexicons.glosses import (
    DAY_FIRST,
    Gloss,
    forms_of,
    in_english,
    is_in_figures,
    time_glosses,
)

__all__ = ["DAY_FIRST", "Gloss", "forms_of", "in_english", "is_in_figures", "time_glosses"]
