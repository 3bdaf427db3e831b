"""Why a request was not carried out."""

from regretless_bot.wording import _

# Opening a vote
NO_TITLE = _("I need a question first, then the options, each on its own line.")
TOO_FEW_OPTIONS = _("A vote needs at least 2 different options.")
NO_OPTIONS = _("I need at least 2 different options after the question, each on its own line.")
POINTS_MUST_FALL = _("Points must not rise down the list, and the first must be above the last.")
TOO_MANY_OPTIONS = _("A vote can have at most {limit} options.")
TOO_MANY_CHANGES = _("This vote has had {limit} options in all. Please open a new one.")
TOO_LONG = _("“{start}…” is too long: the limit is {limit} characters.")
TOO_MANY_VOTES = _("This chat has {limit} open votes, which is the limit. Close one first.")
TOO_MANY_POINTS = _("The rule gives points to {points} places, but there are {options} options.")
NEEDS_MORE_OPTIONS = _("“{setting}” needs more than {count} options.")
OPTIONS_BESIDE_TABLE = _("The options come from the file, so I can't place the line “{line}”.")
ADDITIVE_NEEDS_TABLE = _("“assume: additive” needs an attached table of options and attributes.")
ADDITIVE_IS_FIXED = _("Options can't be added to this vote, because they come from a table.")
NOT_FOR_BUILD = _("“{key}” doesn't apply to a build-your-own vote.")
FILE_TOO_BIG = _("That file is too big: the limit is {limit} MB.")
FILE_UNAVAILABLE = _("I couldn't download that file. Please attach it again.")
ALREADY_OPEN = _("“{title}” is already open.")

# Settings
BAD_SETTING = _("I can't read “{key}: {value}”. {hint}")
SET_TWICE = _("“{key}” is set twice, to different values.")
GROUP_SETTING = _("“{key}” is set for the whole group, with /settings.")
NOT_A_GROUP_SETTING = _("“{line}” isn't a group setting. Send /settings to see them.")
HINTS = {
    "closes": _("Give a length of time, such as 20m, 1h30 or 2 days."),
    "rule": _("Use borda, plurality, veto, 2-approval, maximin, copeland, or points like 5, 2, 0."),
    "goal": _("Use winner, ranking, or top3 with any number."),
    "threshold": _("Give points, such as 2, or a share under 100%, such as 5%."),
    "confidence": _("Give a level from 50% to under 100%, such as 95%."),
    "turnout": _("Give a number of members, such as 4."),
    "questions": _("Use pairs or lists."),
    "pings": _("Use “one at a time” or auto."),
    "proposals": _("Use on or off."),
    "standings": _("Use on or off."),
    "openers": _("Use admins or everyone."),
    "assume": _("Use additive or nothing."),
    "head start": _("Give an option and its points, such as “head start: Thai 2”."),
    "weight": _("Give an option and a factor, such as “weight: Thai 1.5”."),
}
TIME_UNREADABLE = _("I can't read “{text}” as a time. Try 25m, 1h30, 18:00 or friday 5pm.")
TIME_PASSED = _("“{text}” isn't in the future.")
TIME_TOO_FAR = _("A vote can stay open for at most {days} days.")
DATE_AMBIGUOUS = _("“{text}” could be day/month or month/day. Name the month, as in “3 Feb”.")
CLOCK_AMBIGUOUS = _("“{text}” could mean two things. Write it like 17:30, 5:30am or “in 5h30”.")
WRONG_WEEKDAY = _("In “{text}”, the weekday and the date don't match.")
QUIET_TOO_LONG = _("“{text}” would be quiet for most of the day. Write it like 22:00-08:00.")
ZONE_UNKNOWN = _("I don't know the time zone “{text}”. Try Europe/Berlin, New York or UTC+2.")
QUIET_UNREADABLE = _("I can't read “{text}” as quiet hours. Try 22:00-08:00, or off.")

# Rankings
EMPTY_RANKING = _("Type the options you like, best first.")
UNKNOWN_OPTION = _("“{typed}” isn't one of the options.")
WHICH_OPTION = _("Which option do you mean by “{typed}”?")
RANKED_TWICE = _("{name} is in there twice.")
MIXED_ARROWS = _("Please list the options best first, with > between them.")
NO_BRACKETS = _("Please leave out the brackets. For a tie, put = between the options.")
NOTHING_TO_RANK_YET = _("There's nothing to rank until the shortlist is drawn up.")
RANK_IN_PRIVATE = _("Rankings are private, so I haven't counted that. Tap Vote and send it to me.")

# Running a vote
ADMINS_ONLY = _("Only admins can do that.")
AS_CHANNEL = _("I can't tell who is behind a channel. Please send that as yourself.")
GROUP_ONLY = _("That works in a group. Add me to one and send it there.")
PRIVATE_ONLY = _("That one is private. Send it to me directly.")
NO_OPEN_VOTE = _("There's no open vote here. Start one with /vote.")
NO_CLOSED_VOTE = _("No vote has closed here yet.")
NOT_IN_A_VOTE = _("You're not in an open vote. Tap Vote on its card in your group.")
VOTE_ENDED = _("This vote has ended.")
STILL_OPEN = _("This vote is still open.")
ALREADY_ASKING = _("I'm already asking members.")
NOBODY_YET = _("Nobody has answered yet, so there's nobody to ask.")
TURNOUT_SHORT = _("This vote needs {needed} members and has {turnout}.")
ADD_WHAT = _("Name the option, as in “/add Ramen”.")
REMOVE_WHAT = _("Name the option, as in “/remove Pizza”.")
ALREADY_AN_OPTION = _("{name} is already an option.")
NOT_LATER = _("That's no later than the present deadline. To end the vote now, use /close.")
NO_BALLOTS = _("This vote has no ballots to export.")
BALLOT_ERASED = _(
    "A member erased their ballot after this result. "
    "Looking at the ballots again would give it away, so that is no longer possible."
)
NO_DETAILS = _("This vote has no result to explain.")

# Members
UNKNOWN_LINK = _("That link doesn't lead to a vote. Tap Vote on the card in your group.")
OUTSIDER = _("This vote is only for members of the group where it was opened.")
UNCONFIRMED = _(
    "Telegram won't tell me whether you're in that group. "
    "Please go back and tap Vote on the card once more."
)
VOTE_FULL = _("This vote has {limit} members, which is the limit.")
LOG_FULL = _("You've made {limit} changes to this ballot, which is the limit.")
NOTHING_TO_UNDO = _("There's nothing to undo.")
OLD_BUTTON = _("That button is no longer in use.")
NOT_YOUR_BUTTON = _("That question is for the person who sent the command.")
TOO_FAST = _("That's too much at once, so I haven't counted it. Please wait a minute.")
UNKNOWN_COMMAND = _("I don't know that command. See /help.")
FAILED = _("Something went wrong on my side, and that wasn't counted. Please try again.")
