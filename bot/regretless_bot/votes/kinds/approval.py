"""Yes, no or "if need be" to each option. Finding a time is this, about times."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from regretless import Availability
from regretless.availability.result import AvailabilityResult
from regretless_bot.limits import Refusal
from regretless_bot.votes import ties
from regretless_bot.votes.analysis import Analysis, Ask
from regretless_bot.votes.ballots import Ballot, marks_of, numbers_of
from regretless_bot.votes.kinds.base import Kind
from regretless_bot.votes.kinds.marking import is_double_tap, marks_entry
from regretless_bot.votes.layout import most_choices
from regretless_bot.votes.member_events import Action, Press, Rank
from regretless_bot.votes.members import NEXT_MARK, LogEntry, Mark, Remembered, Screen
from regretless_bot.votes.model import Outcome, Standing, VoteState
from regretless_bot.votes.slots import labels
from regretless_bot.votes.spec import APPROVAL, NEED_POINTS, Option, Terms
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import card, marks, members, no_opinion, openings, rolls, series
from regretless_bot.wording.counts import figure
from regretless_bot.wording.text import (
    Clipped,
    OnPage,
    Text,
    bold,
    columns,
    isolated,
    joined,
    lines,
    listed,
    spaced,
)

_CELLS = {"yes": "yes", "maybe": "if need be", "no": "no", None: ""}


class Approval(Kind):
    rules, not_offered = (APPROVAL,), ("goal",)
    ballot, sign_columns, shows_answers = "marks", columns("🚫 "), True
    invitation, one_more = marks.INVITATION, card.MORE_MARKS
    secrecy, lists_names = marks.ONLY_TOTALS, "in a table"
    is_that_meant = members.COUNT_AS_VOTE
    ending, ending_label = Action.MARK_REST, marks.THE_REST[0]
    tap_sign = f"{marks.SIGNS[Mark.NO]} "

    def agreed(self, terms: Terms, chosen: Collection[str], options: Sequence[Option]) -> Terms:
        biased = any(option.head_start or option.weight != 1 for option in options)
        if terms.goal != Terms.goal or terms.additive or biased or {*NEED_POINTS} & {*chosen}:
            raise Refusal(openings.APPROVAL_IS_PLAIN)
        return replace(terms, confidence=None, pairs=False)

    def next_screen(self, transition: Transition, person: int) -> Screen | None:
        """Everyone sees every option: a shorter list would show what the others refused."""
        options = self._unmarked(transition.vote, transition.ballot(person))
        if transition.vote.members[person].stopped or not options:
            return None
        return self.call_back(transition, Ask(person, options))

    def call_back(self, transition: Transition, ask: Ask) -> Screen:
        return Screen("marks", options=ask.options, offer=transition.offer(ask.person))

    def is_unanswered(self, screen: Screen, ballot: Ballot) -> bool:
        return bool(set(screen.options) - ballot.marks.keys())

    def page(self, vote: VoteState, action: Action, number: int = 0) -> Screen:
        size = most_choices(vote, self.sign_columns)
        starts = range(0, len(vote.live), size)
        number %= len(starts)
        return Screen("all marks", options=tuple(vote.live[starts[number] :][:size]), page=number)

    def press(self, transition: Transition, event: Press, screen: Screen) -> Reply | None:
        """A mark counts at once, so that nothing is lost if they never get to the last button."""
        vote, person, said = transition.vote, event.person, transition.ballot(event.person).marks
        option, mark = divmod(event.argument, len(Mark))
        shown = tuple(each for each in screen.options if each in vote.live)
        if screen.kind not in ("marks", "all marks"):
            return None
        if event.action == Action.MARK and option in shown:
            if said.get(option) != mark:
                transition.record(person, marks_entry({option: Mark(mark)}, shown))
            return Reply(replace(screen, options=shown, offer=transition.offer(person)))
        if event.action != Action.MARK_REST:
            return None
        if rest := [each for each in shown if each not in said]:
            transition.record(person, marks_entry(dict.fromkeys(rest, Mark(mark)), shown))
        following = self.page(vote, Action.BALLOT, screen.page + 1)
        is_part = len(shown) < len(vote.live)
        if screen.kind == "all marks" and is_part and following.page > screen.page:
            return Reply(following)
        transition.set_screen(person, Screen("done"))  # A second tap must not answer what follows.
        return Reply()

    def typed(self, transition: Transition, event: Rank) -> Reply:
        """What they name is fine, whatever its order, unless they speak against it."""
        vote, person = transition.vote, event.person
        rest = transition.ballot(person).unmarked if members.REST in event.named else ()
        found = dict.fromkeys(rest, Mark.YES)
        fine = [name for name in event.named if name != members.REST]
        groups = fine, event.if_need_be, (*event.disliked, *event.cannot)
        for mark, names in zip(Mark, groups, strict=True):
            found |= dict.fromkeys(numbers_of(vote, names), mark)
        blank = numbers_of(vote, [name for name in event.aside if name != members.REST])
        if members.REST in event.aside:
            blank += tuple(o for o in transition.ballot(person).unmarked if o not in found)
        found = {option: mark for option, mark in found.items() if option not in blank}
        entry = marks_entry(found, vote.members[person].screen.options)
        if taken := tuple(option for option in blank if option in transition.ballot(person).marks):
            entry = replace(entry, also=(LogEntry("unmark", (taken,)),))
        if found or taken:
            transition.record(person, entry)
        echo = marks.READ_AS.format(marks=_in_words(vote, found)) if found else ""
        return Reply(notice=lines(echo, no_opinion.left_unmarked(labels(vote, blank))))

    def undone(self, transition: Transition, person: int, entry: LogEntry) -> Reply:
        shown = tuple(option for option in entry.shown if option in transition.vote.live)
        vote, found = transition.vote, marks_of(entry)
        blank = [option for each in entry.also for option in each.tiers[0]]
        now = _as_it_stands(vote, transition.ballot(person), [*found, *blank])
        said = lines(_in_words(vote, found), no_opinion.line(labels(vote, blank)))
        undone = marks.UNDONE.format(marks=said)
        notice = OnPage(lines(undone, now and marks.NOW.format(marks=now)), instead=undone)
        return Reply(self.call_back(transition, Ask(person, shown)) if shown else None, notice)

    def how_to_tap(self, vote: VoteState) -> Text:
        ask = marks.ASK_TIMES if vote.options[0].slot else marks.ASK_OPTIONS
        return spaced(bold(ask), card.HOW_TO_END_MARKS)

    def tapped(self, transition: Transition, person: int, option: int) -> Text:
        old = transition.ballot(person).marks.get(option)
        if is_double_tap(transition, person, option):
            kept = _as_it_stands(transition.vote, transition.ballot(person), [option])
            raise Refusal(lines(Clipped(kept, 100), card.JUST_MARKED))
        mark = NEXT_MARK[old]
        transition.record(person, marks_entry({option: mark}))
        noted = spaced(marks.SIGNS[mark], _in_words(transition.vote, {option: mark}))
        return lines(noted, card.TAP_FOR_MAYBE if mark == Mark.NO else card.TAP_AGAIN)

    def ended(self, transition: Transition, person: int) -> Text:
        if rest := transition.ballot(person).unmarked:
            transition.record(person, marks_entry(dict.fromkeys(rest, Mark.YES)))
        said = transition.ballot(person).marks.items()
        return (
            _in_words(transition.vote, {o: m for o, m in said if m != Mark.YES}) or marks.ALL_FINE
        )

    def offer(self, vote: VoteState, ballot: Ballot, past: Sequence[Remembered]) -> LogEntry | None:
        said = {option: mark for old in past for option, mark in old.marks.items()}
        left = {option: said[option] for option in ballot.unmarked if option in said}
        return marks_entry(left) if left else None

    def offered(self, vote: VoteState, ballot: Ballot, offer: LogEntry) -> Text:
        found = {option: mark for option, mark in marks_of(offer).items() if option in vote.live}
        return lines(series.LAST_TIME, _in_words(vote, found))

    def satisfied(self, vote: VoteState, analysis: Analysis) -> dict[str, bool]:
        winners = numbers_of(vote, vote.chosen)
        return {
            str(person): any(ballot.marks.get(winner) != Mark.NO for winner in winners)
            for person, ballot in analysis.voters(vote).items()
        }

    def tally(self, vote: VoteState, analysis: Analysis) -> Availability:
        return analysis.in_step(vote, _Poll).tally

    def question(
        self, vote: VoteState, analysis: Analysis, among: Collection[int], only: int | None
    ) -> Ask | None:
        voters = analysis.voters(vote)
        question = self.tally(vote, analysis).next_question(
            voter=None if only is None else str(only),
            exclude=[str(person) for person in voters.keys() - set(among)],
        )
        if question is None:
            return None
        return Ask(int(question.voter), self._unmarked(vote, voters[int(question.voter)]))

    def absent_matter(self, vote: VoteState, analysis: Analysis, absent: int) -> bool:
        poll = self.tally(vote, analysis)
        is_certain = poll.stop_reason(absent=absent) == "certain"
        return not is_certain or len(poll.result(absent=absent).possible_winners) > 1

    def outcome(self, vote: VoteState, analysis: Analysis, start: Outcome, absent: int) -> Outcome:
        poll = self.tally(vote, analysis)
        result = poll.result()
        matter = start.absent_mattered or (absent and self.absent_matter(vote, analysis, absent))
        said = [ballot.marks for ballot in analysis.voters(vote).values()]
        cannot = Counter(vote.options[o].name for each in said for o in each if each[o] == Mark.NO)
        outcome = replace(start, standings=_standings(result, cannot), absent_mattered=bool(matter))
        return ties.with_tie(vote, outcome.with_verdict(result), poll)

    def exported(self, vote: VoteState, analysis: Analysis) -> list[list[str]]:
        return rows_of(self.tally(vote, analysis), map(str, analysis.voters(vote)))

    def support(self, outcome: Outcome) -> Text:
        best = outcome.standings[0]
        if outcome.votes_cast is not None:  # Details has the rest.
            return rolls.VOTES_FOR.format(
                count=figure(best.score), total=figure(outcome.votes_cast)
            )
        count, unasked = int(best.score), int(best.highest - best.lowest)
        parts = [
            self.subject.how_many_accept.format(count=count, turnout=outcome.turnout),
            marks.IF_NEED_BE.format(count=best.if_need_be) if best.if_need_be else "",
            marks.UNASKED.format(count=unasked) if unasked else "",
        ]
        return joined(", ", filter(None, parts))

    def describe(self, vote: VoteState, ballot: Ballot) -> Text:
        return _as_it_stands(vote, ballot, ballot.live) if ballot.marks else marks.NOTHING_YET

    def when_done(self, ballot: Ballot) -> Text:
        return members.DONE if ballot.unmarked else marks.ALL_MARKED

    def how_to_type(self, vote: VoteState) -> Text:
        return marks.HOW_TO_TYPE

    def reading(self, typed: Rank) -> Text:
        return marks.reading(
            typed.named, typed.if_need_be, typed.disliked + typed.cannot, typed.aside
        )

    def _unmarked(self, vote: VoteState, ballot: Ballot) -> tuple[int, ...]:
        return ballot.unmarked[: most_choices(vote, self.sign_columns)]


class _Poll:
    def __init__(self, vote: VoteState) -> None:
        self.tally = Availability(vote.names)

    def remove(self, person: int) -> None:
        self.tally.remove_voter(str(person))

    def tell(self, vote: VoteState, person: int, ballot: Ballot, before: Ballot | None) -> None:
        if before:
            self.remove(person)
        yes, maybe, no = map(vote.names_of, _by_mark(ballot.marks))
        self.tally.add_voter(str(person), vote.members[person].weight)
        self.tally.tell(str(person), yes=yes, maybe=maybe, no=no)


def rows_of(poll: Availability, voters: Iterable[str] | None = None) -> list[list[str]]:
    ballots, names = map(poll.marks, voters or poll.voters), list(poll.options)
    return [names, *([_CELLS[said.get(name)] for name in names] for said in ballots)]


def _by_mark(found: Mapping[int, Mark]) -> list[list[int]]:
    return [sorted(tier) for tier in marks_entry(found).tiers]


def _in_words(vote: VoteState, found: Mapping[int, Mark]) -> Text:
    return lines(
        *(
            heading.format(names=listed(list(map(isolated, labels(vote, options))), 800))
            for heading, options in zip(marks.HEADINGS, _by_mark(found), strict=True)
            if options
        )
    )


def _as_it_stands(vote: VoteState, ballot: Ballot, options: Collection[int]) -> Text:
    said = {option: mark for option, mark in ballot.marks.items() if option in options}
    left = labels(vote, (option for option in ballot.unmarked if option in options))
    names = listed(list(map(isolated, left)), 800)
    return lines(_in_words(vote, said), names and marks.UNMARKED.format(names=names))


def _standings(result: AvailabilityResult, cannot: Counter[str]) -> tuple[Standing, ...]:
    above = dict(zip(result.ranking[1:], result.counts.values(), strict=False))
    return tuple(
        Standing(
            name,
            score=count.yes + count.maybe,
            lowest=count.yes + count.maybe,
            highest=count.yes + count.maybe + count.unknown,
            certain=not any(each.unknown for each in result.counts.values()),
            tied_with_previous=count == above.get(name),
            cannot=cannot[name],
            if_need_be=int(count.maybe),
        )
        for name, count in result.counts.items()
    )
