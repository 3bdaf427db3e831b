"""A question or a draft that a release stored can still be answered."""

import json

import pytest

from regretless_bot.storage import chats, drafts, links
from tests.support.pages import serve_pages

READING = (
    "Rank(person=0, tiers=(('Sushi',), ('Thai',)), above_rest=False, disliked=(), cannot=(),"
    " if_need_be=(), aside=())"
)


async def choose(world, user, chat, **command):
    """Taps a choice that is stored as format 2 has it."""
    usual = {"text": "", "vote_id": None, "is_implied": False, "resolved": {}, "was_open": None}
    stored = json.dumps([["Label", usual | command]])
    where = await world.id_of(user if chat is user.private else chat)
    row = chats.save_choice("old", where, await world.id_of(user), stored, world.now)
    await world.bot.store.database.commit([row])
    user.forge_press(chat.bot_messages[-1], "w:old:0")
    await world.settle()
    return "\n".join(message.text for message in chat.bot_messages)


@pytest.mark.parametrize(
    ("command", "sign"),
    [
        ({"name": "remove", "text": "Pizza", "was_open": True}, "2. Sushi"),
        ({"name": "remove", "text": "Pizza", "was_open": False}, "expired"),
        ({"name": "add", "text": "Pizzas", "resolved": {" different": ""}}, "5. Pizzas"),
        ({"name": "add", "text": "Soup eat", "resolved": {" without title": "Soup"}}, "only there"),
        ({"name": "repeat", "text": "weekly"}, "Repeats: Tuesdays"),
        ({"name": "close"}, "Closed"),
    ],
)
async def test_a_choice_about_a_vote(world, command, sign):
    card = await world.open("Where do we eat?\nThai\nPizza\nSushi\nTacos\nproposals: on")
    await world.join(world.bo, card, "1 > 2")
    [vote] = await world.votes()
    assert sign in await choose(world, world.ann, world.group, vote_id=vote.id, **command)


async def test_a_members_choices(world):
    await world.join(world.bo, await world.open())
    [vote], bo = await world.votes(), world.bo
    ranking = {"text": "sushi, thai", "vote_id": vote.id, "resolved": {" reading": READING}}
    assert "Read as" in await choose(world, bo, bo.private, name="rank", **ranking)
    await choose(world, bo, bo.private, name="forget", resolved={" only memory": ""})
    assert (await world.votes())[0].turnout == 1
    await choose(world, bo, bo.private, name="forget", resolved={" confirmed": ""})
    assert (await world.votes())[0].turnout == 0
    assert "Deutsch" in await choose(world, bo, bo.private, name="language", text="de")


@pytest.mark.parametrize(("step", "left"), [("withdraw", 0), ("renew", 1)])
async def test_a_choice_about_a_link(world, step, left):
    await serve_pages(world)
    await world.whisper(world.ann, "/start")
    await world.open("Lunch? Thai, Pizza\nguests: Sam")
    [vote], database = await world.votes(), world.bot.store.database
    [link] = await links.to_ballot(database, vote.id)
    resolved = {" link": link.mark, " step": step}
    ann = world.ann
    await choose(world, ann, ann.private, name="guests", vote_id=vote.id, resolved=resolved)
    after = await links.to_ballot(database, vote.id)
    assert len(after) == left and link not in after


@pytest.mark.parametrize(
    ("fields", "taps", "names"),
    [
        (
            {"kind": "vote", "step": "review", "additions": [6], "days": []}
            | {"messages": {"4": "Lunch?\nThai\nPizza\nSushi\nTacos", "6": "remove Thai"}},
            ["step:deadline", "set:closes:60m", "open"],
            ["Pizza", "Sushi", "Tacos"],
        ),
        (
            {"kind": "when", "step": "days", "additions": [], "messages": {"8": ""}}
            | {"days": ["2027-03-10"]},
            ["day:2027-03-26:1", "step:hours", "hour:9:1", "times", "open"],
            ["Wed 10 Mar 09:00", "Fri 26 Mar 09:00"],
        ),
    ],
)
async def test_a_draft_opens_by_its_old_buttons(world, fields, taps, names):
    await world.say(world.ann, "/help")
    author, room = await world.id_of(world.ann), await world.id_of(world.group)
    state = {"id": "old", "author": author, "typed_at": world.now, "picks": {}, "settings": {}}
    state |= {"is_guided": False, "is_open": False, "page": 1, "revision": 1, "table": None}
    state |= {"hours": [], "calendar_page": 0, **fields}
    row = drafts.save("old", room, author, world.now, json.dumps(state), None)
    await world.bot.store.database.commit([row])
    for tap in taps:
        world.ann.forge_press(world.group.bot_messages[-1], f"d:old:1:{tap}")
        await world.settle()
    assert [vote.names for vote in await world.votes()] == [names]
