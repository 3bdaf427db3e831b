"""The working copy of a vote while one event is handled."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes.analysis import Analysis, Ask
from regretless_bot.votes.ballots import Ballot, steps_taken
from regretless_bot.votes.events import Effect
from regretless_bot.votes.member_states import Change
from regretless_bot.votes.members import LogEntry, Member, Screen
from regretless_bot.votes.model import Reason, VoteState
from regretless_bot.wording import ballot_refusals, offers
from regretless_bot.wording.text import Text, spaced

if TYPE_CHECKING:
    from regretless_bot.votes.kinds import Kind


@dataclass(frozen=True)
class Reply:
    """What the member sees next. Without a screen, that is their next question, if any."""

    screen: Screen | None = None
    notice: Text = ""
    just_ranked: tuple[tuple[int, ...], ...] = ()


@dataclass
class Transition:
    vote: VoteState
    now: float
    analysis: Analysis
    pinged_elsewhere: Callable[[int], float | None]
    """When another vote last pinged this member, if recently."""
    kind_of: Callable[[VoteState], "Kind"]
    effects: list[Effect] = field(default_factory=list)

    @property
    def kind(self) -> "Kind":
        return self.kind_of(self.vote)

    def question(self, among: Collection[int], only: int | None = None) -> Ask | None:
        return self.kind.question(self.vote, self.analysis, among, only) if among else None

    def stop_reason(self) -> Reason | None:
        """Among those who have voted."""
        if self.turnout < self.vote.needed_turnout or not self.kind.has_options:
            return None
        reason = self.kind.tally(self.vote, self.analysis).stop_reason()
        return Reason(reason) if reason else None

    def ballot(self, person: int) -> Ballot:
        return self.analysis.ballot(self.vote, person)

    @property
    def voters(self) -> dict[int, Member]:
        return {person: self.vote.members[person] for person in self.analysis.voters(self.vote)}

    @property
    def turnout(self) -> int:
        return len(self.analysis.voters(self.vote))

    @property
    def absent(self) -> int | None:
        return self.vote.absent(self.turnout)

    def admit(self, person: int) -> None:
        members, limit = self.vote.members, self.kind.most_members or limits.MAX_MEMBERS
        if not self.vote.has_member(person):
            if sum(not member.left for member in members.values()) >= limit:
                raise Refusal(ballot_refusals.VOTE_FULL.format(limit=limit))
            members[person] = members.get(person, Member()).after(Change.ACTED)

    def update(self, person: int, **changes: Any) -> None:
        self.vote.members[person] = replace(self.vote.members[person], **changes)

    def note(self, person: int, change: Change, **changes: Any) -> None:
        """Move a member on to their next states, and update other fields with them."""
        self.vote.members[person] = replace(self.vote.members[person].after(change), **changes)

    def set_screen(self, person: int, screen: Screen) -> None:
        """The same question keeps its serial, so its buttons work in every copy of it."""
        shown, screen = self.vote.members[person].screen, self._in_full(person, screen)
        if screen.asks and content_of(screen) == content_of(shown):
            self.update(person, screen=replace(screen, serial=shown.serial), page=None)
            return
        self.vote.screens_shown += 1
        self.update(person, screen=replace(screen, serial=self.vote.screens_shown), page=None)

    def set_page(self, person: int, page: Screen) -> None:
        """One that is shown again keeps its serial, so that quick taps on it all count."""
        self.vote.screens_shown += 1
        page = replace(page, serial=page.serial or self.vote.screens_shown)
        self.update(person, page=self._in_full(person, page))

    def _in_full(self, person: int, screen: Screen) -> Screen:
        """A guest's page has room for every option to mark."""
        if self.vote.members[person].is_guest and screen.kind in ("marks", "all marks"):
            return replace(screen, options=tuple(self.vote.live))
        return screen

    def record(self, person: int, entry: LogEntry) -> None:
        member = self.vote.members[person]
        if steps_taken(member.log) >= limits.MAX_LOG_ENTRIES:
            full = ballot_refusals.LOG_FULL.format(limit=limits.MAX_LOG_ENTRIES)
            raise Refusal(spaced(full, offers.START_AFRESH))
        since = member.steps_since_stop + member.stopped
        self.update(person, log=(*member.log, entry), steps_since_stop=since)

    def offer(self, person: int) -> LogEntry | None:
        past = self.vote.members[person].earlier
        return self.kind.offer(self.vote, self.ballot(person), past) if past else None

    def wake(self, moment: float) -> None:
        """Have a tick arrive no later than this."""
        if self.vote.wake_at is None or moment < self.vote.wake_at:
            self.vote.wake_at = moment


def content_of(screen: Screen) -> object:
    offer = None if screen.kind == "marks" else screen.offer  # It only shrinks as marks are made.
    return screen.kind, screen.options, screen.configurations, offer
