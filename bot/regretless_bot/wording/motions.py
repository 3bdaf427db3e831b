"""What people read about a motion."""

from fractions import Fraction

from regretless.sentences import _, ngettext, pgettext
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import Offer, OnPage, Text, spaced

CHOICES = {
    "For": pgettext("motion", "For"),
    "Against": pgettext("motion", "Against"),
    "Abstain": pgettext("motion", "Abstain"),
}

# Opening
MENU_LINE = _("Put a motion to the vote")
LABEL = _("Put a motion")
ABOUT = _("For, against or abstain, with a majority and a quorum")
EXAMPLE = _("That we raise the fee to 30 a year\nmajority: 2/3\nquorum: 3")
MOTION = _("Motion")
ASK_TEXT = _("What is the motion? Reply with its exact words.")
NO_TEXT = _("I need the words of the motion.")
NO_FILES = _("A motion takes no file. Type its words.")
MAJORITY, QUORUM = _("Majority"), _("Quorum")
ASK_MAJORITY = _("What does it need to pass?")
_REPLY = Offer(_("Just reply with it."))
MAJORITY_HINT = spaced(
    _("Any other share will do too, such as 60% or “3/4 of all members”."), _REPLY
)
MAJORITIES = {
    "simple": _("More for than against"),
    "2/3": _("Two thirds"),
    "3/4": _("Three quarters"),
    "unanimous": _("Nobody against"),
    "absolute": _("More than half of all members"),
    "2/3 of all": _("Two thirds of all members"),
}
ASK_QUORUM = _("How many must take part? Those who abstain count.")
QUORUM_HINT = spaced(_("A number will do too."), _REPLY)
QUORUMS = {
    "off": _("No quorum"),
    "1/3": _("A third of the members"),
    "50%": _("Half of the members"),
    "2/3": _("Two thirds of the members"),
}
NEARLY = _("{typed} is not quite {fraction}, and a close vote can turn on that. Which is meant?")
EXACTLY = _("Exactly {share}")
IS_HALF_ENOUGH = _("“{typed}”: is exactly half enough?")
HALF_FAILS, HALF_PASSES = _("No, it takes more than half"), _("Yes, half is enough")
PART_OF_IT = _("Part of the motion")
NOT_FOR_MOTIONS = _("“{key}” doesn't apply to a motion.")
ONLY_FOR_MOTIONS = OnPage(
    _("Only a motion has a majority. Use /motion, or leave that line out."),
    _("Only a motion has a majority. Leave that line out."),
)
ALL_ARE_UNKNOWN = _(
    "With a link for anyone, I can't count the members. Name them, or use a majority of the "
    "votes cast and a number as the quorum."
)
IS_FIXED = _("A motion's choices are For, Against and Abstain. They can't be changed.")
OFFER = _(
    "Is this a motion? Then I wait for everyone, and record how many were for, against and "
    "abstaining."
)
AS_MOTION, AS_VOTE = _("Make it a motion"), _("An ordinary vote")
TOO_LATE = _("Someone has voted already. To put it as a motion, /cancel it and send /motion.")

HOW_TO_CHANGE = _("To change its words, edit your message.")
TEXT_IS_FIXED = _(
    "Someone has voted on this motion, so it stays as it is. To amend it, /cancel it and send "
    "a new /motion."
)

# Voting
INVITATION = _("Tap Vote: for, against or abstain.")
HOW_TO_TAP = _("Vote with one tap.")
QUESTION = _("How do you vote?")
YOURS = _("Your vote: {choice}.")
NOT_YET = _("You haven't voted yet.")
MAY_CHANGE = _("You can change it until the vote closes.")
TO_CHANGE = _("Tap “My ballot” to change it. The result will appear here.")
HOW_TO_TYPE = _("Tap a button, or type yes, no or abstain.")
WAITS = _("It closes sooner only if everyone has voted.")
TO_PASS = _("To pass, it needs {majority}.")
HAS_QUORUM = ngettext(
    "Quorum: {count} member, counting those who abstain.",
    "Quorum: {count} members, counting those who abstain.",
    "count",
)
HAS_QUORUM_SHARE = _("Quorum: {share} of the members, counting those who abstain.")

SIMPLE = _("more votes for than against")
NOBODY_AGAINST = _("a vote for and none against")
EVERYONE_FOR = _("every member to vote for it")
OF_THOSE_CAST = _("{amount} of the votes, not counting abstentions")
OF_ALL = _("{amount} of all members' votes, cast or not")
AT_LEAST, MORE_THAN = _("at least {share}"), _("more than {share}")
_SHARES = {
    (1, 2): pgettext("at least", "half"),
    (2, 3): pgettext("at least", "two thirds (2/3)"),
    (3, 4): pgettext("at least", "three quarters (3/4)"),
}

# The result
PASSED, FAILED = pgettext("motion", "Passed"), pgettext("motion", "Failed")
COUNTS = _("{in_favour} for, {against} against, {abstaining} abstained")
NOBODY_VOTED = _("nobody voted")
NO_QUORUM = _("No decision: the quorum was not met")
SHORT_OF_QUORUM = _("{turnout} took part, and the quorum is {needed}.")
QUORUM_MET = _("The quorum of {needed} was met.")
NEEDED = _("It needed {majority}.")
TIED = _("A tie is not enough.")
ALL_ABSTAINED = _("Everyone who took part abstained.")
WEIGHTED = _("The counts are of votes, and some members have more than others.")
UNCOUNTED = _("Not all members could be counted, so this goes by those who are known.")
ABSENT_MATTERED = _("Those who didn't vote could have changed this.")
EVERYONE_VOTED = _("Closed because everyone had voted.")
WORKINGS = _("For: {in_favour} of {out_of}. The line is at {line}.")
COUNTS_WITHHELD = _(
    "The counts are left out: so few ballots differ from an earlier count that they would give "
    "away how someone voted."
)
WITH_NAMES = _("A motion that is voted on by name always has its counts.")

# For the minutes
MINUTES = _("Minutes")
NO_MINUTES = _("Only a motion has minutes. Reply to its result with /export.")
FOR_MINUTES = _("For the minutes")
RECORD = _("Record of a motion")
OPENED, CLOSED = _("Opened: {time}"), _("Closed: {time}")
REOPENED = _("Reopened: {time}")
BALLOTS_HEADING = "Vote on the motion"
"""In an export, by which `tally` knows it."""
SECRET = _("The ballot was secret.")


def share(part: int, whole: int) -> Text:
    if whole % 100 == 0:
        return Figure(f"{100 * part / whole:.10g}%")
    return _SHARES.get((part, whole), f"{part}/{whole}")


def number(exact: Fraction) -> Text:
    """Never rounded: 6.5, or else 6 2/3."""
    if 10**4 % exact.denominator == 0:
        return Figure(f"{float(exact):.15g}")
    whole, rest = divmod(exact, 1)
    return f"{whole} {rest}" if whole else str(rest)
