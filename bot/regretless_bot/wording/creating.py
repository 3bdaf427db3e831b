"""The form that sets up a vote on the web."""

from regretless.sentences import _, pgettext

ADD_REMARK = _("Add a remark")

OPTION = _("Option {number}")
NAME = _("Add an option")
NOTE = _("Note or link")
PICTURE = _("Picture")
ADD_ROW = _("+ More options")
AT_ONCE = _("Paste or upload a whole list")
LIST = _("The whole list")
NO_NAME = _("The row with “{text}” has no name.")

PART, ADD_PART = _("Part {number}"), _("Add a part")
CHOICES = _("Its choices, with commas")
PARTS_HINT = _("Such as “Stay”, with the choices “hotel +900, cabin +600”. Prices are optional.")
NO_CHOICES = _("“{name}” has no choices yet.")
CEILING = _("Budget, if there is one")
RULES = _("Rules, or all of it as text or a table")

WHICH_DAYS = _("Which days?")
WHICH_TIMES = _("At what times?")
TIMES_HINT = _("Each is offered on each of your days. Pick none for whole days.")
LENGTH = _("How long does it last?")
NO_END = _("No set end")
LENGTH_UNUSED = _("No time is picked, so I left out how long it lasts.")
OTHER_TIMES = _("Half hours, early and late")
SINGLES = _("A time on one day only")
SLOT = _("Day and time {number}")

HOW_PICKED = _("How are they picked?")
BEST_LIKED = _("Best liked"), _("The most popular overall. A majority can get all of them.")
FAIR_SHARES = _("Fair shares"), _("A third of the group gets about a third of the places.")
SOMETHING_ELSE = _("Something else")

NOBODY_NAMED = _("Name nobody, and you get one link that anyone can vote with.")
ALSO_FOR_ANYONE = _("A link for anyone as well")
NAMES_HINT = _("Everyone sees names beside the answers. Otherwise ballots are secret.")

TIMING = _("Timing")
USUAL_LENGTH = _("1 day at most")
FIRST_ROUND = _("The first round opens now. Later ones open:")
WEEKDAY = pgettext("of a weekly vote", "Day")
HOUR = pgettext("of a weekly vote", "Time")

PREVIEW = _("Preview")
NOTHING_YET = _("Your vote appears here as you fill in the form.")
LINKS_FOLLOW = _("Next, you get the links to share.")
CHECK_AGAIN = _("Check it again")
WITH_A_LIST = _("If there are only personal links: {rule}")
