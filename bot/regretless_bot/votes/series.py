"""A vote that comes round again. Stored as JSON, so a new field needs a default."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum

from regretless_bot.limits import Refusal
from regretless_bot.votes import clock
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.repeats import next_after
from regretless_bot.votes.slots import weeks_later
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import motions

UNANSWERED_BEFORE_PAUSE = 3
MOST_ROUNDS_OF_REST = 10
GAP = 60
"""Between the end of one round and the start of the next."""
_DAY = 24 * 3600


class SeriesAction(StrEnum):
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
    has_offered_regulars: bool = False

    def following(self, moment: float) -> float:
        while self._day(moment := self._next_after(moment)) <= self.served:
            pass
        return moment

    def with_round(self, vote: VoteState, now: float) -> "Series":
        """One opened by hand is the round of its day, and of any before a close that it names."""
        served, moment = self.served, vote.opened_at - _DAY
        while (moment := self._next_after(moment)) < vote.deadline - GAP:
            is_awaited = vote.terms.closes_at and moment > vote.opened_at
            if is_awaited or self._day(moment) == self._day(vote.opened_at):
                served = max(served, self._day(moment))
        series = replace(self, last_round=vote.id, served=served)
        if self.next_at and self._day(self.next_at) <= served:
            return replace(series, next_at=series.following(now))
        return series

    def is_skipping(self, now: float) -> bool:
        return self.next_at is not None and self.next_at > self.following(now)

    def last_due(self, now: float) -> float:
        """After an outage, the last of the rounds that were missed."""
        due = self.next_at or now
        while (later := self.following(due)) <= now:
            due = later
        return due

    def is_overlapped_by(self, open_vote: VoteState, now: float) -> bool:
        return open_vote.series == self.id and open_vote.deadline > now + GAP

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

    def _next_after(self, moment: float) -> float:
        assert self.terms.repeat is not None
        return next_after(self.terms.repeat, moment, clock.zone(self.terms.time_zone))

    def _day(self, moment: float) -> date:
        return day_of(moment, self.terms)


def day_of(moment: float, terms: Terms) -> date:
    return datetime.fromtimestamp(moment, clock.zone(terms.time_zone)).date()


def changed(
    options: Sequence[Option], added: Sequence[Option] = (), removed: Collection[str] = ()
) -> tuple[Option, ...]:
    if (added or removed) and any(option.is_stock for option in options):
        raise Refusal(motions.IS_FIXED)
    kept = {fold(option.name): option for option in options if option.name not in removed}
    return (*kept.values(), *(option for option in added if fold(option.name) not in kept))
