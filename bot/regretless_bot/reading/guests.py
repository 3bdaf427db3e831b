"""The value of `guests`: names, or a word that lets in anyone with the link."""

import re

from regretless_bot.reading.lexicons import role
from regretless_bot.reading.lexicons.glosses import in_english
from regretless_bot.votes.spec import check_guests

_BETWEEN = re.compile(rf"[,;\n，、،]|\s(?:and|&|{role('and')})\s", re.I)
_ANYONE = {"on", "yes", "true", "allow", "allowed", "anyone", "everyone", "open", "link"}
_NOBODY = {"off", "no", "false", "none", "nobody"}


def names_in(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(part.split()) for part in _BETWEEN.split(text))))


def read_guests(text: str) -> tuple[tuple[str, ...], bool] | None:
    """The names, and whether there is a link for anyone. None for a number, or for nothing."""
    parts = names_in(text.strip().removesuffix("."))
    switch = set(in_english(parts[0].lower(), "values")) if len(parts) == 1 else set()
    if switch & (_ANYONE | _NOBODY):
        return (), bool(switch & _ANYONE)
    if not parts or any(part.isdigit() for part in parts):
        return None
    names = tuple(part for part in parts if not _is_anyone(part))
    check_guests(names)
    return names, len(names) < len(parts)


def _is_anyone(part: str) -> bool:
    return part.lower() in _ANYONE or "everyone" in in_english(part.lower(), "values")
