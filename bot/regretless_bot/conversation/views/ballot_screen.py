"""What a member is asked or told in one vote. Each platform lays it out."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from regretless_bot.conversation import intents
from regretless_bot.conversation.views import rolls
from regretless_bot.conversation.views.announcement import verdict
from regretless_bot.conversation.views.values import Button, DeepLink, Rows
from regretless_bot.votes import naming
from regretless_bot.votes.answers import can_undo
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.catalogues import catalogue_of
from regretless_bot.votes.kinds import TickList, kind_of
from regretless_bot.votes.layout import most_choices
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.members import Configuration, Mark
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import marks, members, no_opinion, nominations, series
from regretless_bot.wording.naming import NOT_SECRET, SHOWN_AS
from regretless_bot.wording.text import (
    Text,
    bold,
    clip,
    dotted,
    isolated,
    lines,
    spaced,
)

_MAY_I_WRITE: dict[Text, Text] = {
    members.DONE: members.DONE_IN_ROOM,
    members.DONE_COMPARING: members.COMPARED_IN_ROOM,
}


class Picks(NamedTuple):
    """One tap picks one of these options."""

    options: Sequence[int]
    ruled_out: Set[int] = frozenset()
    turn: Action | None = None
    """Of a list that may be cut into pages: what shows another."""


class Marks(NamedTuple):
    """Each of these options takes a mark."""

    options: Sequence[int]
    said: Mapping[int, Mark]


class Pair(NamedTuple):
    """One tap picks one of two combinations."""

    differing: Sequence[Configuration]
    prices: Sequence[Text]
    shared: Sequence[str]


class BallotScreen(NamedTuple):
    """It has a question, a standing or their ballot."""

    question: Text = ""
    standing: Text = ""
    receipt: Text = ""
    ballot: Text = ""
    progress: Text = ""
    remark: Text = ""
    last_time: Text = ""
    shortcuts: Rows = ()
    """They come first, and confirm `last_time` or complete what was just typed."""
    choices: Picks | Marks | Pair | TickList | None = None
    controls: Rows = ()
    warning: Text = ""
    """To be read before they answer."""


def screen_of(vote: VoteState, person: int) -> BallotScreen:
    screens = _Screens(vote, person)
    shown = screens.present()
    if not (vote.is_open and naming.are_ballots_open(vote) and shown.choices):
        return shown
    name = isolated(screens.member.name)
    warning = spaced(NOT_SECRET, SHOWN_AS.format(name=name) if name else "")
    return shown._replace(warning=warning)


def answer(vote: VoteState, person: int, action: Action, argument: int = 0) -> intents.Answer:
    """To the screen that they are shown now."""
    member = vote.members[person]
    return intents.Answer(vote.id, (member.page or member.screen).serial, action, argument)


def tick(vote: VoteState, person: int, ticks: TickList, option: int) -> intents.Answer:
    mark = Mark.NO if option in ticks.ticked and not ticks.takes_one else Mark.YES
    return answer(vote, person, Action.MARK, option * len(Mark) + mark)


@dataclass
class _Screens:
    vote: VoteState
    person: int

    def __post_init__(self) -> None:
        self.member = self.vote.members[self.person]
        self.screen = self.member.page or self.member.screen

    @cached_property
    def ballot(self) -> Ballot:
        return Ballot.of(self.vote, self.person)

    def present(self) -> BallotScreen:
        shown = self._shown()
        if self.screen.just_ranked and self.vote.is_open:
            first = self._button(members.ABOVE_REST, Action.ABOVE_REST, len(self.member.log))
            shown = shown._replace(shortcuts=[[first], *shown.shortcuts])
        if shown.question or shown.ballot or self.member.left or not self.ballot.counts:
            return shown
        return shown._replace(receipt=rolls.to_voter(self.vote, self.person))

    def _shown(self) -> BallotScreen:
        vote = self.vote
        if self.member.left:
            may_undo = vote.is_open and self.screen.kind == "left"
            undo = [self._button(members.UNDO, Action.UNDO)] if may_undo else []
            return BallotScreen(standing=members.LEFT, controls=[undo])
        if vote.outcome:
            closed = members.CLOSED_WITH.format(verdict=verdict(vote))
            has_missed = vote.outcome.standings and kind_of(vote).subject.is_news_to(self.ballot)
            word = kind_of(vote).word_to(vote, self.person)
            missed = members.MISSED_LIST if has_missed else ""
            return BallotScreen(standing=lines(bold(word), closed, missed))
        if not vote.is_open:
            return BallotScreen(standing=members.CANCELLED)
        return {
            "question": self._question,
            "comparison": self._comparison,
            "marks": self._marks,
            "all marks": self._marks,
            "nominate": lambda: BallotScreen(
                standing=spaced(nominations.ASK, kind_of(self.vote).how_to_add)
            ),
            "done": self._done,
            "ballot": self._ballot,
            "least": self._picker,
            "cant": self._picker,
            "aside": self._aside_list,
        }[self.screen.kind]()

    def _button(self, text: Text, action: Action, argument: int = 0) -> Button:
        return Button(text, answer(self.vote, self.person, action, argument))

    def _undo(self) -> list[Button]:
        return [self._button(members.UNDO, Action.UNDO)] if can_undo(self.vote, self.person) else []

    def _withdraw(self) -> list[Button]:
        """The private chat has /leave."""
        is_offered = self.member.seat != Seat.PRIVATE and self.screen.is_page
        return [self._button(members.WITHDRAW, Action.WITHDRAW)] if is_offered else []

    def _stand_aside(self) -> list[Button]:
        is_offered = kind_of(self.vote).no_opinion(self.vote)
        return [self._button(no_opinion.BUTTON, Action.ASIDE)] if is_offered else []

    def _stop(self) -> Button:
        if self.member.stopped and not self.screen.asks:
            return self._button(members.RESUME, Action.RESUME)
        return self._button(members.STOP, Action.STOP)

    def _with_last_time(self, shown: BallotScreen) -> BallotScreen:
        vote, screen = self.vote, self.screen
        if not screen.offer:
            return shown
        text = kind_of(vote).offered(vote, self.ballot, screen.offer)
        clear = [self._button(series.CLEAR_MEMORY, Action.CLEAR_MEMORY)] if screen.is_page else []
        rows = [[self._button(series.SAME_AS_LAST_TIME, Action.AS_LAST_TIME), *clear]]
        if screen.newcomer and set(screen.newcomer) <= set(vote.live):
            new, old = (isolated(clip(vote.options[o].name, 60)) for o in screen.newcomer)
            text = lines(text, series.BETTER_OR_WORSE.format(new=new, old=old))
            verdicts = enumerate((series.SAME_AND_BETTER, series.SAME_AND_WORSE), 1)
            rows.append([self._button(label, Action.AS_LAST_TIME, n) for n, label in verdicts])
        return shown._replace(last_time=text, shortcuts=rows)

    def _asking(self, question: Text, choices: Picks | Pair, remark: Text = "") -> BallotScreen:
        progress = members.progress(self.screen.number, self.screen.planned)
        cant = [self._button(members.CANT, Action.CANT)] if isinstance(choices, Picks) else []
        passes = self._button(members.SAME, Action.SAME), self._button(members.SKIP, Action.SKIP)
        may_finish = kind_of(self.vote).can_finish(self.ballot)
        controls = [
            [*passes, *self._stand_aside()],
            [self._button(members.FINISH, Action.FINISH)] if may_finish else [],
            [*self._undo(), *cant, self._stop()],
        ]
        return self._with_last_time(
            BallotScreen(
                question, progress=progress, remark=remark, choices=choices, controls=controls
            )
        )

    def _question(self) -> BallotScreen:
        options, count = self.screen.options, len(self.vote.live)
        place, contenders = self.ballot.placed + 1, set(next(self.ballot.contenders(), ()))
        if contenders == set(options):
            return self._asking(members.your_choice(place), Picks(options))
        is_for_place = contenders > set(options)
        is_some = count > len(options) >= most_choices(self.vote) > 2
        remark = dotted(
            members.FOR_PLACE.format(place=place) if is_for_place else members.TO_COMPARE,
            members.SOME_OF_MANY.format(shown=len(options), count=count) if is_some else "",
        )
        question = members.BEST_OF_TWO if len(options) == 2 else members.BEST_OF_MANY
        return self._asking(question, Picks(options), remark)

    def _comparison(self) -> BallotScreen:
        assert self.vote.catalogue is not None
        catalogue, shown = catalogue_of(self.vote.catalogue), self.screen.configurations
        differing = [name for name in shown[0] if len({each[name] for each in shown}) > 1]
        pair = Pair(
            [{name: each[name] for name in differing} for each in shown],
            [members.price(catalogue.price(each), catalogue.currency) for each in shown],
            [f"{value} ({name})" for name, value in shown[0].items() if name not in differing],
        )
        return self._asking(members.BEST_OF_TWO, pair)

    def _ticks(self, ticks: TickList) -> BallotScreen:
        kind = kind_of(self.vote)
        done = [self._button(kind.ending_label, kind.ending)] if kind.ending else []
        controls = [done, [*self._undo(), *self._withdraw()]]
        return BallotScreen(ticks.question, remark=ticks.remark, choices=ticks, controls=controls)

    def _marks(self) -> BallotScreen:
        if ticks := kind_of(self.vote).tick_list(self.vote, self.ballot):
            return self._ticks(ticks)
        vote, screen, said = self.vote, self.screen, self.ballot.marks
        shown, count = [option for option in screen.options if option in vote.live], len(vote.live)
        left = sum(option not in said for option in shown)
        fine, none = (marks.ALL_FINE, marks.NONE) if left == len(shown) else marks.THE_REST
        rest = [
            self._button(fine if left else marks.DONE, Action.MARK_REST, Mark.YES),
            *([self._button(none, Action.MARK_REST, Mark.NO)] if left else []),
        ]
        is_whole, is_part = screen.kind == "all marks", len(shown) < count
        label = members.NEXT_PAGE if is_whole else marks.SHOW_ALL.format(count=count)
        further = [self._button(label, Action.BALLOT, screen.page + is_whole)] if is_part else []
        asked = BallotScreen(
            kind_of(vote).subject.which_are_out,
            remark=members.SOME_OF_MANY.format(shown=len(shown), count=count) if is_part else "",
            choices=Marks(shown, said),
            controls=[rest, [*self._undo(), *further, *self._withdraw(), self._stop()]],
        )
        return self._with_last_time(asked)

    def _done(self) -> BallotScreen:
        kind, stopped = kind_of(self.vote), self.member.stopped
        text: Text
        if not self.ballot.counts:
            text = members.STOPPED_UNCOUNTED if stopped else members.NOT_COUNTED
        else:
            text = members.STOPPED if stopped else kind.when_done(self.ballot)
        further = []
        if kind.can_say_more(self.ballot):
            further.append(self._button(kind.more_label, Action.MORE))
        if kind.has_options:
            further.append(self._button(members.MY_BALLOT, Action.BALLOT))
        is_over = self.ballot.counts and kind.tick_list(self.vote, self.ballot)  # Nothing follows.
        controls = [further, [*self._undo(), *([] if is_over else [self._stop()])]]
        if self.member.seat == Seat.ROOM_ONLY and text in _MAY_I_WRITE:
            allow = Button(members.ALLOW_MESSAGES, DeepLink("ballot", self.vote.id))
            return BallotScreen(standing=_MAY_I_WRITE[text], controls=[[allow], *controls])
        return BallotScreen(standing=text, controls=controls)

    def _ballot(self) -> BallotScreen:
        more = [self._button(members.MORE, Action.MORE)] if self.ballot.order.unknown.any() else []
        clear = [self._button(members.START_OVER, Action.CLEAR)] if self.ballot.counts else []
        controls = [
            [self._button(members.LEAST, Action.LEAST), self._button(members.CANT, Action.CANT)],
            [*self._stand_aside(), *more],
            [*clear, *self._withdraw()],
            [*self._undo(), self._stop(), self._button(members.BACK, Action.BACK)],
        ]
        own = kind_of(self.vote).describe(self.vote, self.ballot)
        return self._with_last_time(BallotScreen(ballot=own, controls=controls))

    def _aside_list(self) -> BallotScreen:
        vote, aside = self.vote, self.ballot.aside
        ticks = TickList(no_opinion.WHICH, kind_of(vote).no_opinion(vote), vote.live, aside, False)
        back = Action.BACK if self.screen.from_question else Action.BALLOT
        controls = [
            [self._button(no_opinion.INVERT, Action.INVERT)] if aside else [],
            [self._button(marks.DONE if aside else members.BACK, back)],
        ]
        return BallotScreen(ticks.question, remark=ticks.remark, choices=ticks, controls=controls)

    def _picker(self) -> BallotScreen:
        is_least, cannot = self.screen.kind == "least", self.ballot.cannot
        back = Action.BACK if self.screen.from_question else Action.BALLOT
        return BallotScreen(
            members.PICK_LEAST if is_least else members.PICK_CANT,
            remark=members.HOW_TO_UNMARK if cannot and not is_least else "",
            choices=Picks(self.vote.live, cannot, Action.LEAST if is_least else Action.CANT),
            controls=[[self._button(members.BACK, back), self._stop()]],
        )
