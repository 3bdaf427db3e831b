"""What a guest reads around their ballot on the web."""

from regretless.sentences import _

LINK_IS_FOR = _("This link is for {name}. Your first answer ties it to this browser.")
MAILED_LINK_IS_FOR = _("This link is for {name} alone. It works on any device.")
ANSWERED_ELSEWHERE = _("You answered on another device or tab, so this page has moved on.")
YOUR_NAME = _("Your name")
SAVED = _("That is saved.")
ANSWERED = _("{count} of {total} answered")
LAST_TIME_OUTLINED = _("What you said last time is outlined.")
CHOICES = _("To choose from")
STANDING = _("Where it stands")
RULES = _("How it is decided")
MEANS_SAME = _("I like these equally")
MEANS_SKIP = _("Leave this one open")
MEANS_CANT = _("Mark what is impossible for you")
MEANS_NO_OPINION = _("Mark what you can't judge")
PLACES_LEFT = _("Take a place that is left")
ALL_DAY = _("All day")
ERASED = _("Your data is erased")
