"""What an organiser's forms do."""

import re

from regretless_bot.conversation import buttons, commands, intents, links
from regretless_bot.conversation.page_request import PageRequest
from regretless_bot.conversation.presses import handle_press
from regretless_bot.conversation.request import Command
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.reading.guests import names_in
from regretless_bot.storage import chats, votes
from regretless_bot.storage import links as stored
from regretless_bot.wording import refusals
from regretless_bot.wording import web as words

_FIELD_OF = {"add": "option", "remove": "gone", "extend": "moment"}


async def act(request: PageRequest, visit: Visit) -> None:
    vote, reader, action = visit.vote, visit.reader, visit.reader.sent("do")
    if action == "delete":
        await _delete(request, visit)
    elif not visit.is_of_this_round:
        raise Refusal(words.CHANGED)
    elif action in ("invite", "open link"):
        if not vote.is_open:
            raise Refusal(refusals.VOTE_ENDED)
        names = names_in(reader.sent("names"))
        await links.invite(request.transaction, vote.id, names, action == "open link")
    elif action == "cancel":
        await commands.run(request, Command(action, vote_id=vote.id))
    elif action in _FIELD_OF and (text := reader.sent(_FIELD_OF[action])):
        text = moment_in(text) if action == "extend" else text
        await commands.run(request, Command(action, text, vote.id))
    elif not isinstance(intent := buttons.unpack(visit.press), intents.Answer):
        if isinstance(intent, intents.Extend):  # It may be sent again, long after it was done.
            deadline = (await request.transaction.current(vote.id)).next_deadline
            if reader.sent("deadline") != str(deadline):
                raise Refusal(words.CHANGED)
        await handle_press(request, intent)
    else:
        raise Refusal(refusals.OLD_BUTTON)


def moment_in(text: str) -> str:
    """What a browser's date picker sends, as it would be typed."""
    return re.sub("(?<=[0-9])T(?=[0-9])", " ", text)


async def _delete(request: PageRequest, visit: Visit) -> None:
    transaction, room = request.transaction, visit.chat
    await transaction.hold(room.id)
    for vote_id in sorted(await votes.in_room(request.store.database, room.id)):
        await transaction.hold(vote_id)
        transaction.write_unread(vote_id, *votes.erase_vote(vote_id))
    transaction.write(*chats.erase_room(room), *stored.DROP_UNUSED)
