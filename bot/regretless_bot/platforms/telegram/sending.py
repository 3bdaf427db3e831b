"""Sends one queued message, and names the errors that a retry cannot mend."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from telegram import Bot, LinkPreviewOptions, ReplyParameters
from telegram.error import BadRequest, ChatMigrated, Forbidden, TimedOut

from regretless_bot.conversation.platform import Delivery
from regretless_bot.platforms.telegram import client, markup
from regretless_bot.platforms.telegram.updates import inline_id, room_address
from regretless_bot.storage.contacts import Address
from regretless_bot.storage.outbox import Outgoing, Queued

T = TypeVar("T")

_log = logging.getLogger(__name__)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_MESSAGE_GONE = ("to edit not found", "can't be edited", "message_id_invalid")
_TOPIC_GONE = ("topic_closed", "topic_deleted", "thread not found")
_FORMATTING = ("entity", "entities")
_NO_FILES = ("rights to send documents", "rights to send photos", "chat_send_")


class _Unconfirmed(TimedOut):
    """A new message got no reply, so it may have been posted."""


class Courier:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._unconfirmed: dict[Address, int] = {}

    async def deliver(self, queued: Queued) -> Delivery:
        """Errors that may pass, such as 429 and 5xx, are raised."""
        chat = queued.message.address
        try:
            delivery = await _attempt(self._bot, queued)
        except _Unconfirmed:
            await self._bot.get_me()  # If this fails too it is an outage, which is waited out.
            if self._unconfirmed.get(chat) != queued.id:
                self._unconfirmed[chat] = queued.id
                raise
            _log.warning("A message got no reply twice, and is set aside")
            delivery = Delivery(False)
        self._unconfirmed.pop(chat, None)
        return delivery


async def _attempt(bot: Bot, queued: Queued) -> Delivery:
    try:
        return Delivery(True, await _transmit(bot, queued))
    except ChatMigrated as moved:
        return Delivery(False, moved_to=room_address(moved.new_chat_id))
    except (BadRequest, Forbidden) as error:
        reason = str(error).partition('"')[0].partition(" '")[0]  # It may go on to quote the text.
        _log.info("Telegram refused a message: %s", reason)
        is_cut_off = isinstance(error, Forbidden) or says(error, "chat not found")
        return Delivery(False, is_cut_off=is_cut_off)


async def _transmit(bot: Bot, queued: Queued) -> int | None:
    """The id of the new message, if one was sent."""
    message = queued.message
    if copy := inline_id(message.address):  # If it has been deleted, nothing can take its place.
        await with_text(message.body, partial(bot.edit_message_text, inline_message_id=copy))
        return None
    if message.kind == "edit" and queued.message_id:
        try:
            where: dict[str, Any] = {
                "chat_id": int(message.address.key),
                "message_id": queued.message_id,
            }
            await with_text(message.body, partial(bot.edit_message_text, **where))
        except BadRequest as error:
            if says(error, "not modified"):
                return None
            if not says(error, *_MESSAGE_GONE):
                raise
        else:
            return None
    return await _post(bot, message, message.body.get("topic"))


async def _post(bot: Bot, message: Outgoing, topic: int | None) -> int:
    try:
        return await _send(bot, message, topic)
    except TimedOut:
        raise _Unconfirmed from None
    except BadRequest as error:
        if topic is not None and says(error, *_TOPIC_GONE):
            return await _post(bot, message, None)
        if message.attachment and "instead" in message.body and says(error, *_NO_FILES):
            body = message.body | {"text": message.body["instead"]}
            return await _post(bot, replace(message, body=body, attachment=None), topic)
        raise


async def _send(bot: Bot, message: Outgoing, topic: int | None) -> int:
    content = message.body
    where: dict[str, Any] = {"chat_id": int(message.address.key), "message_thread_id": topic}
    where["read_timeout"] = client.SEND_SECONDS
    if message.attachment is not None:
        send = bot.send_photo if message.kind == "photo" else bot.send_document
        upload = partial(send, where.pop("chat_id"), message.attachment, filename=content["name"])
        sent = await _formatted(
            content["text"],
            lambda text, mode: upload(
                caption=text or None, parse_mode=mode, disable_notification=True, **where
            ),
        )
        return sent.message_id
    if content.get("reply_to") and topic == content.get("topic"):
        where["reply_parameters"] = ReplyParameters(
            content["reply_to"], allow_sending_without_reply=True
        )
    # What was meant as an edit of a private message must not become an interruption.
    is_quiet = message.kind == "edit" and not message.address.is_room
    sent = await with_text(
        content, partial(bot.send_message, **where, disable_notification=is_quiet)
    )
    return sent.message_id


async def with_text(body: dict[str, Any], call: Callable[..., Awaitable[T]]) -> T:
    rows = body["keyboard"]  # Stored in the API's own form.
    keyboard = {"inline_keyboard": rows} if rows else body.get("picker")
    rest = {"link_preview_options": _NO_PREVIEW, "reply_markup": keyboard}
    return await _formatted(
        body["text"], lambda text, mode: call(text=text, parse_mode=mode, **rest)
    )


async def _formatted(html: str, call: Callable[[str, str | None], Awaitable[T]]) -> T:
    """What is refused for its formatting goes again without any."""
    try:
        return await call(html, "HTML")
    except BadRequest as error:
        if not says(error, *_FORMATTING):
            raise
    _log.warning("Telegram refused a message's formatting, so it goes as plain text")
    return await call(markup.plain(html), None)


def says(error: Exception, *phrases: str) -> bool:
    return any(phrase in str(error).lower() for phrase in phrases)
