"""What the conversation asks of the web. Here a link is all that lets anyone in."""

from gettext import NullTranslations
from typing import Any

from regretless_bot.conversation.incoming import Upload
from regretless_bot.conversation.links import WEB
from regretless_bot.conversation.page_reads import Address
from regretless_bot.conversation.views.values import Space, View

SPACE = Space(message=60_000, label=1000)


class Web:
    name, space, takes_messages = WEB, SPACE, False

    def draw(self, view: View, language: NullTranslations) -> dict[str, Any]:
        return {}

    def shows_asides(self, room: Address, person: Address) -> bool:
        return False

    async def serves(self, chat: Address) -> bool:
        return True

    async def is_member(self, room: Address, person: Address) -> bool | None:
        return False

    async def is_admin(self, room: Address, person: Address) -> bool:
        return False

    async def count_people(self, room: Address) -> int | None:
        """Everyone is a guest."""
        return 0

    async def download(self, upload: Upload) -> bytes | None:
        return None
