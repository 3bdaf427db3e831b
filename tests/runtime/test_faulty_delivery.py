"""Every message gets through once, or is given up for a reason that a retry cannot mend."""

import asyncio
import time

import pytest

from regretless_bot.conversation.transactions import begin
from regretless_bot.platforms.pacing import Pacer
from regretless_bot.platforms.telegram import client
from regretless_bot.platforms.telegram.connector import FLOOD_LIMITS
from regretless_bot.platforms.telegram.updates import room_address
from regretless_bot.storage import outbox
from regretless_bot.storage.outbox import Outgoing, Priority
from tests.support.running import TASTE, calls, errors_logged, locked, restart_with
from tests.support.world import address_of, choices


async def open_with_a_ballot(world, **options):
    card = await world.open(**options)
    await world.join(world.bo, card, " > ".join(TASTE))
    return card


async def queue(world, *messages):
    async with begin(world.bot.store) as transaction:
        for message in messages:
            transaction.write(*outbox.enqueue(message, world.now))
            transaction.chats[message.address] = None


def note(chat, text, priority=Priority.PROMPT):
    return Outgoing(address_of(chat), "send", {"text": text, "keyboard": []}, priority)


@pytest.mark.parametrize(
    "fault",
    [
        lambda faults, **target: faults.server_error(500, times=2, **target),
        lambda faults, **target: faults.server_error(502, **target),
        lambda faults, **target: faults.refuse(404, "Not Found", **target),
        lambda faults, **target: faults.disconnect(**target),
        lambda faults, **target: faults.hang(**target),
    ],
    ids=["500", "502", "404", "dropped connection", "time-out"],
)
async def test_passing_errors_are_retried(world, fault, monkeypatch):
    monkeypatch.setattr(client, "READ_SECONDS", 0.4)
    monkeypatch.setattr(client, "SEND_SECONDS", 0.4)
    methods = ("getChatMember", "sendMessage", "editMessageText")
    faults = [fault(world.telegram.faults, method=method) for method in methods]
    card = await open_with_a_ballot(world)
    assert all(fault.hits for fault in faults)
    assert "1 of 4" in card.text and len(world.group.bot_messages) == 2


async def test_text_arrives_as_it_was_queued(world):
    text = "50% of a+b=c; %41 %zz ?#/\\ 寿司 🍕\nsecond line"
    await queue(world, note(world.group, f"{text} &amp;"))
    await world.settle()
    assert world.group.messages[-1].text == f"{text} &"


async def test_an_edit_whose_reply_was_lost_is_not_sent_as_a_new_message(world):
    await world.join(world.bo, await world.open())
    world.telegram.faults.disconnect(method="editMessageText", times=2, after_effect=True)
    await world.press(world.bo, "Sushi")
    [screen] = world.bo.private.bot_messages
    assert "Sushi" not in choices(screen)


async def test_a_429_is_waited_out_and_delays_no_other_chat(world):
    fault = world.telegram.faults.flood(1, chat=world.bo.private)
    started = time.monotonic()
    world.bo.say(world.bo.private, "/help")
    await world.telegram.until(lambda: fault.hits)
    world.bo.say(world.bo.private, "/help")
    await world.settle()
    assert time.monotonic() - started >= 1 and len(world.bo.private.bot_messages) == 2

    fault = world.telegram.faults.flood(3600, chat=world.bo.private)
    world.bo.say(world.bo.private, "/help")
    await world.telegram.until(lambda: fault.hits)
    world.cy.say(world.cy.private, "/help")
    await world.telegram.until(lambda: world.screen(world.cy))
    assert len(world.bo.private.bot_messages) == 2


@pytest.mark.parametrize(
    ("status", "description"),
    [
        (400, "Bad Request: PEER_ID_INVALID"),
        (403, "Forbidden: user is deactivated"),
        (413, "Request Entity Too Large"),
    ],
)
async def test_a_permanent_error_is_not_retried(world, status, description):
    with world.telegram.faults.refuse(status, description, chat=world.bo.private, times=None):
        await world.whisper(world.bo, "/help")
        await world.restart()
    assert len(calls(world, "sendMessage", world.bo.private)) == 1
    assert await world.whisper(world.bo, "/help")


@pytest.mark.parametrize(("silence", "readmit"), [("remove", "add"), ("mute", "unmute")])
async def test_a_silenced_bot_tells_members_and_posts_the_result_later(world, silence, readmit):
    await open_with_a_ballot(world)
    getattr(world.group, f"{silence}_bot")()
    await world.wait(25 * 3600)
    assert world.screen(world.bo).text.startswith("🏆 Sushi") and not world.results()
    attempts = len(calls(world, "sendMessage", world.group))
    await world.restart()
    assert len(calls(world, "sendMessage", world.group)) == attempts
    getattr(world.group, f"{readmit}_bot")()
    await world.settle()
    assert world.result().text.startswith("🏆 Sushi")


async def test_an_unmute_that_overtakes_the_refusal_still_frees_the_result(world):
    await queue(world, note(world.group, "never mind"))
    await world.settle()
    database = world.bot.store.database
    await database.commit(outbox.enqueue(note(world.group, "result"), world.now))
    in_flight = await outbox.next_for(database, address_of(world.group))
    await database.commit([outbox.unpark(address_of(world.group))])
    await database.commit([outbox.park(in_flight)])
    assert await outbox.next_for(database, address_of(world.group))


@pytest.mark.parametrize("change", ["close_topic", "delete_topic"])
async def test_the_result_leaves_a_closed_topic_for_the_general_one(world, change):
    forum = world.add_group("Forum", [world.bo], forum=True)
    topic = forum.add_topic("Food")
    await open_with_a_ballot(world, chat=forum, topic=topic)
    getattr(forum, change)(topic)
    await world.wait(25 * 3600)
    assert world.result(forum).topic is None


async def test_a_vote_whose_card_was_deleted_still_ends_with_its_result(world):
    world.ann.delete(await open_with_a_ballot(world))
    await world.wait(25 * 3600)
    assert world.result().text.startswith("🏆 Sushi")


async def test_a_message_is_not_sent_again_because_it_could_not_be_recorded(world):
    fault = world.telegram.faults.delay(0.2, method="sendMessage", after_effect=True)
    world.bo.say(world.bo.private, "/help")
    await world.telegram.until(lambda: fault.hits)
    with locked(world.database):
        await world.telegram.until(lambda: world.bot.store.database.trouble)
        await asyncio.sleep(0.3)
    await world.settle()
    assert len(world.bo.private.bot_messages) == 1


async def test_stopping_waits_for_a_message_that_is_on_its_way(world):
    fault = world.telegram.faults.delay(0.3, method="sendMessage", after_effect=True)
    world.bo.say(world.bo.private, "/help")
    await world.telegram.until(lambda: fault.hits)
    await world.restart()
    assert len(world.bo.private.bot_messages) == 1


async def test_a_message_that_cannot_be_sent_lets_the_next_one_pass(world, caplog):
    upload = Outgoing(
        address_of(world.group), "document", {"text": "", "name": "a.csv"}, attachment=b"a"
    )
    malformed = Outgoing(address_of(world.group), "send", {})
    world.telegram.faults.server_error(method="sendDocument", times=None)
    await queue(world, malformed, upload, note(world.group, "next"))
    await world.telegram.until(lambda: world.group.messages[-1].text == "next")
    assert errors_logged(caplog) == ["A message cannot be sent"]


async def test_pacing_draws_no_429_and_lets_a_question_pass_its_chats_other_messages(world):
    people = world.add_people(45)
    for person in people:
        person.start()
    await restart_with(world, flood_limits=True)
    await asyncio.sleep(1.1)
    telegram, order = world.telegram, []
    telegram.world.flood = type(telegram.world.flood)(time.monotonic, enabled=True)
    telegram.subscribe(lambda message: order.append(message.text))
    await queue(world, *(note(p.private, "closed", Priority.BACKGROUND) for p in people))
    await telegram.until(lambda: order)
    await queue(world, note(people[-1].private, "question"))
    await world.settle()
    assert order.index("question") < 30 and len(order) == 46
    assert telegram.flood_refusals == 0


async def test_a_card_is_edited_less_often_than_a_group_may_be_spoken_to():
    pacer = Pacer(FLOOD_LIMITS)
    room = room_address(-1)
    assert pacer.has_turn(room, Priority.BACKGROUND)
    with pacer.turn(room):
        pass
    assert pacer.delay(room, Priority.PROMPT) == 0 < pacer.delay(room, Priority.BACKGROUND)


async def test_waiting_edits_of_a_card_merge_into_the_last(world):
    card = await world.open()
    with world.telegram.faults.server_error(method="editMessageText", chat=world.group, times=None):
        for user in (world.bo, world.cy, world.di):
            user.press(card, "Vote")
            user.say(user.private, "Thai > Pizza")
            await world.telegram.until(lambda user=user: len(user.private.bot_messages) == 2)
    await world.settle()
    assert len(card.edits) == 1 and "3 of 4" in card.text
