"""A form's way to the door. Its replies go back with the page, and none is stored."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from regretless_bot.conversation import door
from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.incoming import Origin
from regretless_bot.conversation.links import WEB
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import begin
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.storage import contacts, inbox, mailboxes
from regretless_bot.storage.contacts import Contact
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.events import Effect
from regretless_bot.votes.model import VoteState
from regretless_bot.wording.text import Text
from regretless_bot.wording.web import ORGANISER_ONLY

T = TypeVar("T")


async def submit(
    store: VoteStore,
    chat: Contact,
    intent: Intent,
    *,
    is_known: bool,
    name: str = "",
    number: int = 0,
    zone: str | None = None,
) -> list[View]:
    """In one transaction. `chat` is a guest, with their `name`, or for its organiser a room.

    `was_submitted` then knows the form's `number`. A guest's mail goes by their `zone`.
    """
    is_room = chat.address.is_room
    person = None if is_room else chat.address
    origin = Origin(chat.address, person, 0, speaks_for_room=is_room, name=name)
    async with begin(store) as transaction:
        if not is_known:
            transaction.write(contacts.save(chat))
        request = _PageRequest(transaction, origin, chat, None if is_room else chat)
        await door.enter(request, intent)
        if zone and store.mailer and not is_room:
            transaction.write(mailboxes.note_zone(chat.address.key, zone))
        if number:
            transaction.write(inbox.note_handled(WEB, number, store.clock()))
    return request.replies


async def was_submitted(store: VoteStore, number: int) -> bool:
    return await inbox.has(store.database, WEB, number)


async def inspect(
    store: VoteStore, vote_id: str, function: Callable[[VoteState, Analysis], T]
) -> T:
    async with begin(store) as transaction:
        return await transaction.inspect(vote_id, function)


@dataclass
class _PageRequest(Request):
    is_press: bool = True
    replies: list[View] = field(default_factory=list)

    def say(
        self,
        view: View,
        slot: str | None = None,
        vote_id: str | None = None,
        *,
        is_edit: bool = False,
    ) -> None:
        if not is_edit:  # That would settle an earlier reply, which has left the page.
            self.replies.append(view)

    def tell(self, text: Text) -> None:
        self.say(View(text))

    async def require_admin(self, room: Contact) -> None:
        if not self.origin.speaks_for_room:
            raise Refusal(ORGANISER_ONLY)

    async def show(self, vote: VoteState, effects: list[Effect]) -> VoteState:
        for effect in self.own_screens(effects):
            if effect.notice:
                self.tell(effect.notice)
        return await super().show(vote, effects)
