"""A vote in the making: what its author has typed and tapped. It is read afresh each time."""

from dataclasses import dataclass, field, replace
from datetime import date

from regretless_bot.conversation.kinds_on_offer import KINDS, Asked, Step
from regretless_bot.reading.opening.captions import Captioned
from regretless_bot.reading.opening.proposals import Answers, Attachment, Proposal
from regretless_bot.votes.roll import Entry

# Slots, each followed by the draft's id.
DRAFT, OPENING = "draft", "opening"

_SETTING_OF = {
    Step.NOMINATIONS: "nominations",
    Step.COUNT: "goal",
    Step.VOTERS: "voters",
    Step.SHARING: "rule",
    Step.DEADLINE: "closes",
    Step.REPEAT: "repeat",
}


@dataclass
class Draft:
    """Stored as JSON, so a new field needs a default."""

    id: str
    """Its vote's too."""
    author: int | None
    """None for an anonymous admin, who could be any admin."""
    kind: str
    typed_at: float
    """When a deadline such as "18:00" was said."""
    messages: dict[int, str] = field(default_factory=dict)
    """The author's texts, by message id. The first was the command."""
    additions: list[int] = field(default_factory=list)
    """Those of the messages that add options to a list that was complete."""
    picks: dict[str, int] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    step: Step | None = None
    """None while no draft is on show: it was refused, or its vote is open."""
    is_guided: bool = False
    """On the way through the steps for the first time."""
    is_open: bool = False
    page: int = 0
    """Counts the messages that have shown it."""
    revision: int = 0
    """Counts typed changes, so that Open never opens what its author has not seen."""
    table: Attachment | None = None
    days: list[str] = field(default_factory=list)
    hours: list[str] = field(default_factory=list)
    """Picked from the calendar. Each of the days is offered at each of these."""
    calendar_page: int = 0
    is_from_calendar: bool = False
    """Its times were asked for, so it starts with open ballots."""
    asks_zone: bool = False
    """It has asked for the group's time zone, and will keep the answer."""
    pictures: dict[int, Captioned] = field(default_factory=dict)
    """By message id."""
    album: str = ""
    """That of the last picture. More of it may be on its way."""
    poll: tuple[str, ...] = ()
    """The question and options of the native poll that it started from."""
    poll_message: int | None = None
    is_private: bool = False
    group: str = ""
    """The address of the group that a private draft is for."""
    group_title: str = ""
    post_at: float | None = None
    """It is posted then only if its step is still SCHEDULED. Any change takes it off that step."""
    typed_post_at: str = ""
    """Said before there was a group, by whose clock it is to be read."""
    asked: str = ""
    """The setting that the step ASKED is about."""
    mentions: list[Entry] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self._texts).rstrip()

    @property
    def _texts(self) -> list[str]:
        return [text for at, text in self.messages.items() if text and at not in self.additions]

    @property
    def answers(self) -> Answers:
        days, hours = [date.fromisoformat(day) for day in self.days], ", ".join(self.hours)
        additions = [self.messages[message] for message in self.additions]
        is_titled = self.is_guided or len(self._texts) > 1 or bool(self.pictures)
        pictures = [
            replace(each, after=sum(reply < message for reply in self.additions))
            for message, each in self.pictures.items()
        ]
        return Answers(
            self.picks, self.settings, additions, is_titled, pictures, days, hours, self.mentions
        )

    @property
    def slot(self) -> str:
        return f"{DRAFT}:{self.id}:{self.page}"

    @property
    def setting(self) -> str | None:
        """The one that its step asks for."""
        return self.asked if self.step == Step.ASKED else self.step and _SETTING_OF.get(self.step)

    def unanswered(self, proposal: Proposal) -> list[Asked]:
        """What its kind has yet to ask. Off the guided way, only what it cannot do without."""
        return [
            each
            for each in KINDS[self.kind].asks
            if each.key not in {*proposal.settings, *self.settings}
            and (each.is_needed or self.is_guided)
        ]

    def advance(self, proposal: Proposal) -> None:
        """To the next step that has no answer yet."""
        if asks := self.unanswered(proposal):
            self.step, self.asked = Step.ASKED, asks[0].key
            return
        answered = {*proposal.settings, *self.settings}
        if len(proposal.options) == 2 and not proposal.terms.nominations:
            answered.add("goal")  # Only one of two can be picked.
        if "goal" in answered and proposal.terms.places == 1:
            answered.add("rule")
        due = [step for step in KINDS[self.kind].steps if _SETTING_OF[step] not in answered]
        self.step = due[0] if due and self.is_guided else Step.REVIEW
        self.is_guided = self.step != Step.REVIEW
