"""A tie, and how it is broken."""

from regretless.sentences import _, ngettext

TIE = _("Tie: {names}")
BESIDE = _("{chosen}, and a tie: {names}")
LEVEL = _("They are level, and nothing else can beat them now.")
FOR_LAST_PLACE = _("Only this tie is still open.")
WAS_LEVEL = _("No further answer could have decided it.")
TO_BREAK = _("The organiser can break the tie.")
RUNOFF_DECIDES = _("A runoff decides this tie.")
RUNOFF_FIRST = _("A runoff is deciding this tie. Finish or cancel that first.")
RUNOFF_IS_OVER = _("This runoff no longer decides a tie, so it can't be reopened.")
BROKEN_BY = {
    "organiser": _("The organiser broke a tie between {names}."),
    "lot": _("A lot broke a tie between {names}."),
    "runoff": _("A runoff broke a tie between {names}."),
}
LOT_IN_COUNT = _("A tie within the count was broken by lot, which may have decided it.")
IS_RUNOFF = _("This is a runoff after a tie.")
ALREADY_CHOSEN = _("Already chosen: {names}.")

PICK = _("Pick one")
DRAW_LOTS = _("Draw lots")
RUNOFF = _("Runoff")
WHICH = ngettext(
    "Which one wins? {count} place is open.", "Which one wins? {count} places are open.", "count"
)
NO_TIE = _("There is no tie to break.")
NOT_TIED = _("That option is no longer in the tie.")
