"""Of these languages, only enough to cut up a list and to notice a deadline."""

from regretless_bot.reading.lexicons.table import Language

_ARABIC = Language(roles={"and": "و", "or": "أو"})
_FRENCH = Language(
    settings={"closes": "clôture, date limite"},
    times={
        "monday": "lundi",
        "tuesday": "mardi",
        "wednesday": "mercredi",
        "thursday": "jeudi",
        "friday": "vendredi",
        "saturday": "samedi",
        "sunday": "dimanche",
        "today": "aujourd'hui",
        "tomorrow": "demain",
        "noon": "midi",
        "by": "avant, jusqu'(à|au), d'ici",
        "at": "à",
        "the": "le",
    },
    roles={"and": "et", "or": "ou", "until": "avant, jusqu'(à|au), d'ici"},
)
_ITALIAN = Language(
    settings={"closes": "scadenza"},
    times={
        "monday": "lunedì",
        "tuesday": "martedì",
        "wednesday": "mercoledì",
        "thursday": "giovedì",
        "friday": "venerdì",
        "saturday": "sabato",
        "sunday": "domenica",
        "today": "oggi",
        "tomorrow": "domani",
        "noon": "mezzogiorno",
        "by": "entro, fino (a|al)",
        "at": "(fino |)alle(| ore), le, ore",
        "the": "il",
    },
    roles={"and": "e, ed", "or": "o, oppure", "until": "entro, fino (a|al|alle)"},
)
FRAGMENTS = (_ARABIC, _FRENCH, _ITALIAN)
