"""Why a request was not carried out."""

from regretless.sentences import _, ngettext
from regretless_bot.wording import offers
from regretless_bot.wording.text import OnPage, spaced

# Running a vote
ADMINS_ONLY = _("Only admins can do that.")
AS_CHANNEL = _("I can't tell who is behind a channel. Please send that as yourself.")
GROUP_ONLY = _("That works in a group. Add me to one and send it there.")
PRIVATE_ONLY = _("That one is private. Send it to me directly.")
NO_OPEN_VOTE = _("There's no open vote here. Start one with /vote.")
NO_OPEN_VOTE_BUT_ENDED = _(
    "There's no open vote here. To go on with “{title}”, use /reopen. Or start one with /vote."
)
OPEN_NOT_ENDED = _("“{title}” is still open, and no other vote has closed here.")
UNKNOWN_TITLE = _("I can't find a vote called “{typed}”.")
VOTE_ENDED = _("This vote has ended.")
ENDED_REOPEN = spaced(VOTE_ENDED, offers.REOPEN)
NO_CLOSED_VOTE = _("No vote has closed here yet.")
NOT_IN_A_VOTE = spaced(_("You're not in an open vote."), offers.JOIN)
STILL_OPEN = _("This vote is still open.")
ALREADY_ANSWERED = _(
    "Someone has answered “{title}” already, so your edit changed nothing. "
    "Use /add, /remove or /extend."
)
ALREADY_DECIDING = spaced(_("I'm deciding already."), offers.CLOSE)
NOBODY_YET = _("Nobody has answered yet, so there's nobody to ask.")
TURNOUT_SHORT = ngettext(
    "This vote needs {needed} member and has {turnout}.",
    "This vote needs {needed} members and has {turnout}.",
    "needed",
)
EVERYONE_VOTED = _("Everyone has voted, so there's nobody to remind.")
JUST_EXTENDED = spaced(_("I've just added time."), offers.EXTEND)
ALREADY_REMOVED = _("{name} has been removed already.")
NAME_IN_FULL = _(
    "I'm not sure which option “{typed}” is, so I removed none. Please name it in full."
)
FILE_WITHOUT_COMMAND = _(
    "To open a vote from that file, reply to it with /vote or /build, and your question."
)
ADD_WHAT = OnPage(_("Name the option, as in “/add Ramen”."), _("Name the option."))
ALREADY_AN_OPTION = _("{name} is already an option.")
NOT_LATER = spaced(_("That's no later than the present deadline."), offers.CLOSE)
ONLY_AN_ESTIMATE = OnPage(
    _("That result is an estimate, so it has no figures. /reopen gives time to rank."),
    _("That result is an estimate, so it has no figures."),
)
NO_RESULT = _("This vote ended without a result.")
FIGURES_WITHHELD = _(
    "Only the winner is shown: so few ballots differ from an earlier result that the figures "
    "would give away how someone voted."
)
TOO_FEW_FOR_FIGURES = _("With so few voters, the figures would give away someone's ballot.")
TOO_FEW_TO_RECOUNT = _(
    "With so few voters, counting once more would give away someone's ballot. Run it again instead."
)

# Members
UNKNOWN_LINK = _("That link doesn't lead to a vote. Tap Vote on the card in your group.")
OUTSIDER = _("This vote is only for members of the group where it was opened.")
REMOVED = _("You have left this group. If you are back in it, send /status here and try again.")
UNCONFIRMED = _(
    "Telegram won't tell me whether you're in that group. "
    "Please go back and tap Vote on the card once more."
)
OLD_BUTTON = _("That button is no longer in use.")
EXPIRED = spaced(_("That question has expired, so I changed nothing."), offers.TRY_AGAIN)
NOT_YOUR_BUTTON = _("That question is for the person who sent the command.")
TOO_FAST = _("That's too much at once, so I haven't counted it. Please wait a minute.")
UNKNOWN_COMMAND = _("I don't know that command. See /help.")
FAILED = _("Something went wrong on my side, and that wasn't counted. Please try again.")
