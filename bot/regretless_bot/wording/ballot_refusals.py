"""Why a ranking or a change to a ballot was not taken."""

from regretless.sentences import _

EMPTY_RANKING = _("Type the options you like, best first.")
UNKNOWN_OPTION = _("“{typed}” isn't one of the options.")
WHICH_OPTION = _("Which option do you mean by “{typed}”?")
IS_THIS_MEANT = _("I haven't counted that yet. Tap what you meant:\n{readings}")
IS_THIS_MEANT_WITHOUT = _(
    "I haven't counted that yet, and I left out “{words}”. Tap what you meant:\n{readings}"
)
UNCLEAR_SENTENCE = _("I can't tell from that which options you are for, and which against.")
RANKED_TWICE = _("{name} is in there twice.")
MIXED_ARROWS = _("Please list the options best first, with > between them.")
NO_BRACKETS = _("Please leave out the brackets. For a tie, put = between the options.")
UNCLEAR_MARK = _("I can't tell which option the mark in “{typed}” is about. Put each on a line.")
UNCLEAR_NUMBERS = _("I can't tell what the numbers mean. Number every line, or none.")
MARKED_BUT_RANKED = _("You marked {name} down, but didn't rank it below the others.")
NOTHING_TO_RANK_YET = _("There's nothing to rank until the shortlist is drawn up.")
RANK_IN_PRIVATE = _("Rankings are private, so I haven't counted that. Tap Vote and send it to me.")
VOTE_FULL = _("This vote has {limit} members, which is the limit.")
LOG_FULL = _("You've made {limit} changes to this ballot, which is the limit.")
NOTHING_TO_UNDO = _("There's nothing to undo.")
