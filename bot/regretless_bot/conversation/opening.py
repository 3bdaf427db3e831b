"""Opening a vote. A plain message does so at once, and any other gets a draft."""

import re
from dataclasses import replace
from datetime import datetime

from pydantic import TypeAdapter

from regretless.errors import RegretlessError
from regretless_bot import limits
from regretless_bot.conversation import (
    corrections,
    intents,
    organising,
    records,
    rolls,
    rounds,
    series_records,
    uploads,
)
from regretless_bot.conversation.commands.command import Command
from regretless_bot.conversation.draft import DRAFT, OPENING, Draft
from regretless_bot.conversation.incoming import Upload
from regretless_bot.conversation.kinds_on_offer import KINDS, Step
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views import drafts as drafted
from regretless_bot.conversation.views.calendar import calendar
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.reading.opening.captions import Captioned
from regretless_bot.reading.opening.polls import read_poll
from regretless_bot.reading.opening.proposals import Attachment, NoOptions, Proposal
from regretless_bot.reading.times import read_deadline
from regretless_bot.storage import drafts, outbox
from regretless_bot.storage.contacts import Address
from regretless_bot.votes import clock
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import anywhere, deadlines, openings, pictures, refusals
from regretless_bot.wording import drafts as wording
from regretless_bot.wording.text import Clipped, Text, clip, example, lines, listed, paragraphs

_DRAFT = TypeAdapter(Draft)
_POLL = "poll"
"""A slot."""


async def open_vote(request: Request, command: Command) -> None:
    if command.is_implied and not (request.upload or re.search("[\n,]", command.text)):
        return  # Someone is just chatting under a guide.
    poll = command.poll if command.name == "vote" else ()
    if poll and command.vote_id:
        for vote in await request.store.outlines([command.vote_id]):
            if vote.is_open:
                raise Refusal(anywhere.POLL_IS_OPEN.format(title=clip(vote.title, 100)))
    await require_opener(request)
    draft = Draft(rounds.new_id(), request.person, command.name, request.store.clock())
    draft.messages[request.origin.message_id] = command.text
    draft.is_private = request.is_private
    draft.poll, draft.poll_message = poll, command.reply_to if poll else None
    await attempt(request, draft)


async def require_opener(request: Request) -> None:
    if request.is_private and not await request.platform.serves(request.chat.address):
        raise Refusal(anywhere.NOT_SERVED)
    try:
        await request.require_organiser()
    except Refusal as refusal:
        if refusal.cause == refusals.AS_CHANNEL:
            raise
        allow = example("settings", SETTINGS["openers"].line("everyone"))
        raise Refusal(lines(refusal.cause, anywhere.HOW_TO_ALLOW, allow)) from None


async def attempt(request: Request, draft: Draft) -> None:
    """Open it, show it as a draft, or say why not. An edit of the message tries again."""
    try:
        await rounds.check_room(request.transaction, request.chat.id)
        draft.table = await download(request)
        if await take_picture(request, draft):
            await show_with_pictures(request, draft)
        elif not draft.poll and not draft.text and not draft.table:
            draft.step = Step.KIND if draft.kind == "vote" else KINDS[draft.kind].first_step
            await prompt(request, draft)
        elif (proposal := await _read_unless_options_are_missing(request, draft)) is None:
            draft.step = KINDS[draft.kind].options_step
            await prompt(request, draft)
        elif is_plain(draft, proposal):
            await open_draft(request, draft, proposal)
            if proposal.repeats:
                request.tell(openings.REPEATED.format(names=listed(proposal.repeats)))
        else:
            draft.advance(proposal)
            show(request, draft, proposal)
    except RegretlessError as error:
        kind = KINDS[draft.kind]
        sample = [openings.TRY_THIS, example(kind.command, kind.example)]
        request.say(View(paragraphs([Clipped(error.cause, 1000), wording.EDIT_TO_RETRY], sample)))
        save(request, draft)


async def read(request: Request, draft: Draft) -> Proposal:
    draft.mentions += [
        each for each in await rolls.mentioned(request) if each not in draft.mentions
    ]
    group = draft.group and await request.store.directory.at(Address.parse(draft.group))
    defaults = await records.group_defaults(request.store.database, group or request.chat)
    defaults = replace(defaults, names=defaults.names or draft.is_from_calendar)
    if draft.poll and draft.kind == "vote" and not draft.table:
        return await request.store.compute(
            read_poll, draft.poll, draft.text, defaults, draft.typed_at, draft.answers
        )
    return await request.store.compute(
        KINDS[draft.kind].read, draft.text, defaults, draft.typed_at, draft.table, draft.answers
    )


async def read_time(request: Request, text: str, zone: str) -> float:
    return await request.store.compute(read_deadline, text, request.store.clock(), zone)


async def _read_unless_options_are_missing(request: Request, draft: Draft) -> Proposal | None:
    try:
        return await read(request, draft)
    except NoOptions:
        if draft.table:
            raise
        return None


async def take_picture(request: Request, draft: Draft, caption: str = "") -> bool:
    """Whether the message had one. If it is refused, its sender is told, once for an album."""
    if (upload := uploads.picture_in(request)) is None:
        return False
    message, draft.album = request.origin.message_id, upload.album
    try:
        others = {each.picture for at, each in draft.pictures.items() if at != message}
        if len(others) >= limits.MAX_PICTURES:
            raise Refusal(pictures.TOO_MANY.format(limit=limits.MAX_PICTURES))
        picture = await uploads.keep(request, upload, "draft", draft.id)
        draft.pictures[message] = Captioned(picture, caption, upload.name)
    except Refusal as refusal:
        refuse_picture(request, draft.id, upload, refusal.cause)
    return True


def refuse_picture(request: Request, draft_id: str, upload: Upload, reason: Text) -> None:
    """A reply to this goes to the draft too."""
    slot = f"{DRAFT}:{draft_id}:picture:{upload.album or request.origin.message_id}"
    request.say(View(pictures.LEFT_OUT.format(reason=reason)), slot, is_edit=True)


async def show_with_pictures(request: Request, draft: Draft) -> None:
    """Whatever is amiss is said in the draft, since the next picture may mend it."""
    kind = KINDS[draft.kind]
    if not draft.text:
        draft.step, draft.is_guided = kind.first_step, True
        await prompt(request, draft)
        return
    try:
        draft.advance(proposal := await read(request, draft))
        show(request, draft, proposal)
    except RegretlessError as error:
        draft.step = kind.options_step
        trouble = "" if isinstance(error, NoOptions) else Clipped(error.cause, 1000)
        await prompt(request, draft, trouble)


def is_plain(draft: Draft, proposal: Proposal) -> bool:
    if draft.pictures and not draft.is_open:
        return False  # Only their author knows that all have come.
    if draft.is_private and not draft.is_open:
        return False  # It has yet to be told where to go.
    if any(each.is_needed for each in draft.unanswered(proposal)):
        return False
    return not proposal.notes and all(d.is_offer or d.key in draft.picks for d in proposal.doubts)


def show(request: Request, draft: Draft, proposal: Proposal) -> None:
    draft.asks_zone |= proposal.asks_zone
    view = drafted.review(draft, proposal, request.platform.space, request.store.clock())
    request.say(view, draft.slot, is_edit=True)
    save(request, draft)


async def prompt(request: Request, draft: Draft, trouble: Text = "") -> None:
    """A step before there is a vote to show."""
    if draft.step in (Step.DAYS, Step.HOURS):
        defaults = await records.group_defaults(request.store.database, request.chat)
        now = datetime.fromtimestamp(request.store.clock(), clock.zone(defaults.time_zone))
        view = calendar(draft, now.date())
    else:
        view = drafted.prompt(draft, trouble)
    request.say(view, draft.slot, is_edit=True)
    save(request, draft)


def put_away(request: Request, draft: Draft, last_words: Text) -> None:
    """Takes the buttons off the draft. Shown again, it is a new message."""
    if draft.step:
        request.say(View(last_words), draft.slot, is_edit=True)
        draft.page += 1


def starting_at(now: float, draft: Draft, proposal: Proposal) -> Proposal:
    terms = proposal.terms
    if not terms.closes_at:
        return replace(proposal, deadline=now + terms.nominations + terms.duration)
    nominations = max(terms.nominations + draft.typed_at - now, 0)
    duration = proposal.deadline - now - nominations
    return replace(proposal, terms=replace(terms, nominations=nominations, duration=duration))


async def open_draft(request: Request, draft: Draft, proposal: Proposal) -> None:
    """Or, if its vote is open, correct that."""
    proposal, terms = starting_at(request.store.clock(), draft, proposal), proposal.terms
    title = clip(proposal.title, 60)
    if draft.is_open:
        with request.transaction.all_or_none():
            await corrections.correct(request, draft.id, proposal)
        if not draft.step:
            request.tell(wording.CORRECTED.format(title=title))
        put_away(request, draft, wording.CORRECTED.format(title=title))
    else:
        with request.transaction.all_or_none():
            await organising.open_vote(request, intents.Open(draft.id, proposal, draft.author))
        put_away(request, draft, wording.OPENED.format(title=title))
        for doubt in proposal.doubts:
            if doubt.is_offer and draft.step != Step.REVIEW:  # A review has shown it.
                request.transaction.send(
                    request.chat,
                    drafted.offer(draft, doubt),
                    priority=outbox.Priority.BACKGROUND,  # Like the card, so that it comes second.
                    slot=draft.slot,
                    topic=request.origin.topic,
                )
    if draft.poll_message:  # From now on, a reply to the poll is about this vote.
        request.transaction.write(
            outbox.bind(request.chat.address, draft.poll_message, draft.id, _POLL)
        )
    if draft.asks_zone and terms.is_zone_chosen:
        await _keep_zone(request, terms.time_zone)
    draft.picks |= {doubt.key: doubt.taken for doubt in proposal.doubts}
    draft.step, draft.is_open, draft.is_guided = None, True, False
    save(request, draft)


async def _keep_zone(request: Request, zone: str) -> None:
    """So that the group is asked once. As with /settings, it takes an admin."""
    defaults = await records.group_defaults(request.store.database, request.chat)
    try:
        await request.require_admin(request.chat)
    except Refusal:
        return
    if not defaults.is_zone_chosen and defaults.time_zone == Terms.time_zone:
        defaults = replace(defaults, time_zone=zone, is_zone_chosen=True)
        request.transaction.write(records.save_group_defaults(request.chat.id, defaults))
        await series_records.follow_zone(request.transaction, request.chat.id, zone)
        request.tell(deadlines.ZONE_KEPT.format(zone=zone))


def save(request: Request, draft: Draft) -> None:
    chat, now = request.chat, request.store.clock()
    state = _DRAFT.dump_json(replace(draft, table=draft.table and replace(draft.table, data=b"")))
    content = draft.table.data if draft.table else None
    vote_id, slot = draft.id if draft.is_open else None, f"{OPENING}:{draft.id}"
    request.transaction.write(
        drafts.save(draft.id, chat.id, draft.author, now, state.decode(), content),
        drafts.schedule(draft.id, draft.post_at if draft.step == Step.SCHEDULED else None),
        *(
            outbox.bind(chat.address, message, vote_id, slot, now)
            for message in (*draft.messages, *draft.pictures)
        ),
    )


async def load(request: Request, draft_id: str) -> Draft | None:
    """Held until the commit, so that a double tap finds the first one done."""
    await request.transaction.hold(("draft", draft_id))
    if not (stored := await drafts.load(request.store.database, draft_id, request.chat.id)):
        return None
    draft = _DRAFT.validate_json(stored[0])
    draft.table = draft.table and replace(draft.table, data=stored[1] or b"")
    return draft


async def download(request: Request) -> Attachment | None:
    if (upload := request.upload) is None or upload.is_picture:
        return None
    if upload.size > limits.MAX_FILE_BYTES:
        raise Refusal(openings.FILE_TOO_BIG.format(limit=limits.MAX_FILE_BYTES // 10**6))
    if (content := await request.platform.download(upload)) is None:
        raise Refusal(openings.FILE_UNAVAILABLE)
    return Attachment(upload.name or "table.csv", content)
