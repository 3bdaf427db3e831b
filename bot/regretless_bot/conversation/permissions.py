"""Who may ask for what of a vote, and where."""

from regretless_bot.conversation import intents, rolls
from regretless_bot.conversation.request import Request
from regretless_bot.limits import Refusal
from regretless_bot.votes import electorate
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import nominations, refusals

_OWN = (intents.Rank, intents.ShowBallot, intents.Leave, intents.Stop)
_FOR_ANYONE = (
    *_OWN,
    intents.Tap,
    intents.TakePlace,
    intents.VoteHere,
    intents.VoteInPrivate,
    intents.ShowDetails,
    intents.PostChart,
    intents.ChangeRoll,  # To look at it. Its handler asks who may change it.
)
_IN_PRIVATE = (*_OWN, intents.Add)


def is_here(request: Request, vote: VoteState) -> bool:
    """Whether this chat has any business with the vote."""
    chat = request.chat.id
    if request.origin.is_copy:
        return vote.guests.is_shared
    return vote.place.room == chat or (request.is_private and vote.has_member(chat))


async def vote_here(request: Request, vote_id: str) -> VoteState:
    for vote in await request.votes([vote_id]):
        if is_here(request, vote):
            return vote
    raise Refusal(refusals.NOT_IN_A_VOTE if request.is_private else refusals.OLD_BUTTON)


def is_on_its_roll(vote: VoteState, person: int) -> bool:
    """A member of a vote on a roll, who can have its export whatever the organiser does."""
    return electorate.is_on_roll(vote) and vote.has_member(person)


async def require(request: Request, intent: type[intents.OnVote], vote: VoteState) -> None:
    """Whatever is not named here is for the vote's organisers, in its room."""
    if intent is intents.Export and request.person and is_on_its_roll(vote, request.person):
        return
    if intent is intents.Export and request.is_private and vote.place.room != request.chat.id:
        raise Refusal(refusals.GROUP_ONLY)
    if request.is_private and vote.place.room != request.chat.id and intent not in _IN_PRIVATE:
        raise Refusal(refusals.OLD_BUTTON)
    if intent in _FOR_ANYONE or (intent is intents.Remove and vote.is_nominating):
        return  # While they nominate, members may take their own back.
    if intent is intents.Add:
        if request.sender and (vote.terms.proposals or vote.is_nominating):
            if vote.roll.excludes_some and not await request.is_organiser(vote):
                await rolls.admit(request, vote)
            return
        if vote.terms.nominations and vote.is_open and not await request.is_organiser(vote):
            raise Refusal(nominations.NOW_VOTING)
    await request.require_organiser(None if intent is intents.Again else vote)
