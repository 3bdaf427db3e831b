"""Who may vote, and with what weight."""

from regretless.sentences import _, ngettext
from regretless_bot.wording.text import Text

BAD_WEIGHT = _("{name} needs a weight above 0 and up to {most}, with at most {decimals} decimals.")

# Opening
TOO_MANY = _("A list of voters holds from 1 to {limit} names.")
NOT_A_VOTER = _("“{name}” is not among this vote's voters or guests.")
FITS_SEVERAL = _("“{name}” could be any of: {names}. Give a full name or a @username.")
LISTED_ALREADY = _("{name} is on the list already.")
NAMED_TWICE = _("{name} is on the list of voters twice. How many people is that?")
ONE_OR_SEVERAL = _("How many voters is “{text}”?")
OWN_NAME = _("Write your own name in place of “{word}”, so that everyone knows who is meant.")
AN_ADDRESS = _("To invite {name} by mail, put that after “guests:”.")
NOT_WITH_OPEN_LINK = _("“voters” limits who can vote, so there can be no link for anyone.")
NOT_WITH_SHARING = _("A vote for one chat's members can't be shared. Name its “voters” instead.")
NEEDS_A_CHAT = _("“voters” needs a chat. Here, give each person a personal link.")
REGULARS_NEED_REPEAT = _(
    "Only a vote that repeats has regulars. Add such as “repeat: fridays 10:00”."
)
WEIGHTS_MEAN_NOTHING = _(
    "“votes” doesn't apply to this kind of decision: everyone counts the same in it."
)
WHOLE_WEIGHTS = _("Under stv, “votes” must be whole numbers. Multiply them all, or use “seats”.")
WHO_CAN_VOTE = _("Who can vote…")
ASK_WHO = _(
    "Who can vote? Tap, or reply with names, such as “Ann, Bo Lee, @cy”. To give someone more "
    "say, reply “votes: Ann 2”."
)
EVERYONE = _("Everyone")
THOSE_HERE_NOW = _("Only those in the chat now")
BY_NAME = _("I go by people's names in the chat, which they can change. A @username is safer.")

# The card and the result
ONLY_THESE = _("Only these can vote: {names}")
ONLY_THOSE_PRESENT = _("Only those who were in the chat when it opened can vote.")
WAITS_FOR_REGULARS = _("It waits only for the regulars. Anyone else becomes one by voting.")
AMONG_REGULARS = _("That counts only the regulars and those who voted.")
AMONG_THE_NAMED = _("Only those on the list of voters could vote.")
WEIGHTS = _("Votes: {weights}. Everyone else has 1.")
WEIGHTS_BY_LIST = _("Voters have the weights on the organiser's list.")
WEIGHTS_MAY_HIDE = _("To keep ballots secret, the result may have no figures.")
RARE_WEIGHT = _(
    "Only one or two people have one of these weights, so the figures could show how they voted. "
    "If they vote, the result says what was decided, with no figures or ballots to download. "
    "To have those, turn on “{label}”."
)
WEIGHT_STANDS_OUT = _(
    "I leave out the figures and ballots: a voter's weight would show which is theirs."
)
COUNTS_VOTES = _("The figures count votes, by each voter's weight.")
WITHOUT_TURNS = _("Members took turns. What follows has their weights without that.")
VOTES_FOR = _("{count} of {total} votes")
WEIGHT_UNUSED = _("Nobody came under the name {names}, so that weight was not used.")

# Coming in
NOT_ON_THE_LIST = _(
    "You're not on this vote's list of voters. I know you as “{name}”. If you should be, an "
    "organiser can add you with /voters."
)
NOT_ON_THE_ROLL = _("You're not among those who can vote in this.")
CAME_LATE = _("You joined the chat after this vote opened, so you can't vote in it.")
ASKED_FOR_YOU = _(
    "I'm not sure that the list of voters means you, so I've asked the organiser. Try again "
    "once they have answered."
)
NAME_TAKEN = _("{name} could be “{entry}”, but someone else has come under that name.")
NAME_IS_NEW = _("{name} could be “{entry}”, but went by another name before.")
NAME_UNCLEAR = _("{name} could be “{entry}”, but the name doesn't settle it.")
WHO_IS_MEANT = _("Organiser, is this who you meant?")
IS_MEANT = _("Yes, this is {entry}")
ADD_THEM = _("No, but let them vote too")
NOT_MEANT = _("No")
NOW_IS = _("{name} now votes as “{entry}”, in place of anyone else.")
NOW_MAY_VOTE = _("{name} can now vote too.")
WAS_NOT_MEANT = _("{name} was not meant.")
NO_LIST = _(
    "This vote has no list of voters. A vote gets one when it opens, with a line such as "
    "“voters: Ann, Bo”."
)
HOW_TO_CHANGE = _("To change the list, send such as “/voters Di” or “/voters without Bo”.")
IS_IT_A_TWIN = _("Does “{new}” replace “{old}”, whom nobody has come as?")
REPLACE_IT = _("Yes, replace it")
KEEP_BOTH = _("No, keep both")
MAY_LOSE_BALLOT = _(
    "Take {names} off the list? Any ballot of theirs is lost. The card and the result will "
    "say who was taken off."
)
TAKE_OFF = _("Yes, take them off")
TOO_FEW_WOULD_STAY = _(
    "That could leave fewer than three ballots, and the result would give them away. Wait for "
    "more votes, or /cancel this vote and open another."
)
STRUCK = _("Taken off the list after voting began: {names}")
TAKEN_OFF = _("An organiser has taken you off the list of voters.")
OWN_WEIGHT = _("Your vote counts ×{weight}.")

# Regulars
OFFER = _(
    "“{title}” has {count} regulars, in a chat of {size}. Later rounds could wait for them "
    "alone, and spare the rest the last call. Anyone could still vote."
)
NEEDS_THREE = _("While it has fewer than three regulars, a round waits for everyone.")
ONLY_REGULARS = _("Wait only for regulars")
EVERYONE_AGAIN = _("Wait for everyone")

# Receipts
RECEIPT = _("Your receipt: {code}")
RECEIPT_FINDS = _(
    "It marks your ballot in the export. It can also prove your vote to someone else, so keep "
    "it to yourself."
)
RECEIPT_MAY_FIND = _(
    "If the result has figures, it marks your ballot in the export. It can then prove your vote "
    "to someone else, so keep it to yourself."
)
MY_RECEIPT = _("Check my ballot")
IN_PRIVATE = _("Voters get the ballots in private, with their receipt.")
NO_BALLOT = _("You have no ballot in this vote.")


def people(count: int) -> Text:
    return ngettext("{count} voter", "{count} voters", count)
