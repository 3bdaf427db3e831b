"""What a group reads while a vote runs."""

from datetime import datetime

from regretless.sentences import _, ngettext
from regretless_bot.wording import offers
from regretless_bot.wording.formats import Figure, weekday_and_date
from regretless_bot.wording.text import Offer, OnPage, Text, spaced

GREETING = _(
    "Hello! I help this group decide, with as few questions as possible. "
    "An admin starts a vote like this:"
)
HELP = _("An admin starts a vote with /vote, which guides you, or all at once:")
HELP_MEMBERS = _("Members tap Vote and answer a few private questions. Then I post the result.")
HELP_MORE = _("Also: {commands}")
HELP_TARGET = _("With several votes open, reply to the card or add its title.")
START_VOTE = _("Start a vote")
START_WHEN = _("Find a time that suits")
START_BUILD = _("Start a vote on a decision with several parts")
COMMANDS = {
    "add": _("Add an option"),
    "remove": _("Remove an option"),
    "guests": _("Invite people who are not on Telegram"),
    "voters": _("Show or change who can vote"),
    "share": _("Share a vote in other chats"),
    "remind": _("Remind the group to vote"),
    "extend": _("Move the deadline"),
    "go": _("Decide now, among those who have voted"),
    "close": _("Close at once and post the result"),
    "status": _("Show the open votes"),
    "cancel": _("End a vote without a result"),
    "reopen": _("Reopen a vote with its answers"),
    "again": _("Run the same vote afresh"),
    "repeat": _("Make a vote repeat, or list those that do"),
    "history": _("List past results"),
    "export": _("Get the ballots"),
    "settings": _("Show or change this group's defaults"),
    "language": _("Choose a language"),
    "rank": _("Type a ranking, best first"),
    "mine": _("See or correct your ballot"),
    "leave": _("Withdraw from a vote"),
    "forget": _("Erase everything about you"),
    "help": _("How this works"),
}

JOINING = _("Tap Vote to answer a few questions.")
ANSWERS_ARE_SECRET = _("Nobody else sees your answers.")
BUILDING = _("I'll draw up a shortlist from your answers, and then we pick from it.")
SETTLED_SO_FAR = _(
    "Settled so far: only those who haven't voted can change it. The organiser can decide now."
)
NEARLY_SETTLED_SO_FAR = _(
    "Close enough so far: I'm only waiting for those who haven't voted. "
    "The organiser can decide now."
)
NOBODY_LEFT_SO_FAR = _(
    "Not settled, and those who could settle it are out of reach. The organiser can decide now."
)
DECIDING = _("Deciding now, among those who have voted. You can still join.")
CLOSES_EARLY = _("Closes early, once it's settled among those who have voted.")
MAY_CLOSE_SOONER = _("It closes sooner if those who haven't voted can no longer change the result.")
CLOSED_WITH = _("Closed: {verdict}")
CARD_CANCELLED = _("Cancelled.")
CLOSES = _("Closes {time}")
CLOSES_SOON = _("Closes within minutes")
ENDED = _("Ended {time}")
PROPOSALS_WELCOME = spaced(_("Anyone can propose an option."), offers.PROPOSE)
ASSUMES_ADDITIVE = _("Assumes that each member values the attributes one by one and adds them up.")
NEEDS_TURNOUT = ngettext("needs {count} member", "needs {count} members", "count")
SHARE_UNCHECKED = _("I can't count this chat, so I can't check what share of it has voted.")
PAIRS_ONLY = _("pairs only")
SHUFFLED = _("shuffled for each member")
GOAL_WINNER = OnPage(_("Winners: 1"), _("One option wins"))
GOAL_RANKING = _("Result: the whole order")
GOAL_TOP = _("Winners: {count}, the best liked overall")
GOAL_SEATS = _("Winners: {count}, in fair shares, so that a majority can't take them all")
STOPS_WITHIN = _("stops within {amount} of the best")
STOPS_AT_CONFIDENCE = _("stops when {percent} likely")
HEAD_START = _("head start {points}")
WEIGHT = _("points ×{factor}")
LEADING = _("Leading so far: {names}")

LAST_CALL = _("⏰ Last call: {title}")
YOUR_VOTE_MATTERS = _("If you haven't voted, you could still change the outcome.")
REMINDER = _("⏰ Still open: {title}")
NOT_VOTED_YET = _("If you haven't voted, it takes only a few taps.")

NUDGE = _("⏳ Nearly there: {title}")
ONE_MORE_ANSWER = _("One more answer could settle this. If you have voted, tap Vote once more.")
SHORTLIST = _("📣 The shortlist is ready: {title}")
CHOOSE_FROM_IT = _("Tap Vote to choose from it, even if you have answered before.")

QUOTED = _("“{title}”")
WHICH_VOTE = _("Which vote do you mean?")
NOTHING_DONE = _("Fine, I've changed nothing.")
DECIDING_SOON = _("I'll post the result once those who are answering right now have finished.")
DECIDING_AFTER_QUESTIONS = spaced(
    _("Deciding among those who have voted. I'll give them five minutes for a few more answers."),
    offers.CLOSE,
)
CANCELLED = _("“{title}” is cancelled.")
EXTENDED = _("It now closes {time}.")
REOPENED = _("Reopened with every answer kept. It closes {time}.")
HELD = spaced(_("Options and ballots can be changed now."), offers.DECIDE)
ADD_WHAT = _("Which option shall I add? Reply to this message with its name.")
ADD_HOW = _("What shall I add?")
REMOVE_WHICH = _("Which option shall I remove?")
REMOVE_WHAT = _("Which option shall I remove? Reply to this message with its name.")
ADDED = _("Added {names}.")
VOTE_ON_ADDED = Offer(_("If you have voted, tap Vote once more to have your say on that."))
REMOVED = _("Removed {names}.")
LOOK_AGAIN = _("If you had picked what is gone, please look at your ballot again.")
PAST_VOTES = _("Past votes")
NO_WINNER = _("no winner")
WAS_CANCELLED = _("cancelled")

SETTINGS = _("Defaults for new votes")
SETTINGS_CHANGED = _("From now on, new votes in this chat have:")
SETTINGS_SAVED = _("Saved. Votes that are already open keep their settings.")
SETTINGS_EXAMPLE = _("time zone: Berlin")
SETTINGS_HOW = _("To change one, an admin replies with its line, or sends:")

WHICH_LANGUAGE = _("Which language shall I speak?")
APP_LANGUAGE = _("That of my app")
SPEAKS_TO_YOU = _("Language: {language}. Messages to a whole group follow that group's.")
SPEAKS_HERE = _("This group's language: {language}. Each member's questions are in their own.")

VOTE = _("Vote")
VOTE_IN_PRIVATE = _("Vote in private")
GO = _("Decide now")
FIX = _("✏️ Fix")
EXTEND = _("More time")
CLOSE = _("Close")
REOPEN = _("Reopen")
AGAIN = _("Run again")
DETAILS = _("Details")
NEVER_MIND = _("Never mind")

_RULES = {
    "borda": _("Borda count"),
    "plurality": _("plurality"),
    "veto": _("veto"),
    "maximin": _("maximin"),
    "copeland": _("Copeland"),
    "instant-runoff": _("instant runoff"),
    "schulze": _("Schulze, head to head"),
    "proportional": _("single transferable vote"),
    "stv": _("single transferable vote"),
}


def rule_name(rule: str | tuple[float, ...]) -> Text:
    if isinstance(rule, str):
        count = rule.removesuffix("-approval")
        return _RULES.get(rule) or (
            _("{count}-approval").format(count=count) if count.isdigit() else rule
        )
    return _("points {points}").format(points=", ".join(f"{points:g}" for points in rule))


def points(amount: float) -> Text:
    form = int(amount) if amount % 1 == 0 else 2  # A fraction takes the form that 2 does.
    words = ngettext("{amount} point", "{amount} points", form)
    return words.format(amount=Figure(f"{amount:.10g}"))


def turnout(count: int, size: int | None) -> Text:
    if size and count <= size:
        return ngettext("{count} of {size} voted", "{count} of {size} voted", count).format(
            size=size
        )
    return ngettext("{count} voted", "{count} voted", count).format(count=count)


def moment(local: datetime, time_zone: str) -> Text:
    return _("{day}, {clock} ({zone})").format(
        day=weekday_and_date(local.date()),
        clock=f"{local:%H:%M}",
        zone=time_zone.replace("_", " "),
    )
