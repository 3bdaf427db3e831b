"""A room's open votes, its results and its defaults."""

from dataclasses import replace

from regretless_bot.conversation import (
    intents,
    languages,
    permissions,
    posting,
    records,
    series_records,
)
from regretless_bot.conversation.presenter import GUIDE, present
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views import cards
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.storage import chats, votes
from regretless_bot.votes import events
from regretless_bot.votes.setting_texts import write_group_settings
from regretless_bot.wording import group, refusals
from regretless_bot.wording.text import Clipped, Text, bold, example, paragraphs

_HISTORY_LENGTH = 10


async def status(request: Request, _: intents.ShowStatus) -> None:
    store, chat = request.store, request.chat.id
    if request.is_private:
        ids = await votes.of_member(store.database, chat, is_open=True)
        ids += await votes.in_room(store.database, chat, is_open=True)
        own = await votes.open_by(store.database, chat)
        joined = await request.votes([*dict.fromkeys([*ids, *own])])
        shown = [
            replace(vote, needs_sighting=False)
            for vote in joined
            if permissions.is_here(request, vote)
            or (vote.id in own and await request.is_organiser(vote))
        ]
        if waiting := await posting.scheduled(request):
            request.say(View(Clipped(paragraphs(*waiting), 3800)))
            if not shown:
                return
    else:
        shown = await request.votes(await votes.in_room(store.database, chat, is_open=True))
        if request.sender:
            request.transaction.write(chats.record_return(request.sender.id, chat))
        for vote in sorted(shown, key=lambda vote: vote.id):  # Brings back a deleted card.
            current = await request.transaction.current(vote.id)
            await present(request.transaction, current, [events.ShowCard()])
    if not shown:
        raise Refusal(refusals.NOT_IN_A_VOTE if request.is_private else refusals.NO_OPEN_VOTE)
    space = request.platform.space
    view = cards.status(shown[:25], replace(space, aside=0) if request.is_private else space)
    request.say(view, vote_id=shown[0].id if len(shown) == 1 else None)


async def history(request: Request, _: intents.ShowHistory) -> None:
    database = request.store.database
    ended = await votes.in_room(database, request.chat.id, is_open=False, limit=_HISTORY_LENGTH)
    if not ended:
        raise Refusal(refusals.NO_CLOSED_VOTE)
    request.say(cards.history(await request.votes(ended)))


async def settings(request: Request, intent: intents.Settings) -> None:
    before = await records.group_defaults(request.store.database, request.chat)
    terms, news = intent.terms or before, list[Text]()
    footer = [group.SETTINGS_HOW, example("settings", group.SETTINGS_EXAMPLE)]
    if intent.terms:
        await request.require_admin(request.chat)
        request.transaction.write(records.save_group_defaults(request.chat.id, terms))
        await series_records.follow_zone(request.transaction, request.chat.id, terms.time_zone)
        if terms.has_own_language:
            await languages.switch(request, terms.language)
        changed = Clipped(write_group_settings(terms, unlike=before), 1000)
        news, footer = [group.SETTINGS_CHANGED, bold(changed)] if str(changed) else [], []
        news.append(group.SETTINGS_SAVED)
    shown = Clipped(write_group_settings(terms), 2000)
    request.say(View(paragraphs(news, group.SETTINGS, shown, footer)), f"{GUIDE}:settings")
