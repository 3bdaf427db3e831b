"""A draft from the private chat goes to a group of its author's choice, now or at a set time."""

import zlib
from dataclasses import replace

from regretless.errors import RegretlessError
from regretless_bot.conversation import intents, opening, organising
from regretless_bot.conversation.draft import Draft
from regretless_bot.conversation.incoming import Origin
from regretless_bot.conversation.kinds_on_offer import Step
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction, begin
from regretless_bot.conversation.views.drafts import destination, way_back
from regretless_bot.conversation.views.values import Picker, View
from regretless_bot.limits import MAX_SCHEDULED, Refusal
from regretless_bot.storage import chats, drafts
from regretless_bot.storage.contacts import Address, save
from regretless_bot.wording import anywhere
from regretless_bot.wording import drafts as wording
from regretless_bot.wording.text import Clipped, Text, clip, lines


def ask_for_group(request: Request, draft: Draft) -> None:
    request.say(View(anywhere.ASK_GROUP, picker=Picker(anywhere.PICK_GROUP, _number(draft.id))))


async def take_group(request: Request, picked: intents.PickedGroup) -> None:
    ids = await drafts.ids_in(request.store.database, request.chat.id)
    found = [await opening.load(request, each) for each in ids if _number(each) == picked.number]
    if not (found and (draft := found[0]) and draft.step and not draft.is_open):
        request.say(View(wording.GONE, picker=Picker()))
        return
    draft.group, draft.group_title = picked.address, picked.title
    try:
        await _in_its_group(request, draft)
        proposal = await opening.read(request, draft)
    except RegretlessError as error:
        request.tell(error.cause)  # The picker stays, for another try.
        return
    request.say(View(anywhere.FOR_GROUP.format(group=_name(draft)), picker=Picker()))
    typed, draft.typed_post_at, draft.step = draft.typed_post_at, "", Step.REVIEW
    if typed:
        try:
            await take_time(request, draft, typed)
            return
        except Refusal as refusal:
            request.tell(refusal.cause)
            draft.step = Step.POSTING
    opening.put_away(request, draft, wording.CONTINUED)
    draft.revision += 1
    opening.show(request, draft, proposal)


async def take_time(request: Request, draft: Draft, text: str) -> None:
    """Asks for what is still missing: the group, or the time."""
    if not draft.is_private:
        raise Refusal(anywhere.LATER_IN_PRIVATE)
    if not draft.group:
        draft.typed_post_at = text
        opening.save(request, draft)
        ask_for_group(request, draft)
        return
    proposal = await opening.read(request, draft)
    if text:
        draft.post_at = await opening.read_time(request, text, proposal.terms.time_zone)
    opening.put_away(request, draft, wording.CONTINUED)
    draft.step, draft.revision = Step.REVIEW if text else Step.POSTING, draft.revision + 1
    opening.show(request, draft, proposal)


async def post(request: Request, draft: Draft) -> None:
    """At once, unless it has a time that is still to come."""
    there, now = await _in_its_group(request, draft), request.store.clock()
    proposal, moment = await opening.read(request, draft), max(draft.post_at or now, now)
    terms = proposal.terms
    first_end = draft.typed_at + terms.nominations if terms.nominations else proposal.deadline
    if terms.closes_at and first_end <= moment:
        raise Refusal(anywhere.ENDS_TOO_SOON)
    if moment > now:
        if len(await drafts.scheduled(request.store.database, request.chat.id)) >= MAX_SCHEDULED:
            raise Refusal(anywhere.TOO_MANY_SCHEDULED.format(limit=MAX_SCHEDULED))
        draft.step = Step.SCHEDULED
        opening.show(request, draft, proposal)
        return
    spec = opening.starting_at(now, draft, proposal)
    request.transaction.write(save(there.chat))
    await organising.open_vote(there, intents.Open(draft.id, spec, draft.author, has_draft=False))
    posted = anywhere.POSTED.format(title=clip(spec.title, 60), group=_name(draft))
    opening.put_away(request, draft, posted)
    request.transaction.write(drafts.drop(draft.id))


async def scheduled(request: Request) -> list[Text]:
    """The sender's drafts that are waiting for their time."""
    ids, found = await drafts.scheduled(request.store.database, request.chat.id), []
    for draft in filter(None, [await opening.load(request, each) for each in sorted(ids)]):
        proposal = await opening.read(request, draft)
        found.append((draft.post_at, lines(clip(proposal.title, 40), destination(draft, proposal))))
    return [text for _, text in sorted(found, key=lambda each: each[0] or 0)]


async def post_if_due(store: VoteStore, draft_id: str) -> None:
    """The vote and the end of its draft commit together, so a restart posts it once."""
    try:
        async with begin(store) as transaction:
            if due := await _due(transaction, draft_id):
                await post(*due)
    except RegretlessError as error:
        async with begin(store) as transaction:
            if due := await _due(transaction, draft_id):
                request, draft = due
                opening.put_away(request, draft, wording.CONTINUED)
                draft.step, draft.post_at = Step.REVIEW, None
                why = lines(anywhere.NOT_POSTED.format(group=_name(draft)), error.cause)
                request.say(way_back(draft, Clipped(why, 1000)), draft.slot)
                opening.save(request, draft)


async def _due(transaction: Transaction, draft_id: str) -> tuple[Request, Draft] | None:
    """As if its author had just tapped. They may have changed or cancelled it since."""
    store = transaction.store
    author_id = await drafts.room_of(store.database, draft_id)
    if not (author_id and (author := await store.directory.with_id(author_id))):
        return None
    request = Request(transaction, Origin(author.address, author.address, 0), author, author)
    draft = await opening.load(request, draft_id)
    is_due = draft and draft.step == Step.SCHEDULED and (draft.post_at or 0) <= store.clock()
    return (request, draft) if draft and is_due else None


async def _in_its_group(request: Request, draft: Draft) -> Request:
    """The request as if it were made there, if its sender may open a vote there."""
    store, address = request.store, Address.parse(draft.group)
    if not await request.platform.serves(address):
        raise Refusal(anywhere.GROUP_NOT_SERVED)
    if await request.platform.count_people(address) is None:
        raise Refusal(anywhere.NOT_IN_GROUP.format(group=_name(draft)))
    origin = replace(request.origin, chat=address, title=draft.group_title, topic=None)
    there = Request(request.transaction, origin, await store.directory.at(address), request.sender)
    # From afar, nothing else shows that they are in the group at all.
    belongs = await there.is_member(there.chat)
    if belongs is None:
        belongs = await chats.is_present(store.database, request.chat.id, there.chat.id)
    if not belongs:
        await there.require_admin(there.chat)
    await opening.require_opener(there)
    return there


def _number(draft_id: str) -> int:
    """A picker hands back nothing but a number of 31 bits."""
    return zlib.crc32(draft_id.encode()) >> 1


def _name(draft: Draft) -> str:
    return clip(draft.group_title, 60)
