"""Links are made, withdrawn and taken up. They are never shown in a group."""

from collections.abc import Sequence

from regretless_bot.conversation import attendance, faults, intents, joining, links, memories
from regretless_bot.conversation.commands.command import Question
from regretless_bot.conversation.presenter import apply, post
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views import guests as views
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.storage import contacts, devices
from regretless_bot.storage import links as stored
from regretless_bot.storage.database import SCRUB
from regretless_bot.storage.links import Kind, Link
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes import events
from regretless_bot.votes.member_events import Seated
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import guests as wording
from regretless_bot.wording import mail, refusals, web
from regretless_bot.wording.text import lines, listed, paragraphs

START = "guests-"
"""Before a vote's id, in what opens the private chat."""
_SLOT = "links"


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
    before = vote.guests
    in_force, had = await links.invite(request.transaction, vote.id, intent.names, intent.is_open)
    if had:
        request.tell(wording.HAVE_LINKS.format(names=listed([link.name for link in had[:100]])))
    if not request.platform.takes_messages:
        made = len(intent.names) - len(had)
        if made or (intent.is_open and not before.is_open):
            request.tell(wording.made(made) if made else wording.MADE_OPEN)
    elif len(had) == len(intent.names) and not intent.is_open:
        await _hand_over(request, vote, had)  # That is how one is found on a long roll.
    else:
        await _hand_over(request, vote, in_force)


async def follow_edit(request: Request, vote: VoteState, terms: Terms) -> None:
    """A link may have been sent on already, so an edit only adds."""
    before = await stored.to_ballot(request.store.database, vote.id)
    meant, new = links.among(before, terms.guests)
    if new or (terms.open_link and not links.counted(before).is_open):
        after, _ = await links.invite(request.transaction, vote.id, new, terms.open_link)
        await _hand_over(request, vote, after)
    if any(each.name or not terms.open_link for each in set(before) - set(meant)):
        request.say(View(wording.LINKS_STAY, [[views.links_button(vote)]]), vote_id=vote.id)


async def on_opening(request: Request, vote: VoteState, in_force: Sequence[Link]) -> None:
    if in_force:
        await _hand_over(request, vote, in_force)


async def ask_about(request: Request, intent: intents.AskAboutLink) -> Question:
    vote = await _organised(request, intent.vote_id)
    link = await _marked(request, vote, intent.mark)
    withdraw, renew = (intents.WithdrawLink(vote.id, link.mark, renews) for renews in (False, True))
    if link.kind == Kind.OPEN:
        return Question(
            wording.ASK_ABOUT_OPEN, [(wording.WITHDRAW, withdraw), (wording.RENEW, renew)]
        )
    text = lines(link.address, wording.ASK_ABOUT.format(name=link.name))
    return Question(text, [(wording.RENEW, renew), (wording.WITHDRAW, withdraw)])


async def withdraw(request: Request, intent: intents.WithdrawLink) -> None:
    vote, renews = await _organised(request, intent.vote_id), intent.renews
    link = await _marked(request, vote, intent.mark)
    if renews and link.kind == Kind.PERSONAL:
        await _send(request, vote, [await links.reissue(request.transaction, link)], is_edit=False)
        request.tell(wording.REISSUED.format(name=link.name))
        return
    in_force = await links.withdraw(request.transaction, link, renews=renews)
    if renews or len(in_force) <= views.MOST_IN_MESSAGES:
        await _send(request, vote, in_force, is_edit=not renews)
    done = wording.TAKEN_OFF.format(name=link.name) if link.name else wording.WITHDRAWN
    request.tell(wording.RENEWED if renews else done)


async def join(request: Request, intent: intents.JoinAsGuest) -> None:
    store, transaction = request.store, request.transaction
    link = await links.held_by(transaction, intent.token, request.chat)
    if formers := await links.former_holders(store, link):
        await transaction.hold(intent.vote_id)
    vote = await store.vote(intent.vote_id)
    if vote is None or (link.is_withdrawn and request.chat.id not in vote.members):
        raise Refusal(web.GONE)
    if link.kind == Kind.PERSONAL:
        transaction.write(stored.bind(link.token, request.chat.address.key))
    if not intent.is_afresh and await links.has_earlier_ballot(store, vote, link):
        raise Refusal(web.CHANGED)
    for former in formers:
        if former.id in vote.members:
            if not vote.is_open:
                raise Refusal(refusals.VOTE_ENDED)
            transaction.write(SCRUB)
            await apply(transaction, vote.id, events.Forget(former.id))
    seat = Seat.PERSONAL_LINK if link.kind == Kind.PERSONAL else Seat.OPEN_LINK
    weight = vote.roll.weight_of_guest(link.name, link.weight)
    event = await memories.joining(store, vote, request.chat.id, weight)
    await request.apply(vote.id, Seated(event, seat))


async def keep(request: Request, intent: intents.KeepBallot) -> None:
    link = await links.held_by(request.transaction, intent.token, request.chat)
    if link.kind == Kind.PERSONAL:
        request.transaction.write(stored.bind(link.token, request.chat.address.key))


async def erase(request: Request, intent: intents.EraseGuest) -> None:
    link = await links.held_by(request.transaction, intent.token, request.chat)
    if link.kind == Kind.OPEN:
        vote_ids = await stored.votes_of(request.store.database, link.token)
        request.transaction.write(*devices.erase(link.token, request.chat.address.key))
        await faults.forget(request.transaction, request.chat, vote_ids)
    elif link.holder:
        await links.withdraw(request.transaction, link)
    else:
        raise Refusal(refusals.NOT_IN_A_VOTE)


def entries(
    store: VoteStore, in_force: Sequence[Link], attended: Sequence[views.Attendance]
) -> list[views.Entry]:
    return [
        views.Entry(link, "" if link.is_mailed else links.url(store, link), status)
        for link, status in zip(in_force, attended, strict=True)
    ]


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
    names = listed([link.name for link in in_force if link.name and not link.is_mailed][:100])
    mailed = listed([link.name for link in in_force if link.is_mailed][:100])
    is_to_share = not all(link.is_mailed for link in in_force)
    text = paragraphs(
        wording.MAY_VOTE_TWICE if links.counted(in_force).is_open else "",
        wording.PERSONAL_FOR.format(names=names) if names else "",
        mail.MAILED_TO.format(names=mailed) if mailed else "",
        (wording.SENT if is_sent else wording.FETCH) if is_to_share else mail.SEE_FAILURES,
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
    if not (to := request.sender):
        return
    store, transaction = request.store, request.transaction
    listing = entries(store, in_force, await attendance.of_links(transaction, vote, in_force))
    pages = list(views.listing(vote, listing, request.platform.space))
    for page, view in enumerate(pages):
        transaction.send(to, view, is_edit=is_edit, vote_id=vote.id, slot=f"{_SLOT}:{page}")
    if not is_edit and (len(pages) > 1 or len(listing) > views.MOST_IN_MESSAGES):
        table = await store.compute(views.table, vote.title, views.rows(listing), to.language)
        transaction.send(to, View(wording.AS_A_TABLE, file=table), vote_id=vote.id)
