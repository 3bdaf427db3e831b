"""What the organiser does about a tie."""

from dataclasses import replace
from functools import partial

from regretless_bot.conversation import intents, rounds
from regretless_bot.conversation.presenter import tie_slot
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views import ties
from regretless_bot.limits import Refusal
from regretless_bot.votes import events, tie_breaks
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import ties as wording
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import worded


async def offer_picks(request: Request, intent: intents.OnVote, vote: VoteState) -> None:
    picks = ties.picks(vote, tie_breaks.open_tie(vote), request.platform.space)
    is_redrawn = isinstance(intent, intents.Pick) and request.platform.takes_messages
    request.say(picks, tie_slot(vote), vote.id, is_edit=is_redrawn)


async def pick(request: Request, intent: intents.Pick, vote: VoteState) -> None:
    if intent.option not in vote.live:
        raise Refusal(wording.NOT_TIED)
    vote = await request.apply(vote.id, events.Pick(vote.options[intent.option].name))
    if ties.buttons(vote):
        await offer_picks(request, intent, vote)


async def draw_lots(request: Request, _: object, vote: VoteState) -> None:
    await request.apply(vote.id, events.DrawLots())


async def hold_runoff(request: Request, _: object, vote: VoteState) -> None:
    transaction = request.transaction
    await rounds.check_room(transaction, vote.place.room)
    vote = await transaction.current(vote.id)
    tie, runoff_id = tie_breaks.open_tie(vote), _id_before(vote.id)
    language = translation(vote.terms.language_in(request.chat.language))
    spec = tie_breaks.runoff_of(vote, request.store.clock())
    spec = replace(spec, description=worded(wording.IS_RUNOFF, language))
    await request.apply(vote.id, events.RunoffOpened(runoff_id))
    await rounds.open_vote(
        transaction,
        runoff_id,
        spec,
        vote.place,
        vote.opener,
        follows=vote.id,
        is_shared=vote.guests.is_shared,
        roll=replace(vote.roll, claims=()),
    )
    origin = partial(replace, runoff_of=vote.id, already_chosen=(*tie.beside, *tie.chosen))
    await transaction.amend(runoff_id, lambda runoff: replace(runoff, past=origin(runoff.past)))


def _id_before(vote_id: str) -> str:
    """Votes are locked in the order of their ids, and a runoff's steps go on to the tied vote."""
    dashes = len(vote_id) - len(vote_id.lstrip("-"))
    return "-" * (dashes + 1) + rounds.new_id()
