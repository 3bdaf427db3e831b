"""Votes that show who said what."""

from regretless.sentences import _

ERASED = _("(name erased)")
NAME_NEEDED = _("This vote shows names, so please give yours first.")
