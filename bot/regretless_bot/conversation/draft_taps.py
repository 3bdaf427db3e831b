"""What the buttons under a draft ask for."""

from dataclasses import dataclass, replace
from datetime import date

from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.draft import Draft
from regretless_bot.conversation.kinds_on_offer import Step
from regretless_bot.conversation.views.values import Button
from regretless_bot.wording.text import Text

_DRAFT = "d:{draft_id}:{revision}:"


@dataclass(frozen=True, kw_only=True)
class DraftTap(Intent):
    draft_id: str = ""
    revision: int = 0


class OpenDraft(DraftTap, layout=_DRAFT + "open"):
    pass


class CancelDraft(DraftTap, layout=_DRAFT + "cancel"):
    pass


@dataclass(frozen=True)
class PickKind(DraftTap, layout=_DRAFT + "kind:{kind}"):
    kind: str


@dataclass(frozen=True)
class GoTo(DraftTap, layout=_DRAFT + "step:{step}"):
    step: Step


@dataclass(frozen=True)
class Ask(DraftTap, layout=_DRAFT + "ask:{key}"):
    key: str


@dataclass(frozen=True)
class PickReading(DraftTap, layout=_DRAFT + "pick:{doubt}:{index}"):
    doubt: str
    index: int


@dataclass(frozen=True)
class TakeOffer(DraftTap, layout=_DRAFT + "offer:{doubt}"):
    doubt: str


@dataclass(frozen=True)
class Set(DraftTap, layout=_DRAFT + "set:{key}:{value}"):
    key: str
    value: str


@dataclass(frozen=True)
class PickDay(DraftTap, layout=_DRAFT + "day:{day}:{is_on}"):
    day: date
    is_on: bool


@dataclass(frozen=True)
class PickHour(DraftTap, layout=_DRAFT + "hour:{hour}:{is_on}"):
    hour: int
    is_on: bool


@dataclass(frozen=True)
class ShowWeeks(DraftTap, layout=_DRAFT + "weeks:{page}"):
    page: int


class TimesPicked(DraftTap, layout=_DRAFT + "times"):
    pass


class AskForGroup(DraftTap, layout=_DRAFT + "group"):
    pass


@dataclass(frozen=True)
class PostIn(DraftTap, layout=_DRAFT + "in:{minutes}"):
    minutes: int


def draft_button(draft: Draft, label: Text, tap: DraftTap) -> Button:
    return Button(label, replace(tap, draft_id=draft.id, revision=draft.revision))
