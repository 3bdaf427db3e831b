"""A member's private message for one vote."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property

from regretless_bot.conversation import intents
from regretless_bot.conversation.views.announcement import announcement, verdict
from regretless_bot.conversation.views.attendance import zone_note
from regretless_bot.conversation.views.option_buttons import Label, labels, option_rows
from regretless_bot.conversation.views.values import Button, DeepLink, Rows, Space, View
from regretless_bot.limits import MAX_TITLE
from regretless_bot.votes.answers import can_undo
from regretless_bot.votes.ballot_words import describe, offered
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.builder import catalogue_of
from regretless_bot.votes.layout import OPTION_ROWS, PHONE_COLUMNS, most_choices
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.members import Mark, Screen
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import marks, members, nominations, series
from regretless_bot.wording.text import (
    Clipped,
    Text,
    bold,
    clip,
    clip_apart,
    columns,
    dotted,
    isolated,
    italic,
    joined,
    lines,
    listed,
    paragraphs,
    spaced,
)

_NEXT_MARK = {None: Mark.NO, Mark.NO: Mark.IF_NEED_BE, Mark.IF_NEED_BE: Mark.YES, Mark.YES: Mark.NO}
_PHONE_LINES = 32
"""A row of buttons is as high as two."""


@dataclass(frozen=True)
class Content:
    text: Text
    keyboard: Rows = field(default_factory=list)
    question: Text = ""
    """It comes last, next to the buttons that answer it."""


def screen(vote: VoteState, person: int, space: Space, notice: Text = "") -> View:
    if vote.outcome and vote.outcome.told_privately and vote.has_member(person) and not notice:
        return View(announcement(vote, space).text)
    parts = content(vote, person, space)
    notice_room = max(space.share(0.08), space.share(0.7) - len(str(parts.text)))
    text = paragraphs(
        heading(vote, space.share(0.08)), notice and Clipped(notice, notice_room), parts.text
    )
    question = parts.question
    if question and _height(paragraphs(text, question), parts.keyboard) > _PHONE_LINES:
        question = lines(clip(vote.title, PHONE_COLUMNS), question)  # The heading is out of sight.
    return View(paragraphs(text, question), parts.keyboard)


def content(vote: VoteState, person: int, space: Space) -> Content:
    """The same screen in its parts, for a platform that lays them out itself."""
    return _Page(vote, person, space).content()


def heading(vote: VoteState, room: int = MAX_TITLE) -> Text:
    return lines(bold(clip(vote.title, room)), italic(clip(vote.place.title, room // 3)))


def example_ranking(vote: VoteState) -> Text:
    return members.chain([[name] for name in clip_apart(vote.names[:2], 40)])


def _height(text: Text, keyboard: Rows) -> int:
    wrapped = sum(1 + (columns(line) - 1) // PHONE_COLUMNS or 1 for line in str(text).split("\n"))
    return wrapped + 2 * sum(map(bool, keyboard))


@dataclass
class _Page:
    vote: VoteState
    person: int
    space: Space

    @property
    def screen(self) -> Screen:
        member = self.vote.members[self.person]
        return member.page or member.screen

    @property
    def seat(self) -> Seat:
        return self.vote.members[self.person].seat

    @cached_property
    def ballot(self) -> Ballot:
        return Ballot.of(self.vote, self.person)

    def content(self) -> Content:
        if not self.vote.has_member(self.person):
            may_undo = self.vote.is_open and self.screen.kind == "left"
            return Content(members.LEFT, [[self._button(members.UNDO, Action.UNDO)] * may_undo])
        if not self.vote.is_open:
            return Content(self._ending())
        return {
            "question": self._question,
            "comparison": self._comparison,
            "marks": self._marks,
            "all marks": self._marks,
            "nominate": lambda: Content(nominations.ASK),
            "done": self._done,
            "ballot": self._ballot,
            "least": self._picker,
            "cant": self._picker,
        }[self.screen.kind]()

    def _ending(self) -> Text:
        if self.vote.outcome:
            return members.CLOSED_WITH.format(verdict=verdict(self.vote))
        return members.CANCELLED

    def _button(self, text: Text, action: Action, argument: int = 0) -> Button:
        return Button(text, intents.Answer(self.vote.id, self.screen.serial, action, argument))

    def _option(self, text: Text, label: Label, action: Action, argument: int) -> Button:
        return replace(self._button(text, action, argument), note=label.note)

    def _undo(self) -> list[Button]:
        return [self._button(members.UNDO, Action.UNDO)] * can_undo(self.vote, self.person)

    def _withdraw(self) -> list[Button]:
        """The private chat has /leave."""
        is_offered = self.seat != Seat.PRIVATE and self.screen.is_page
        return [self._button(members.WITHDRAW, Action.WITHDRAW)] * is_offered

    def _stop(self) -> Button:
        if self.vote.members[self.person].stopped and not self.screen.asks:
            return self._button(members.RESUME, Action.RESUME)
        return self._button(members.STOP, Action.STOP)

    def _last_time(self) -> Text:
        offer = self.screen.offer
        return offered(self.vote, self.ballot, offer) if offer else ""

    def _as_last_time(self) -> list[Button]:
        if not self.screen.offer:
            return []
        clear = [self._button(series.CLEAR_MEMORY, Action.CLEAR_MEMORY)] * self.screen.is_page
        return [self._button(series.SAME_AS_LAST_TIME, Action.AS_LAST_TIME), *clear]

    def _newcomer(self) -> tuple[Text, list[Button]]:
        if not self.screen.newcomer or not set(self.screen.newcomer) <= set(self.vote.live):
            return "", []
        new, old = (isolated(clip(self.vote.options[o].name, 60)) for o in self.screen.newcomer)
        verdicts = enumerate((series.SAME_AND_BETTER, series.SAME_AND_WORSE), 1)
        row = [self._button(label, Action.AS_LAST_TIME, number) for number, label in verdicts]
        return series.BETTER_OR_WORSE.format(new=new, old=old), row

    def _asking(self, prompt: Text, text: Text, choices: Rows, remark: Text = "") -> Content:
        screen = self.screen
        progress = members.progress(screen.number, screen.planned)
        cant = [self._button(members.CANT, Action.CANT)] * (not self.vote.is_building)
        newcomer, verdicts = self._newcomer()
        may_finish = self.vote.terms.is_proportional and self.ballot.order.above.any()
        keyboard = [
            self._as_last_time(),
            verdicts,
            *choices,
            [self._button(members.SAME, Action.SAME), self._button(members.SKIP, Action.SKIP)],
            [self._button(members.FINISH, Action.FINISH)] if may_finish else [],
            [*self._undo(), *cant, self._stop()],
        ]
        text = paragraphs([self._last_time(), newcomer], text)
        return Content(text, keyboard, lines(bold(prompt), italic(dotted(progress, remark))))

    def _offer(
        self, rows: Sequence[list[int]], marked: Set[int] = frozenset()
    ) -> tuple[Text, Rows]:
        shown = labels(self.vote, [option for row in rows for option in row], self.space)
        choices = [
            [
                self._option("🚫 " * (o in marked) + shown[o].text, shown[o], Action.PICK, o)
                for o in row
            ]
            for row in rows
        ]
        return lines(*(label.line for label in shown.values())), choices

    def _question(self) -> Content:
        count, shown = len(self.vote.live), len(self.screen.options)
        text, choices = self._offer(option_rows(self.vote, self.person, self.screen.options))
        place, contenders = self.ballot.placed + 1, set(next(self.ballot.contenders(), ()))
        if contenders == set(self.screen.options):
            return self._asking(members.your_choice(place), text, choices)
        is_for_place = contenders > set(self.screen.options)
        is_some = count > shown >= most_choices(self.vote) > 2
        remark = dotted(
            members.FOR_PLACE.format(place=place) if is_for_place else members.TO_COMPARE,
            members.SOME_OF_MANY.format(shown=shown, count=count) if is_some else "",
        )
        prompt = members.BEST_OF_TWO if shown == 2 else members.BEST_OF_MANY
        return self._asking(prompt, text, choices, remark)

    def _comparison(self) -> Content:
        assert self.vote.catalogue is not None
        catalogue, shown = catalogue_of(self.vote.catalogue), self.screen.configurations
        differing = [name for name in shown[0] if len({each[name] for each in shown}) > 1]
        room = self.space.for_list // (3 * len(shown[0]))
        blocks, choices = [], []
        for index, (letter, configuration) in enumerate(zip("AB", shown, strict=True)):
            price = members.price(catalogue.price(configuration), catalogue.currency)
            parts = [
                joined(": ", [clip(name, room // 2), bold(clip(configuration[name], room // 2))])
                for name in differing
            ]
            blocks.append([dotted(bold(letter), price), *parts])
            values = ", ".join(configuration[name] for name in differing)
            choices.append([self._button(f"{letter}: {values}", Action.PICK, index)])
        shared = [f"{name} {value}" for name, value in shown[0].items() if name not in differing]
        both = (
            members.IN_BOTH.format(values=listed(shared, self.space.for_list // 3))
            if shared
            else ""
        )
        return self._asking(members.BEST_OF_TWO, paragraphs(*blocks, both), choices)

    def _marks(self) -> Content:
        vote, screen, said = self.vote, self.screen, self.ballot.marks
        shown = tuple(option for option in screen.options if option in vote.live)
        names = labels(vote, shown, self.space)

        def toggle(option: int) -> Button:
            mark = said.get(option)
            label = spaced("" if mark is None else marks.SIGNS[mark], names[option].text)
            return self._option(
                label, names[option], Action.MARK, option * len(Mark) + _NEXT_MARK[mark]
            )

        left = sum(option not in said for option in shown)
        fine, none = (marks.ALL_FINE, marks.NONE) if left == len(shown) else marks.THE_REST
        rest = [
            self._button(fine if left else marks.DONE, Action.MARK_REST, Mark.YES),
            *[self._button(none, Action.MARK_REST, Mark.NO)] * bool(left),
        ]
        is_whole, is_part = screen.kind == "all marks", len(shown) < len(vote.live)
        label = members.NEXT_PAGE if is_whole else marks.SHOW_ALL.format(count=len(vote.live))
        further = [self._button(label, Action.BALLOT, screen.page + is_whole)] * is_part
        rows = [list(map(toggle, row)) for row in option_rows(vote, self.person, shown)]
        zone = "" if self.space.is_page else zone_note(vote, shown)
        return Content(
            paragraphs(self._last_time(), [*(name.line for name in names.values()), zone]),
            [
                self._as_last_time(),
                *rows,
                rest,
                [*self._undo(), *further, *self._withdraw(), self._stop()],
            ],
            lines(
                bold(marks.ASK_TIMES if vote.terms.is_for_times else marks.ASK_OPTIONS),
                italic(marks.HOW_TO),
                italic(members.SOME_OF_MANY.format(shown=len(shown), count=len(vote.live)))
                if is_part
                else "",
            ),
        )

    def _done(self) -> Content:
        building, stopped = self.vote.is_building, self.vote.members[self.person].stopped
        is_approval = self.vote.terms.is_approval
        can_go_on = not is_approval and (building or bool(self.ballot.order.unknown.any()))
        if not self.ballot.counts:
            text = members.STOPPED_UNCOUNTED if stopped else members.NOT_COUNTED
        elif stopped:
            text = members.STOPPED
        elif building:
            text = members.DONE_COMPARING
        elif is_approval:
            text = (
                members.DONE if len(self.ballot.marks) < len(self.vote.live) else marks.ALL_MARKED
            )
        elif self.vote.terms.is_proportional and not can_go_on:
            text = marks.ALL_MARKED
        else:
            text = members.DONE if can_go_on else members.ALL_RANKED
        more = self._button(members.COMPARE_MORE if building else members.MORE, Action.MORE)
        mine = self._button(members.MY_BALLOT, Action.BALLOT)
        keyboard = [[more] * can_go_on + [mine] * (not building), [*self._undo(), self._stop()]]
        if self.seat == Seat.ROOM_ONLY and text in (members.DONE, members.DONE_COMPARING):
            allow = Button(members.ALLOW_MESSAGES, DeepLink("ballot", self.vote.id))
            text = members.COMPARED_IN_ROOM if building else members.DONE_IN_ROOM
            return Content(text, [[allow], *keyboard])
        return Content(text, keyboard)

    def _ballot(self) -> Content:
        is_in_room = self.seat != Seat.PRIVATE
        how = members.HOW_TO_CORRECT.format(example=example_ranking(self.vote))
        text = paragraphs(
            Clipped(describe(self.vote, self.ballot), self.space.share(0.55)),
            self._last_time(),
            italic(members.TYPE_IN_PRIVATE if is_in_room else how),
        )
        more = [self._button(members.MORE, Action.MORE)] * bool(self.ballot.order.unknown.any())
        clear = [self._button(members.START_OVER, Action.CLEAR)] * self.ballot.counts
        keyboard = [
            self._as_last_time(),
            [self._button(members.LEAST, Action.LEAST), self._button(members.CANT, Action.CANT)],
            [*more, *clear, *self._withdraw()],
            [*self._undo(), self._stop(), self._button(members.BACK, Action.BACK)],
        ]
        return Content(text, keyboard)

    def _picker(self) -> Content:
        screen, is_least = self.screen, self.screen.kind == "least"
        rows = option_rows(self.vote, self.person, self.vote.live)
        pages = range(0, len(rows), OPTION_ROWS)
        start = pages[screen.page % len(pages)]
        text, choices = self._offer(rows[start : start + OPTION_ROWS], self.ballot.cannot)
        turn = Action.LEAST if is_least else Action.CANT
        next_page = self._button(members.NEXT_PAGE, turn, (screen.page + 1) % len(pages))
        back = self._button(members.BACK, Action.BACK if screen.from_question else Action.BALLOT)
        hint = members.HOW_TO_UNMARK if self.ballot.cannot and not is_least else ""
        question = lines(bold(members.PICK_LEAST if is_least else members.PICK_CANT), italic(hint))
        keyboard = [*choices, [next_page] * (len(pages) > 1), [back, self._stop()]]
        return Content(text, keyboard, question)
