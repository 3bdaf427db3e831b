"""All that a person can ask for, whether by a command, a button or a form."""

from dataclasses import dataclass

from regretless_bot.conversation.buttons import Intent
from regretless_bot.reading.changes import Step
from regretless_bot.votes.member_events import Action


@dataclass(frozen=True)
class OnVote(Intent):
    vote_id: str


class VoteHere(OnVote, layout="c:{vote_id}:ballot"):
    """In the room if the platform can show a ballot to its voter alone, and else in private."""


class VoteInPrivate(OnVote, layout="c:{vote_id}:join"):
    pass


class ShowDetails(OnVote, layout="c:{vote_id}:details"):
    pass


class PostChart(OnVote, layout="c:{vote_id}:chart"):
    pass


class Go(OnVote, layout="c:{vote_id}:go"):
    """Everyone is here; or, during nominations, voting is to start."""


class Close(OnVote, layout="c:{vote_id}:close"):
    pass


class Extend(OnVote, layout="c:{vote_id}:extend"):
    pass


class Reopen(OnVote, layout="c:{vote_id}:reopen"):
    pass


class Again(OnVote, layout="c:{vote_id}:again"):
    pass


class Repeat(OnVote, layout="c:{vote_id}:repeat"):
    pass


@dataclass(frozen=True)
class Answer(OnVote, layout="s:{vote_id}:{serial}:{action}:{argument}"):
    """To the member's own screen with this serial number."""

    serial: int
    action: Action
    argument: int = 0


@dataclass(frozen=True)
class TakeBack(OnVote, layout="n:{vote_id}:{digest}:{count}"):
    """Options that were nominated together, by a digest of the first one's name."""

    digest: str
    count: int


@dataclass(frozen=True)
class AskAboutLink(OnVote, layout="g:{vote_id}:{mark}"):
    mark: str


@dataclass(frozen=True)
class StepSeries(Intent, layout="r:{series_id}:{step}:{next_at}"):
    series_id: str
    step: Step
    next_at: int
    """The round that its button was drawn for, so that a double tap skips only one."""


@dataclass(frozen=True)
class Choose(Intent, layout="w:{choice_id}:{index}"):
    """The answer to a "which one?" question. One past the last choice declines them all."""

    choice_id: str
    index: int
