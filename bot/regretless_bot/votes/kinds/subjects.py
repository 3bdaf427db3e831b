"""What a vote's options are. Any kind of ballot can be about times: their runoff is ranked."""

from typing import ClassVar

from regretless.orders import Order
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import APPROVAL
from regretless_bot.wording import drafts, marks, web
from regretless_bot.wording.text import Text


class Subject:
    """Plain names, unless a subclass says otherwise."""

    is_named_by_people: ClassVar = True
    """If not, what they type is read, and the bot gives the name."""
    has_slots: ClassVar = False
    has_own_list: ClassVar = True
    """If not, each round draws one up, and only organisers add to it."""
    not_offered: ClassVar[tuple[str, ...]] = ()

    add_label: ClassVar = web.ADD_OPTION
    how_to_change: ClassVar = drafts.HOW_TO_CHANGE
    which_are_out: ClassVar = marks.WHICH_OPTIONS
    how_many_accept: ClassVar = marks.ACCEPT

    def scope(self, vote: VoteState) -> Text:
        """What a result leaves out."""
        return ""

    def outline(self, room: int) -> list[Text]:
        """Shown in place of the options, while there are none."""
        return []

    def is_open_to_proposals(self, vote: VoteState) -> bool:
        return vote.terms.proposals and self.has_own_list

    def is_news_to(self, ballot: Ballot) -> bool:
        """Whether the options came after all of their answers."""
        return False

    def guesses(self, vote: VoteState, analysis: Analysis) -> dict[int, Order]:
        """Each voter's whole order, if it can be estimated."""
        return {}


class Times(Subject):
    is_named_by_people, has_slots = False, True
    not_offered = ("rule", APPROVAL, "rest winners")
    add_label, which_are_out, how_many_accept = web.ADD_TIME, marks.WHICH_TIMES, marks.CAN_COME
