"""What people read on the web pages, beside the views that a chat shows too."""

from regretless.sentences import _

# Every page
LANGUAGE = _("Language")
OFFLINE = _("No connection. Keep this page open, and I'll go on trying.")
SORRY = _("That didn't work")
GONE = _("This link doesn't lead to a vote. It may be cut short, withdrawn or too old.")
NEEDS_COOKIES = _(
    "This page needs its cookie to know that it's you. Allow cookies, and open the link again."
)
OTHER_SITE = _("That came from another site, so I changed nothing.")
TOO_BIG = _("That is more than a page may send.")
BUSY = _("I'm too busy just now. Please try again in a minute.")
CHANGED = _("This had changed in the meantime, so I did nothing. Here is how it stands.")

# Voting
TAKEN = _(
    "This personal link is in use in another browser. Open it there and tap “Use another device”, "
    "or ask the organiser for a new link. Either way your ballot is kept."
)
WHO_SEES = _(
    "Once three people have voted, the organiser sees who they are, but not how they voted."
)
STAYS_HERE = _("Any further question appears on this page, and so does the result.")
SAVED_AT_ONCE = _("Each tap is saved at once.")
ORDER_ALL = _("Put the whole list in order")
HOW_TO_ORDER = _("Best first. Drag an option, or use its arrows.")
MOVE_UP = _("Move {name} up")
MOVE_DOWN = _("Move {name} down")
MOVED = _("{name} is now number {place}.")
SAVE_ORDER = _("Save this order")
MARKS = (_("Fine"), _("If need be"), _("No"))
MARK_FOR = _("{mark}: {name}")
ADD_OPTION = _("Add an option")
ADD_TIME = _("Add a day or time")
ADD = _("Add")
ABOUT_VOTE = _("About this vote")
EARLIER_ROUNDS = _("Earlier rounds")
ERASE_ME = _("Erase my data…")
ERASE_COSTS = _(
    "In an open vote, your answers are erased and stop counting. In a closed one, your ballot "
    "stays in the count with nothing linking it to you. A personal link is erased too, "
    "with your name. This can't be undone."
)

# The result
DRAW_LOTS = _("Draw lots…")
LOTS_COST = _("Chance then decides the tie. There is no second draw.")
DOWNLOADS = _("Downloads")
EXPORT_HINT = _("The ballots are shuffled and have no names.")
DOWNLOAD = _("Download the ballots ({format})")
ADD_TO_CALENDAR = _("Add to my calendar")

# Running a vote
ORGANISER_ONLY = _("Only the organiser can do that.")
RUNNING = _("Organiser's page")
LINKS_TO_SHARE = _("Links to share")
LINK_FOR_ANYONE = _("One link for anyone")
COPY = _("Copy")
COPIED = _("Copied")
SHARE = _("Share")
INVITE_MORE = _("Invite more people")
INVITE = _("Make their links")
MAKE_OPEN_LINK = _("Make a link for anyone")
CHANGE_VOTE = _("Change this vote")
REMOVE_OPTION = _("Remove an option")
REMOVE = _("Remove")
NEW_DEADLINE = _("A later deadline ({zone})")
MOVE_DEADLINE = _("Move it")
CANCEL_VOTE = _("End it without a result")
DELETE_VOTE = _("Delete this vote…")
DELETE_COSTS = _(
    "This erases the vote, its earlier rounds, every ballot and every link. It can't be undone."
)
DELETE = _("Delete it for good")
DELETED = _("The vote is deleted.")

# Creating a vote
FOR_ONE = _("A restaurant, a film, a name")
FOR_SEVERAL = _("A shortlist, or the seats on a committee")
FOR_TIMES = _("The day or hour that suits the most people")
FOR_PARTS = _("A trip with a place, a month and a budget")
NO_CREATING = _("Nobody can create a vote here until the operator sets REGRETLESS_WEB_KEY.")
NEEDS_KEY = _("To create a vote here, you need the operator's key.")
KEY = _("Key")
WRONG_KEY = _("That isn't the key.")
CONTINUE = _("Continue")
QUESTION = _("Your question")
QUESTION_HINT = _("Such as “Where do we eat?”")
DESCRIPTION = _("A remark for everyone")
OPTIONS = _("Options")
OPTIONS_HINT = _("One a line. A note or a link can follow a “|”.")
PARTS = _("Parts and their choices")
PARTS_HINT = _(
    "One part a line. Prices, rules and a budget are optional:\n"
    "Place: Lisbon +200, Berlin\nStay: hotel +900, cabin +600\nnever: Berlin, cabin\nbudget: 1000"
)
LATER_DAYS = _("Later days")
TYPED_TIMES = _("Or type them")
TYPED_TIMES_HINT = _("Such as “Mon–Fri next week, 12:00”.")
HOW_MANY = _("How many should be picked?")
PEOPLE = _("Who votes?")
NO_QUESTION = _("Please write your question.")
CLOSES_AFTER = _("Closes after")
CLOSES_AT = _("Or closes at a set time")
MORE_SETTINGS = _("More settings")
RULE = _("How votes are counted")
NOMINATIONS = _("Let people nominate options first")
NO_NOMINATIONS = _("No nominations")
REPEAT = _("Repeat")
TIME_ZONE = _("Time zone")
TABLE = _("Take the options from a table (CSV or Excel)")
TABLE_KEPT = _("Use the table {name}")
OTHER_SETTINGS = _("Other settings")
OTHER_SETTINGS_HINT = _("One a line, such as “turnout: 4” or “rule: plurality”.")
CREATE = _("Open the vote")
CHECK = _("Is this what you meant?")
CHECK_HINT = _("If not, change it below.")
