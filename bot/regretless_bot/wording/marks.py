"""What people read in a vote where each option is fine, possible if need be, or not."""

from collections.abc import Sequence

from regretless.sentences import _, ngettext
from regretless_bot.wording import members, offers
from regretless_bot.wording.text import Text, joined, spaced

SIGNS = ("✅", "🤔", "🚫")
HEADINGS = (_("Fine: {names}"), _("If need be: {names}"), _("No: {names}"))

TITLE = _("When shall we meet?")
EXAMPLE = _("Team lunch?\nMon–Fri next week, 12:00 and 13:00")
NEEDS_TIMES = _("I need at least 2 days or times to choose from.")
NO_FILES = _("I can't take times from a file. Type them, or send /when alone for a calendar.")
HAS_OWN_RULE = spaced(
    _("Finding a time has a rule of its own: the one that most can make."), offers.OTHER_RULE
)
NOT_A_TIME = _("“{text}” is no day or time, so I kept it as a remark.")
UNREADABLE = _("I can't read “{text}” as a day or time. Try “Tue 10:00” or “9 March 15:00”.")
CLOSES_LATE = _("⚠️ It closes after the first of these times.")

INVITATION = _("Tap Vote and say what works for you.")
ONLY_TOTALS = _("Only the totals are shown.")
WHICH_TIMES = _("Which of these times can you make?")
WHICH_OPTIONS = _("Which of these can you accept?")
ASK_TIMES = _("Tap any time that you can't make.")
ASK_OPTIONS = _("Tap any that you can't accept.")
HOW_TO = _("Once: 🚫 no. Twice: 🤔 if need be.")
FIRST_FOR_YOU = _("By your own clock, the earliest time is")
HOW_TO_TYPE = _("Tap the buttons, or type those that are fine, or “can't do” and the others.")
READ_AS = _("Read as:\n{marks}")
UNDONE = _("Undone:\n{marks}")
NOW = _("It now stands as:\n{marks}")
UNMARKED = _("Not answered: {names}")
NOTHING_YET = _("You haven't marked anything yet.")
ALL_MARKED = spaced(_("✅ You're done."), offers.SEE_RESULT)

ALL_FINE = _("All fine")
NONE = _("None of these")
THE_REST = (_("The rest are fine"), _("None of the rest"))
DONE = _("Done")
SHOW_ALL = _("Show all {count}")

CAN_COME = ngettext("{count} of {turnout} can come", "{count} of {turnout} can come", "count")
ACCEPT = ngettext("{count} of {turnout} accepts it", "{count} of {turnout} accept it", "count")
IF_NEED_BE = _("{count} of them if need be")
UNASKED = ngettext("{count} didn't say", "{count} didn't say", "count")
KEY = _("✅ fine · 🤔 if need be · 🚫 no · ❔ didn't say")
RULE = _("Fewest “no” wins, then fewest “if need be”.")
CALENDAR = _("For your calendar:")


def reading(
    fine: Sequence[str], if_need_be: Sequence[str], refused: Sequence[str], blank: Sequence[str]
) -> Text:
    groups = zip((*HEADINGS, UNMARKED), (fine, if_need_be, refused, blank), strict=True)
    named = (
        (heading, [name or members.THE_REST for name in names])
        for heading, names in groups
        if names
    )
    return joined("; ", (heading.format(names=joined(", ", names)) for heading, names in named))


def in_zone(time_zone: str) -> Text:
    return _("Times are in {zone}.").format(zone=time_zone.replace("_", " "))
