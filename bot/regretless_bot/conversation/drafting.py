"""What an author does to a draft: taps, replies and pictures."""

from dataclasses import replace

from regretless.errors import RegretlessError
from regretless_bot import limits
from regretless_bot.conversation import draft_taps as taps
from regretless_bot.conversation import intents, opening, posting, uploads
from regretless_bot.conversation.commands.command import ABOUT_NO_VOTE, Command
from regretless_bot.conversation.draft import DRAFT, Draft
from regretless_bot.conversation.incoming import Upload
from regretless_bot.conversation.kinds_on_offer import KINDS, Step
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.reading.opening.proposals import NoOptions, NoTitle, Proposal
from regretless_bot.reading.opening.replies import posting_in_reply, settings_in_reply
from regretless_bot.storage import drafts, outbox
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import drafts as wording
from regretless_bot.wording import motions, openings, refusals
from regretless_bot.wording.languages import NAMES, translation
from regretless_bot.wording.text import Clipped, Text, worded

_PICKING = (Step.DAYS, Step.HOURS)
_NOT_READABLE_YET = (Step.KIND, Step.QUESTION, Step.OPTIONS, Step.NOMINATIONS, *_PICKING)
_NO_WAY_TO = (*_NOT_READABLE_YET, Step.ASKED, Step.SCHEDULED)
_ABOUT_NO_VOTE = (*ABOUT_NO_VOTE, "status")
_LAST_CALENDAR_PAGE = 12


async def on_press(request: Request, tap: taps.DraftTap) -> None:
    draft = await opening.load(request, tap.draft_id)
    if draft and draft.is_open and isinstance(tap, taps.TakeOffer):
        await _take_offer(request, draft, tap)
        return
    if draft is None or draft.step is None:
        raise _no_longer_a_draft(draft)
    await require_author(request, draft)
    is_readable = draft.step not in _NOT_READABLE_YET
    match tap:
        case taps.CancelDraft():
            _cancel(request, draft)
        case _ if tap.revision != draft.revision:
            raise Refusal(wording.CHANGED)
        case taps.PickKind(kind) if kind in KINDS and not is_readable and not draft.text:
            draft.kind, draft.step, draft.is_guided = kind, KINDS[kind].first_step, True
            await opening.prompt(request, draft)
        case taps.GoTo(Step.KIND) if not draft.text:
            draft.kind, draft.step, draft.is_guided = "vote", Step.KIND, False
            await opening.prompt(request, draft)
        case _ if draft.step in _PICKING:
            await _pick(request, draft, tap)
        case taps.GoTo(Step.OPTIONS | Step.NOMINATIONS as step) if not is_readable and draft.text:
            draft.step = step
            await opening.prompt(request, draft)
        case taps.AskForGroup() if is_readable and draft.is_private and not draft.is_open:
            posting.ask_for_group(request, draft)
        case taps.PostIn(minutes) if draft.group and minutes <= limits.MAX_DAYS * 24 * 60:
            draft.step, draft.revision = Step.REVIEW, draft.revision + 1
            draft.post_at = request.store.clock() + 60 * minutes if minutes else None
            opening.show(request, draft, await opening.read(request, draft))
        case taps.Ask(key) if is_readable and key in [a.key for a in KINDS[draft.kind].asks]:
            draft.step, draft.asked = Step.ASKED, key
            opening.show(request, draft, await opening.read(request, draft))
        case taps.GoTo(step) if is_readable and step not in _NO_WAY_TO:
            draft.step = step
            opening.show(request, draft, await opening.read(request, draft))
        case taps.PickReading(key, index) if is_readable:
            draft.picks[key] = index
            opening.show(request, draft, await opening.read(request, draft))
        case taps.Set(key, value) if key in SETTINGS and (
            is_readable or draft.step == Step.NOMINATIONS
        ):
            draft.settings[key] = value
            proposal = await opening.read(request, draft)
            if key == draft.setting:
                draft.advance(proposal)
            opening.show(request, draft, proposal)
        case taps.OpenDraft() if is_readable:
            await _open(request, draft)
        case _:
            raise Refusal(refusals.OLD_BUTTON)


async def _take_offer(request: Request, draft: Draft, tap: taps.TakeOffer) -> None:
    await require_author(request, draft)
    await request.require_organiser()
    if tap.revision != draft.revision or draft.picks.get(tap.doubt):
        raise Refusal(refusals.OLD_BUTTON)
    await require_unanswered(request, draft.id, motions.TOO_LATE)
    draft.picks[tap.doubt], draft.step = 1, Step.REVIEW
    await opening.open_draft(request, draft, await opening.read(request, draft))


async def _pick(request: Request, draft: Draft, tap: taps.DraftTap) -> None:
    """A button says which way it goes, so that a double tap is one."""
    draft.is_from_calendar |= not draft.is_open
    match tap:
        case taps.PickDay(day, is_on):
            others = set(draft.days) - {str(day)}
            draft.days = sorted(others | {str(day)} if is_on else others)
        case taps.PickHour(hour, is_on) if hour < 24:
            others = set(draft.hours) - {clock := f"{hour:0>2}:00"}
            draft.hours = sorted(others | {clock} if is_on else others)
        case taps.ShowWeeks(page):
            draft.calendar_page = min(page, _LAST_CALENDAR_PAGE)
        case taps.GoTo(Step.DAYS | Step.HOURS as step):
            if not draft.days:
                raise Refusal(wording.PICK_A_DAY)
            draft.step = step
        case taps.TimesPicked():
            draft.advance(proposal := await opening.read(request, draft))
            opening.show(request, draft, proposal)
            return
        case _:
            raise Refusal(refusals.OLD_BUTTON)
    if len(draft.days) * max(len(draft.hours), 1) > limits.MAX_OPTIONS:
        raise Refusal(openings.TOO_MANY_OPTIONS.format(limit=limits.MAX_OPTIONS))
    await opening.prompt(request, draft)


async def awaiting(request: Request) -> str | None:
    """In private: the slot of the draft that was shown last, which needs no reply to reach it."""
    _, slot = await outbox.last_sent(request.store.database, request.chat.address) or (0, "")
    role, _, name = slot.partition(":")
    draft = await opening.load(request, name.partition(":")[0]) if role == DRAFT else None
    return slot if draft and draft.step not in (None, Step.SCHEDULED) else None


async def on_reply(
    request: Request, name: str, text: str, command: Command | None
) -> Command | None:
    """To the draft's message or one of the author's. Returns a command that is not the draft's."""
    draft = await opening.load(request, name.partition(":")[0])
    if command and (not draft or not draft.step or command.name in _ABOUT_NO_VOTE):
        vote_id = draft.id if draft and draft.is_open else None
        if vote_id or command.name in _ABOUT_NO_VOTE:
            return replace(command, vote_id=vote_id)
    is_chat = not (command or request.upload or "\n" in text)
    try:
        if not draft or not draft.step:
            raise _no_longer_a_draft(draft)
        await require_author(request, draft)
    except Refusal:
        if is_chat:
            return None
        raise
    label = "" if request.upload else text  # A caption is no tap.
    if (command and command.name == "cancel") or _is_label(label, wording.CANCEL):
        _cancel(request, draft)
    elif draft.step == Step.REVIEW and _is_label(label, wording.OPEN, wording.APPLY):
        await _open(request, draft)
    elif command and not (command.name == "add" and command.text):
        raise Refusal(wording.NOT_OPEN_YET.format(command=command.name))
    else:
        try:
            await _take_reply(
                request, draft, command.text if command else text.strip(), bool(command)
            )
        except RegretlessError as error:  # A reply to this goes to the draft too.
            request.say(View(Clipped(error.cause, 1000)), f"{draft.slot}:refusal")
    return None


async def picture_for(
    request: Request, picture: Upload, replied: str | None, text: str, command: Command | None
) -> intents.AddPicture | None:
    """If it is for a draft: the one that has the start of its album, or that it replies to."""
    if command and not command.is_implied:
        if command.name != "add":
            return None
        text = command.text
    database, room = request.store.database, request.chat.id
    draft_id = (picture.album and await drafts.with_album(database, room, picture.album)) or replied
    return intents.AddPicture(draft_id, text) if draft_id else None


async def add_picture(request: Request, intent: intents.AddPicture) -> None:
    draft, upload = await opening.load(request, intent.draft_id), uploads.picture_in(request)
    assert upload
    try:
        if not draft or not draft.step:
            raise _no_longer_a_draft(draft)
        await require_author(request, draft)
    except Refusal as refusal:
        opening.refuse_picture(request, intent.draft_id, upload, refusal.cause)
        return
    if not upload.album or upload.album != draft.album:  # The rest of an album only edits it.
        opening.put_away(request, draft, wording.CONTINUED)
    draft.revision += 1
    await opening.take_picture(request, draft, intent.caption)
    await opening.show_with_pictures(request, draft)


def _is_label(text: str, *labels: Text) -> bool:
    """Typing the words on a button is as good as tapping it."""
    words = (worded(label, translation(code)) for label in labels for code in NAMES)
    return fold(text).rstrip(".!") in map(fold, words)


async def require_unanswered(request: Request, vote_id: str, why: Text = "") -> None:
    vote = await request.transaction.current(vote_id)
    if not vote.is_open:
        raise Refusal(refusals.VOTE_ENDED)
    if any(member.log for member in vote.members.values()):
        why = why or (motions.TEXT_IS_FIXED if kind_of(vote).is_about_its_text else "")
        raise Refusal(why or refusals.ALREADY_ANSWERED.format(title=vote.title))


async def _take_reply(request: Request, draft: Draft, text: str, is_added: bool) -> None:
    time = None
    if not (is_added or request.upload or draft.is_open or draft.step in _NOT_READABLE_YET):
        time = await request.store.compute(posting_in_reply, text, request.store.clock())
    if time is not None or draft.step == Step.POSTING:
        await posting.take_time(request, draft, text if time is None else time)
        return
    draft.is_from_calendar |= draft.step in _PICKING and not draft.is_open
    is_all_at_once = draft.step in (Step.KIND, Step.QUESTION) and not draft.is_guided
    draft.typed_at, draft.revision = request.store.clock(), draft.revision + 1
    asked = draft.setting or ("time zone" if draft.asks_zone else None)
    settings = await request.store.compute(settings_in_reply, text, asked, draft.typed_at)
    draft.table = await opening.download(request) or draft.table
    if settings and draft.step not in (Step.KIND, Step.QUESTION):
        draft.settings |= settings
    elif draft.step == Step.HOURS and text:
        draft.hours.append(text)
    else:
        draft.messages[request.origin.message_id] = text
        if draft.step not in _NOT_READABLE_YET and draft.kind != "build" and not draft.table:
            draft.additions.append(request.origin.message_id)
            draft.messages[request.origin.message_id] = f"/add {text}" if is_added else text
    if sum(map(len, draft.messages.values())) > limits.MAX_DRAFT:
        raise Refusal(wording.TOO_LONG.format(limit=limits.MAX_DRAFT))
    proposal = await read_so_far(request, draft)
    if proposal and is_all_at_once and opening.is_plain(draft, proposal):
        await opening.open_draft(request, draft, proposal)
        return
    opening.put_away(request, draft, wording.CONTINUED)
    if proposal and not (draft.step == Step.DAYS and draft.days and not draft.hours):
        draft.advance(proposal)
        opening.show(request, draft, proposal)
    else:
        await opening.prompt(request, draft)


async def read_so_far(request: Request, draft: Draft) -> Proposal | None:
    """None, on the way through the steps, for a title that still lacks its options."""
    try:
        return await opening.read(request, draft)
    except (NoOptions, NoTitle) as missing:
        is_title = isinstance(missing, NoOptions) or len(draft.text.splitlines()) == 1
        if draft.step not in _NOT_READABLE_YET or not is_title:
            raise
        draft.step, draft.is_guided = KINDS[draft.kind].options_step, True
        return None


async def _open(request: Request, draft: Draft) -> None:
    await request.require_organiser()
    proposal = await opening.read(request, draft)
    if proposal.terms.closes_at and proposal.deadline <= request.store.clock():
        draft.step = Step.DEADLINE
        opening.show(request, draft, proposal)
    elif needed := [each.key for each in draft.unanswered(proposal) if each.is_needed]:
        draft.step, draft.asked = Step.ASKED, needed[0]
        opening.show(request, draft, proposal)
    elif draft.group:
        await posting.post(request, draft)
    elif draft.is_private and not (draft.is_open or request.platform.space.has_copies):
        posting.ask_for_group(request, draft)
    else:
        await opening.open_draft(request, draft, proposal)


def _cancel(request: Request, draft: Draft) -> None:
    opening.put_away(request, draft, wording.EDIT_DROPPED if draft.is_open else wording.CANCELLED)
    if draft.is_open:
        opening.save(request, replace(draft, step=None))
    else:
        request.transaction.write(drafts.drop(draft.id))


async def require_author(request: Request, draft: Draft) -> None:
    if draft.author is None:
        await request.require_admin(request.chat)
    elif request.person != draft.author:
        await request.require_organiser()  # The more telling reason, if it applies.
        raise Refusal(wording.NOT_YOURS)


def _no_longer_a_draft(draft: Draft | None) -> Refusal:
    return Refusal(wording.ALREADY_OPENED if draft and draft.is_open else wording.GONE)
