"""Typed commands become intents here. Whatever reads a user's text is called in a worker."""

from regretless_bot.wording.text import Text


def menu(*, is_private: bool) -> dict[str, Text]:
    from regretless_bot.conversation.commands import table

    return table.menu(is_private=is_private)
