"""Text for a page or a mail, where there is room for all of it and no command can be typed."""

from dataclasses import replace

from regretless.sentences import Sentence
from regretless_bot.votes.clock import Moment
from regretless_bot.votes.slots import SlotLabel
from regretless_bot.wording.text import Clipped, Joined, Offer, OnPage, Styled, Text


def unabridged(text: Text, zone: str | None, now: float) -> Text:
    """Times are by the clock of `zone` or, without one, by their vote's."""
    match text:
        case Moment(at, own):
            return Moment(at, zone or own)
        case SlotLabel():
            return text.by_clock(zone, now)
        case Offer():
            return ""
        case Clipped(inner) | OnPage(_, inner) | Styled("time", inner):
            return unabridged(inner, zone, now)
        case Styled(_, inner):
            return (inner := unabridged(inner, zone, now)) and replace(text, text=inner)
        case Joined(_, parts):
            kept = tuple(filter(None, (unabridged(part, zone, now) for part in parts)))
            return replace(text, parts=kept) if kept else ""
        case Sentence(arguments=given):
            texts = {k: unabridged(v, zone, now) for k, v in given.items() if isinstance(v, Text)}
            return text.format(**texts)
    return text
