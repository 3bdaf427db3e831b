"""Sends one queued message, and deals with the errors that a retry cannot mend."""

import logging
from typing import Any

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    ReplyParameters,
)
from telegram.error import BadRequest, ChatMigrated, Forbidden

from regretless_bot.chat import changes
from regretless_bot.chat.presenter import CARD, RESULT
from regretless_bot.service import events
from regretless_bot.service.desk import Desk, Work
from regretless_bot.storage import outbox
from regretless_bot.storage.outbox import Outgoing, Queued

_log = logging.getLogger(__name__)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


async def deliver(bot: Bot, desk: Desk, queued: Queued) -> None:
    """Errors that may pass, such as 429 and 5xx, are raised with the message still queued."""
    message = queued.message
    try:
        message_id = await _transmit(bot, queued)
    except ChatMigrated as moved:
        async with desk.work() as work:
            await changes.migrate(bot, work, message.chat_id, moved.new_chat_id)
    except (BadRequest, Forbidden) as error:
        _log.warning("Telegram refused a message (%s): %s", message.slot or message.kind, error)
        async with desk.work() as work:
            await _give_up(bot, work, queued, error)
    else:
        statements = [outbox.remove(queued.id)]
        if message_id is not None and (message.slot or message.vote_id):
            slot = message.slot or message.kind
            statements.append(outbox.bind(message.chat_id, message_id, message.vote_id, slot))
        await desk.database.commit(statements)


async def _transmit(bot: Bot, queued: Queued) -> int | None:
    """The id of the new message, if one was sent."""
    message = queued.message
    if message.kind == "edit" and queued.message_id:
        try:
            await bot.edit_message_text(
                chat_id=message.chat_id, message_id=queued.message_id, **_text_fields(message)
            )
        except BadRequest as error:
            if _says(error, "not modified"):
                return None
            if not _says(error, "to edit not found", "can't be edited"):
                raise
        else:
            return None
    topic = message.body.get("topic")
    try:
        return await _send(bot, message, topic)
    except BadRequest as error:
        if topic is None or not _says(error, "topic_closed", "topic_deleted", "thread not found"):
            raise
        return await _send(bot, message, None)


async def _send(bot: Bot, message: Outgoing, topic: int | None) -> int:
    content = message.body
    where: dict[str, Any] = {"chat_id": message.chat_id, "message_thread_id": topic}
    if message.attachment is not None:
        send = bot.send_photo if message.kind == "photo" else bot.send_document
        sent = await send(
            where.pop("chat_id"),
            message.attachment,
            filename=content["name"],
            caption=content["text"] or None,
            parse_mode="HTML",
            disable_notification=True,
            **where,
        )
        return sent.message_id
    if content.get("reply_to") and topic == content.get("topic"):
        where["reply_parameters"] = ReplyParameters(
            content["reply_to"], allow_sending_without_reply=True
        )
    # What was meant as an edit of a private message must not become an interruption.
    is_quiet = message.kind == "edit" and message.chat_id > 0
    sent = await bot.send_message(**where, **_text_fields(message), disable_notification=is_quiet)
    return sent.message_id


def _text_fields(message: Outgoing) -> dict[str, Any]:
    rows = [[InlineKeyboardButton(**key) for key in row] for row in message.body["keyboard"]]
    return {
        "text": message.body["text"],
        "parse_mode": "HTML",
        "link_preview_options": _NO_PREVIEW,
        "reply_markup": InlineKeyboardMarkup(rows) if rows else None,
    }


async def _give_up(bot: Bot, work: Work, queued: Queued, error: BadRequest | Forbidden) -> None:
    message, vote_id = queued.message, queued.message.vote_id
    # These are worth posting late, once the chat lets the bot speak again.
    is_kept = message.slot in (CARD, RESULT)
    work.write(outbox.park(queued.id) if is_kept else outbox.remove(queued.id))
    if vote_id is None or await work.desk.vote(vote_id) is None:
        return
    if message.slot == RESULT:
        await changes.apply(bot, work, vote_id, events.ResultUndeliverable())
    elif message.chat_id > 0 and (isinstance(error, Forbidden) or _says(error, "chat not found")):
        await changes.apply(bot, work, vote_id, events.Reachability(message.chat_id, False))


def _says(error: Exception, *phrases: str) -> bool:
    return any(phrase in str(error).lower() for phrase in phrases)
