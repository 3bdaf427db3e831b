"""Answers to a text whose vote or purpose is in doubt."""

from regretless.sentences import _

ONLY_THE_TITLE = _("Is “{typed}” only there to say which vote?")
NAMES_THE_VOTE = _("Yes, it names the vote")
USE_ALL = _("No, use “{typed}”")
TAP_OR_TYPE = _("I can't tell which you mean. Tap a button, or reply with its words.")
KEPT_FOR_LATER = _("Then come back and tap below, so that you needn't type that again.")
COUNT_NOW = _("Count it now")
ANYONE_ADDS = _("To add an option, send /add and its name.")
ADMINS_ADD = _("An admin can add an option, with /add and its name.")
