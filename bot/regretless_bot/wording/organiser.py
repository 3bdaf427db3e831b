"""What an organiser reads on the web."""

from regretless.sentences import _

# A roll
ROLL = _("Names or email addresses")
ROLL_HINT = _(
    "One person a line, or paste a mail's To line or rows from a spreadsheet. "
    "Each gets a personal link, which counts once. Name yourself too, if you vote."
)
WILL_MAIL = _("Whoever has an address is sent their link by mail.")
ROLL_EXAMPLE = _("Ann\nJo Roe <jo@example.org>")
ROLL_FILE = _("Or a list as a file (CSV or Excel)")
FILE_KEPT = _("Use the list in {name}")

# Sharing
ONLY_HERE = _(
    "These links work on this computer only. For others to vote, whoever runs Regretless here "
    "has to put it online. Its manual says how."
)
COPY_VOTING_LINK = _("Copy the voting link")
OWN_LINK, COPY_OWN_LINK = _("Only for you: the link to this page"), _("Copy my private link")
KEEP_SECRET = _("Don't share it: whoever has it runs this vote. Save it to come back.")
QR_CODE = _("QR code of the link for anyone")
VOTE_YOURSELF = _("Vote yourself")
OPEN = _("Open the link")
REPLACE_OR_WITHDRAW = _("Replace or withdraw…")
PERSONAL_LINKS = _("Personal links")
MAILED = _("A link that goes by mail is never shown here.")
NOT_MAILED = _("No mail is sent from here, so pass them on yourself.")
OWN_BALLOT = _("To vote yourself, you need a personal link too.")
NOBODY_NAMED_YET = _("From three ballots on, you see who took part.")
COPY_ALL = _("Copy all")
DOWNLOAD_TABLE = _("Download as a table")
FIND = _("Find a name or an address")
SEARCH = _("Search")
SHOW = _("Show")
EVERYONE = _("The whole list")
NOT_VOTED = _("Yet to vote")
VOTED = _("Have voted")
NOT_REACHED = _("Not reached by mail")
NOBODY_FOUND = _("Nobody on the list matches.")
SHOWN = _("{first}–{last} of {count}")
SHOW_MORE = _("Show more")
PREVIOUS = _("Previous page")
NEXT = _("Next page")

# What an action will do
RUN_IT = _("Run the vote")
WHAT_NEXT = _("What next?")
ASKS_FIRST = _("{action}…")
DECIDES = _("Asks those who voted the last questions that matter, then ends it.")
DECIDING_COSTS = _(
    "Nobody waits any longer for those who haven't voted. The result comes within ten minutes."
)
CLOSES = _("Ends it at once, without those who haven't voted.")
CLOSES_UNASKED = _("Ends it at once, with no more questions. The result may not be certain.")
CLOSE_COSTS = _(
    "Everyone sees the result at once, even those who are still answering. "
    "You can reopen the vote, but they will have seen it."
)
EXTENDS = _("Moves the deadline to {time}.")
STARTS = _("Ends the nominations, and opens the ballot on the same links.")
START_COSTS = _("There is no way back to nominating.")
REOPENS = _("Lets people vote and change their answers again. Every answer is kept.")
RUNS_AGAIN = _("Opens a new round on the same links, with no answers.")
AGAIN_COSTS = _("This round keeps its page under Earlier rounds, but can no longer be reopened.")
REPEATS = _("Opens a new round at regular times. You choose how often.")
REMOVAL_COSTS = _("It leaves every ballot, and what people said about it stops counting.")
RECOUNT_COSTS = _(
    "The same ballots are counted again without it. The new result replaces this one."
)
CANCEL_COSTS = _(
    "Voting stops, and nobody sees a result. The answers are kept, so you can reopen it."
)
END_SERIES = _("Stop repeating this vote? No further round opens. Those so far are kept.")

# Mending a typo
REWORD, SAVE_WORDING = _("Fix a typo"), _("Save the changes")
FURTHER_TEXT = _("Further text")
UNTIL_ANSWERED = _("You can do this until somebody answers.")
TOO_LATE_TO_REWORD = _("Voting has begun, so the wording stays as it is.")

# What it did
REWORDED = _("Your changes are saved.")
STARTED = _("Voting has started.")
WENT_ON = _("Done. Nobody who is still absent is waited for.")
CLOSED = _("You closed the vote.")
RAN_AGAIN = _("A new round is open on the same links. The last one is under Earlier rounds.")
RECOUNTED = _("The ballots have been counted again.")
TIE_BROKEN = _("Your tie-break is in the result.")

# Earlier rounds
EARLIER_ROUND = _("An earlier round")
TO_LATEST = _("Go to the latest round")
NO_RESULT = _("No result")
