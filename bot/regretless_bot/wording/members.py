"""What a member reads in the private chat."""

from collections.abc import Mapping, Sequence

from regretless.sentences import _, ngettext
from regretless_bot.wording import offers
from regretless_bot.wording.catalogues import money
from regretless_bot.wording.text import (
    LEVEL,
    OnPage,
    Places,
    Text,
    isolated,
    joined,
    lines,
    spaced,
)

WELCOME = _(
    "I help groups decide with as few questions as possible.\n\n"
    "To vote, tap Vote on a card in your group.\n"
    "To start a vote, add me to a group and send /vote there."
)
HELP = _(
    "Tap what you like best, and I'll stop as soon as I have enough. "
    "Your group never sees which answers are yours."
)
HOW_TO_START = _("To start a vote, send /vote here or in your group.")
ADD_TO_GROUP = _("Add me to a group")
OPEN_PRIVATE_CHAT = _("Message me")

BEST_OF_TWO = _("Which do you like better?")
BEST_OF_MANY = _("Which of these do you like best?")
FOR_PLACE = _("for place {place}")
TO_COMPARE = _("just compare these, even if you like another option more")
IN_BOTH = _("The same in both: {values}")
NOTHING_RANKED = _("You haven't ranked anything yet.")
COMPARED = _("Your comparisons:")
NEEDED = _("Your opinion could settle this.")
SHORTLIST_READY = _("The shortlist is ready.")
SOME_OF_MANY = ngettext("{shown} of {count} option", "{shown} of {count} options", "count")
REMINDER = _("Your answer would still help. This is my only reminder.")
MOVED_ON = _("That question was already dealt with, so this tap changed nothing.")
UNDID_PICK = _("Undone: your pick of {name}.")
UNDID_SAME = _("Undone: “Same to me”.")
UNDID_SKIP = _("Undone: “Skip”.")
UNDID_CLEAR = _("Undone: “Start over”. Your answers are back.")
UNDID_CAN = _("Undone: {name} is marked “can't” again.")
UNDID_STOP = _("Undone: “Stop asking”. I may ask you again.")
UNDID_LEAVE = _("Undone: you're back in this vote, with your answers.")
CLEARED = _("Your ballot is empty again.")
DONE = _("✅ You're done. I'll ask again only if your opinion turns out to matter.")
DONE_COMPARING = _("✅ Thanks. I'll ask again when there's a shortlist to choose from.")
ALL_RANKED = spaced(_("✅ You're done. You've ranked everything."), offers.SEE_RESULT)
STOPPED = _("I won't ask you any more in this vote. What you've said still counts.")
STOPPED_UNCOUNTED = _("I won't ask you any more in this vote. With no answer, you don't count.")
STOPPED_IN = _("I won't ask you any more in these votes. What you've said still counts.")
NOT_COUNTED = _("You haven't answered anything, so you don't count in this vote yet.")
LEFT = _("You're out of this vote, and your answers no longer count.")
CLOSED_WITH = _("This vote has closed: {verdict}")
MISSED_LIST = _("It ended before you had ranked the shortlist. Your comparisons counted.")
CANCELLED = _("This vote was cancelled.")
HOW_TO_CORRECT = _("To correct it, type a ranking such as “{example}”.")
HOW_TO_TYPE = _("To rank, type options best first, as in “{example}”.")
IS_THAT_A_RANKING = _("Did you mean that as a ranking? If so, tap it.")
REST_IS_OPEN = spaced(
    _("That says nothing yet about the others: they could still be above these."),
    offers.RANK_THE_REST,
)
ABOVE_REST = _("Put these above the rest")
COUNT_IT = _("Yes, count it")
COUNT_AS_VOTE = _("Shall I count that as your vote?")
TYPE_IN_PRIVATE = _("To type a ranking, use the private chat.")
NO_TYPING_HERE = _("I haven't counted that. Use the buttons here, or type it in the private chat.")
COMPARED_IN_ROOM = _("✅ Thanks. You'll choose again from a shortlist. May I message you then?")
DONE_IN_ROOM = _("✅ You're done. If one more answer from you could settle it, may I message you?")
WHICH_READING = _("That can be read in more than one way. Which do you mean?")
PICK_LEAST = _("Which do you like least?")
PICK_CANT = _("Which can't you do at all?")
HOW_TO_UNMARK = _("Tap a 🚫 to take it back.")
MARKED_LEAST = _("{name} is now your least favourite.")
MARKED_CANT = _("Noted: you can't do {name}.")
UNMARKED_CANT = _("{name} is no longer marked “can't”.")
OPTIONS_ARE = _("The options are:")
FORGET_COSTS = _(
    "Erase everything I hold about you? This can't be undone.\n\n"
    "In open votes, your answers are erased and stop counting.\n"
    "In closed votes, your ballot stays in the count with nothing linking it to you. "
    "You can no longer see it, and it is dropped if the vote reopens."
)
OPEN_VOTES = _("Your open votes:")
FORGOTTEN = _("Done. I've erased your answers in open votes, and everything that named you.")

SAME = _("Same to me")
SKIP = _("Skip")
UNDO = _("Undo")
FINISH = _("Done: none of the rest")
STOP = _("Stop asking")
RESUME = _("Ask me again")
MORE = _("Rank more")
COMPARE_MORE = _("Compare more")
MY_BALLOT = _("My ballot")
LEAST = _("Least favourite…")
CANT = _("Can't do…")
START_OVER = _("Start over")
BACK = _("Back")
WITHDRAW = _("Withdraw")
ALLOW_MESSAGES = _("Let me message you")
NEXT_PAGE = _("More options ›")

ERASE = _("Erase everything")

REST = ""
"""In a tier of names, it stands for every option that is not named."""
THE_REST = _("the rest")
_MOST_DROPPED_SHOWN = 5
MOST_LISTED = 6


def progress(number: int, planned: int) -> Text:
    if planned > 1:
        return _("Question {number} of about {planned}").format(number=number, planned=planned)
    return _("Question {number}").format(number=number)


def your_choice(place: int) -> Text:
    return {
        1: _("Which is your first choice?"),
        2: _("Which is your second choice?"),
        3: _("Which is your third choice?"),
    }.get(place) or _("Which comes next, in place {place}?").format(place=place)


def noted(name: Text | None) -> Text:
    return (
        _("Noted: they're the same to you.")
        if name is None
        else _("Noted: {name}.").format(name=isolated(name))
    )


def price(amount: float | None, currency: str) -> Text:
    return "" if amount is None else _("price {amount}").format(amount=money(amount, currency))


def parts(configuration: Mapping[str, str]) -> str:
    return ", ".join(configuration.values())


def chain(tiers: Sequence[Sequence[Text]]) -> Text:
    return joined(" > ", map(_level, tiers))


def _level(tier: Sequence[Text]) -> Text:
    return joined(LEVEL, (isolated(name) or THE_REST for name in tier))


def cannot(names: Sequence[Text]) -> Text:
    return _("Can't do: {names}").format(names=_commas(names)) if names else ""


def reading(
    tiers: Sequence[Sequence[Text]], disliked: Sequence[Text], impossible: Sequence[Text]
) -> Text:
    least = _("Liked least: {names}").format(names=_commas(disliked)) if disliked else ""
    return joined("; ", [chain(tiers), least, cannot(impossible)])


def read_as(
    tiers: Sequence[Sequence[Text]], disliked: Sequence[Text], impossible: Sequence[Text]
) -> Text:
    return _("Read as: {ranking}").format(ranking=reading(tiers, disliked, impossible))


def read_as_answer(name: Text, others: Sequence[Text], options: int) -> Text:
    if len(others) == 1 or len(others) + 1 == options:
        tiers = [[name], others if len(others) == 1 else [REST]]
        return _("Read as: {ranking}").format(ranking=chain(tiers))
    return _("Read as: {name} is the best of those {count}.").format(
        name=isolated(name), count=len(others) + 1
    )


def undid(statements: Sequence[Text]) -> Text:
    return _("Undone: {ranking}").format(ranking=joined("; ", statements))


def dropped(pairs: Sequence[tuple[Text, Text, bool]]) -> Text:
    if not pairs:
        return ""
    shown: list[Text] = [
        chain([[a, b]] if tied else [[a], [b]]) for a, b, tied in pairs[:_MOST_DROPPED_SHOWN]
    ]
    if (more := len(pairs) - len(shown)) > 0:
        shown.append(ngettext("and {count} more", "and {count} more", more).format(count=more))
    return _("That clashes with what you said before, so I dropped: {pairs}.").format(
        pairs=joined(", ", shown)
    )


def ballot(
    top: list[list[Text]],
    between: Sequence[Text],
    bottom: list[list[Text]],
    runs: Sequence[tuple[list[list[Text]], list[Text]]],
    impossible: Sequence[Text],
    heading: Text = "",
) -> Text:
    """`runs` is what is known of those `between`: chains, each with the options just below it."""
    known = [run(tiers, lower) for tiers, lower in runs]
    if not (top or bottom or known):
        return cannot(impossible) or NOTHING_RANKED
    if top or bottom:
        rest = _("Not yet in order: {names}").format(names=_few(between)) if between else ""
        rest = "" if heading else rest
        tiers: list[list[Text]] = [*top, [REST], *bottom] if between else [*top, *bottom]
        known = [Places(" > ", tuple(map(_level, tiers))), rest, *known]
    elif len(known) > 1:  # The lines are in no order.
        return lines(heading or _("Your answers so far:"), *known, cannot(impossible))
    best_first = OnPage(_("Your ballot, best first:"), _("Best first:"))
    return lines(heading or best_first, *known, cannot(impossible))


def unplaced(names: Sequence[Text]) -> Text:
    return _("Not placed yet: {names}").format(names=_few(names)) if names else ""


def run(tiers: Sequence[Sequence[Text]], lower: Sequence[Text]) -> Text:
    """After a >, commas would read as a ranking."""
    if not lower:
        return chain(tiers)
    return _("{better}, ahead of {names}").format(better=chain(tiers), names=_few(lower))


def _few(names: Sequence[Text]) -> Text:
    if len(names) <= MOST_LISTED:
        return _commas(names)
    more = len(names) - MOST_LISTED + 1
    some = ngettext("{names} and {count} more", "{names} and {count} more", more)
    return OnPage(some.format(names=_commas(names[: MOST_LISTED - 1])), _commas(names))


def _commas(names: Sequence[Text]) -> Text:
    return joined(", ", map(isolated, names))
