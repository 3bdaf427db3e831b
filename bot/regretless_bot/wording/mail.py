"""What mail says, and what pages say about mail."""

from regretless.sentences import _, pgettext

# Subjects
INVITATION = _("Please vote: {title}")
NEW_ROUND = _("A new round: {title}")
NEW_LINK = _("Your new link: {title}")
NEEDED = _("Your answer is needed: {title}")
RESULT = _("Result: {title}")
REOPENED = _("Open again: {title}")
CANCELLED = _("Cancelled: {title}")
YOUR_LINK = _("Your link: {title}")
YOUR_PAGE = _("Your organiser's page: {title}")
CONFIRM_SUBJECT = _("Confirm your address for a vote")

INVITED = _("You are invited to vote. It takes a few taps, and you need no account.")
INVITED_BY = _("“{group}” invites you to vote. It takes a few taps, and you need no account.")
GREETING = _("Hello {name},")
VOTE_AGAIN = _("A new round is open, and it starts with no answers. Your link is the same.")
LINK_REPLACED = _(
    "The organiser has sent you a new link, and any earlier one no longer works. "
    "If you have voted, your ballot still counts."
)
NOT_VOTED = _("You haven't voted yet. This is your only reminder.")
KEPT = _("It is open again, with every answer kept.")
REPLACES = _("This takes the place of any earlier result.")
HERE = _("Here is the link that you asked for. It works on any device.")
CONFIRM_TEXT = _("Someone asked to get mail about a vote at this address. Was that you?")
NOT_YOU = _("If it wasn't, do nothing, and no more mail will follow.")
KEEP_IT = _("Don't pass this mail on: its link is yours alone, and opens your ballot.")
KEEP_YOUR_PAGE = _("Don't pass this mail on: whoever has its link can run the vote.")
ANSWER = pgettext("mail", "Answer")
OPEN = _("Go to the vote")
SEE_RESULT = _("See the full result")
CONFIRM = _("Confirm my address")
UNSUBSCRIBE = _("Unsubscribe")

# For an organiser
STATES = {
    "waiting": _("mail on its way"),
    "sent": _("sent by mail"),
    "failed": _("mail failed"),
    "unsubscribed": _("takes no mail"),
}
MAILED_TO = _("These get their links by mail: {names}")
SEE_FAILURES = _("Guest links shows whether an address has failed.")
NOT_SET_UP = _(
    "I can't send a link to {address}, because mail is not set up here. "
    "Give a name alone to get a link that you pass on yourself, or ask the operator to set "
    "REGRETLESS_SMTP_URL and REGRETLESS_MAIL_FROM."
)
CHAT_NOT_ALLOWED = _(
    "Only groups that the operator lists in REGRETLESS_ALLOWED_CHATS can invite by mail. "
    "Give a name alone to get a link that you pass on yourself."
)
KEY_NEEDED = _(
    "Inviting by mail takes this site's key. Enter it on the home page, and then try again."
)
TOO_MANY_INVITATIONS = _(
    "That would be more than {limit} invitations by mail in a day, so none was sent. "
    "Try again tomorrow."
)
REMINDED = _(
    "Guests who haven't voted are reminded by mail, unless they have had their one reminder."
)
REMIND = _("Remind by mail")
WHAT_REMINDING_DOES = _(
    "Those who haven't voted get their one reminder now, and not near the deadline."
)
RIGHT_ADDRESS = _("Correct the address")
MAIL_NEW_LINK = _("Mail a new link")
TAKES_LONGER = _("Anyone who has to be asked by mail gets longer: two hours at most.")
DECIDING = _(
    "Deciding among those who have voted. Some are asked by mail, so they have until {time}."
)
MAIL_MY_PAGE = _("Mail me this page's link")
PAGE_MAILED = _("The link is on its way to {address}.")

# For a guest
MAY_CLOSE = _(
    "You can close this page. Any further question comes by mail, and so does the result."
)
ADDRESS = _("Your email address")
SEND = _("Send the mail")
ADD_ADDRESS = _("Get the result by mail")
WHY_ADDRESS = _(
    "You get a link to your ballot for any device, a mail if your answer could settle the vote, "
    "and the result. Nobody else is shown your address."
)
CHECK_INBOX = _("A mail is on its way to {address}. Open its link to confirm the address.")
GOES_TO = _("Mail about this vote goes to {address}.")
HAS_FAILED = _("Mail to {address} was refused. Check the address.")
REMOVE = _("Remove my address")
REMOVED = _("Your address is removed.")
CONFIRMED = _("Your address is confirmed")
CONTINUE = _("Open my ballot on this device")
MAIL_MY_LINK = _("Mail me my link")
OR_BY_MAIL = _("If you gave an address, “Mail me my link” below does that too.")
IF_KNOWN = _("For those who were invited by mail, or have confirmed an address for this vote.")
MAYBE_MAILED = _("If this vote has that address, your link is on its way to it.")
NO_ADDRESS = _("That isn't an email address. It should look like kim@example.org.")
TOO_MANY_REQUESTS = _("Too many mails have been asked for today. Look in your spam folder.")
TAKES_NO_MAIL = _(
    "That address has unsubscribed. To undo that, open Unsubscribe in an earlier mail."
)
ASK_UNSUBSCRIBE = _(
    "You will get no more mail from this site, for this vote or any other. "
    "Your ballot still counts, and your links still work."
)
UNSUBSCRIBED = _("You are unsubscribed")
NO_MORE_MAIL = _("This site sends you no more mail.")
ALREADY_DELETED = _("That vote has no more mail for you: your address has been deleted from it.")
RESUBSCRIBE = _("Send me mail again")
RESUBSCRIBED = _("You will get mail about your votes again.")
