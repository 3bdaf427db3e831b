"""All that a person can ask for, whether by a command, a button or a form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import PlainValidator

from regretless_bot.conversation.buttons import Intent
from regretless_bot.votes import member_events
from regretless_bot.votes.roll import Entry, Guest
from regretless_bot.votes.series import SeriesAction
from regretless_bot.votes.spec import Option, Spec, Terms
from regretless_bot.wording.text import Text


@dataclass(frozen=True)
class OnVote(Intent):
    vote_id: str


@dataclass(frozen=True)
class Choose(Intent, layout="w:{choice_id}:{index}"):
    """The answer to a "which one?" question. One past the last choice declines them all."""

    choice_id: str
    index: int


# A member's own ballot
@dataclass(frozen=True)
class Start(Intent):
    """The bot is greeted, or in private a vote's link is followed."""

    vote_id: str = ""


class VoteHere(OnVote, layout="c:{vote_id}:ballot"):
    """In the room if the platform can show a ballot to its voter alone, and else in private."""


class VoteInPrivate(OnVote, layout="c:{vote_id}:join"):
    pass


@dataclass(frozen=True)
class Answer(OnVote, layout="s:{vote_id}:{serial}:{action}:{argument}"):
    """To the member's own screen with this serial number."""

    serial: int
    action: member_events.Action
    argument: int = 0


@dataclass(frozen=True)
class Tap(OnVote, layout="t:{vote_id}:{action}:{argument}"):
    """On the card, which is the same for everyone."""

    action: member_events.Action
    argument: int = 0


@dataclass(frozen=True)
class Rank(OnVote):
    ranking: member_events.Rank
    """Whatever person it names, it is the sender's."""
    seen: str | None = None
    """How many steps their ballot had, as its page sends that back."""


class ShowBallot(OnVote):
    pass


class Stop(OnVote):
    pass


class StopEverywhere(Intent):
    pass


class Leave(OnVote):
    pass


class AskToForget(Intent):
    pass


@dataclass(frozen=True)
class Forget(Intent):
    only_memory: bool = False


# Running a vote
@dataclass(frozen=True)
class Open(Intent):
    vote_id: str
    spec: Spec
    opener: int | None = None
    token: str = ""
    """Of the organiser's link, on the web. A second vote is not opened with it."""
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """Those of its options' pictures that are not stored yet, by id."""
    has_draft: bool = True
    """In the same room, for its card to fix."""


@dataclass(frozen=True)
class PickedGroup(Intent):
    """For the private draft whose picker had this number."""

    number: int
    address: str
    title: str


@dataclass(frozen=True)
class AddPicture(Intent):
    """The one that came with the request."""

    draft_id: str
    caption: str


@dataclass(frozen=True)
class Add(OnVote):
    options: tuple[Option, ...]
    is_different: bool = False
    """From a lookalike on the list, as its author has confirmed."""
    assumed: Annotated[tuple[Text, ...], PlainValidator(tuple)] = ()
    """What reading them took for granted. Such options are never stored as a choice."""


@dataclass(frozen=True)
class Reword(OnVote):
    title: str
    description: str
    options: Mapping[str, Option]
    """By their names so far."""


@dataclass(frozen=True)
class Remove(OnVote):
    names: tuple[str, ...]


@dataclass(frozen=True)
class TakeBack(OnVote, layout="n:{vote_id}:{digest}:{count}"):
    """Options that were nominated together, by a digest of the first one's name."""

    digest: str
    count: int


class Unfold(OnVote, layout="c:{vote_id}:unfold"):
    """Show the organiser's buttons on the card."""


class Remind(OnVote):
    pass


@dataclass(frozen=True)
class Extend(OnVote, layout="c:{vote_id}:extend"):
    until: float | None = None
    """None adds half the vote's length."""
    seen: str | None = None
    """The deadline on a page, whose form may be sent again long after it was done."""


class Go(OnVote, layout="c:{vote_id}:go"):
    """Everyone is here; or, during nominations, voting is to start."""


class Close(OnVote, layout="c:{vote_id}:close"):
    pass


class Cancel(OnVote):
    pass


@dataclass(frozen=True)
class Reopen(OnVote, layout="c:{vote_id}:reopen"):
    until: float | None = None
    is_confirmed: bool = False


# Its result
class ShowDetails(OnVote, layout="c:{vote_id}:details"):
    pass


class Fix(OnVote, layout="c:{vote_id}:fix"):
    pass


@dataclass(frozen=True)
class ChangeTerms(OnVote):
    settings: dict[str, str]


class PostChart(OnVote, layout="c:{vote_id}:chart"):
    pass


@dataclass(frozen=True)
class Export(OnVote, layout="x:{vote_id}:{file_format}"):
    file_format: str = ""


@dataclass(frozen=True)
class TakePlace(OnVote, layout="l:{vote_id}:{key}"):
    """One that the result left free, by its option's key."""

    key: int


class OfferPicks(OnVote, layout="c:{vote_id}:pick"):
    """The options of a tie, to pick from."""


@dataclass(frozen=True)
class Pick(OnVote, layout="p:{vote_id}:{option}"):
    option: int


class DrawLots(OnVote, layout="c:{vote_id}:lots"):
    pass


class HoldRunoff(OnVote, layout="c:{vote_id}:runoff"):
    pass


# Later rounds
@dataclass(frozen=True)
class Again(OnVote, layout="c:{vote_id}:again"):
    added: tuple[Option, ...] = ()
    removed: tuple[str, ...] = ()
    terms: Terms | None = None
    """With a deadline of its own."""


@dataclass(frozen=True)
class Repeat(OnVote, layout="c:{vote_id}:repeat"):
    terms: Terms | None = None
    """Of the later rounds. None asks how often."""


@dataclass(frozen=True)
class ShowSeries(Intent):
    series_id: str | None = None


@dataclass(frozen=True)
class StepSeries(Intent, layout="r:{series_id}:{step}:{next_at}"):
    series_id: str
    step: SeriesAction
    next_at: int
    """The round that its button was drawn for, so that a double tap skips only one."""
    is_confirmed: bool = False


@dataclass(frozen=True)
class ChangeSeries(Intent):
    series_id: str
    added: tuple[Option, ...]
    removed: tuple[str, ...]
    terms: Terms


@dataclass(frozen=True)
class WaitFor(Intent, layout="v:{series_id}:{only_regulars}"):
    series_id: str
    only_regulars: bool


# The roll
@dataclass(frozen=True)
class ChangeRoll(OnVote):
    """With nobody to add or remove, it is only shown."""

    added: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()
    are_new: bool = False
    """None of the added corrects a name, as the organiser has said."""
    is_confirmed: bool = False
    """Although a ballot may be lost."""


@dataclass(frozen=True)
class SettleClaim(OnVote, layout="m:{vote_id}:{ticket}:{answer}"):
    ticket: int
    answer: int

    NO: ClassVar = 0
    ADD: ClassVar = 1
    FIRST_PLACE: ClassVar = 2


# Guests
@dataclass(frozen=True)
class Invite(OnVote):
    names: tuple[Guest, ...] = ()
    is_open: bool = False
    are_same: bool | None = None
    """Whether a name that is on the list with another address means that person. None asks."""


class ShowLinks(OnVote):
    pass


@dataclass(frozen=True)
class AskAboutLink(OnVote, layout="g:{vote_id}:{mark}"):
    mark: str


@dataclass(frozen=True)
class WithdrawLink(OnVote):
    mark: str
    renews: bool
    address: str | None = None
    """Where a new personal link goes: "" to the organiser, None the way that the old one went."""


@dataclass(frozen=True)
class JoinAsGuest(OnVote):
    token: str
    is_afresh: bool = False
    """Erases the ballot that was cast before the link was reissued."""


@dataclass(frozen=True)
class TakePlaceAsGuest(OnVote):
    token: str
    key: int


@dataclass(frozen=True)
class KeepBallot(Intent):
    """Takes up a reissued link, and leaves its earlier ballot as it is."""

    token: str


@dataclass(frozen=True)
class AddAddress(OnVote):
    token: str
    address: str


@dataclass(frozen=True)
class RemoveAddress(Intent):
    token: str


@dataclass(frozen=True)
class MailMyLink(OnVote):
    address: str


@dataclass(frozen=True)
class MakePass(Intent):
    token: str
    code: str


@dataclass(frozen=True)
class TakePass(Intent):
    token: str
    code: str
    browser: str
    erases_own: bool


@dataclass(frozen=True)
class EraseGuest(Intent):
    token: str


# Shared cards
@dataclass(frozen=True)
class Share(OnVote):
    is_confirmed: bool = False


@dataclass(frozen=True)
class FindCards(Intent):
    """To share, by what has been typed after the bot's name."""

    text: str


class NoteCopy(OnVote, layout="c:{vote_id}:copy"):
    """A card has been shared."""


# The chat itself
class ShowStatus(Intent):
    pass


class ShowHistory(Intent):
    pass


class ShowHelp(Intent):
    pass


@dataclass(frozen=True)
class Settings(Intent):
    terms: Terms | None = None
    """The room's new defaults. None only shows them."""


@dataclass(frozen=True)
class SetLanguage(Intent):
    language: str | None
    """None follows the person's app."""


class DeleteRoom(Intent):
    """With all its votes. Only a room on the web can be deleted."""
