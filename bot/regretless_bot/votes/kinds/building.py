"""Build your own: members compare combinations from a catalogue, and then rank a shortlist."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import prod

from regretless import Configurator
from regretless.orders import Order
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.catalogue_words import describe_catalogue
from regretless_bot.votes.catalogues import catalogue_of, option_of
from regretless_bot.votes.kinds.base import Kind
from regretless_bot.votes.kinds.ranked import Ranked
from regretless_bot.votes.kinds.seats import Seats
from regretless_bot.votes.kinds.subjects import Subject
from regretless_bot.votes.member_states import Change, Visit
from regretless_bot.votes.members import Configuration, LogEntry, Screen
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import APPROVAL, Option
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import drafts, group, members, results
from regretless_bot.wording.text import Text, spaced

COMPARISONS, SHORTLIST_SIZE = 5, 8
_MOST_CHECKED = 1000
"""Among more combinations, a shortlist is assumed to leave some out."""


@dataclass(frozen=True)
class Combinations(Subject):
    catalogue: str

    is_named_by_people = has_own_list = False
    not_offered = (APPROVAL, "take turns", "votes", "rest winners")
    how_to_change = drafts.HOW_TO_CHANGE_PARTS

    def scope(self, vote: VoteState) -> Text:
        catalogue = catalogue_of(self.catalogue)
        parts = catalogue.attributes
        if prod(map(len, parts.values())) > _MOST_CHECKED:
            return results.COVERS_SHORTLIST
        every = (dict(zip(parts, values, strict=True)) for values in product(*parts.values()))
        allowed = (option_of(catalogue, each).name for each in every if catalogue.allows(each))
        return "" if all(name in vote.names for name in allowed) else results.COVERS_SHORTLIST

    def outline(self, room: int) -> list[Text]:
        return [*describe_catalogue(catalogue_of(self.catalogue), room)]

    def is_news_to(self, ballot: Ballot) -> bool:
        return bool(ballot.size) and not ballot.ranking_taps

    def guesses(self, vote: VoteState, analysis: Analysis) -> dict[int, Order]:
        builder, voters = analysis.in_step(vote, Builder), analysis.voters(vote)
        return {
            person: builder.completed(person, voters[person], vote.options) for person in voters
        }


class Comparing(Ranked):
    """Until the shortlist is drawn."""

    has_options = False
    invitation, more_label = spaced(group.JOINING, group.BUILDING), members.COMPARE_MORE

    def start(self, vote: VoteState, analysis: Analysis) -> None:
        analysis.in_step(vote, Builder)

    def end_joining(self, transition: Transition) -> None:
        vote = transition.vote
        vote.options = transition.analysis.in_step(vote, Builder).shortlist()
        for person in vote.members:
            transition.note(person, Change.SET_BACK)

    def next_screen(self, transition: Transition, person: int) -> Screen | None:
        member, ballot = transition.vote.members[person], transition.ballot(person)
        asked = len(ballot.comparisons)
        if member.visit != Visit.EAGER and (member.stopped or asked >= COMPARISONS):
            return None
        # A guest sees their first before they join, so others' answers must not change it.
        heard: dict[int, Ballot] | None = {} if member.is_guest and not asked else None
        builder = transition.analysis.in_step(transition.vote, Builder, heard)
        shown = builder.comparison(person, ballot)
        if shown is None:
            return None
        planned = COMPARISONS if asked < COMPARISONS else 0
        return Screen("comparison", configurations=shown, number=asked + 1, planned=planned)

    def is_unanswered(self, screen: Screen, ballot: Ballot) -> bool:
        return screen.kind == "comparison"

    def undone(self, transition: Transition, person: int, entry: LogEntry) -> Reply:
        shown, number = entry.configurations, len(transition.ballot(person).comparisons) + 1
        notice: Text = members.UNDID_SKIP if entry.kind == "skip" else members.UNDID_SAME
        if entry.favourite is not None:
            notice = members.UNDID_PICK.format(name=members.parts(shown[entry.favourite]))
        return Reply(Screen("comparison", configurations=shown, number=number), notice)

    def can_say_more(self, ballot: Ballot) -> bool:
        return True

    def when_done(self, ballot: Ballot) -> Text:
        return members.DONE_COMPARING


class _ComparingForSeats(Comparing, Seats): ...


COMPARING_BEFORE: dict[type[Kind], type[Kind]] = {Ranked: Comparing, Seats: _ComparingForSeats}


class Builder:
    """Learns each member's taste from their comparisons."""

    def __init__(self, vote: VoteState) -> None:
        assert vote.catalogue is not None
        self._catalogue = catalogue_of(vote.catalogue)
        self._learner = Configurator(self._catalogue, max_choices=2, seed=vote.seed)

    def remove(self, person: int) -> None:
        if str(person) in self._learner.voters:
            self._learner.remove_voter(str(person))

    def tell(self, vote: VoteState, person: int, ballot: Ballot, before: Ballot | None) -> None:
        answers, told = _compared(ballot), _compared(before) if before else []
        if answers[: len(told)] != told:
            self.remove(person)
            told = []
        for entry in answers[len(told) :]:
            shown = entry.configurations
            self._admit(person)
            self._learner.tell(
                str(person), shown, None if entry.favourite is None else shown[entry.favourite]
            )

    def comparison(self, person: int, ballot: Ballot) -> tuple[Configuration, ...] | None:
        skipped = [entry.configurations for entry in ballot.comparisons if entry.kind == "skip"]
        self._admit(person)
        question = self._learner.next_question(voter=str(person), skipped=skipped)
        if not _compared(ballot):  # Somebody who never answers must have no say in the shortlist.
            self.remove(person)
        return None if question is None else tuple(map(dict, question.options))

    def shortlist(self) -> tuple[Option, ...]:
        drawn = self._learner.shortlist(SHORTLIST_SIZE)
        return tuple(option_of(self._catalogue, each) for each in drawn)

    def completed(self, person: int, ballot: Ballot, options: Sequence[Option]) -> Order:
        """Their order of the live options. What they left open follows their learned taste."""
        parts = [{k: str(v) for k, v in options[each].attributes.items()} for each in ballot.live]
        self._admit(person)
        liked = [parts.index(dict(each)) for each in self._learner.ranked(str(person), parts)]
        order = ballot.order
        for better, worse in combinations(liked, 2):
            if order.unknown[better, worse]:
                order = order.with_ranking([[better], [worse]])
        return order

    def _admit(self, person: int) -> None:
        if str(person) not in self._learner.voters:
            self._learner.add_voter(str(person))


def _compared(ballot: Ballot) -> list[LogEntry]:
    return [entry for entry in ballot.entries if entry.kind == "compare"]
