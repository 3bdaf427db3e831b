"""What a member reads while voting on the card, and in the pop-ups that answer them."""

from regretless.sentences import _

POP_UP_LENGTH = 200

HOW_TO_RANK = _("Tap your favourite below, then your next.")
HOW_TO_END_MARKS = _("Then tap “The rest are fine”.")
OTHER_WAY = _("Tap Vote for the full ballot.")
ORGANISER = _("⚙️ Organiser")
UNFOLDED = _("Your buttons are at the foot of the card.")

FAVOURITE = _("Noted: {name} is your favourite.")
PLACED = _("Noted: {name} is your number {place}.")
PLACED_ABOVE = _("Noted: {name} is your number {place}, above {others}.")
ALREADY_PLACED = _("{name} is already your number {place}. To change that, tap Undo.")
FINISHED = _("Noted: the rest come last.")
TAP_AGAIN = _("Another tap changes it.")
TAP_FOR_MAYBE = _("Tap it again for 🤔 if need be.")

ONE_MORE = _("One more would help: tap your next favourite.")
ONE_MORE_OR_FINISH = _("Tap your next favourite, or “Done: none of the rest”.")
MORE_MARKS = _("The rest don't count as fine until you tap “The rest are fine”.")
ENOUGH = _("✅ That's enough for now.")

FAVOURITE_FIRST = _("Tap your favourite first.")
OPTION_GONE = _("That option is no longer on the list, so nothing has changed.")
JUST_UNDONE = _("That looked like a double tap, so I undid only one step.")
JUST_MARKED = _("That looked like a double tap, so it counted once.")

BUSY = _("This chat is too busy for me to show you that just now.")
USE_CARD = _("Tap your choices on the card, or Vote in private.")
USE_PRIVATE = _("Wait a moment, or tap Vote in private.")
