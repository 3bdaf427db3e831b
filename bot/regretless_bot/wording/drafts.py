"""What an author reads on a draft."""

from regretless.sentences import _, ngettext
from regretless_bot.wording.text import Text, spaced

NEW_VOTE = _("New vote")
DRAFT = _("Draft, not open yet")
CORRECTION = _("Your edit, not applied yet")

ASK_KIND = _("What is being decided?")
OR_ALL_AT_ONCE = _("Reply to this message to send it all at once, like this:")
PICK_ONE = _("Pick one")
PICK_SEVERAL = _("Pick several")
FIND_A_TIME = _("Find a time")
WITH_PARTS = _("A decision with parts")
ASK_TITLE = _("Reply to this message with your question, such as “Where do we eat?”")
ASK_OPTIONS = _("Reply to this message with the options, one a line. I need at least 2.")
ASK_BUILD_TITLE = _("Reply to this message with a title, such as “Team offsite”.")
ASK_PARTS = _(
    "Reply to this message with each part and its choices, or with a table as a file. "
    "Prices, rules and a budget are optional:\n\n"
    "Place: Lisbon, Berlin\nStay: hotel +900, cabin +600\nnever: Berlin, cabin\nbudget: 800"
)
ASK_COUNT = _("How many should be picked? Tap, or reply with a number.")
ASK_SHARING = _(
    "Should a majority be able to get all of them? "
    "With fair shares, a third of the group gets about a third."
)
BEST_LIKED = _("Yes: the best liked overall")
IN_PROPORTION = _("No: fair shares")
LET_THEM_NOMINATE = _("Let members nominate them")
ASK_NOMINATIONS = _(
    "How long for nominations? Tap, or reply with a time such as “friday 5pm, max 10”."
)
ASK_VOTING_TIME = _("How long for the voting, after the nominations?")
ASK_DAYS = _(
    "Tap the days to offer. Or reply with a title or times, such as "
    "“Team lunch? Mon–Fri next week, 12:00”."
)
ASK_HOURS = _("Tap the times to offer on each of them, or reply with others, such as “18:30”.")
PICK_A_DAY = _("Tap at least one day first.")
WEEKDAYS = (_("Mo"), _("Tu"), _("We"), _("Th"), _("Fr"), _("Sa"), _("Su"))
ASK_DEADLINE = _("When does it close? Tap, or reply with a time such as “friday 5pm”.")
ASK_SETTINGS = _("Tap to turn on or off, or reply with a setting such as “rule: plurality”.")
HOW_TO_CHANGE = _(
    "To change it, edit your message. Or reply to this one with another option, or “remove 2”."
)
HOW_TO_CHANGE_PARTS = _("To change it, edit your message.")

CLOSES_AFTER = _("Closes {length} after it opens")
CLOSES_AT = _("Closes {time}")
DEADLINE_PASSED = _("The deadline, {time}, has passed.")
NOMINATIONS_FOR = _("Nominations for {length}")
VOTING_FOR = _("Then voting for {length}")
PICKS = _("Picks the top {count}, the best liked overall")
SHARES = _("Picks {count}, in fair shares")
TAKEN = _("→ {reading}")
MORE_DOUBTS = _("…and {count} more to check.")
HALF_MUST_VOTE = _("Half must vote")
RUNOFF = _("Runoffs until a majority")
APPROVAL = _("Yes or no to each option")

OPEN = _("Open")
APPLY = _("Apply")
CANCEL = _("Cancel")
BACK = _("Back")
DEADLINE = _("Deadline")
SETTINGS = _("Settings")
HOW_MANY = _("How many are picked")
HOW_SHARED = _("Best liked, or fair shares")
NEXT = _("Next")
WHOLE_DAYS = _("No times: whole days")
EARLIER = _("‹ Earlier")
LATER = _("Later ›")

OPENED = _("Opened “{title}”.")
CORRECTED = _("“{title}” now matches your edit.")
CANCELLED = _("Draft cancelled.")
EDIT_DROPPED = _("Edit dropped. The vote stays as it was.")
CONTINUED = _("Continued below.")
GONE = _("That draft is no longer in use. Start a new one with /vote.")
ALREADY_OPENED = _("That vote is open already.")
NOT_YOURS = _("Only the person who started this draft can use it.")
CHANGED = _("The draft has just changed. Please look at it again.")
NOT_OPEN_YET = _("That is a draft, so /{command} doesn't apply. Open it first.")
EDIT_REFUSED = _("Your edit changed nothing.")
EDIT_TOO_LATE = _("That message is too old to edit the vote. Use /add, /remove or /extend.")
TERMS_ARE_FIXED = _(
    "Someone has answered already, so this vote keeps its settings. Use /extend for more time, "
    "or /cancel it and open another."
)
NO_MESSAGE_TO_EDIT = _(
    "This vote's settings can't be changed, since I hold no message that opened it. Use /extend "
    "for more time, or /repeat for later rounds."
)
EDIT_HOW = _("To change a setting, reply to the card with its line, such as “names: on”.")
THIS_OR_ALL = _("Is that for this vote, or for all new votes in this chat?")
FOR_ALL_INSTEAD = _("Shall it apply to all new votes in this chat?")
FOR_THIS_VOTE = _("Only this vote")
FOR_NEW_VOTES = _("All new votes")
EDIT_TO_RETRY = _("Edit your message, and I'll try again.")
TOO_LONG = _("A draft can hold at most {limit} characters.")


def length(seconds: float) -> Text:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    units = (
        ngettext("{count} day", "{count} days", days),
        ngettext("{count} hour", "{count} hours", hours),
        ngettext("{count} minute", "{count} minutes", minutes),
        ngettext("{count} second", "{count} seconds", seconds),
    )
    return spaced(*(unit for unit in units if unit.arguments["count"]))
