"""What is said about times, and about how many can do each option."""

from collections.abc import Sequence

from regretless_bot.conversation.views.values import own_time
from regretless_bot.votes.model import Outcome, Standing, VoteState
from regretless_bot.wording import marks
from regretless_bot.wording.text import Text, joined, spaced


def zone_note(vote: VoteState, shown: Sequence[int]) -> Text:
    """Buttons cannot follow a reader's own clock, so one time is given in both."""
    options = (vote.options[option] for option in shown)
    if not (option := next((o for o in options if o.slot and not o.slot.is_all_day), None)):
        return ""
    zone = marks.in_zone(vote.terms.time_zone)
    return spaced(zone, marks.FIRST_FOR_YOU, own_time(option, option.name))


def how_many(vote: VoteState, outcome: Outcome) -> Text:
    best = outcome.standings[0]
    sentence = marks.CAN_COME if vote.terms.is_for_times else marks.ACCEPT
    parts = [sentence.format(count=int(best.score), turnout=outcome.turnout)]
    parts += [marks.IF_NEED_BE.format(count=best.if_need_be)] * bool(best.if_need_be)
    parts += [marks.UNASKED.format(count=_unknown(best))] * bool(_unknown(best))
    return joined(", ", parts)


def _unknown(standing: Standing) -> int:
    return int(standing.highest - standing.lowest)
