"""The one way in for what people ask, whether they typed it, tapped it or sent a form."""

from collections.abc import Awaitable, Callable
from typing import Any

from regretless_bot.conversation import (
    choices,
    devices,
    draft_edits,
    drafting,
    exports,
    guests,
    intents,
    joining,
    languages,
    mail_requests,
    option_changes,
    organising,
    overview,
    permissions,
    posting,
    repeating,
    rolls,
    sharing,
    tie_breaking,
    voting,
)
from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.commands import table
from regretless_bot.conversation.commands.command import Command, Meaning
from regretless_bot.conversation.draft_taps import DraftTap
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views import guides
from regretless_bot.votes.model import VoteState

_Next = Awaitable[Meaning]
"""A handler may answer with a question, or with a further intent."""


async def enter(request: Request, asked: Meaning) -> None:
    try:
        while isinstance(asked, Intent):
            asked = await _handle(request, asked)
    except rolls.TurnedAway as why:
        request.wants_reply, request.is_alert = False, True
        request.tell(why.text)
        return
    if asked:
        choices.ask(request, asked)


async def _handle(request: Request, intent: Intent) -> Meaning:
    if request.origin.is_copy:
        await sharing.require_on_copy(request, intent)
    if handler := _HANDLERS.get(DraftTap if isinstance(intent, DraftTap) else type(intent)):
        return await handler(request, intent)
    assert isinstance(intent, intents.OnVote)
    vote = await permissions.vote_here(request, intent.vote_id)
    await permissions.require(request, type(intent), vote)
    request.wants_reply = True
    with request.concerning(vote):
        return await _ON_A_VOTE[type(intent)](request, intent, vote)


async def _help(request: Request, _: intents.ShowHelp) -> None:
    page = guides.private_help if request.is_private else guides.group_help
    request.say(page(table.menu(is_private=request.is_private)))


_ON_A_VOTE: dict[type[intents.OnVote], Callable[[Request, Any, VoteState], _Next]] = {
    **dict.fromkeys(organising.PLAIN_EVENTS, organising.apply_plainly),
    **dict.fromkeys(voting.PLAIN_EVENTS, voting.apply_plainly),
    intents.VoteHere: joining.from_the_card,
    intents.VoteInPrivate: joining.to_private_chat,
    intents.Tap: joining.on_the_card,
    intents.TakePlace: joining.take_place,
    intents.Unfold: organising.unfold,
    intents.Rank: voting.rank,
    intents.Add: option_changes.add,
    intents.Remove: option_changes.remove,
    intents.Reword: option_changes.reword,
    intents.Fix: draft_edits.fix,
    intents.ChangeTerms: draft_edits.change_terms,
    intents.Extend: organising.extend,
    intents.Reopen: organising.reopen,
    intents.ShowDetails: organising.show_details,
    intents.PostChart: organising.show_chart,
    intents.OfferPicks: tie_breaking.offer_picks,
    intents.Pick: tie_breaking.pick,
    intents.DrawLots: tie_breaking.draw_lots,
    intents.HoldRunoff: tie_breaking.hold_runoff,
    intents.Export: exports.export,
    intents.ChangeRoll: rolls.change,
    intents.SettleClaim: rolls.settle,
    intents.Invite: guests.invite,
    intents.Share: sharing.share,
    intents.Again: repeating.again,
    intents.Repeat: repeating.repeat,
}
"""These are called once `permissions` has let the intent through."""
_HANDLERS: dict[type[Intent], Callable[[Request, Any], _Next]] = {
    Command: table.interpret,
    DraftTap: drafting.on_press,
    intents.AddPicture: drafting.add_picture,
    intents.Choose: choices.take,
    intents.Start: joining.start,
    intents.Answer: voting.answer,
    intents.StopEverywhere: voting.stop_everywhere,
    intents.AskToForget: voting.ask_to_forget,
    intents.Forget: voting.forget,
    intents.TakeBack: option_changes.take_back,
    intents.ShowLinks: guests.show,
    intents.AskAboutLink: guests.ask_about,
    intents.WithdrawLink: guests.withdraw,
    intents.JoinAsGuest: guests.join,
    intents.TakePlaceAsGuest: guests.take_place,
    intents.KeepBallot: guests.keep,
    intents.MakePass: devices.make_pass,
    intents.TakePass: devices.take_pass,
    intents.AddAddress: mail_requests.add_address,
    intents.RemoveAddress: mail_requests.remove_address,
    intents.MailMyLink: mail_requests.resend,
    intents.EraseGuest: guests.erase,
    intents.Open: organising.open_vote,
    intents.PickedGroup: posting.take_group,
    intents.FindCards: sharing.offer,
    intents.NoteCopy: sharing.ignore,
    intents.DeleteRoom: organising.delete_room,
    intents.ShowSeries: repeating.show,
    intents.StepSeries: repeating.take_step,
    intents.WaitFor: repeating.wait_for,
    intents.ChangeSeries: repeating.change,
    intents.ShowStatus: overview.status,
    intents.ShowHistory: overview.history,
    intents.Settings: overview.settings,
    intents.SetLanguage: languages.choose,
    intents.ShowHelp: _help,
}
"""These check for themselves who is asking."""
