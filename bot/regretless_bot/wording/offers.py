"""What a reader can do next, with the directions that a chat gives for it."""

from regretless.sentences import _
from regretless_bot.wording.text import Offer

APPLY_LIMITS = Offer(_("/build applies such limits."))
CHANGE_OPTIONS = Offer(_("An admin can still use /add and /remove."))
CHANGE_SERIES = Offer(
    _(
        "To change it, reply with a new time, “with Curry”, “without Pizza”, "
        "“rest winners: 2” or “take turns: on”."
    )
)
CLOSE = Offer(_("To end the vote now, use /close."), "close")
DECIDE = Offer(_("/go decides again."), "go")
EXPORT = Offer(_("/export has the ballots, to repeat the count in full."))
EXTEND = Offer(_("For more, send /extend."))
FORGET = Offer(_("/forget can clear it."))
JOIN = Offer(_("Tap Vote on its card in your group."))
NOMINATE = Offer(
    _("To nominate, reply to this message with a name, or tap Nominate to do it unseen.")
)
OTHER_RULE = Offer(_("For another rule, use /vote."))
PROPOSE = Offer(_("Use /add."))
RANK_THE_REST = Offer(_("To put the others below, end with “> rest”."))
REOPEN = Offer(_("An admin can go on with it by /reopen."), "reopen")
SEE_RESULT = Offer(_("The result will appear where the vote was posted."))
SEE_SERIES = Offer(_("Send /repeat to see how it stands."))
SEND_NAME = Offer(_("Send me its name."))
START_AFRESH = Offer(_("To start afresh, send /leave and tap Vote again."))
START_VOTING = Offer(_("/go starts it now, and /cancel ends the nominations."))
TRY_AGAIN = Offer(_("Please send the command again."))
TYPE_RHYTHM = Offer(_("Tap, or reply with a time such as “fridays 10:00”."))
VOTE_ON_ROWS = Offer(_("If every row is a finished option, attach the file to /vote instead."))
