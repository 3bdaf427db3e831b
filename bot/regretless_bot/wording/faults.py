"""What people are told when the bot itself cannot go on."""

from regretless.sentences import _

TOO_SLOW = _("That took too long, so I stopped it. Nothing was changed.")
TOO_HUNGRY = _("That needed more memory than I have, so I stopped it. Nothing was changed.")
VOTE_STALLED = _(
    "I could not finish counting “{title}” within my limits. All answers are kept. "
    "An admin can try again with /close, take an option out with /remove, or /cancel it."
)
DAMAGED = _("The record of that vote is damaged, and I cannot read it. Other votes still work.")
SOME_DAMAGED = _(
    "The record of a vote here is damaged, so I have to leave it out. "
    "Whoever runs this bot may have a backup."
)
CANNOT_SAVE = _(
    "I cannot save anything just now, so this has not gone through. All that came before is kept. "
    "If it lasts, tell whoever runs this site."
)
