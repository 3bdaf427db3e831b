"""An answer that Telegram delivered counts exactly once, whatever comes with it."""

import asyncio

import aiohttp
import pytest

from regretless_bot.conversation import door
from regretless_bot.conversation.conversation import Conversation
from regretless_bot.platforms.telegram import webhook
from regretless_bot.runtime import dispatcher
from regretless_bot.runtime.dispatcher import Dispatcher
from regretless_bot.runtime.leftovers import MOST_CRASHES
from regretless_bot.storage import votes
from regretless_bot.storage.database import Unavailable
from regretless_bot.wording import openings, refusals
from tests.support.running import (
    SECRET,
    both_modes,
    calls,
    errors_logged,
    local_webhook,
    locked,
    newest_vote,
    restart_with,
    said,
)
from tests.support.world import LUNCH, choices

DAY = 24 * 3600


@pytest.fixture
async def card(world, monkeypatch):
    """Of a vote in which Bo has his first question."""
    monkeypatch.setattr(webhook, "CHECK_SECONDS", 0.05)
    card = await world.open(f"{LUNCH}\ncloses: 1h")
    await world.join(world.bo, card)
    return card


@both_modes
async def test_a_repeated_update_counts_once(world, card, mode):
    await restart_with(world, mode)
    with world.telegram.faults.repeated_updates():
        await world.press(world.bo, "Sushi")
        await world.whisper(world.bo, "Thai > Pizza")
        await world.open("Drinks? Tea, Beer")
    assert len(await world.votes()) == 2
    assert await world.bot.store.database.value("SELECT count(*) FROM answers") == 2


@both_modes
async def test_reordered_updates_all_count(world, card, mode):
    await restart_with(world, mode)
    await world.join(world.cy, card)
    with world.telegram.faults.reordered_updates():
        world.bo.press(world.screen(world.bo), "Sushi")
        world.cy.press(world.screen(world.cy), "Tacos")
        world.cy.say(world.cy.private, "Thai > Pizza")
    await world.settle()
    assert await said(world, world.bo) == ["Sushi"]
    assert "Thai" in await said(world, world.cy)


async def test_a_batch_with_its_ids_out_of_order_is_confirmed_whole(world, card):
    delivery = world.telegram.world.updates
    in_order = delivery.first
    delivery.first = lambda limit=None: in_order(limit)[::-1]
    await world.stop()
    for text in ("Thai > Pizza", "Sushi > Tacos", "Thai > Sushi"):
        world.bo.say(world.bo.private, text)
    await world.start()
    assert sorted(await said(world, world.bo)) == ["Sushi", "Thai", "Thai"]


async def test_ids_that_start_lower_after_a_quiet_week_are_heard(world):
    assert await world.whisper(world.bo, "/help")
    world.now += 8 * DAY
    await world.bot.housekeeper.tidy()
    assert await world.bot.store.database.value("SELECT count(*) FROM inbox") == 0
    assert await world.whisper(world.bo, "/help")


async def test_stale_and_forged_buttons_change_nothing(world, card):
    screen = world.screen(world.bo)
    stale = screen.button("Pizza")
    await world.press(world.bo, "Sushi")
    await world.press(world.bo, stale)
    start = screen.button("Thai").data.rpartition(":")[0]
    forged = [f"{start}:{end}" for end in ("2", "99", "-1", "x", "1:1")] + [
        "",
        "s:no:1:p:0",
        "w:a:0",
    ]
    presses = [world.bo.forge_press(screen, data) for data in forged]
    presses.append(world.cy.forge_press(card, f"{start}:0"))
    await world.settle()
    assert all(press.answered and press.answer_text for press in presses)
    assert await said(world, world.bo) == ["Sushi"]


@both_modes
@pytest.mark.parametrize(
    "bodies",
    [
        [None, {"message": 5}, {"callback_query": []}, {"new_kind": {}}],
        [{"message": {"message_id": 1, "date": 1, "chat": {"id": [], "type": "group"}}}],
        [{"update_id": value} for value in (None, "7", 2**80, -1, True)],
    ],
    ids=["unparseable", "wrong types", "no usable id"],
)
async def test_an_unreadable_update_blocks_nothing(world, card, mode, bodies):
    await restart_with(world, mode)
    for body in bodies:
        world.telegram.faults.unparseable_update(body)
    await world.press(world.bo, "Sushi")
    assert await said(world, world.bo) == ["Sushi"]


async def test_an_update_that_cannot_be_confirmed_does_not_spin_the_poller(world):
    before = len(calls(world, "getUpdates"))
    world.telegram.faults.unparseable_update({"update_id": None})
    await asyncio.sleep(0.3)
    assert len(calls(world, "getUpdates")) - before < 8
    world.bo.say(world.bo.private, "/help")
    await world.settle()
    assert world.screen(world.bo)


async def test_a_handler_that_always_fails_is_given_up_on(world, card, monkeypatch, caplog):
    async def broken(request, command):
        await working(request, command)
        raise ZeroDivisionError

    working = door.enter
    with monkeypatch.context() as patches:
        patches.setattr(door, "enter", broken)
        assert await world.whisper(world.bo, "Thai > Pizza") == str(refusals.FAILED)
    assert len(errors_logged(caplog)) == 2
    await world.restart()
    await world.press(world.bo, "Sushi", world.bo.private.bot_messages[0])
    assert await said(world, world.bo) == ["Sushi"]


async def test_an_update_that_keeps_ending_the_process_is_given_up_on(
    world, card, monkeypatch, caplog
):
    async def run(request, command):
        if command and "Thai" in command.text:
            reached.set()
        await (asyncio.Event().wait() if is_down else working(request, command))

    working, reached, is_down = door.enter, asyncio.Event(), True
    monkeypatch.setattr(door, "enter", run)
    with monkeypatch.context() as patches:
        patches.setattr(world, "settle", reached.wait)
        world.bo.say(world.bo.private, "Thai > Pizza")
        world.cy.say(world.cy.private, "/help")  # In the same boat, through no fault of its own.
        await world.settle()
        for _ in range(MOST_CRASHES):
            reached.clear()
            await world.restart()
        await world.stop()
    is_down = False
    await world.start()
    assert world.screen(world.bo).text == str(refusals.FAILED) and await said(world, world.bo) == []
    assert "/mine" in world.screen(world.cy).text
    assert len(errors_logged(caplog)) == 1


async def test_a_missing_file_is_not_taken_for_a_revoked_token(world):
    fault = world.telegram.faults.delay(0.1, method="getFile", after_effect=True)
    world.ann.say(world.group, "/vote Laptop?", document=("laptops.csv", b"Name\nAir\nPro\n"))
    await world.telegram.until(lambda: fault.hits)
    world.telegram.world.files.clear()
    await world.settle()
    assert str(openings.FILE_UNAVAILABLE) in world.group.bot_messages[-1].text


@both_modes
async def test_updates_stay_unconfirmed_while_the_database_is_locked(world, card, mode):
    await restart_with(world, mode)
    with locked(world.database):
        world.bo.press(world.screen(world.bo), "Sushi")
        await world.telegram.until(lambda: world.bot.store.database.trouble)
        await asyncio.sleep(0.1)
        assert world.telegram.unconfirmed == 1
    await world.settle()
    assert await said(world, world.bo) == ["Sushi"]


async def test_a_question_still_works_after_telegram_dropped_its_press(world, card):
    await world.stop()
    world.bo.press(world.screen(world.bo), "Pizza")
    world.now += 151
    await world.start()
    assert await said(world, world.bo) == []
    await world.press(world.bo, "Sushi")
    assert await said(world, world.bo) == ["Sushi"] and choices(world.screen(world.bo))


@both_modes
async def test_answers_held_up_by_a_long_outage_count_before_the_deadline(world, card, mode):
    await restart_with(world, mode)
    with world.telegram.faults.outage():
        world.bo.say(world.bo.private, "Sushi > Thai > Tacos > Pizza")
        world.cy.press(card, "Vote")
        world.cy.say(world.cy.private, "Sushi > Tacos > Thai > Pizza")
        await asyncio.sleep(0.2)
        world.now += 6 * 3600
        await asyncio.sleep(0.3)
    [result] = await world.telegram.until(world.results, seconds=30)
    assert result.text.startswith("🏆 Sushi") and "2 of 4" in result.text


@both_modes
async def test_deadlines_pass_although_updates_never_pause(world, card, mode, monkeypatch):
    async def accept_and_be_sent_another(self, platform, updates):
        world.telegram.faults.unparseable_update()
        await accept(self, platform, updates)
        await asyncio.sleep(0.01)

    accept = Dispatcher.accept
    with monkeypatch.context() as patches:
        patches.setattr(Dispatcher, "accept", accept_and_be_sent_another)
        patches.setattr(world, "settle", lambda: asyncio.sleep(0))
        await world.stop()
        world.telegram.faults.unparseable_update()
        await restart_with(world, mode)
        world.now += 3601
        await world.telegram.until(lambda: "Closed" in card.text, seconds=10)


async def test_a_chat_whose_update_is_stuck_holds_up_no_other_deadline(world, card):
    other = world.add_group("Book club", [world.di])
    await asyncio.sleep(0.3)  # Past the start, when every deadline waits for the backlog.
    fault = world.telegram.faults.flood(3600, method="getChatMember", chat=other)
    world.ann.say(other, "/vote Which book? Emma, Ulysses")
    await world.telegram.until(lambda: fault.hits)
    world.now += 3601
    await world.telegram.until(lambda: "Closed" in card.text, dispatcher.PATIENCE_SECONDS / 2)


async def test_deadlines_outlast_failures_to_look_them_up(world, card, monkeypatch):
    async def due(*arguments):
        monkeypatch.undo()
        raise Unavailable("disk I/O error")

    monkeypatch.setattr(votes, "due", due)
    world.now += 3601
    await world.telegram.until(lambda: "Closed" in card.text)


async def test_a_vote_that_cannot_be_moved_on_holds_up_no_other(world, card, monkeypatch, caplog):
    async def tick(self, vote_id):
        if vote_id == broken.id:
            raise ZeroDivisionError
        await working(self, vote_id)

    broken, working = await newest_vote(world), Conversation.tick
    other = await world.open("Drinks?\nTea\nBeer\ncloses: 2h")
    monkeypatch.setattr(Conversation, "tick", tick)
    world.now += 3 * 3600
    await world.settle()
    assert "Closed" in other.text and "Closed" not in card.text
    assert len(errors_logged(caplog)) == 1


async def test_the_webhook_takes_updates_only_with_its_secret(world):
    hook = local_webhook()
    await restart_with(world, **hook)
    stored = await world.bot.store.database.value("SELECT count(*) FROM inbox")

    async def post(secret, body='{"update_id": 1}'):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        async with aiohttp.request(
            "POST", hook["webhook_url"], data=body, headers=headers
        ) as response:
            return response.status

    assert [await post(secret) for secret in (None, "wrong", "é", SECRET[:-1])] == [403] * 4
    assert [await post(SECRET, body) for body in ("{", "[" * 100_000, "[]")] == [400, 400, 200]
    assert await world.bot.store.database.value("SELECT count(*) FROM inbox") == stored
    assert await post(SECRET) == 200
    assert await world.bot.store.database.value("SELECT count(*) FROM inbox") == stored + 1
