"""What people read on a list to tick."""

from regretless.sentences import _

TICKED, UNTICKED = "✅", "⬜"
YOURS = _("You ticked: {names}")
NONE_TICKED = _("You ticked nothing.")
NOTED = _("Ticked: {name}. Another tap takes it back.")
TAKEN_BACK = _("No longer ticked: {name}.")
MORE_OR_DONE = _("Tick any others, then tap Done.")
UNDONE = _("Undone.")
HOW_TO_TYPE = _("Tap the buttons, or type all that you want to tick.")
