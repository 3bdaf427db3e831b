"""Tries the connection, the token and the webhook, and changes nothing."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from telegram import Bot, WebhookInfo
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError
from yarl import URL

from regretless_bot.platforms.telegram.client import make_client
from regretless_bot.platforms.telegram.findings import Finding
from regretless_bot.platforms.telegram.proxies import proxy_for
from regretless_bot.platforms.telegram.trials import Trials
from regretless_bot.settings import TELEGRAM_API, TOKEN_HELP, Settings

_WEBHOOK_PORTS = (443, 80, 88, 8443)


async def check_telegram(
    settings: Settings, test_group: int | None, patience: float
) -> AsyncIterator[Finding]:
    """With a `test_group`, it posts there, and waits `patience` seconds for each press."""
    bot, proxy = make_client(settings), proxy_for(settings.api_url)
    way = URL(settings.api_url).host or ""
    way += f" through the proxy {proxy.host}" if proxy else ""
    try:
        await bot.initialize()
        yield Finding("ok", "connection", way)
        if bot.bot.can_join_groups:
            yield Finding("ok", "token", f"@{bot.username}")
        else:
            advice = "Send /setjoingroups to @BotFather"
            yield Finding("fix", "token", f"@{bot.username} may not join groups. {advice}")
        yield _inline_mode(bot)
        yield _webhook(settings, info := await bot.get_webhook_info())
        for chat_id in sorted(settings.allowed_chats or ()):
            yield await _allowed_chat(bot, chat_id)
        if test_group is not None:
            trials = Trials(bot, test_group, patience).run(has_webhook=bool(info.url))
            async with aclosing(trials) as findings:
                async for finding in findings:
                    yield finding
    except InvalidToken:  # Its own text holds the token.
        yield Finding("fix", "token", f"{way} rejected it: {TOKEN_HELP}")
    except TelegramError as error:
        advice = "Check the network, HTTPS_PROXY and REGRETLESS_API_URL"
        yield Finding("fix", "connection", f"{way}: {error}. {advice}")
    finally:
        await bot.shutdown()


def _inline_mode(bot: Bot) -> Finding:
    """Telegram does not tell a bot whether its inline feedback is on."""
    feedback = "/setinlinefeedback at 100% lets a copy that nobody taps show the result too"
    if bot.supports_inline_queries:
        return Finding("ok", "inline mode", f"on. At @BotFather, {feedback}")
    advice = "Send /setinline to @BotFather, and restart the bot"
    return Finding("note", "inline mode", f"off, so cards cannot be shared. {advice}")


def _webhook(settings: Settings, info: WebhookInfo) -> Finding:
    # Only hosts are shown, since many people put the token in a webhook's path.
    present = URL(info.url).host
    if settings.webhook is None:
        if present:
            text = f"one is set, at {present}. `regretless run` will remove it and poll"
            return Finding("note", "webhook", text)
        return Finding("ok", "webhook", "none is set, and the bot polls")
    wanted = URL(settings.webhook.url)
    is_acceptable = wanted.scheme == "https" and wanted.port in _WEBHOOK_PORTS
    if settings.api_url == TELEGRAM_API and not is_acceptable:
        text = "REGRETLESS_WEBHOOK_URL must be https://, on port 443, 80, 88 or 8443"
        return Finding("fix", "webhook", text)
    if info.url != settings.webhook.url:
        now = f"another address is set, at {present}" if present else "not set yet"
        return Finding("note", "webhook", f"{now}. Start the bot, which sets it, and check again")
    if info.pending_update_count and info.last_error_message:
        host, port = settings.webhook.listen
        return Finding(
            "fix",
            "webhook",
            f"Telegram cannot deliver ({info.last_error_message}). Start the bot, "
            f"and have the reverse proxy pass requests to {host}:{port}",
        )
    return Finding("ok", "webhook", f"set at {present}, and no delivery is failing")


async def _allowed_chat(bot: Bot, chat_id: int) -> Finding:
    subject = f"chat {chat_id}"
    try:
        await bot.get_chat_member(chat_id, bot.id)
    except ChatMigrated as moved:
        return Finding("note", subject, f"is now {moved.new_chat_id}; list that number instead")
    except (BadRequest, Forbidden) as error:
        return Finding("note", subject, f"{error}. Add the bot, or mend REGRETLESS_ALLOWED_CHATS")
    return Finding("ok", subject, "the bot is in it")
