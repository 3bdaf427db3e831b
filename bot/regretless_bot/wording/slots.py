"""What had to be assumed in reading days and times."""

from regretless.sentences import Sentence, _, ngettext
from regretless_bot.wording.text import Text

TAKEN_AS = _("I took “{text}” as {reading}.")
HOUR_NOT_DATE = _("I took the number in “{text}” as a time. For a date, add the month.")
DATE_NOT_HOUR = _("I took the number in “{text}” as a date. For a time, write it like 13:00.")
OTHER_ZONE = _("I moved the times from {zone} to this group's clock, {own}.")
IN_TITLE = _("I took “{text}” as part of the title.")
AS_NOTE = _("I took “{text}” as a note.")
NO_DAY = _("No day was named, so I took {day}.")
WRONG_WEEKDAY = _("In “{text}”, the weekday and the date don't match. I took {reading}.")
ONE_SLOT = _("I took {days} as one slot. For a choice of days, write “every day {days}”.")
SEPARATE_DAYS = _("I took {days} as a choice of single days.")
CLOCKS_SKIP = _("The clocks go forward and skip {text}, so I took {reading}.")
CLOCKS_REPEAT = _("The clocks go back, so {text} comes twice. I took the first.")
TWICE = _("Named more than once, and listed once: {slots}.")
TWO_LANGUAGES = _("These days mean different things in different languages. Check them.")
TOO_MANY_WORDS = _("That is too long: I read at most {limit} words and signs as days and times.")
TOO_MANY_SLOTS = _(
    "That makes more than {limit} slots, which is the limit. Name fewer days or times."
)


def in_the_past(count: int, slots: Text) -> Sentence:
    return ngettext(
        "I left out {count} slot that has passed: {slots}.",
        "I left out {count} slots that have passed: {slots}.",
        count,
    ).format(slots=slots)
