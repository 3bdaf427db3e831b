"""Links are made, withdrawn and taken up. They are never shown in a group."""

from collections.abc import Sequence
from dataclasses import replace

from regretless_bot.conversation import (
    attendance,
    choices,
    faults,
    intents,
    joining,
    links,
    memories,
)
from regretless_bot.conversation.commands.command import Meaning, Question
from regretless_bot.conversation.presenter import apply, post
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views import guests as views
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.settings import is_mail_address
from regretless_bot.storage import contacts, devices
from regretless_bot.storage import links as stored
from regretless_bot.storage.database import SCRUB
from regretless_bot.storage.links import Kind, Link
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes import events
from regretless_bot.votes.card_taps import key_of
from regretless_bot.votes.member_events import Seated, Signature
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.roll import Entry
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import guests as wording
from regretless_bot.wording import mail, refusals, web
from regretless_bot.wording.roll_reading import some
from regretless_bot.wording.text import Text, lines, paragraphs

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


async def invite(request: Request, intent: intents.Invite, vote: VoteState) -> Meaning:
    if not vote.is_open:
        raise Refusal(refusals.ENDED_REOPEN)
    before, replaced = vote.guests, set[str]()
    if intent.are_same is not False:
        known = await stored.to_ballot(request.store.database, vote.id)
        if alike := links.namesakes(known, intent.names):
            if not (intent.are_same and (moves := _one_to_one(alike))):
                return _about_namesakes(intent, alike)
            await _readdress(request, moves)
            moved, replaced = set(moves.values()), {link.token for link in moves}
            intent = replace(intent, names=tuple(e for e in intent.names if e not in moved))
            if not (intent.names or intent.is_open):
                return None
    in_force, had = await links.invite(request.transaction, vote.id, intent.names, intent.is_open)
    if had:
        request.tell(wording.HAVE_LINKS.format(names=some([link.name for link in had])))
    if not request.platform.takes_messages:
        made = len(intent.names) - len(had)
        if made or (intent.is_open and not before.is_open):
            request.tell(wording.made(made) if made else wording.MADE_OPEN)
    elif len(had) == len(intent.names) and not intent.is_open:
        await _hand_over(request, vote, had)  # That is how one is found on a long roll.
    else:
        await _hand_over(request, vote, [link for link in in_force if link.token not in replaced])
    return None


def _one_to_one(alike: Sequence[tuple[Entry, list[Link]]]) -> dict[Link, Entry]:
    """Empty unless it is plain whose address each would be."""
    moves = {known[0]: entry for entry, known in alike if len(known) == 1}
    return moves if len(moves) == len(alike) else {}


def _about_namesakes(intent: intents.Invite, alike: Sequence[tuple[Entry, list[Link]]]) -> Question:
    text = wording.ARE_THEY_THE_SAME.format(names=some([entry.name for entry, _ in alike]))
    same = wording.SAME_PERSON, replace(intent, are_same=True)
    other = wording.ANOTHER_PERSON, replace(intent, are_same=False)
    return Question(text, [same, other] if _one_to_one(alike) else [other])


async def _readdress(request: Request, moves: dict[Link, Entry]) -> None:
    for link in sorted(moves):  # All links before any vote.
        await request.transaction.hold(("link", link.token))
    for link, entry in moves.items():
        await links.reissue(request.transaction, link, entry.address)
    request.tell(wording.READDRESSED.format(names=some([link.name for link in moves])))


async def follow_edit(request: Request, vote: VoteState, terms: Terms) -> None:
    """A link may have been sent on already, so an edit only adds."""
    before = await stored.to_ballot(request.store.database, vote.id)
    meant, new = links.among(before, terms.guests)
    if alike := links.namesakes(before, terms.guests):
        invitation = intents.Invite(vote.id, terms.guests, terms.open_link)
        choices.ask(request, _about_namesakes(invitation, alike))
        return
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
    ways: list[tuple[Text, intents.WithdrawLink]] = []
    if not link.is_unreached:
        ways.append((wording.RENEW, renew))
    if link.is_mailed:
        ways.append((wording.HAND_OVER, replace(renew, address="")))
        text = lines(text, wording.HOW_TO_READDRESS if vote.is_open else "")
    return Question(text, [*ways, (wording.WITHDRAW, withdraw)])


async def withdraw(request: Request, intent: intents.WithdrawLink) -> None:
    vote, renews = await _organised(request, intent.vote_id), intent.renews
    link = await _marked(request, vote, intent.mark)
    if renews and link.kind == Kind.PERSONAL:
        if intent.address and not is_mail_address(intent.address):
            raise Refusal(mail.NO_ADDRESS)
        renewed = await links.reissue(request.transaction, link, intent.address)
        await _send(request, vote, [renewed], is_edit=False)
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


async def take_place(request: Request, intent: intents.TakePlaceAsGuest) -> None:
    link = await links.held_by(request.transaction, intent.token, request.chat)
    vote = await request.store.vote(intent.vote_id)
    if vote is None or link.is_withdrawn or link.kind != Kind.OPEN:
        raise Refusal(web.GONE)
    name = {key_of(option): option.name for option in vote.options}.get(intent.key, "")
    signature = Signature(request.origin.name)
    await request.apply(vote.id, events.TakePlace(request.chat.id, signature, name, is_guest=True))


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
        await links.withdraw(request.transaction, link, by_guest=True)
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
    names = some([link.name for link in in_force if link.name and not link.is_mailed])
    mailed = some([link.name for link in in_force if link.is_mailed])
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
