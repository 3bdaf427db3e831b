"""What a guest's forms do."""

from regretless_bot.conversation import buttons, commands, faults, intents, links, memories
from regretless_bot.conversation.page_request import PageRequest
from regretless_bot.conversation.presses import handle_press
from regretless_bot.conversation.request import Command
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web.guard import Denied
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.storage import links as stored
from regretless_bot.storage.links import Kind
from regretless_bot.votes.member_events import Rank, Seated
from regretless_bot.votes.member_states import Seat
from regretless_bot.wording import members, refusals
from regretless_bot.wording import web as words

_OWN_BUTTONS = (intents.Answer, intents.TakeBack, intents.Choose)


async def act(request: PageRequest, visit: Visit) -> None:
    vote, action = visit.vote, visit.reader.sent("do")
    if visit.is_someone_elses:
        raise Denied(403, words.TAKEN)
    if action == "erase":
        await _erase(request, visit)
    elif not visit.is_of_this_round:
        raise Refusal(words.CHANGED)
    elif action == "join":
        await _join(request, visit)
    elif visit.member is None:
        raise Refusal(refusals.NOT_IN_A_VOTE)
    elif action == "order":
        await _take_order(request, visit)
    elif action == "add" and (text := visit.reader.sent("option")):
        await commands.run(request, Command("add", text, vote.id))
    elif isinstance(intent := buttons.unpack(visit.press), _OWN_BUTTONS):
        await handle_press(request, intent)
    else:
        raise Refusal(refusals.OLD_BUTTON)


def sent_order(visit: Visit) -> list[int]:
    """After the move that an arrow asked for, if any."""
    live = {str(option): option for option in visit.vote.live}
    sent = list(dict.fromkeys(visit.reader.form.get("option", [])))
    for way, step in (("up", -1), ("down", 1)):
        if (moved := visit.reader.sent(way)) in sent:
            sent.insert(max(sent.index(moved) + step, 0), sent.pop(sent.index(moved)))
    return [live[option] for option in sent if option in live]


async def _join(request: PageRequest, visit: Visit) -> None:
    link = visit.link
    if link.kind == Kind.PERSONAL:
        request.transaction.write(stored.bind(link.token, visit.chat.address.key))
    # Held, so that of two browsers, or a browser and a withdrawal, the second finds the first done.
    await request.transaction.hold(("link", link.token))
    visit = await visit.afresh()
    if visit.is_someone_elses:
        raise Denied(403, words.TAKEN)
    seat = Seat.PERSONAL_LINK if link.kind == Kind.PERSONAL else Seat.OPEN_LINK
    join = await memories.joining(request.store, visit.vote, visit.chat.id)
    await request.apply(visit.vote.id, Seated(join, seat))


async def _take_order(request: PageRequest, visit: Visit) -> None:
    vote, person = await request.transaction.current(visit.vote.id), visit.chat.id
    member, order = vote.members.get(person), sent_order(visit)
    if not member or visit.reader.sent("steps") != str(len(member.log)):
        raise Refusal(members.MOVED_ON)
    if vote.terms.is_approval or len(order) < 2:
        raise Refusal(refusals.OLD_BUTTON)
    tiers = tuple((vote.options[option].name,) for option in order)
    await request.apply(vote.id, Rank(person, tiers))


async def _erase(request: PageRequest, visit: Visit) -> None:
    if visit.link.kind == Kind.OPEN:
        await faults.forget(request.transaction, visit.chat, [visit.vote.id, *visit.earlier])
    elif visit.link.holder:
        await links.withdraw(request.transaction, visit.link)
    else:
        raise Refusal(refusals.NOT_IN_A_VOTE)
