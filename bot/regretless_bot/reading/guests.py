"""The value of `guests`: a roll, or a word that lets in anyone with the link."""

from dataclasses import replace

from regretless_bot.reading.lexicons.glosses import in_english
from regretless_bot.reading.rolls import Reading, read_roll
from regretless_bot.votes.roll import Entry

_ANYONE = {"on", "yes", "true", "allow", "allowed", "anyone", "everyone", "open", "link"}
_NOBODY = {"off", "no", "false", "none", "nobody"}


def read_guests(text: str) -> tuple[Reading, bool] | None:
    """The roll, and whether there is a link for anyone. None for a number, or for nothing."""
    text = text.strip().removesuffix(".")
    if switch := set(in_english(text.lower(), "values")) & (_ANYONE | _NOBODY):
        return Reading(()), bool(switch & _ANYONE)
    if not any(map(str.isalpha, text)) and any(map(str.isdigit, text)):
        return None
    roll = read_roll(text, in_chat=True)
    if not roll.entries or any(each.name.isdigit() and not each.address for each in roll.entries):
        return None
    named = tuple(each for each in roll.entries if not _is_anyone(each))
    return replace(roll, entries=named), len(named) < len(roll.entries)


def _is_anyone(entry: Entry) -> bool:
    word = entry.name.lower()
    return not entry.address and (word in _ANYONE or "everyone" in in_english(word, "values"))
