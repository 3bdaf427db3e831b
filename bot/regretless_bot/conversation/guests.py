"""Links are made, withdrawn and taken up. They are never shown in a group."""

from collections.abc import Sequence

from regretless_bot.conversation import faults, intents, joining, links, memories
from regretless_bot.conversation.commands.command import Question
from regretless_bot.conversation.presenter import post
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views import guests as views
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.storage import contacts
from regretless_bot.storage import links as stored
from regretless_bot.storage.links import Kind, Link
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes import secrecy
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_events import Seated
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Terms
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import guests as wording
from regretless_bot.wording import refusals, web
from regretless_bot.wording.text import Text, listed, paragraphs

START = "guests-"
"""Before a vote's id, in what opens the private chat."""
_SLOT = "links"


class LinkTaken(Refusal):
    """Another browser has taken up this personal link."""


async def show(request: Request, intent: intents.ShowLinks) -> None:
    if request.is_private:
        await joining.note_start(request)
    vote = await _organised(request, intent.vote_id)
    in_force = await stored.to_ballot(request.store.database, vote.id)
    if request.is_private:
        await _send(request, vote, in_force, is_edit=False)
    else:
        await _hand_over(request, vote, in_force)


async def invite(request: Request, intent: intents.Invite, vote: VoteState) -> None:
    if not vote.is_open:
        raise Refusal(refusals.ENDED_REOPEN)
    in_force = await links.invite(request.transaction, vote.id, intent.names, intent.is_open)
    await _hand_over(request, vote, in_force)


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


async def ask_about(request: Request, intent: intents.AskAboutLink) -> Question:
    vote = await _organised(request, intent.vote_id)
    link = await _marked(request, vote, intent.mark)
    choices = [
        (wording.WITHDRAW, intents.WithdrawLink(vote.id, link.mark, renews=False)),
        (wording.RENEW, intents.WithdrawLink(vote.id, link.mark, renews=True)),
    ]
    if link.kind == Kind.OPEN:
        return Question(wording.ASK_ABOUT_OPEN, choices)
    return Question(wording.ASK_ABOUT.format(name=link.name), choices)


async def withdraw(request: Request, intent: intents.WithdrawLink) -> None:
    vote, renews = await _organised(request, intent.vote_id), intent.renews
    link = await _marked(request, vote, intent.mark)
    in_force = await links.withdraw(request.transaction, link, renews=renews)
    await _send(request, vote, in_force, is_edit=not renews)
    request.tell(wording.RENEWED if renews else wording.WITHDRAWN)


async def join(request: Request, intent: intents.JoinAsGuest) -> None:
    link, vote = await _own_link(request, intent.token), await request.store.vote(intent.vote_id)
    if vote is None or (link.is_withdrawn and request.chat.id not in vote.members):
        raise Refusal(web.GONE)
    if link.kind == Kind.PERSONAL:
        request.transaction.write(stored.bind(link.token, request.chat.address.key))
    seat = Seat.PERSONAL_LINK if link.kind == Kind.PERSONAL else Seat.OPEN_LINK
    event = await memories.joining(request.store, vote, request.chat.id)
    await request.apply(vote.id, Seated(event, seat))


async def erase(request: Request, intent: intents.EraseGuest) -> None:
    link = await _own_link(request, intent.token)
    if link.kind == Kind.OPEN:
        vote_ids = await stored.votes_of(request.store.database, link.token)
        await faults.forget(request.transaction, request.chat, vote_ids)
    elif link.holder:
        await links.withdraw(request.transaction, link)
    else:
        raise Refusal(refusals.NOT_IN_A_VOTE)


async def _own_link(request: Request, token: str) -> Link:
    """Held, so that of two browsers, or a browser and a withdrawal, the second finds it gone."""
    await request.transaction.hold(("link", token))
    if (link := await stored.find(request.store.database, token)) is None:
        raise Refusal(web.GONE)
    if link.holder not in (None, request.chat.address.key):
        raise LinkTaken(web.TAKEN)
    return link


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
    is_behind = vote.is_open and kind_of(vote).subject.is_news_to(ballot)
    return wording.YET_TO_CHOOSE if is_behind else wording.HAS_VOTED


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
