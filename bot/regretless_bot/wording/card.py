"""What a member reads while voting on the card, and in the pop-ups that answer them."""

from regretless.sentences import _

POP_UP_LENGTH = 200

BUSY = _("This chat is too busy for me to show you that just now.")
USE_PRIVATE = _("Wait a moment, or tap Vote in private.")
