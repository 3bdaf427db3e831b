"""A command whose text has not been read yet, and what reading it can give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.kinds_on_offer import OPENERS
from regretless_bot.votes.model import VoteState
from regretless_bot.wording.text import Text

CARD_REPLY = "reply to the card"
"""No command that can be typed has this name."""
ABOUT_NO_VOTE = (*OPENERS, "help", "history", "settings", "language")


@dataclass(frozen=True)
class Command(Intent):
    name: str
    text: str = ""
    vote_id: str | None = None
    is_implied: bool = False
    """Taken from a message that may not have been meant this way."""
    resolved: dict[str, str] = field(default_factory=dict)
    """Doubts about the text, and their answers. A key without a leading space is a typed word."""
    was_open: bool | None = None
    """The vote, when the question was put. If that has changed, so has the command's meaning."""
    poll: tuple[str, ...] = ()
    """The question and options of the native poll that it replies to."""
    reply_to: int | None = None

    def resolving(self, doubt: str, answer: str = "") -> "Command":
        return replace(self, resolved=self.resolved | {doubt: answer})


@dataclass(frozen=True)
class Question:
    """The text does not plainly ask for one thing."""

    text: Text
    choices: Sequence[tuple[Text, Intent]] = ()
    guide: str | None = None
    """The command that takes a reply to the question as its text."""


Meaning = Intent | Question | None
"""None if there is nothing more to do or say."""
Reader = Callable[[Command, VoteState, float], Meaning]
"""Gets a vote without its members, and the time. Refuses a text that makes no sense there."""
