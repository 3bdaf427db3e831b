"""What a guest reads on changing browser, and on getting a link that was reissued."""

from regretless.sentences import _

CARRY = _("Use another device")
WHY_CARRY = _("Take your ballot to another phone, computer or browser. Both will then work.")
SHOW_PASS = _("Show a link and a QR code")
HOW_TO_CARRY = _("Scan this code with your other device, or open this link there.")
PASS_LINK = _("Link for your other device")
PASS_TERMS = _(
    "It works once, within 24 hours, and this browser goes on working too. "
    "Keep it to yourself: whoever uses it can see and change your ballot."
)
ARRIVING = _("Bring your ballot to this browser?")
BOTH_WORK = _("You can then see and change it in either browser. It counts once.")
CONTINUE_HERE = _("Continue here")
HAS_OWN_BALLOT = _(
    "This browser has a ballot of its own in this vote. Continuing erases that one for good. "
    "If it is someone else's, use another browser."
)
REPLACE_OWN = _("Erase that ballot and continue")
ARRIVED = _("Your ballot is now in this browser too.")
PASS_GONE = _(
    "This link has been used, or is more than 24 hours old. "
    "For a new one, tap “Use another device” in the browser where you voted."
)
VOTED_ALREADY = _("Already voted on another device?")
DO_NOT_VOTE_TWICE = _(
    "Then don't vote here, or you would count twice. Your ballot still counts. "
    "To bring it here, open this link where you voted and tap “Use another device”."
)

EARLIER_BALLOT = _("Your earlier ballot still counts")
NEVER_SHOWN = _(
    "It was cast with the link that this one replaces. "
    "In case a link goes astray, it is never shown here."
)
VOTE_AFRESH = _("Vote afresh…")
AFRESH_COSTS = _("Your earlier ballot is erased for good, and you start with an empty one.")
KEEP = _("Keep it")
KEPT = _("Your earlier ballot is kept. The result will appear on this page.")
AFRESH = _("Erase it and vote afresh")
