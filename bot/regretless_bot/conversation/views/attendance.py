"""What is said about times."""

from collections.abc import Sequence

from regretless_bot.conversation.views.values import own_time
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import marks
from regretless_bot.wording.text import Text, spaced


def zone_note(vote: VoteState, shown: Sequence[int]) -> Text:
    """Buttons cannot follow a reader's own clock, so one time is given in both."""
    options = (vote.options[option] for option in shown)
    if not (option := next((o for o in options if o.slot and not o.slot.is_all_day), None)):
        return ""
    zone = marks.in_zone(vote.terms.time_zone)
    return spaced(zone, marks.FIRST_FOR_YOU, own_time(option, option.name))
