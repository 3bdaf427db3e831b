"""Votes that show who said what."""

from regretless.sentences import _
from regretless_bot.wording import marks
from regretless_bot.wording.text import spaced

ERASED = _("(name erased)")
NAME_IN_USE = _(
    "There is already a “{name}” in this vote. Is that you, on another device? Then don't vote "
    "again: open this link there and tap “Use another device”. If it is someone else, add an "
    "initial to your name and answer again."
)
NAME_NEEDED = _("This vote shows names, so please give yours first.")
NOT_SECRET = spaced("👁", _("Not secret: everyone sees your name with your answers."))
NOW_OPEN = _("This vote has been changed, and I haven't counted that. To answer, do it again.")
SHOWN_AS = _("You are shown as {name}.")
EXPORT_WOULD_TELL = _(
    "A vote like this one has since shown names. Beside it, these secret ballots could be "
    "recognised, so I can't give them out."
)

WHO_SAID_WHAT = _("Who said what")
WHO_CAN_COME = _("Who can come")
UNSAID = _("Didn't say")
OUT_OF = _("Out of {count}")
SO_FAR = _("So far")
EVERYONE = _("everyone")
REST_IN_EXPORT = _("… The export has the rest.")
_UNSAID = _("Didn't say: {names}")
COMING = (_("Can come: {names}"), marks.HEADINGS[1], _("Can't come: {names}"), _UNSAID)
ACCEPTING = (*marks.HEADINGS, _UNSAID)
"""For each mark, and for none."""


def sign(mark: int | None) -> str:
    return "❔" if mark is None else marks.SIGNS[mark]
