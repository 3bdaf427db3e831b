"""A closed vote's ballots as files: for its room, or on a roll for any of its voters."""

import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial

from regretless import Budget
from regretless_bot.ballotfiles.writers.budget_pb import export_budget
from regretless_bot.ballotfiles.writers.export import ExportFormat, export_files
from regretless_bot.ballotfiles.writers.rows_csv import export_document, export_rows
from regretless_bot.conversation import comparing, intents, permissions
from regretless_bot.conversation.presenter import post
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views import rolls
from regretless_bot.conversation.views.values import Button, DeepLink, File, View
from regretless_bot.limits import Refusal
from regretless_bot.votes import naming, outcomes, receipts
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.reports import Document
from regretless_bot.wording import motions, refusals, results, series
from regretless_bot.wording import rolls as wording
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import Text, spaced, worded

START = "receipt-"
"""Before a vote's id, in what opens the private chat."""


async def own_copy(request: Request, vote_id: str) -> intents.Export:
    vote = await request.store.vote(vote_id)
    if not (vote and permissions.is_on_its_roll(vote, request.chat.id)):
        raise Refusal(wording.NO_BALLOT)
    return intents.Export(vote.id)


async def export(request: Request, intent: intents.Export, vote: VoteState) -> None:
    if not request.is_private and not await request.is_organiser(vote):
        way = Button(wording.MY_RECEIPT, DeepLink("receipt", vote.id))
        request.say(View(wording.IN_PRIVATE, [[way]]), vote_id=vote.id)
        return
    minutes = await request.transaction.inspect(vote.id, minutes_file)
    files: list[tuple[str, bytes]] = []
    if intent.file_format != "minutes":
        with suppress(*[Refusal] if minutes else []):
            await comparing.check_export(request.store, vote)
            write = partial(ballot_files, intent.file_format)
            files = await request.transaction.inspect(vote.id, write)
    elif not minutes:
        why = refusals.STILL_OPEN if vote.is_open else refusals.NO_RESULT
        raise Refusal(why if kind_of(vote).has_minutes else motions.NO_MINUTES)
    about = results.EXPORT_WITH_NAMES if vote.terms.names else results.EXPORT_CAPTION
    caption: Text = (kind_of(vote).export_caption or about).format(title=vote.title)
    if vote.outcome and vote.outcome.is_weighted:
        caption = spaced(caption, series.EXPORT_UNWEIGHTED)
    captions = [caption, *[""] * len(files)]
    views = [View(text, file=File(*each)) for text, each in zip(captions, files, strict=False)]
    views += [View(motions.FOR_MINUTES, file=File(*minutes))] if minutes else []
    reader = request.chat.id
    has_voted = vote.has_member(reader) and Ballot.of(vote, reader).counts
    if has_voted and (own := rolls.to_voter(vote, reader)):
        request.say(View(own), vote_id=vote.id)
    if vote.place.room != reader:
        for view in views:
            request.say(view, vote_id=vote.id)
        return
    for view in views:
        await post(request.transaction, vote, view)
    if files:
        await request.transaction.amend(vote.id, _as_exported)


def _as_exported(vote: VoteState) -> VoteState:
    return replace(vote, outcome=vote.outcome and replace(vote.outcome, is_exported=True))


def minutes_file(vote: VoteState, analysis: Analysis) -> tuple[str, bytes] | None:
    """It says no more than the result did."""
    if not (vote.outcome and (minutes := kind_of(vote).minutes(vote, analysis))):
        return None
    text = worded(minutes, translation(vote.terms.language))
    return export_document(Document("txt", f"{text}\n"), vote.title)


def ballot_files(file_format: str, vote: VoteState, analysis: Analysis) -> list[tuple[str, bytes]]:
    counted, analysis = outcomes.as_counted(vote, analysis)
    ballots, voters = kind_of(vote).exported(counted, analysis), list(analysis.voters(counted))
    tie = vote.outcome.tie if vote.outcome else None
    how = " and ".join(tie.broken_by) if tie else ""
    chosen, tied = ((*tie.beside, *tie.chosen), tie.left) if tie else ((), ())
    beside = _beside(vote, voters)
    if isinstance(ballots, tuple):
        return [export_document(each, vote.title) for each in ballots]
    weights = {str(person): vote.members[person].votes for person in voters}
    if isinstance(ballots, Budget):
        return [export_budget(ballots, vote.title, vote.terms.currency, beside, weights)]
    if isinstance(ballots, list):
        return [export_rows(ballots, vote.title, how, chosen, beside, weights)]
    # A seed that anyone could work out would give away the order of joining.
    seed = secrets.randbits(63)
    wanted: ExportFormat = "blt" if file_format == "blt" else "preflib"
    return export_files(ballots, vote.title, seed, wanted, how, chosen, tied, beside)


def _beside(vote: VoteState, voters: list[int]) -> dict[str, dict[str, str]]:
    columns = {}
    if naming.are_ballots_open(vote):
        columns["Name"] = {str(person): vote.members[person].name for person in voters}
    if receipts.are_given(vote):
        columns["Receipt"] = {str(person): receipts.code(vote, person) for person in voters}
    return columns
