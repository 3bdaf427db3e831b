"""Standing aside on options that one does not know, or must not judge."""

from collections.abc import Sequence

from regretless.sentences import _
from regretless_bot.wording.members import THE_REST
from regretless_bot.wording.text import Text, isolated, listed

BUTTON = _("No opinion…")
WHICH = _("Which don't you know, or must you not judge?")
NEUTRAL = _("Your ballot counts neither for nor against those that you mark.")
UNRANKED = _("Your vote never goes to those that you mark.")
INVERT = _("Swap: I know only these")
UNDID_JUDGE = _("Undone: no opinion on {names} again.")
TAKEN_BACK = _("No longer marked “no opinion”: {names}")
NOT_HERE = _(
    "“No opinion” has no meaning in this vote, so nothing was noted. Send the rest without it."
)


def line(names: Sequence[Text]) -> Text:
    names = [isolated(name) or THE_REST for name in names]
    return _("No opinion: {names}").format(names=listed(names, 600)) if names else ""


def left_unmarked(names: Sequence[Text]) -> Text:
    text = _("This vote has no mark for “no opinion”, so I left unmarked: {names}")
    return text.format(names=listed([isolated(n) or THE_REST for n in names], 600)) if names else ""
