"""/guests: an organiser gets, adds and withdraws links. They are never shown in a group."""

from collections.abc import Sequence
from dataclasses import replace

from regretless_bot.conversation import links
from regretless_bot.conversation.presenter import post
from regretless_bot.conversation.request import Command, Request
from regretless_bot.conversation.transactions import VoteStore
from regretless_bot.conversation.views import guests as views
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.reading.guests import read_guests
from regretless_bot.reading.model import Terms
from regretless_bot.reading.names import fold
from regretless_bot.storage import contacts
from regretless_bot.storage import links as stored
from regretless_bot.storage.links import Kind, Link
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes import secrecy
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import guests as wording
from regretless_bot.wording import openings, refusals
from regretless_bot.wording.text import Text, listed, paragraphs

START = "guests-"
"""Before a vote's id, in what opens the private chat."""
_SLOT = "links"
_LINK, _STEP = " link", " step"
"""Keys of `Command.resolved`."""


async def in_room(request: Request, command: Command, vote: VoteState) -> None:
    if command.resolved:
        await _change(request, command, vote)
    elif command.text:
        await add(request, vote, command.text)
    else:
        await _hand_over(request, vote, await stored.to_ballot(request.store.database, vote.id))


async def in_private(request: Request, command: Command) -> None:
    if command.vote_id is None:
        raise Refusal(refusals.GROUP_ONLY)
    vote = await _organised(request, command.vote_id)
    if command.resolved:
        await _change(request, command, vote)
    else:
        in_force = await stored.to_ballot(request.store.database, vote.id)
        await _send(request, vote, in_force, is_edit=False)


async def add(request: Request, vote: VoteState, text: str) -> None:
    if not vote.is_open:
        raise Refusal(refusals.ENDED_REOPEN)
    found = read_guests(text)
    if not (found and any(found)):
        raise Refusal(openings.HINTS["guests"])
    await _hand_over(request, vote, await links.invite(request.transaction, vote.id, *found))


async def follow_edit(request: Request, vote: VoteState, terms: Terms) -> None:
    """A link may have been sent on already, so an edit only adds."""
    before = await stored.to_ballot(request.store.database, vote.id)
    known, meant = {fold(link.name) for link in before}, set(map(fold, terms.guests))
    names = [name for name in terms.guests if fold(name) not in known]
    if names or (terms.open_link and not links.counted(before).is_open):
        after = await links.invite(request.transaction, vote.id, names, terms.open_link)
        await _hand_over(request, vote, after)
    if any(fold(each.name) not in meant if each.name else not terms.open_link for each in before):
        request.say(View(wording.LINKS_STAY, [[views.links_button(vote)]]), vote_id=vote.id)


async def on_opening(request: Request, vote: VoteState, in_force: Sequence[Link]) -> None:
    if in_force:
        await _hand_over(request, vote, in_force)


async def on_press(request: Request, vote_id: str, mark: str) -> None:
    vote = await _organised(request, vote_id)
    link, command = await _marked(request, vote, mark), Command("guests", vote_id=vote.id)
    steps = {"withdraw": wording.WITHDRAW, "renew": wording.RENEW}
    choices = [
        (label, replace(command, resolved={_LINK: mark, _STEP: step}))
        for step, label in steps.items()
    ]
    is_open = link.kind == Kind.OPEN
    request.ask_which(
        wording.ASK_ABOUT_OPEN if is_open else wording.ASK_ABOUT.format(name=link.name), choices
    )


async def entries(store: VoteStore, vote: VoteState, in_force: Sequence[Link]) -> list[views.Entry]:
    return [
        views.Entry(link, links.url(store, link), await _status(store, vote, link))
        for link in in_force
    ]


async def _status(store: VoteStore, vote: VoteState, link: Link) -> Text:
    if link.kind == Kind.OPEN:
        return wording.MAY_VOTE_TWICE
    if not secrecy.may_name_voters(vote):
        return ""
    if link.holder is None:
        return wording.NOT_YET
    person = (await store.directory.at(links.guest_address(link.holder))).id
    if not (vote.has_member(person) and (ballot := Ballot.of(vote, person)).counts):
        return wording.HAS_OPENED
    is_shortlisted = vote.catalogue and vote.is_open and not vote.is_building
    return (
        wording.YET_TO_CHOOSE if is_shortlisted and not ballot.ranking_taps else wording.HAS_VOTED
    )


async def _organised(request: Request, vote_id: str) -> VoteState:
    vote = await request.store.vote(vote_id)
    if vote is None or not (request.is_private or vote.place.room == request.chat.id):
        raise Refusal(refusals.OLD_BUTTON)
    await request.require_organiser(vote)
    return vote


async def _marked(request: Request, vote: VoteState, mark: str) -> Link:
    for link in await stored.to_ballot(request.store.database, vote.id):
        if link.mark == mark:
            return link
    raise Refusal(wording.ALREADY_WITHDRAWN)


async def _change(request: Request, command: Command, vote: VoteState) -> None:
    link = await _marked(request, vote, command.resolved[_LINK])
    renews = command.resolved[_STEP] == "renew"
    in_force = await links.withdraw(request.transaction, link, renews=renews)
    await _send(request, vote, in_force, is_edit=not renews)
    request.tell(wording.RENEWED if renews else wording.WITHDRAWN)


async def _hand_over(request: Request, vote: VoteState, in_force: Sequence[Link]) -> None:
    if not request.platform.takes_messages:
        return  # The organiser's page lists them.
    await _send(request, vote, in_force, is_edit=False)
    is_sent = request.sender and await contacts.may_message(
        request.store.database, request.sender.id
    )
    names = listed([link.name for link in in_force if link.name])
    text = paragraphs(
        wording.MAY_VOTE_TWICE if links.counted(in_force).is_open else "",
        wording.PERSONAL_FOR.format(names=names) if names else "",
        wording.SENT if is_sent else wording.FETCH,
    )
    # No sooner than the card.
    await post(
        request.transaction,
        vote,
        View(text, [[views.links_button(vote)]]),
        None,
        Priority.BACKGROUND,
    )


async def _send(
    request: Request, vote: VoteState, in_force: Sequence[Link], *, is_edit: bool
) -> None:
    if request.sender:
        listing = await entries(request.store, vote, in_force)
        for page, view in enumerate(views.listing(vote, listing, request.platform.space)):
            request.transaction.send(
                request.sender, view, is_edit=is_edit, vote_id=vote.id, slot=f"{_SLOT}:{page}"
            )
