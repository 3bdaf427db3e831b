"""Second thoughts about an opening message: an edit of it, its card's Fix, or a new setting."""

from copy import deepcopy
from dataclasses import replace

from regretless.errors import RegretlessError
from regretless_bot.conversation import intents, opening
from regretless_bot.conversation.commands.command import Command
from regretless_bot.conversation.draft import Draft
from regretless_bot.conversation.drafting import read_so_far, require_author, require_unanswered
from regretless_bot.conversation.kinds_on_offer import KINDS, OPENERS, Step
from regretless_bot.conversation.request import Request
from regretless_bot.limits import Refusal
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import drafts as wording
from regretless_bot.wording.text import lines


async def on_edit(request: Request, draft_id: str, text: str, command: Command | None) -> None:
    if (draft := await opening.load(request, draft_id)) is None:
        vote = await request.store.vote(draft_id)
        if vote and vote.is_open:
            raise Refusal(wording.EDIT_TOO_LATE)
        return
    message, kind = request.origin.message_id, draft.kind
    if command and command.name in OPENERS:
        text = command.text
        kind = kind if KINDS[kind].command == command.name else command.name
    elif command and command.name == "add":
        text = f"/add {command.text}" if message in draft.additions else command.text
    elif command or (message == next(iter(draft.messages)) and not draft.step):
        return  # It is no longer an opening message.
    # Telegram also reports an edit when only a reaction or a link's preview has changed.
    before = deepcopy(draft)
    draft.kind, draft.table = kind, await opening.download(request) or draft.table
    is_caption = message in draft.pictures and message not in draft.messages
    await opening.take_picture(request, draft, text if is_caption else "")
    if not is_caption:
        draft.messages[message] = text
    if replace(draft, album=before.album) == before:
        return
    await request.require_organiser()
    draft.typed_at, draft.revision = request.store.clock(), draft.revision + 1
    if not (draft.step or draft.is_open):
        await opening.attempt(request, draft)
        return
    if draft.is_open:
        await require_unanswered(request, draft.id)
    try:
        await _take_edit(request, draft)
    except RegretlessError as error:
        request.tell(lines(wording.EDIT_REFUSED, error.cause))


async def fix(request: Request, _: intents.Fix, vote: VoteState) -> None:
    """From the card: shows how its message was read, as a draft to change and apply."""
    if (draft := await opening.load(request, vote.id)) is None:
        raise Refusal(wording.EDIT_TOO_LATE)
    await require_author(request, draft)
    await require_unanswered(request, vote.id)
    draft.step = Step.REVIEW
    opening.show(request, draft, await opening.read(request, draft))


async def change_terms(request: Request, intent: intents.ChangeTerms, vote: VoteState) -> None:
    """As if its message had been edited to say so."""
    draft = await changeable(request, vote)
    draft.settings |= intent.settings
    draft.typed_at, draft.revision = request.store.clock(), draft.revision + 1
    proposal = await opening.read(request, draft)
    if not draft.step and opening.is_plain(draft, proposal):
        await opening.open_draft(request, draft, proposal)
        return
    await require_author(request, draft)
    draft.step = Step.REVIEW
    opening.show(request, draft, proposal)


async def changeable(request: Request, vote: VoteState) -> Draft:
    """The draft of a vote whose settings can still change."""
    draft = await opening.load(request, vote.id)
    await require_unanswered(request, vote.id, wording.TERMS_ARE_FIXED)
    if draft is None:
        raise Refusal(wording.NO_MESSAGE_TO_EDIT)
    return draft


async def _take_edit(request: Request, draft: Draft) -> None:
    is_untitled = draft.pictures and not draft.text
    if is_untitled or not (proposal := await read_so_far(request, draft)):
        await opening.prompt(request, draft)
        return
    if retyped := proposal.settings.keys() & draft.settings.keys():  # The newest word counts.
        draft.settings = {k: value for k, value in draft.settings.items() if k not in retyped}
        proposal = await opening.read(request, draft)
    is_retry = draft.step == KINDS[draft.kind].options_step and not draft.is_guided
    if (draft.is_open or is_retry) and opening.is_plain(draft, proposal):
        await opening.open_draft(request, draft, proposal)
    else:
        draft.advance(proposal)
        opening.show(request, draft, proposal)
