"""The way in: whatever a platform reports, and each tick, becomes one transaction."""

import re
from dataclasses import replace

from regretless.errors import RegretlessError
from regretless_bot.conversation import (
    buttons,
    choices,
    door,
    draft_edits,
    drafting,
    faults,
    posting,
    room_changes,
    rounds,
    sharing,
    uploads,
)
from regretless_bot.conversation.allowances import Allowances
from regretless_bot.conversation.commands import names, table, typed_taps
from regretless_bot.conversation.commands.command import CARD_REPLY, Command
from regretless_bot.conversation.draft import DRAFT, OPENING
from regretless_bot.conversation.incoming import (
    AccessChanged,
    Asked,
    Incoming,
    MembersChanged,
    Pressed,
    RoomMoved,
    Said,
    Upload,
)
from regretless_bot.conversation.platform import PressAnswer
from regretless_bot.conversation.presenter import CALL, CARD, GUIDE
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction, begin
from regretless_bot.conversation.views.values import Button, DeepLink, View
from regretless_bot.conversation.workers import Overrun
from regretless_bot.storage import contacts, drafts, outbox, series
from regretless_bot.storage.database import Statement
from regretless_bot.wording import members, refusals, targets
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import Text, worded

_COMMAND = re.compile(r"\s*/(\w+)(.*)", re.S)


class Conversation:
    def __init__(self, store: VoteStore) -> None:
        self._store, self._allowances = store, Allowances(store.clock)

    async def handle(self, incoming: Incoming, done: Statement) -> PressAnswer | None:
        """Commit its effects together with `done`. Any error leaves it all undone."""
        if isinstance(incoming, Pressed) and incoming.origin.is_copy:
            await sharing.note_copy(self._store, incoming)
        try:
            async with begin(self._store) as transaction:
                request = await self._route(incoming, transaction)
                transaction.write(done)
        except RegretlessError as refusal:
            return await self.refuse(incoming, done, refusal.cause, isinstance(refusal, Overrun))
        return _press_answer(request)

    async def refuse(
        self,
        incoming: Incoming,
        done: Statement,
        text: Text = refusals.FAILED,
        is_late: bool = False,
    ) -> PressAnswer | None:
        """A late answer to a press is a message, since its pop-up has expired."""
        request = None
        async with begin(self._store) as transaction:
            if isinstance(incoming, Said | Pressed):
                request = await self._request(incoming, transaction)
                request.wants_reply, request.is_alert = is_late, True
                request.tell(text)
            transaction.write(done)
        return _press_answer(request)

    async def tick(self, vote_id: str) -> None:
        if vote_id.startswith(drafts.PREFIX):
            await posting.post_if_due(self._store, vote_id.removeprefix(drafts.PREFIX))
            return
        async with begin(self._store) as transaction:
            tick = rounds.open_if_due if vote_id.startswith(series.PREFIX) else faults.tick
            await tick(transaction, vote_id)

    async def _route(self, incoming: Incoming, transaction: Transaction) -> Request | None:
        match incoming:
            case MembersChanged():
                await room_changes.recount(transaction, incoming)
            case AccessChanged():
                await room_changes.on_access_change(transaction, incoming)
            case RoomMoved(old, new):
                await room_changes.move(transaction, old, new)
            case Pressed() | Asked():
                request = await self._request(incoming, transaction)
                if self._admit(request):
                    await door.enter(request, _intent(incoming))
                return request
            case Said():
                request = await self._request(incoming, transaction)
                if not incoming.is_aside:
                    await self._hear(request, incoming)
                elif self._admit(request, is_aside=True):
                    # Any other answer would show the room what they said.
                    way = Button(members.OPEN_PRIVATE_CHAT, DeepLink("private"))
                    request.show_aside(View(members.NO_TYPING_HERE, [[way]]), is_secret=False)
                return request
        return None

    async def _hear(self, request: Request, said: Said) -> None:
        """An edit matters only to the draft or vote that the message itself gave rise to."""
        about = said.origin.message_id if said.is_edit else said.reply_to
        vote_id = slot = None
        if about is not None:
            vote_id, slot = await outbox.role_of(self._store.database, request.chat.address, about)
        elif request.is_private:
            slot = await drafting.awaiting(request)
        role, _, name = (slot or "").partition(":")
        command = _command(request, said, vote_id, name.split(":")[0] if role == GUIDE else None)
        if role in (DRAFT, OPENING) and vote_id is None and request.is_private:
            if not _COMMAND.match(said.text) or not command:
                role, command = role if said.is_edit else DRAFT, None  # It is no ballot.
            elif about is None and command.name not in ("add", "cancel"):
                role = ""
        if said.is_edit:
            if role == OPENING and self._admit(request):
                await draft_edits.on_edit(request, name, said.text, command)
            return
        if picture := uploads.picture_in(request):
            replied = name.partition(":")[0] if role == DRAFT else None
            if adding := await drafting.picture_for(request, picture, replied, said.text, command):
                await door.enter(request, adding if self._admit(request) else None)
                return
            if not said.text:
                return
        is_plain, offer = not _COMMAND.match(said.text), None
        if is_plain and said.text and role in (CARD, CALL):
            command = Command(CARD_REPLY, said.text, vote_id, is_implied=True)
        elif is_plain and said.text and not said.upload:
            offer = await choices.awaiting(request, said.reply_to) or typed_taps.replied_to(said)
        is_for_draft = vote_id is None and role in (DRAFT, OPENING)
        is_for_draft = is_for_draft and bool(command or (role == DRAFT and is_plain))
        is_stray_file = said.names_the_bot and _is_table(said.upload)
        if not ((offer or command or is_for_draft or is_stray_file) and self._admit(request)):
            return
        if offer and (tap := await self._store.compute(typed_taps.meant, said.text, offer)):
            origin = replace(request.origin, message_id=offer.message_id, replied_at=None)
            await door.enter(replace(request, origin=origin, is_press=True, wants_reply=True), tap)
        elif is_for_draft:
            await door.enter(request, await drafting.on_reply(request, name, said.text, command))
        elif command and said.is_to_copy:
            await door.enter(request, await sharing.aimed(request, command, said.replied_buttons))
        elif command:
            await door.enter(request, command)
        elif is_stray_file:
            request.tell(refusals.FILE_WITHOUT_COMMAND)
        elif offer and offer.decline:
            request.tell(targets.TAP_OR_TYPE)

    async def _request(self, incoming: Said | Pressed | Asked, transaction: Transaction) -> Request:
        origin, directory = incoming.origin, self._store.directory
        sender = await directory.at(origin.person, origin.language) if origin.person else None
        request = Request(transaction, origin, await directory.at(origin.chat), sender)
        request.is_press = isinstance(incoming, Pressed)
        if isinstance(incoming, Said):
            replied = incoming.replied_upload
            request.upload = incoming.upload or (replied if _is_table(replied) else None)
        return request

    def _admit(self, request: Request, is_aside: bool = False) -> bool:
        """Whether this sender is within the limit on actions. If not, they are told so."""
        excess = self._allowances.spend(request.person or request.chat.id)
        if excess == 1 or (excess and request.is_press):
            request.tell(refusals.TOO_FAST)
        if not excess:
            involved = {request.chat, request.sender or request.chat}
            request.transaction.write(*map(contacts.save, involved))
            if not (request.is_press or is_aside):
                request.transaction.release_parked(request.chat.address)
        return not excess


def _intent(incoming: Pressed | Asked) -> buttons.Intent:
    return incoming.intent if isinstance(incoming, Asked) else buttons.unpack(incoming.data)


def _is_table(upload: Upload | None) -> bool:
    return upload is not None and upload.name.lower().endswith((".csv", ".tsv", ".xlsx"))


def _command(
    request: Request, said: Said, vote_id: str | None, guided: str | None
) -> Command | None:
    if found := _COMMAND.fullmatch(said.text):
        name, text = names.in_english(found[1]), found[2].strip()
        if text and not table.is_command(name) and names.is_setting(name):  # As in "/names on".
            name, text = "edit", f"{found[1]}: {text.lstrip(':= ')}"
        # In a group, an unknown command is probably another bot's.
        is_ours = said.names_the_bot or request.is_private or table.is_command(name)
        # A /cancel sent to a guide means "never mind", not the vote that is running.
        is_implied = bool(guided) and name == "cancel"
        # What starts below /vote is more likely to lack a question.
        is_below = name == "vote" and re.match(r"\S+ *\n\s*\S", said.text.strip())
        text = f"\n{text}" if is_below else text
        command = Command(
            name, text, vote_id, is_implied, poll=said.replied_poll, reply_to=said.reply_to
        )
        return command if is_ours else None
    if guided:
        return Command(guided, said.text, vote_id, is_implied=True)
    return Command("rank", said.text, vote_id, is_implied=True) if request.is_private else None


def _press_answer(request: Request | None) -> PressAnswer | None:
    if not (request and (request.is_press or request.aside or request.shareable is not None)):
        return None
    language = translation((request.sender or request.chat).language)
    if request.shareable is not None:
        return PressAnswer(worded(request.toast, language), shareable=request.shareable)
    toast = worded(request.toast, language)
    return PressAnswer(toast, request.is_alert, request.deep_link, request.aside)
