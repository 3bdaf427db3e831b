"""What people read on the web pages, beside the views that a chat shows too."""

from regretless.sentences import Sentence, _
from regretless_bot.wording import (
    ballot_refusals,
    counts,
    drafts,
    group,
    marks,
    members,
    nominations,
    openings,
    refusals,
    results,
    series,
    ties,
)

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
LINK_IS_FOR = _("This link is for {name}. Once you tap {button}, it works in this browser only.")
TAKEN = _(
    "This personal link is in use in another browser. Open it there, "
    "or ask the organiser for a new one."
)
WHO_SEES = _(
    "Once three people have voted, the organiser sees who they are, but not how they voted."
)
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
CHART = _("A chart of the result: {verdict}")
DOWNLOADS = _("Downloads")
EXPORT_HINT = _("The ballots are shuffled and have no names.")
DOWNLOAD = _("Download the ballots ({format})")
ADD_TO_CALENDAR = _("Add to my calendar")

# Running a vote
RUNNING = _("Organiser's page")
KEEP_SECRET = _(
    "Keep this page's address, and keep it to yourself: it is the only way back here, "
    "and anyone who has it can run this vote."
)
YOUR_LINK = _("Your link to this page")
LINKS_TO_SHARE = _("Links to share")
LINK_FOR_ANYONE = _("One link for anyone")
VOTE_YOURSELF = _("To vote yourself, open your own link or the one for anyone.")
ONLY_HERE = _(
    "These links work on this machine only. For others to vote, the operator sets "
    "REGRETLESS_WEB_LISTEN and REGRETLESS_PUBLIC_URL."
)
COPY = _("Copy")
COPIED = _("Copied")
SHARE = _("Share")
VISIT = _("Visit")
WITHDRAW = _("Withdraw…")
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
TAGLINE = _("Reach a group decision with few questions. Nobody needs an account.")
KINDS = {
    "vote": _("A restaurant, a film, a name"),
    "several": _("A shortlist, or the seats on a committee"),
    "when": _("The day or hour that suits the most people"),
    "build": _("A trip with a place, a month and a budget"),
}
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
DAYS = _("Days")
LATER_DAYS = _("Later days")
HOURS = _("Times on each of those days")
HOURS_HINT = _("Such as “12:00, 18:30”. Leave it empty for whole days.")
TYPED_TIMES = _("Or type them")
TYPED_TIMES_HINT = _("Such as “Mon–Fri next week, 12:00”.")
HOW_MANY = _("How many should be picked?")
PEOPLE = _("Who votes?")
NAMES = _("Names, one a line")
NAMES_HINT = _("Each gets a personal link, which counts once. Name yourself too, if you vote.")
NOBODY_INVITED = _("Name at least one person, or choose a link for anyone.")
NO_QUESTION = _("Please write your question.")
CLOSES_AFTER = _("Closes after")
USUAL_LENGTH = _("1 day, or before the first time")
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


_DONE = _(
    "✅ You're done. If another answer from you would matter, it appears here. So does the result."
)
_ALL_DONE = _("✅ You're done. The result will appear here.")

IN_PLACE_OF: dict[Sentence, Sentence] = {
    # Sentences that speak of a chat, and what a page says instead. The fields are the same.
    members.DONE: _DONE,
    members.DONE_COMPARING: _("✅ Thanks. Come back to this page to choose from the shortlist."),
    members.ALL_RANKED: _ALL_DONE,
    marks.ALL_MARKED: _ALL_DONE,
    members.TYPE_IN_PRIVATE: _("To correct it, put the whole list in order, or start over."),
    marks.ASK_TIMES: _("Which of these times can you make?"),
    marks.ASK_OPTIONS: _("Which of these can you accept?"),
    marks.HOW_TO: _("Each tap is saved at once."),
    marks.HAS_OWN_RULE: _("Finding a time has a rule of its own: the one that most can make."),
    nominations.INVITATION: _("Nominations are open."),
    nominations.ASK: _("What do you nominate? Nobody sees that it came from you."),
    nominations.WAS_PRUNED: _("The organiser has taken {name} off the list."),
    nominations.NOW_VOTING: _("Nominations have closed."),
    group.PROPOSALS_WELCOME: _("Anyone can propose an option."),
    group.SETTLED_SO_FAR: _(
        "Settled so far: only those who haven't voted can change it. The organiser can decide now."
    ),
    group.NEARLY_SETTLED_SO_FAR: _(
        "Close enough so far: I'm only waiting for those who haven't voted. "
        "The organiser can decide now."
    ),
    group.NOBODY_LEFT_SO_FAR: _(
        "Not settled, and those who could settle it have closed their pages. "
        "They can come back, or the organiser can decide now."
    ),
    group.DECIDING_AFTER_QUESTIONS: _(
        "Deciding among those who have voted. I need a few more answers from them first. "
        "Close ends it at once."
    ),
    group.HELD: _("Add or remove options, or let people change their ballots. Then decide again."),
    results.DECIDED_EARLY: _("The organiser asked to decide now."),
    results.REASONS["admin"]: _("Closed by the organiser."),
    ties.TO_BREAK: _("The organiser can break the tie."),
    counts.SHORTENED: _("This is shortened to fit. The exported ballots allow a count in full."),
    refusals.ADMINS_ONLY: _("Only the organiser can do that."),
    refusals.ENDED_REOPEN: refusals.VOTE_ENDED,
    refusals.NOT_IN_A_VOTE: _("You're not in this vote yet."),
    refusals.ALREADY_DECIDING: _("I'm deciding already. Close ends the vote at once."),
    refusals.JUST_EXTENDED: _("I've just added time."),
    refusals.NOT_LATER: _("That's no later than the present deadline."),
    refusals.EXPIRED: CHANGED,
    series.HAS_CHANGED: CHANGED,
    series.HOW_OFTEN: _("How often shall it repeat?"),
    series.HOW_TO_CHANGE: _("Each round has the same links."),
    drafts.HALF_MUST_VOTE: _("Half of those named must vote"),
    openings.NO_OPTIONS: openings.TOO_FEW_OPTIONS,
    ballot_refusals.LOG_FULL: _("Your ballot has reached {limit} steps, which is the limit."),
}
