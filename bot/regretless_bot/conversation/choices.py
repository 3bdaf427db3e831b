"""A "which one?" question. Its choices are stored as JSON until one is tapped."""

import json
import secrets
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from regretless_bot.conversation import intents
from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.commands.command import CARD_REPLY, Command, Question
from regretless_bot.conversation.commands.typed_taps import Offer
from regretless_bot.conversation.presenter import CHOICE, GUIDE
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views.values import Button, View
from regretless_bot.limits import Refusal
from regretless_bot.storage import chats, outbox
from regretless_bot.wording import group, refusals
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import Clipped, Text, worded

SECONDS_TO_CHOOSE = 3600
_MOST_CHOICES = 25


def ask(request: Request, question: Question) -> None:
    vote, slot = request.subject, question.guide and f"{GUIDE}:{question.guide}"
    if not question.choices:
        request.say(View(question.text), slot, vote.id if vote else None)
        return
    choice_id, language = secrets.token_urlsafe(9), translation(request.chat.language)
    offered = [
        (worded(label, language), {"was_open": vote and vote.is_open} | _encoded(intent))
        for label, intent in question.choices[:_MOST_CHOICES]
    ]
    chat, now = request.chat.id, request.store.clock()
    request.transaction.write(
        chats.save_choice(choice_id, chat, request.person, json.dumps(offered), now)
    )
    labels: list[Text] = [*(label for label, _ in offered), group.NEVER_MIND]
    rows = [[Button(label, intents.Choose(choice_id, n))] for n, label in enumerate(labels)]
    view = View(Clipped(question.text, 3000), rows)
    request.say(view, f"{slot or CHOICE}:{choice_id}", vote.id if vote else None)


async def awaiting(request: Request, reply_to: int | None) -> Offer | None:
    """The question that the sender replies to, or in private the one that they have just had."""
    database, chat = request.store.database, request.chat
    if reply_to:
        message_id, slot = reply_to, (await outbox.role_of(database, chat.address, reply_to))[1]
    elif request.is_private and (last := await outbox.last_sent(database, chat.address)):
        message_id, slot = last
    else:
        return None
    choice_id = (slot or "").rpartition(":")[2]
    if not (stored := await chats.choice(database, choice_id, chat.id)):
        return None
    asked, offered, asked_at = stored
    is_forgotten = not reply_to and request.store.clock() > asked_at + SECONDS_TO_CHOOSE
    if asked != request.person or is_forgotten:
        return None
    labels = [label for label, _ in json.loads(offered)]
    taps = {label: intents.Choose(choice_id, n) for n, label in enumerate(labels)}
    return Offer(message_id, taps, intents.Choose(choice_id, len(labels)))


async def take(request: Request, choose: intents.Choose) -> Intent | None:
    choice_id = choose.choice_id
    await request.transaction.hold(("choice", choice_id))
    stored = await chats.choice(request.store.database, choice_id, request.chat.id)
    if stored is None or choose.index > len(offered := json.loads(stored[1])):
        raise Refusal(refusals.OLD_BUTTON)
    asked, _, asked_at = stored
    if asked not in (None, request.person):
        raise Refusal(refusals.NOT_YOUR_BUTTON)
    if asked is None:  # Asked of an anonymous admin, who could be any admin.
        await request.require_admin(request.chat)
    if choose.index == len(offered):
        _settle(request, choice_id, group.NOTHING_DONE)
        return None
    label, fields = offered[choose.index]
    if await _has_expired(request, fields, asked_at):
        _settle(request, choice_id, refusals.EXPIRED)
        request.tell(refusals.EXPIRED)
        return None
    is_ballot = fields.get("name") == CARD_REPLY  # The room need not see which they meant.
    _settle(request, choice_id, "✓" if is_ballot else f"✓ {label}", fields.get("vote_id"))
    request.wants_reply = True
    return _decoded(fields)


async def _has_expired(request: Request, fields: dict[str, Any], asked_at: float) -> bool:
    vote = await request.store.vote(fields["vote_id"]) if fields.get("vote_id") else None
    has_moved_on = vote is not None and (
        fields.get("was_open") not in (None, vote.is_open)
        or max(vote.ended_at or 0, vote.course.reopened_at or 0) > asked_at
    )
    return has_moved_on or request.store.clock() > asked_at + SECONDS_TO_CHOOSE


def _settle(request: Request, choice_id: str, text: Text, vote_id: str | None = None) -> None:
    """The text takes the place of the question and its buttons."""
    slot, origin = f"{CHOICE}:{choice_id}", request.origin
    request.transaction.write(
        chats.drop_choice(choice_id), outbox.bind(origin.chat, origin.message_id, vote_id, slot)
    )
    request.say(View(text), slot, vote_id, is_edit=True)


def _encoded(intent: Intent) -> dict[str, Any]:
    name = type(intent).__name__
    return {"intent": name, **_adapter(name).dump_python(intent, mode="json")}


def _decoded(fields: dict[str, Any]) -> Intent:
    match fields:  # Databases up to format 2 hold every choice as a command.
        case {"name": "forget"}:
            return intents.Forget(only_memory=" only memory" in fields["resolved"])
        case {"name": "guests", "resolved": {" link": mark, " step": step}}:
            return intents.WithdrawLink(fields["vote_id"], mark, renews=step == "renew")
    return _adapter(fields.get("intent", "Command")).validate_python(fields)


@cache
def _adapter(name: str) -> TypeAdapter[Intent]:
    return TypeAdapter(Command if name == "Command" else getattr(intents, name))
