"""A question is answered in words: as a reply to it, or in private straight after it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from regretless_bot.conversation import buttons, draft_taps, intents
from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.commands.titles import wording_of
from regretless_bot.conversation.incoming import Said
from regretless_bot.limits import Refusal
from regretless_bot.reading.lexicons import spelled
from regretless_bot.wording import drafts, group, members
from regretless_bot.wording.languages import NAMES, translation
from regretless_bot.wording.text import Text, worded

_ANSWERS = (
    draft_taps.DraftTap,
    intents.TakeBack,
    intents.OfferPicks,
    intents.Pick,
    intents.DrawLots,
    intents.HoldRunoff,
)
_READ_BY_THE_DRAFT = (draft_taps.PickDay, draft_taps.PickHour)
_YES = {*map(wording_of, ("yes", "yeah", "yep", "ok", "okay", "sure", *spelled("values", "on")))}
_NO = {*map(wording_of, ("no", "nope", *spelled("values", "off")))}
_BALLOT_SIGN = re.compile("[<>=👍👎🚫⭐]")
_SHORTEST_PART = 3


class Offer(NamedTuple):
    """The buttons of a message, by their labels."""

    message_id: int
    buttons: Mapping[str, Intent]
    decline: Intent | None = None
    """Only a "which one?" question has it."""


def replied_to(said: Said) -> Offer | None:
    """The buttons of a card are no answers: "close" below one may be talk, or an option."""
    offered = {}
    for label, data in said.replied_buttons:
        with suppress(Refusal):
            intent = buttons.unpack(data)
            if isinstance(intent, _ANSWERS) and not isinstance(intent, _READ_BY_THE_DRAFT):
                offered[label] = intent
    return Offer(said.reply_to, offered) if said.reply_to and offered else None


def meant(text: str, offer: Offer) -> Intent | None:
    """A whole label. For a question also yes, no, or words that only one label has."""
    typed, labels = wording_of(text), list(offer.buttons)
    fitting = [label for label in labels if wording_of(label).lstrip("☐☑ ") == typed]
    if not fitting and offer.decline:
        opening = {label: wording_of(label.partition(", ")[0]) for label in labels if ", " in label}
        if typed in _YES:
            fitting = [label for label in opening if opening[label] in _YES] or labels
        elif typed in _NO:
            fitting = [label for label in opening if opening[label] in _NO]
        else:
            fitting = [label for label in labels if _is_part_of(typed, label)]
        if not fitting and (typed in _NO or backs_out(text) or _says(text, members.UNDO)):
            return offer.decline
    return offer.buttons[fitting[0]] if len(fitting) == 1 else None


def backs_out(text: str) -> bool:
    return wording_of(text) == "nvm" or _says(text, group.NEVER_MIND) or _says(text, drafts.CANCEL)


def _says(text: str, label: Text) -> bool:
    return wording_of(text) in (wording_of(worded(label, translation(code))) for code in NAMES)


def _is_part_of(typed: str, label: str) -> bool:
    """Part of a ballot is another ballot, and part of what a label quotes is another text."""
    head = re.split(": |[“„«]", label)[0]
    words = wording_of(head)
    is_telling = len(typed) >= _SHORTEST_PART and not _BALLOT_SIGN.search(head)
    return typed == words or (is_telling and f" {typed} " in f" {words} ")
