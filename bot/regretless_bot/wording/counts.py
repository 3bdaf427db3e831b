"""The workings of a runoff, a head-to-head count or an availability poll."""

from collections.abc import Iterable

from regretless.availability.grid import Attendance
from regretless.counting.records import Count
from regretless.sentences import _
from regretless_bot.wording import offers
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import Text, spaced

_NOT_CERTAIN = _("Not certain: more answers could change the outcome.")
UNFINISHED = _(
    "On unfinished ballots, options never mentioned count as last, "
    "and the others as low as the answers allow."
)
SHORTENED = spaced(_("This is shortened to fit."), offers.EXPORT)

# Rounds
EXACT_QUOTA = _("Ballots: {ballots}. The quota is {quota}, and more than that elects an option.")
QUOTA = _("Ballots: {ballots}. The quota, which elects an option, is {quota}.")
MAJORITY_WINS = _("Ballots: {ballots}. More than half of those still in play wins.")
BLANK = _("Not counted, because they are empty or put every option level: {ballots}.")
ROUND = _("Round {number}:")
BRIEF_ROUND = _("R{number}:")
ROUNDS_LEFT_OUT = _("Rounds {first} to {last} are left out.")
REACHES_QUOTA = _("{name} reaches the quota with {votes}.")
HAS_MAJORITY = _("{name} has a majority: {votes} of {live}.")
FILLS_SEAT = _("{name} is left to take a place.")
EXCLUDED = _("{name} is out with {votes}.")
SURPLUS = _("{name} passes on a surplus of {votes}.")
TIE_EARLIER = _("It was level with {names}; an earlier round decided.")
TIE_LISTED = _("It was level with {names}; the tie-break order decided.")
TIE_SIGNS = {"earlier round": "†", "listed order": "‡"}
TIE_KEY = _("Level with another option: † an earlier round decided, ‡ the tie-break order did.")
TO_OTHERS = _("others +{votes}")
TO_EXHAUSTED = _("exhausted +{votes}")
FROM_ROUNDING = _("with {votes} back from rounding")
EXHAUSTED = _(
    "Exhausted by the end: {votes}. Those votes had no choice left, or were lost in rounding."
)
FIRST_CHOICES = _("First choices:")

# Head to head
DUELS = _("Head to head, voters for and against:")
DUELS_OF = _("{name} against {duels}")
BEATS_ALL = _("{name} is ahead of every other option head to head.")
PATHS = _(
    "Where that does not decide, chains of wins do. A chain is as strong as its win with the "
    "fewest voters. The strongest chains, there and back:"
)
TIED = _("No chain separates {names}.")

# Availability
_POLL_BY_WORST_CASE = _(
    "Not certain: more answers could change the outcome. "
    "The order goes by the worst case, in which “didn't say” is a no."
)
POLL_TIED = _("{names} are level.")
POLL_MAY_TIE = _("Could still draw level, but not do better: {names}.")


def figure(votes: float, decimals: int = 5) -> Text:
    """STV counts to five decimals. Something is never shown as nothing."""
    text = f"{votes:,.{decimals}f}".rstrip("0").rstrip(".")
    return Figure(f"{votes:.1g}" if votes and text == "0" else text)


def caveats(count: Count, *, is_certain: bool) -> list[Text]:
    notes: list[Text] = [] if is_certain else [_NOT_CERTAIN]
    if count.unknown_as and is_certain:
        notes.append(_("More answers could change these figures, but not the outcome."))
    if count.unknown_as:
        notes.append(UNFINISHED)
    if count.tie_decided:
        notes.append(_("A tie-break decided the outcome."))
    elif count.tie_decided is None:
        notes.append(_("A tie-break may have decided the outcome."))
    return notes


def poll_caveat(counts: Iterable[Attendance], is_certain: bool) -> Text:
    if not is_certain:
        return _POLL_BY_WORST_CASE
    is_partial = any(each.unknown for each in counts)
    return _("Nothing that is unknown could put another option ahead.") if is_partial else ""
