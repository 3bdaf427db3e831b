"""/language: in private a person's own, and in a room the room's."""

from regretless_bot.conversation import intents
from regretless_bot.conversation.presenter import present
from regretless_bot.conversation.request import Request
from regretless_bot.storage import contacts, votes
from regretless_bot.votes import events
from regretless_bot.wording import group
from regretless_bot.wording.languages import NAMES, pick


async def choose(request: Request, intent: intents.SetLanguage) -> None:
    if not request.is_private:
        await request.require_admin(request.chat)
    language = intent.language or request.origin.language
    await switch(request, language, is_chosen=intent.language is not None)
    said = group.SPEAKS_TO_YOU if request.is_private else group.SPEAKS_HERE
    request.tell(said.format(language=NAMES[pick([request.chat.language])]))


async def switch(request: Request, language: str | None, *, is_chosen: bool = True) -> None:
    chat = request.chat._replace(language=language, is_language_chosen=is_chosen)
    request.chat = request.store.directory.remember(chat)
    request.sender = chat if request.is_private else request.sender
    request.transaction.write(contacts.save(chat))
    for vote_id in sorted(await votes.in_room(request.store.database, chat.id, is_open=True)):
        vote = await request.transaction.current(vote_id)
        await present(request.transaction, vote, [events.ShowCard()])
