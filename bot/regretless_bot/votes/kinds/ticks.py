"""A ballot of one screen, on which members tick options. Its kinds supply the count."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import ClassVar, NamedTuple

from regretless_bot.limits import Refusal
from regretless_bot.votes.analysis import Analysis, Ask
from regretless_bot.votes.ballots import Ballot, numbers_of
from regretless_bot.votes.kinds.base import Kind, Tally, TickList
from regretless_bot.votes.kinds.marking import is_double_tap, marks_entry
from regretless_bot.votes.member_events import Action, Press, Rank
from regretless_bot.votes.members import LogEntry, Mark, Screen
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import card, marks, members, no_opinion, ticks
from regretless_bot.wording.text import Text, clip, columns, isolated, lines, listed


class Ticks(Kind):
    """It is logged as marks, so the secrecy rule reads it. No ballot leaves anything to ask."""

    ballot: ClassVar = "ticks"
    sign_columns, shows_answers = columns(f"{ticks.TICKED} "), True
    ending: ClassVar[Action | None] = Action.MARK_REST
    ending_label, one_more = marks.DONE, ticks.MORE_OR_DONE
    secrecy, lists_names = marks.ONLY_TOTALS, "by option"
    is_that_meant = members.COUNT_AS_VOTE
    takes_one: ClassVar = False
    """A tick then takes the place of any other, and ends the visit."""

    @abstractmethod
    def prompt(self, vote: VoteState, ballot: Ballot) -> tuple[Text, Text]:
        """The question above the list, and a remark under that."""

    def tick_list(self, vote: VoteState, ballot: Ballot) -> TickList:
        return TickList(*self.prompt(vote, ballot), vote.live, ticked(ballot), self.takes_one)

    def next_screen(self, transition: Transition, person: int) -> Screen | None:
        if transition.vote.members[person].stopped or not transition.ballot(person).unmarked:
            return None
        return self.call_back(transition, Ask(person, ()))

    def call_back(self, transition: Transition, ask: Ask) -> Screen:
        return Screen("marks", options=tuple(transition.vote.live))

    def is_unanswered(self, screen: Screen, ballot: Ballot) -> bool:
        return screen.asks and bool(ballot.unmarked)

    def page(self, vote: VoteState, action: Action, number: int = 0) -> Screen:
        return Screen("all marks", options=tuple(vote.live))

    def press(self, transition: Transition, event: Press, screen: Screen) -> Reply | None:
        """A button says which way it goes, so that a double tap is one. A tick counts at once."""
        option, mark = divmod(event.argument, len(Mark))
        if event.action == Action.MARK and option in transition.vote.live:
            self.set_tick(transition, event.person, option, mark == Mark.YES)
            if not self.takes_one:
                return Reply(replace(screen, options=tuple(transition.vote.live)))
        elif event.action == self.ending:
            self.ended(transition, event.person)
        else:
            return None
        return Reply()

    def tapped(self, transition: Transition, person: int, option: int) -> Text:
        old = transition.ballot(person).marks.get(option)
        if is_double_tap(transition, person, option):
            raise Refusal(card.JUST_MARKED)
        self.set_tick(transition, person, option, old != Mark.YES)
        name = isolated(clip(transition.vote.options[option].name, 60))
        return (ticks.TAKEN_BACK if old == Mark.YES else ticks.NOTED).format(name=name)

    def ended(self, transition: Transition, person: int) -> Text:
        _say(transition, person, dict.fromkeys(transition.ballot(person).unmarked, Mark.NO))
        return self.describe(transition.vote, transition.ballot(person))

    def set_tick(self, transition: Transition, person: int, option: int, is_on: bool) -> None:
        if self.takes_one:
            _say(transition, person, _only([option], transition.vote))
        else:
            _say(transition, person, {option: Mark.YES if is_on else Mark.NO})

    def typed(self, transition: Transition, event: Rank) -> Reply:
        """A list is their whole ballot. Speaking for or against options changes only those."""
        vote, person = transition.vote, event.person
        wanted = vote.live if members.REST in event.named else numbers_of(vote, event.named)
        said = _only(wanted, vote) if wanted else {}
        said |= dict.fromkeys(numbers_of(vote, event.if_need_be), Mark.YES)
        said |= dict.fromkeys(numbers_of(vote, (*event.disliked, *event.cannot)), Mark.NO)
        blank = numbers_of(vote, [name for name in event.aside if name != members.REST])
        known = {*said, *ticked(transition.ballot(person))}  # No opinion alone is no ballot.
        _say(transition, person, said | dict.fromkeys(known.intersection(blank), Mark.NO))
        ballot = transition.ballot(person)
        now = self.describe(vote, ballot) if ballot.counts else ""
        return Reply(notice=lines(now, no_opinion.left_unmarked(event.aside)))

    def undone(self, transition: Transition, person: int, entry: LogEntry) -> Reply:
        ballot = transition.ballot(person)
        now = self.describe(transition.vote, ballot) if ballot.counts else ""
        return Reply(notice=lines(ticks.UNDONE, now))

    def tally(self, vote: VoteState, analysis: Analysis) -> Tally:
        return RollCall()

    def question(
        self, vote: VoteState, analysis: Analysis, among: Collection[int], only: int | None
    ) -> Ask | None:
        return None

    def absent_matter(self, vote: VoteState, analysis: Analysis, absent: int) -> bool:
        return absent > 0

    def describe(self, vote: VoteState, ballot: Ballot) -> Text:
        names = listed([isolated(name) for name in vote.names_of(ticked(ballot))], 800)
        return ticks.YOURS.format(names=names) if names else ticks.NONE_TICKED

    def when_done(self, ballot: Ballot) -> Text:
        return marks.ALL_MARKED

    def how_to_type(self, vote: VoteState) -> Text:
        return ticks.HOW_TO_TYPE

    def reading(self, typed: Rank) -> Text:
        fine, refused = [*typed.named, *typed.if_need_be], typed.disliked + typed.cannot
        return marks.reading(fine, (), refused, typed.aside)


class RollCall(NamedTuple):
    """It waits for everyone, or else for the deadline."""

    has_gaps: bool = False

    def stop_reason(self, *, absent: int = 0) -> str | None:
        return None if absent or self.has_gaps else "certain"


def ticked(ballot: Ballot) -> list[int]:
    return sorted(option for option, mark in ballot.marks.items() if mark == Mark.YES)


def _only(options: Iterable[int], vote: VoteState) -> dict[int, Mark]:
    return dict.fromkeys(vote.live, Mark.NO) | dict.fromkeys(options, Mark.YES)


def _say(transition: Transition, person: int, said: Mapping[int, Mark]) -> None:
    """What changes nothing is not logged, so Undo always takes something back."""
    if not said.items() <= transition.ballot(person).marks.items():
        transition.record(person, marks_entry(said))
