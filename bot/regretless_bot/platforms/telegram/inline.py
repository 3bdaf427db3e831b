"""Answers what someone types after the bot's name, in any chat."""

from typing import Any

from telegram import (
    Bot,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
    LinkPreviewOptions,
)

from regretless_bot.conversation.commands.table import NEW
from regretless_bot.conversation.platform import PressAnswer, Shareable


async def answer_search(bot: Bot, search: Any, answer: PressAnswer) -> None:
    """Never cached: the cards change, and each person may share only their own."""
    results = [_article(bot, card) for card in answer.shareable]
    button = InlineQueryResultsButton(answer.text, start_parameter=NEW) if answer.text else None
    await bot.answer_inline_query(
        search["id"], results, cache_time=0, is_personal=True, button=button
    )


def _article(bot: Bot, card: Shareable) -> InlineQueryResultArticle:
    no_preview = LinkPreviewOptions(is_disabled=True)
    content = InputTextMessageContent(card.body["text"], "HTML", link_preview_options=no_preview)
    rows = card.body["keyboard"]
    keyboard = InlineKeyboardMarkup.de_json({"inline_keyboard": rows}, bot) if rows else None
    return InlineQueryResultArticle(
        card.data, card.title, content, keyboard, description=card.summary
    )
