"""What an organiser reads while opening a vote or changing a setting."""

from collections.abc import Callable, Sequence

from regretless.sentences import Sentence, _, ngettext
from regretless_bot.wording.text import OnPage, Text, clip

TRY_THIS = _("Here's an example to copy:")
VOTE_EXAMPLE = _("Where do we eat?\nThai\nPizza\nSushi\ncloses: 20m")
BUILD_EXAMPLE = _(
    "Team offsite\nPlace: Lisbon, Berlin, Krakow\nMonth: May, June, September\n"
    "Stay: hotel +900, hostel +400, cabin +600\nnever: Berlin, cabin\nbudget: 800"
)
REPEATED = _("{names} came up more than once, so I kept one of each.")

NO_TITLE = _("I need a question first, then the options, each on its own line.")
TITLE = _("Which one?")
NO_QUESTION = _("I found no question before the options.")
TABLE_OR_LIST = _("Give the options either as a list or as a file.")
TOO_FEW_OPTIONS = _("A vote needs at least 2 different options.")
NO_OPTIONS = _("I need at least 2 different options after the question, each on its own line.")
TOO_MANY_OPTIONS = _("A vote can have at most {limit} options.")
TOO_MANY_CHANGES = _("This vote has had {limit} options in all. Please open a new one.")
TOO_LONG = _("“{start}…” is too long: the limit is {limit} characters.")
TOO_MANY_VOTES = _("This chat has {limit} open votes, which is the limit. Close one first.")
TOO_MANY_POINTS = _("The rule gives points to {points} places, but there are {options} options.")
NEEDS_MORE_OPTIONS = ngettext(
    "“{setting}” needs more than {count} option.",
    "“{setting}” needs more than {count} options.",
    "count",
)
NO_PARTS = _("I need the parts after the title, each on its own line with its choices.")
ADDITIVE_NEEDS_TABLE = _("“assume: additive” needs an attached table of options and attributes.")
ADDITIVE_IS_FIXED = _("Options can't be added to this vote, because they come from a table.")
NOT_FOR_BUILD = _("“{key}” doesn't apply to a build-your-own vote.")
FILE_TOO_BIG = _("That file is too big: the limit is {limit} MB.")
FILE_UNAVAILABLE = _("I couldn't download that file. Please attach it again.")
ALREADY_OPEN = _("“{title}” is already open.")

# Settings
SET_TWICE = _("“{key}” is set twice, to different values.")
GROUP_SETTING = OnPage(
    _("“{key}” is set for the whole group, with /settings."),
    _("“{key}” applies only to a group chat. Leave that line out."),
)
NOT_A_GROUP_SETTING = _("“{line}” isn't a group setting. Send /settings to see them.")
SEATS_HAVE_A_RULE = _(
    "“seats” shares the places in proportion, by a rule of its own. "
    "For the {count} best liked under another rule, write “goal: top{count}”."
)
HOW_MANY_MEANT = _("How many should be picked?")
BEST_FEW = ngettext("The {count} best liked", "The {count} best liked", "count")
FAIR_FEW = _("Pick {count}, in fair shares")
JUST_ONE = _("Just one")
FINDS_ONE_TIME = _("This finds the one best time, not {count}.")
HOW_MANY_SEATS = _("How many seats are there to fill?")
APPROVAL_IS_PLAIN = _(
    "A vote by yes and no finds one winner, with no goal, threshold, confidence or weights."
)
NEEDS_POINTS = _("“{key}” needs a rule with points. This one is either certain or not yet.")
CAP_TOO_LOW = _("The limit on nominations must be more than the {count} to be chosen.")
CLOSES_TOO_SOON = _("The vote would close before its nominations do.")
BAD_SETTING = _("I can't read “{key}: {value}”. {hint}")
ON_OR_OFF = _("Use on or off.")
NO_MAJORITY = _(
    "“threshold” asks for no majority. It ends the vote early, "
    "when the leader may still be {value} behind. What did you mean?"
)
NO_THRESHOLD = _("No threshold: the best liked wins")
AS_TURNOUT = _("{value} of the chat must vote")
TIME_UNREADABLE = _("I can't read “{text}” as a time. Try 25m, 1h30, 18:00 or friday 5pm.")
TIME_PASSED = _("“{text}” isn't in the future.")
TIME_TOO_FAR = _("A vote can stay open for at most {days} days.")
DATE_AMBIGUOUS = _("“{text}” could be day/month or month/day. Name the month, as in “3 Feb”.")
TIME_AMBIGUOUS = _("“{text}” could mean two things. Write one of: {readings}.")
ZONE_AMBIGUOUS = _("“{text}” fits several places. Write one of: {readings}.")
WRONG_WEEKDAY = _("In “{text}”, the weekday and the date don't match.")
QUIET_TOO_LONG = _("“{text}” would be quiet for most of the day. Write it like 22:00-08:00.")
ZONE_UNKNOWN = _("I don't know the time zone “{text}”. Try Europe/Berlin, New York or UTC+2.")
QUIET_UNREADABLE = _("I can't read “{text}” as quiet hours. Try 22:00-08:00, or off.")

# Doubts, and the readings on their buttons. No label starts with the author's own words.
BULLETS_ARE_NOTES = _("The bullets are notes")
BULLETS_ARE_OPTIONS = _("The bullets are the options")
UNCLEAR_REPLY = _(
    "I can't tell what “{text}” should change. To reword the vote, edit your message."
)
WHICH_TIME = _("Which time is “{text}”?")


def _quoting(sentence: Sentence, room: int) -> Callable[[str], Text]:
    return lambda text: sentence.format(text=clip(text, room))


what_is = _quoting(_("What is “{text}”?"), 60)
one_or_several = _quoting(_("Is “{text}” one option?"), 60)
not_a_setting = _quoting(_("“{text}” looks like a setting, but I don't know it."), 60)
without_bullet = _quoting(_("“{text}” isn't marked like the options."), 60)
no_commas = _quoting(_("“{text}” has no commas, so I guessed where each option ends."), 60)
as_one = _quoting(_("One: “{text}”"), 26)
as_option = _quoting(_("“{text}” is an option"), 18)
as_in_list = _quoting(_("In the list: “{text}”"), 16)
as_title = _quoting(_("In the title: “{text}”"), 16)
as_remark = _quoting(_("“{text}” is a remark"), 18)
as_note = _quoting(_("“{text}” is a note"), 18)
as_typed = _quoting(_("Keep “{text}” as text"), 18)
leave_out = _quoting(_("Leave out “{text}”"), 20)


def as_several(names: Sequence[str]) -> Text:
    words = ngettext("{count} option: {names}", "{count} options: {names}", len(names))
    return words.format(names=clip(" · ".join(names), 22))


def as_setting(name: Text, value: str) -> Text:
    return _("Use “{key}: {value}”").format(key=name, value=clip(value, 24))
