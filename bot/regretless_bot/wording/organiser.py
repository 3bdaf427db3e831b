"""What an organiser reads on the web."""

from regretless.sentences import _

# A roll
ROLL = _("Names or email addresses")
ROLL_HINT = _(
    "One person a line, or paste a mail's To line or rows from a spreadsheet. "
    "Each gets a personal link, which counts once. Name yourself too, if you vote."
)
ROLL_EXAMPLE = _("Ann\nJo Roe <jo@example.org>")
ROLL_FILE = _("Or a list as a file (CSV or Excel)")
FILE_KEPT = _("Use the list in {name}")
