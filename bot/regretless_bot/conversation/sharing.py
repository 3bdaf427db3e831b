"""A card is shared into chats that the bot is not in. Each copy is a room that can only be edited.

A vote's id is no secret, so nothing here opens a vote to outsiders but its organiser's `Share`.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from regretless.errors import RegretlessError
from regretless_bot.conversation import buttons, intents, permissions, presenter
from regretless_bot.conversation.commands.command import ABOUT_NO_VOTE, Command, Question
from regretless_bot.conversation.incoming import Pressed
from regretless_bot.conversation.platform import Shareable
from regretless_bot.conversation.presenter import COPY
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import begin
from regretless_bot.conversation.views import cards, copies
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import MAX_OPEN_VOTES, Refusal
from regretless_bot.storage import outbox, votes
from regretless_bot.votes import events
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import anywhere, refusals
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import worded


async def share(request: Request, intent: intents.Share, vote: VoteState) -> Question | None:
    if not vote.is_open:
        raise Refusal(refusals.ENDED_REOPEN)
    if not request.platform.space.has_copies:
        raise Refusal(anywhere.SHARING_IS_OFF)
    if not (vote.guests.is_shared or intent.is_confirmed or vote.roll.excludes_some):
        return Question(anywhere.ASK_TO_SHARE, [(anywhere.SHARE, intents.Share(vote.id, True))])
    await request.apply(vote.id, events.Shared())
    request.say(View(anywhere.HOW_TO_SHARE, [[cards.share_button(vote)]]), vote_id=vote.id)
    return None


async def offer(request: Request, intent: intents.FindCards) -> None:
    """The shared vote with that id, or else their own with that in the title."""
    store, platform, text = request.store, request.platform, intent.text.strip()
    request.shareable = []
    if not await platform.serves(request.chat.address):
        return
    request.toast = anywhere.PREPARE
    if not (found := await store.outlines([text])):
        own = await store.outlines(await votes.open_by(store.database, request.chat.id))
        found = [vote for vote in own if fold(text) in fold(vote.title)]
    for vote in [each for each in found if each.guests.is_shared][:MAX_OPEN_VOTES]:
        if await request.is_organiser(vote):
            language = translation(vote.terms.language_in((await store.room_of(vote)).language))
            summary = worded(cards.described(vote, with_room=True), language)
            body = platform.draw(copies.copy(vote, platform.space), language)
            data = intents.NoteCopy(vote.id).pack()
            request.shareable.append(Shareable(data, vote.title, summary, body))


async def note_copy(store: VoteStore, press: Pressed) -> None:
    """The first sign of a copy. It commits by itself, since the press may yet be refused."""
    address = press.origin.chat
    if (await outbox.role_of(store.database, address, press.origin.message_id))[0]:
        return
    with suppress(RegretlessError):
        async with begin(store) as transaction:
            if not isinstance(intent := buttons.unpack(press.data), intents.OnVote):
                return
            if (vote := await transaction.current(intent.vote_id)).guests.is_shared:
                transaction.write(outbox.bind(address, press.origin.message_id, vote.id, COPY))
                await presenter.redraw_copies(transaction, vote, [address])


async def require_on_copy(request: Request, intent: buttons.Intent) -> None:
    """A copy's buttons may be forged. It lets people vote in its own vote, and nothing else."""
    origin = request.origin
    vote_id, _ = await outbox.role_of(request.store.database, origin.chat, origin.message_id)
    if not (isinstance(intent, copies.ON_A_COPY) and intent.vote_id == vote_id):
        raise Refusal(refusals.OLD_BUTTON)
    if not (origin.person and await request.platform.serves(origin.person)):
        raise Refusal(anywhere.NOT_SERVED)


async def aimed(request: Request, command: Command, shown: Sequence[tuple[str, str]]) -> Command:
    """A reply to a copy is about its vote alone. Only its buttons say which that is."""
    if command.name in ABOUT_NO_VOTE:
        return command
    vote_ids = set()
    for _, data in shown:
        with suppress(Refusal):
            if isinstance(intent := buttons.unpack(data), copies.ON_A_COPY):
                vote_ids.add(intent.vote_id)
    for vote in await request.votes([*vote_ids]):
        if permissions.is_here(request, vote):
            return replace(command, vote_id=vote.id)
    raise Refusal(anywhere.ONLY_A_COPY)


async def ignore(request: Request, _: intents.NoteCopy) -> None:
    """`note_copy` has done all that there is to do."""
