"""Votes that start from a poll or in private, and cards that are shared into other chats."""

from regretless.sentences import _

BESIDE_THE_POLL = _("I took the poll's options. What is “{text}”?")
AS_QUESTION = _("The question")
AS_OPTION = _("Another option")
POLL_IS_OPEN = _("This poll is already open as the vote “{title}”.")
HOW_TO_ALLOW = _("To let every member open votes, an admin can send:")

NOT_SERVED = _("I work only for members of the groups that whoever runs me has listed.")
GROUP_NOT_SERVED = _("I work only in the groups that whoever runs me has listed.")
NOT_IN_GROUP = _("I'm not in “{group}”. Add me there, and try again.")
TO_A_GROUP = _("Post to a group")
OTHER_GROUP = _("Another group")
ASK_GROUP = _("Which group is it for? Use the button below.")
PICK_GROUP = _("Pick a group")
FOR_GROUP = _("For “{group}”")
POST_NOW = _("Post now")
POST_LATER = _("Post later")
OTHER_TIME = _("Another time")
SCHEDULE = _("Schedule")
CHANGE = _("Change")
NOW = _("Now")
IN = _("In {length}")
ASK_POSTING = _("When shall I post it? Tap, or reply with a time such as “friday 9am”.")
LATER_IN_PRIVATE = _("Tap Open to post it now. To post it later, prepare it in our private chat.")
TO_SCHEDULE = _("Tap Schedule, and I'll post it {time}.")
SCHEDULED = _("I'll post it {time}.")
POSTED = _("Posted “{title}” in “{group}”.")
NOT_POSTED = _("I could not post your vote in “{group}”.")
ENDS_TOO_SOON = _("Its deadline comes before it is posted. Please change one of the two.")
TOO_MANY_SCHEDULED = _("You can have at most {limit} votes waiting to be posted.")

IN_ANY_CHAT = _("Share in any chat")
SHARE = _("Share")
ASK_TO_SHARE = _(
    "Anyone who sees a shared card can vote, whether they are in this group or not. "
    "That cannot be taken back."
)
HOW_TO_SHARE = _("An organiser can tap Share, pick a chat, and then tap the card that I offer.")
SHARING_IS_OFF = _("Sharing is off. Whoever runs me can turn on inline mode at @BotFather.")
ONLY_A_COPY = _(
    "That is a shared card, so I did nothing. "
    "Send commands for its vote in the chat where it was opened, as a reply to the card there."
)
PREPARE = _("Prepare a new vote")
ANYONE_CAN_VOTE = _("Anyone who sees a card can vote, once.")
ANYONE_COULD_VOTE = _("Anyone who saw a card could vote.")
NOMINATE = _("Nominations are open. Tap the button to make one.")
