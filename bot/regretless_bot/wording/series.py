"""What people read about votes that come round again."""

from regretless.sentences import _, ngettext
from regretless_bot.wording import offers
from regretless_bot.wording.text import Text, spaced

REPEATS = _("Repeats: {rhythm}")
NEXT = _("Next: {time}")
NEXT_CLOSES = _("Open until: {time}")
PAUSED = _("Paused.")
RESTING = _("Resting after a win: {names}")
TAKES_TURNS = _("Taking turns: members who have been losing count for more.")
HOW_OFTEN = spaced(_("How often shall it repeat?"), offers.TYPE_RHYTHM)
FROM_NEXT_ROUND = _("Changed, from the next round on.")
ENDED = _("“{title}” no longer repeats.")
NOBODY_CAME = _("I've paused “{title}”, since nobody answered {count} rounds in a row.")
WAS_OFFLINE = _("I was offline when a round was due.")
STILL_OPEN = _("The last round is still open.")
MISSED = _("I've skipped this round of “{title}”. The next is {time}.")

TOO_MANY = _("This chat has {limit} repeating votes, which is the limit. End one with /repeat.")
DOES_NOT_REPEAT = _("That vote doesn't repeat. To start, send such as “/repeat fridays 10:00”.")
HAS_ENDED = _("That vote no longer repeats.")
HAS_CHANGED = spaced(_("That has changed since."), offers.SEE_SERIES)
IS_PAUSED = _("It is paused, so there is no round to skip.")
ONE_OR_TWO = _("Is “{text}” one option? Put it in quotation marks if so, and use a comma if not.")
HAS_NO_LIST = _("Its options are drawn up afresh each time, so there is no list to change.")
NEEDS_NEW_VOTE = _("“{key}” can't change between rounds. End this one, and open a new vote.")
REST_NEEDS_REPEAT = _("“rest winners” needs a vote that repeats, as with “repeat: fridays 10:00”.")
TURNS_ARE_FIXED = _("Weights are fixed when a vote opens. To change that, /cancel and open anew.")
TURNS_NEED_A_LIST = _("“take turns” doesn't apply to seats or to a decision with parts.")

TURNS_CHANGED = _("Taking turns changed this: with equal votes it would be {names}.")
TURNS_PROBABLY_CHANGED = _(
    "Taking turns probably changed this: with equal votes, my best guess is {names}."
)
TURNS_COUNTED = _("Members took turns. The figures would show their weights.")
WITHOUT_WEIGHTS = _("Members took turns. What follows counts everyone equally.")
EXPORT_UNWEIGHTED = _("Members' weights are left out, so a recount of these may differ.")

LAST_TIME = _("Last time you said:")
NOT_COVERED = _("That says nothing about {names}.")
BETTER_OR_WORSE = _("Is {new} better or worse than {old}?")
CONFIRMED = _("Noted: the same as last time.")
UNDONE = _("Undone: “Same as last time”.")
KEPT_IN_MIND = spaced(_("I'll offer you this when the group votes on these again."), offers.FORGET)
MEMORY_CLEARED = _("I've forgotten your earlier answers. New ones are kept as usual.")

SAME_AS_LAST_TIME = _("Same as last time")
SAME_AND_BETTER = _("Same + it's better")
SAME_AND_WORSE = _("Same + it's worse")
CLEAR_MEMORY = _("Forget last time")
ONLY_MEMORY = _("Only stop offering my old answers")
REPEAT = _("Repeat…")
RHYTHMS = {
    "weekly": _("Every week"),
    "weekdays": _("Every weekday"),
    "every two weeks": _("Every two weeks"),
    "monthly": _("Every month"),
    "off": _("Just this once"),
}
TAKE_TURNS = _("Take turns at winning")
REST_WINNERS = _("A winner sits out a round")
SKIP = _("Skip one")
DO_NOT_SKIP = _("Don't skip")
PAUSE = _("Pause")
RESUME = _("Resume")
END = _("End")


def winners_rest(rounds: int) -> Text:
    return ngettext("A winner sits out {count} round.", "A winner sits out {count} rounds.", rounds)
