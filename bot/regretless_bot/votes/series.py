"""A vote that comes round again. Stored as JSON, so a new field needs a default."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum

from regretless_bot.limits import Refusal
from regretless_bot.reading import times
from regretless_bot.reading.model import Option, Terms
from regretless_bot.reading.names import fold
from regretless_bot.reading.opening.meetings import closing_in_time, weeks_later
from regretless_bot.reading.repeats import next_after
from regretless_bot.reading.timed_terms import with_deadline
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Spec

UNANSWERED_BEFORE_PAUSE = 3
MOST_ROUNDS_OF_REST = 10
_GAP = 60
"""Between the end of one round and the start of the next."""
_TIME_TO_VOTE = 300
_DAY = 24 * 3600


class Step(StrEnum):
    """The values travel in buttons."""

    SKIP = "skip"
    PAUSE = "pause"
    RESUME = "resume"
    END = "end"


@dataclass(frozen=True)
class Series:
    id: str
    title: str
    options: tuple[Option, ...]
    terms: Terms
    next_at: float | None
    """None while it is paused."""
    last_round: str
    description: str = ""
    catalogue: str | None = None
    room_title: str = ""
    topic: int | None = None
    follows_group_zone: bool = True
    winners: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By round, the newest last."""
    unanswered: int = 0
    """Rounds in a row."""
    served: date = date.min
    """The last day of its rhythm that has had a round. No day gets a second."""

    def following(self, moment: float) -> float:
        while self._day(moment := self._next_after(moment)) <= self.served:
            pass
        return moment

    def with_round(self, vote: VoteState, now: float) -> "Series":
        """One opened by hand is the round of its day, and of any before a close that it names."""
        served, moment = self.served, vote.opened_at - _DAY
        while (moment := self._next_after(moment)) < vote.deadline - _GAP:
            is_awaited = vote.terms.closes_at and moment > vote.opened_at
            if is_awaited or self._day(moment) == self._day(vote.opened_at):
                served = max(served, self._day(moment))
        series = replace(self, last_round=vote.id, served=served)
        if self.next_at and self._day(self.next_at) <= served:
            return replace(series, next_at=series.following(now))
        return series

    def is_skipping(self, now: float) -> bool:
        return self.next_at is not None and self.next_at > self.following(now)

    def moved(self, before: "Series", now: float) -> "Series":
        """To its new rhythm. A round that was skipped stays so, on its new day."""
        if before.next_at and before.is_skipping(now):
            now = max(now, before.next_at - (before.following(before.next_at) - before.next_at) / 2)
        terms, opens = self.terms, self.following(now)
        if terms.closes_at == before.terms.closes_at:
            terms = shifted(terms, before.following(now), opens)
        return replace(self, terms=terms, next_at=opens, unanswered=0)

    def last_due(self, now: float) -> float:
        """After an outage, the last of the rounds that were missed."""
        due = self.next_at or now
        while (later := self.following(due)) <= now:
            due = later
        return due

    def is_too_late(self, now: float) -> bool:
        """Whether the round that is due would be all but over, or the next one is nearer."""
        due = self.last_due(now)
        closes = self.round_at(due).deadline
        is_over = closes - now < min(_TIME_TO_VOTE, (closes - due) / 2)
        return is_over or self.following(now) - now < now - due

    def is_overlapped_by(self, open_vote: VoteState, now: float) -> bool:
        return open_vote.series == self.id and open_vote.deadline > now + _GAP

    def terms_for_another_round(self, now: float) -> Terms:
        """A second go on the same day does not wait for the next day's close."""
        is_second = self._day(now) == self.served
        return shifted(self.terms, self.following(now), now) if is_second else self.terms

    def after_due_round(self, now: float) -> "Series":
        """Whether or not it could open."""
        options = weeks_later(self.options, self.terms, now)
        served = self._day(self.last_due(now))
        return replace(self, options=options, served=served, next_at=self.following(now))

    def resting(self) -> tuple[str, ...]:
        """Recent winners, the newest first, for as long as enough is left to choose from."""
        rounds = list(self.winners.values())[::-1][: self.terms.rest_winners]
        names = [option.name for option in self.options]
        recent = dict.fromkeys(name for chosen in rounds for name in chosen if name in names)
        return tuple(recent)[: max(len(names) - self.terms.places - 1, 0)]

    def with_result(self, round_id: str, chosen: tuple[str, ...], turnout: int) -> "Series":
        """A round that is reopened or recounted is still one round."""
        unanswered = 0 if turnout else self.unanswered + (round_id not in self.winners)
        winners = dict(list((self.winners | {round_id: chosen}).items())[-MOST_ROUNDS_OF_REST:])
        next_at = None if unanswered >= UNANSWERED_BEFORE_PAUSE else self.next_at
        return replace(self, winners=winners, unanswered=unanswered, next_at=next_at)

    def round_at(self, now: float, due: float | None = None) -> Spec:
        """It closes before the next one. If it opens later than `due`, a named close holds."""
        options = changed(weeks_later(self.options, self.terms, now), removed=self.resting())
        proposal = copy_of(self.title, options, self.terms, self.catalogue, self.description, now)
        room = self.following(now) - _GAP - now
        if due and self.terms.closes_at:
            room = min(room, self.round_at(due).deadline - now)
        if (length := proposal.deadline - now) <= room:
            return proposal
        share, terms = room / length, proposal.terms
        terms = replace(
            terms, nominations=terms.nominations * share, duration=terms.duration * share
        )
        return replace(proposal, terms=terms, deadline=now + room)

    def _next_after(self, moment: float) -> float:
        assert self.terms.repeat is not None
        return next_after(self.terms.repeat, moment, times.zone(self.terms.time_zone))

    def _day(self, moment: float) -> date:
        return _day_of(moment, self.terms)


def shifted(terms: Terms, before: float, opens: float) -> Terms:
    """For a round that opens at another time. If its close would slip by a day, it moves along."""
    if terms.closes_at is None:
        return terms
    old, new = (_closing_after(terms, moment) for moment in (before, opens))
    days_before, days = (
        _day_of(moment + each.nominations + each.duration, terms) - _day_of(moment, terms)
        for moment, each in ((before, old), (opens, new))
    )
    return replace(old, closes_at=None) if days > days_before else terms


def _day_of(moment: float, terms: Terms) -> date:
    return datetime.fromtimestamp(moment, times.zone(terms.time_zone)).date()


def _closing_after(terms: Terms, now: float) -> Terms:
    with suppress(Refusal):  # A date in the past: a copy runs for as long as the original.
        return with_deadline(terms, terms.closes_at, now) if terms.closes_at else terms
    return terms


def changed(
    options: Sequence[Option], added: Sequence[Option] = (), removed: Collection[str] = ()
) -> tuple[Option, ...]:
    kept = {fold(option.name): option for option in options if option.name not in removed}
    return (*kept.values(), *(option for option in added if fold(option.name) not in kept))


def copy_of(
    title: str,
    options: Sequence[Option],
    terms: Terms,
    catalogue: str | None,
    description: str,
    now: float,
) -> Spec:
    """The same vote, opening now."""
    terms = _closing_after(terms, now)
    options = () if catalogue else weeks_later(options, terms, now)
    deadline = now + terms.nominations + terms.duration
    return closing_in_time(Spec(title, options, terms, deadline, catalogue, description), now)
