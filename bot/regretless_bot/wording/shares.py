"""Sharing out: chores, talks, rooms and shifts."""

from regretless.sentences import _, ngettext
from regretless_bot.wording.text import OnPage

MENU_LINE = _("Share out chores, rooms or shifts")
LABEL = _("Share out")
ABOUT = _("Chores, talks, rooms or shifts: everyone gets one")
EXAMPLE = _("Who does what this week?\nDishes ×2\nBins\nShopping\nFloors")
ASK_TITLE = _("What are you sharing out? For example: This week's chores")
OPTIONS_HINT = _("One a line. Where several people can have one, add how many: Dishes ×2")
ASK_OPTIONS = _(
    "Send the list, one a line. Where several people can have one, add how many: Dishes ×2"
)
HOW_MANY = _("People")

NOT_FOR_SHARING = _("“{key}” doesn't apply to sharing out, where everyone gets one option.")
IS_IT_CAPACITY = _("In “{text}”, is the number how many people can have it?")
IS_COLUMN_CAPACITY = _("Does the column “{heading}” say how many people can have each?")
IS_REPEAT_CAPACITY = _("“{name}” came up more than once. Can so many people have it?")
NAMED_BY_NUMBERS = _("I took the names from the first column, which holds only numbers.")
AS_CAPACITY = _("Yes, so many people")
AS_ONE_EACH = _("No, one person")
WRITE_CAPACITY = _(
    "If the number is how many people can have it, write “{several}”. If not, write “{one}”."
)
BAD_CAPACITY = _("“{text}”: the number of people must be a whole number from 1 to {limit}.")
PEOPLE = ngettext("{count} person", "{count} people", "count")

GOAL = ngettext("One each · room for {count} person", "One each · room for {count} people", "count")
TOO_LITTLE_ROOM = _("With more people than that, some get nothing.")
HOW_TO_TAP = _("Tap the one you'd like most, then your next.")
NAMES_WHO = _("The result names who gets what.")
SECRECY = _("Your ranking stays secret.")
SILENT_GET_THE_REST = _("Whoever doesn't answer gets what is left.")
REST_IS_LISTED = _("The result lists what is left for those who don't answer.")
REST_IS_PICKED = OnPage(
    _(
        "Whoever doesn't answer can pick from what is left. "
        "To have it dealt out by name, list everyone under “voters:”."
    ),
    _("Whoever doesn't answer can pick from what is left."),
)
OTHER_WAY = _("If you can't do one, tap Vote and then “{button}”.")
NUDGE = _("⏳ A few more taps would help: {title}")
RANK_FURTHER = _("Some of you may get one that you haven't ranked. Tap Vote to see if you do.")
OTHERS_CHOOSE_FIRST = _("If you haven't answered, the others choose before you.")
WAITS = _("It closes once everyone has answered, or at the deadline.")

HEADLINE = OnPage(_("Shared out: {names}"), _("Who gets what"))
NOTHING_SHARED = _("Nothing could be shared out")
IS_BEST = _("Taken together, no other way suits those who answered better.")
STANDS = _(
    "This share-out stands. Some who answered ranked only part of the list, "
    "so another way might have suited them better."
)
NO_ROOM = _("Nothing was left for {names}.")
NO_ROOM_OR_FIT = _("Nothing that they can do was left for {names}.")
DID_NOT_ANSWER = _("* didn't answer, and got what was left, by lot.")
LEFT_FOR = ngettext(
    "Left for the {count} who didn't answer", "Left for the {count} who didn't answer", "count"
)
ROOM_FOR_ONLY = ngettext(
    "There is room for only {count} of them.", "There is room for only {count} of them.", "count"
)
TAKE = _("I'll take: {name}")
ALL_TAKEN = _("There is no place left for that one.")
TOOK_IT = _("† didn't answer, and took it afterwards.")
STILL_FREE = _("Still free")
NO_ROOM_FOR_SOME = ngettext(
    "Nothing is left for {count} who didn't answer.",
    "Nothing is left for {count} who didn't answer.",
    "count",
)
YOU_GET = _("You get: {name}")
YOU_GET_THE_REST = _("You didn't answer, so you get what was left: {name}")
YOU_GET_NOTHING = _("Nothing was left for you this time.")
NO_MORE_REMOVALS = _(
    "I can't remove more options: each new result would tell more of people's rankings. "
    "Run it again with a new list."
)

METHOD = _(
    "A first choice counts 1, a second 2, and so on. As many people as possible get something "
    "that they can do, with the lowest total. If totals are equal, the way that is kinder "
    "to whoever does worst is taken. If that is equal too, a lot decides."
)
REGRET = _(
    "Some rankings were unfinished. Had they been finished, another way might have lowered "
    "the total by up to {amount}: that many steps up people's lists, all added together."
)
NO_REGRET = _("However the rankings were finished, no other way would have a lower total.")
TURNS = _("Those who did badly in earlier rounds counted for more.")
NO_PLACES = _("Places are not shown, because beside the names they would give rankings away.")
EXPORT_CAPTION = _("Who gets what in “{title}”.")
