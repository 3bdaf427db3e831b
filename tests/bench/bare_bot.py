"""The load benchmark's baseline: stock python-telegram-bot, which only acknowledges and edits."""

import asyncio
import os

from telegram.ext import Application, CallbackQueryHandler


async def on_press(update, _):
    query = update.callback_query
    await asyncio.gather(
        query.answer(),
        query.edit_message_text(f"Question {query.id}", reply_markup=query.message.reply_markup),
    )


async def greet(_):
    print("Running as a bare bot", flush=True)


if __name__ == "__main__":
    application = (
        Application.builder()
        .token(os.environ["REGRETLESS_TOKEN"])
        .base_url(f"{os.environ['REGRETLESS_API_URL']}/bot")
        .concurrent_updates(int(os.environ["REGRETLESS_AT_ONCE"]))
        .post_init(greet)
        .build()
    )
    application.add_handler(CallbackQueryHandler(on_press))
    application.run_polling()
