"""The bot's requests and the stand-in's objects, against aiogram's description of the Bot API.

aiogram takes seconds to import, so this is one test, and only its process imports it.
"""

import re
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from regretless_bot.platforms import telegram as platform
from regretless_bot.platforms.telegram import trials
from regretless_bot.platforms.telegram.checkup import check_telegram
from regretless_bot.platforms.telegram.updates import ALLOWED_UPDATES
from regretless_bot.playground.standin import delivery, server
from regretless_bot.playground.standin.messaging import Upload
from regretless_bot.playground.standin.updates import UpdateQueue
from tests.support.pictures import album
from tests.support.running import TASTE, restart_with
from tests.support.standin_club import client, keyboard
from tests.support.world import LUNCH, settings_for


def unknown_fields(value):
    """aiogram accepts any, for the sake of newer servers."""
    if isinstance(value, BaseModel):
        yield from (f"{type(value).__name__}.{name}" for name in value.model_extra or ())
        value = [each for _, each in value]
    if isinstance(value, list):
        for each in value:
            yield from unknown_fields(each)


def faults_in(kind, data):
    try:
        return set(unknown_fields(TypeAdapter(kind).validate_python(data)))
    except ValidationError as error:
        return {f"{each['loc']} {each['msg']}" for each in error.errors()}


def methods_in_the_source(methods):
    source = "".join(path.read_text() for path in Path(platform.__file__).parent.glob("*.py"))
    words = set(re.findall(r'(?:bot\.|")(\w+)', source))
    spellings = {name: re.sub("[A-Z]", r"_\g<0>", name).lower() for name in methods}
    return {name for name, snake in spellings.items() if {name, snake} & words}


async def use_everything(world):
    ann, bo, cy, di, group = world.ann, world.bo, world.cy, world.di, world.group
    await restart_with(world, "webhook")
    await restart_with(world)
    card = await world.open("Laptop?", document=("laptops.csv", b"Name\nAir\nPro\n"))
    await world.press(world.telegram.add_user("Eve"), "Vote", card)
    await world.say(ann, "/vote Logo?")
    ann.send_album(group, album(), reply_to=group.bot_messages[-1])
    await world.settle()
    await world.press(ann, "Open", group.bot_messages[-1])
    forum = world.add_group("Forum", [bo, cy], forum=True, bot_is_admin=True)
    topic = forum.add_topic("Food")
    card = await world.open(chat=forum, topic=topic, anonymous=True)
    for label in ("Sushi", "My ballot", "Undo", "More time"):
        await world.press(ann, label, card)
    for user in (ann, bo, cy):
        await world.join(user, card)
        await world.answer(user, TASTE)
    for change in (forum.promote, forum.mute, forum.kick, forum.join, forum.leave):
        change(di)
    forum.close_topic(topic)
    forum.reopen_topic(topic)
    await world.wait(25 * 3600)
    await world.details(forum)
    await world.say(ann, "/export", forum, topic=topic)
    ann.delete(card)
    bo.forge_press(card, "old")
    channel = world.add_group("News", [bo], kind="channel", bot_is_admin=True)
    ann.edit(ann.say(channel, f"/vote {LUNCH}"), f"/vote {LUNCH}\nRamen")
    ann.post_with_discussion(channel, forum, "See https://example.org and @somebody")
    small = world.add_group("Small", [bo], kind="group")
    small.migrate()
    bo.edit(bo.say(group, "/help", as_channel=channel), "/status")
    bo.say(group, "/help", ephemeral=True)
    await world.say(ann, "/vote", reply_to=bo.send_poll(group, "Tea?", ["Green", "Black"]))
    await world.whisper(ann, f"/vote {LUNCH}")
    await world.press(ann, "Post to a group")
    ann.pick_group(group)
    await world.whisper(ann, f"/vote {LUNCH}")
    await world.press(ann, "Share in any chat")
    search = ann.search(world.telegram.add_direct_chat(ann, bo))
    await world.settle()
    await world.press(bo, "Thai", search.send())
    cy.start()
    cy.block()
    await world.settle()
    await world.stop()

    world.telegram.ephemeral.longest_edit = 4096
    world.telegram.subscribe(lambda m: m.labels == ["Press me"] and bo.press(m, "Press me"))
    settings = settings_for(world.telegram)
    assert "fix" not in [finding.grade async for finding in check_telegram(settings, forum.id, 5)]


async def use_what_the_bot_does_not(world):
    async with client(world.telegram) as bot:
        chat = world.add_group("Rest", [world.bo], bot_is_admin=True)
        sent = await bot.send_message(chat.id, "Hello")
        await sent.edit_reply_markup(keyboard("A"))
        receiver = {"receiver_user_id": world.bo.id}
        await bot.send_message(chat.id, "Hi", api_kwargs={"ephemeral_message_parameters": receiver})
        names = {"chat_id": chat.id, "ephemeral_message_id": 1, "reply_markup": keyboard("A")}
        await bot.do_api_request("editEphemeralMessageReplyMarkup", names | receiver)
        await bot.leave_chat(chat.id)


async def test_requests_and_objects_are_as_the_bot_api_describes_them(world, monkeypatch):
    import aiogram.methods
    from aiogram.types import Update

    monkeypatch.setattr(trials, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(trials, "EDIT_SECONDS", 0)
    monkeypatch.setattr(delivery, "QUICK_REPEAT", 0)
    updates, push = [], UpdateQueue.push
    monkeypatch.setattr(UpdateQueue, "push", lambda q, new: (updates.append(new), push(q, new)))
    classes = [each for each in vars(aiogram.methods).values() if hasattr(each, "__api_method__")]
    methods = {c.__api_method__: c for c in classes if isinstance(c.__api_method__, str)}
    calls = world.telegram.calls

    await use_everything(world)
    assert methods_in_the_source(methods) == {call.method for call in calls}
    assert {kind for update in updates for kind in update.body} == set(ALLOWED_UPDATES)
    await use_what_the_bot_does_not(world)
    assert {call.method for call in calls if call.status == 200} == set(server.SPELLING.values())

    faults = set()
    for call in calls:
        fields = {k: v.name if isinstance(v, Upload) else v for k, v in call.parameters.items()}
        faults |= faults_in(methods[call.method], fields)
        if call.status == 200 and call.method != "getUpdates":
            faults |= faults_in(methods[call.method].__returning__, call.result)
    for update in updates:
        faults |= faults_in(Update, update.to_json())
    assert not faults, "\n".join(sorted(faults))
    assert faults_in(methods["sendMessage"], {"chat_id": 1, "text": "", "silent": True})
    assert faults_in(Update, {"update_id": 1, "message": {"message_id": 1}})
