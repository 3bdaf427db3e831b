"""Polling, webhooks, flood limits and injected faults."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram import Update
from telegram.error import BadRequest, Conflict, InvalidToken, NetworkError, RetryAfter, TimedOut
from telegram.ext import Application, CommandHandler

from regretless_bot.playground.standin.webhook import loopback_url
from regretless_bot.playground.standin.wire import ApiError
from tests.support import standin_club
from tests.support.standin_club import client, open_club, refused

club = standin_club.club
pytestmark = pytest.mark.filterwarnings("ignore:.*retry_after.*")


async def waiting_poll(club):
    poll = asyncio.create_task(club.bot.get_updates(club.offset, timeout=10))
    await club.telegram.until(lambda: club.telegram.calls[-1].parameters.get("timeout"))
    return poll


@pytest.fixture
async def hook():
    """A webhook that answers with the queued statuses, then with 200."""

    async def receive(request):
        server.received.append((await request.json(), request.headers))
        return web.Response(status=server.statuses.pop(0) if server.statuses else 200)

    async with RawTestServer(receive) as server:
        server.received, server.statuses, server.address = [], [], str(server.make_url("/hook"))
        yield server


async def test_a_stock_application_runs(club):
    async def greet(update, context):
        await update.message.reply_text(f"Hello {context.args[0]}")

    application = Application.builder().bot(client(club.telegram)).build()
    application.add_handler(CommandHandler("greet", greet))
    async with application:
        await application.updater.start_polling()
        await application.start()
        club.bo.say(club.group, "/greet Bo")
        (reply,) = await club.telegram.until(lambda: club.group.bot_messages)
        await application.updater.stop()
        await application.stop()
    assert (reply.text, reply.reply_to.sender, club.telegram.unconfirmed) == (
        "Hello Bo",
        club.bo,
        0,
    )


async def test_only_an_offset_confirms(club):
    for text in "abcd":
        club.bo.say(club.bo.private, text)
    first, second = await club.bot.get_updates(limit=2)
    assert club.telegram.unconfirmed == 4
    assert (await club.bot.get_updates(first.update_id + 1))[0] == second
    assert club.telegram.unconfirmed == 3
    assert [update.message.text for update in await club.bot.get_updates(-1)] == ["d"]


async def test_presses_last_150_seconds_and_messages_a_day(club):
    club.bo.start()
    club.bo.press(await club.card(), "Thai")
    counts = []
    for seconds in (150, 1, 86_400):
        club.now += seconds
        counts.append(club.telegram.unconfirmed)
    assert counts == [2, 1, 0]


async def test_ids_restart_after_a_quiet_week(club):
    before = club.offset
    club.now += 8 * 86_400
    club.bo.start()
    (update,) = await club.updates()
    assert update.update_id < before


async def test_conflicts(club, hook):
    poll = await waiting_poll(club)
    await club.bot.get_updates(club.offset)
    with refused(Conflict, "terminated by other getUpdates"):
        await poll
    poll = await waiting_poll(club)
    await club.bot.set_webhook(hook.address)
    with refused(Conflict, "terminated by setWebhook"):
        await poll
    with refused(Conflict, "while webhook is active"):
        await club.bot.get_updates()
    await club.bot.delete_webhook()
    poll = await waiting_poll(club)
    club.bo.start()
    assert (await poll)[0].message.text == "/start"


async def test_webhook_retries_in_order_with_its_secret(club, hook):
    hook.statuses += [500, 503]
    club.bo.say(club.bo.private, "first")
    await club.bot.set_webhook(hook.address, secret_token="s3cret")
    with club.telegram.faults.repeated_updates():
        club.bo.say(club.bo.private, "second")
    await club.telegram.until(lambda: len(hook.received) == 2)
    await asyncio.sleep(0.05)
    info = await club.bot.get_webhook_info()
    assert (info.url, info.pending_update_count, len(hook.received)) == (hook.address, 2, 2)
    assert "Wrong response" in info.last_error_message
    club.now += 2
    await club.telegram.until(lambda: not club.telegram.unconfirmed, seconds=1)
    texts = [Update.de_json(body).message.text for body, _ in hook.received]
    assert texts == ["first"] * 3 + ["second"] * 2
    headers = hook.received[0][1]
    assert headers["X-Telegram-Bot-Api-Secret-Token"] == "s3cret"
    assert headers["Content-Type"] == "application/json"
    with refused(BadRequest, "secret token"):
        await club.bot.set_webhook(hook.address, secret_token="not allowed")


@pytest.mark.parametrize(
    "address",
    [
        "https://bot.invalid/",
        "http://192.0.2.1/",
        "http://127.0.0.1@bot.invalid/",
        "ftp://[::1]/",
        "[",
    ],
)
def test_webhooks_stay_on_loopback(address):
    with pytest.raises(ApiError, match="loopback"):
        loopback_url(address)


async def test_flood_limits():
    async with open_club() as club:
        club.telegram.world.flood.enabled = True
        card = await club.card()
        for number in range(19):
            club.now += 2
            await club.bot.edit_message_text(str(number), club.group.id, card.id)
        with refused(RetryAfter, "in 22 seconds"):
            await club.card()
        club.now += 22
        await club.card()

        club.now += 60
        people = [club.telegram.add_user(str(number)) for number in range(27)]
        for person in people:
            person.start()
        for person in [people[0]] * 4 + people[:-1]:
            await club.card(person.private)
        for person, wait in [(people[0], 5), (people[-1], 1)]:
            with refused(RetryAfter, f"in {wait} seconds"):
                await club.card(person.private)
        assert club.telegram.flood_refusals == 3


async def test_faults_strike_their_target_only(club):
    faults, other = club.telegram.faults, club.add_group()
    faults.flood(7, method="sendMessage", chat=other)
    await club.card()
    await club.bot.get_chat(other.id)
    with refused(RetryAfter, "in 7 seconds"):
        await club.card(other)
    with faults.server_error(502, times=None) as fault:
        for _ in range(2):
            with refused(NetworkError, "bad gateway"):
                await club.card(other)
    await club.card(other)
    assert (fault.hits, len(other.bot_messages)) == (2, 1)


@pytest.mark.parametrize("after_effect", [False, True])
async def test_a_timed_out_send_may_have_arrived(club, after_effect):
    club.telegram.faults.hang(after_effect=after_effect)
    with pytest.raises(TimedOut):
        await club.bot.send_message(club.group.id, "x", read_timeout=0.2)
    await club.telegram.until(lambda: club.telegram.calls[-1].outcome == "no reply")
    assert len(club.group.bot_messages) == club.telegram.calls[-1].took_effect == after_effect


async def test_an_outage_loses_nothing(club):
    poll = await waiting_poll(club)
    with club.telegram.faults.outage():
        club.bo.start()
        for request in (poll, club.card()):
            with pytest.raises(NetworkError):
                await request
    assert await club.heard() == ["/start"]


async def test_wrong_and_revoked_tokens(club):
    stranger = client(club.telegram, "1:wrong")
    with pytest.raises(InvalidToken):
        await stranger.initialize()
    await stranger.shutdown()
    poll = await waiting_poll(club)
    club.telegram.faults.revoke_token()
    for request in (poll, club.card()):
        with pytest.raises(InvalidToken):
            await request


async def test_repeated_reordered_and_unparseable_updates(club):
    faults = club.telegram.faults
    with faults.repeated_updates():
        club.bo.start()
    first, again = await club.updates()
    assert first.update_id == again.update_id
    with faults.reordered_updates():
        for text in "ab":
            club.bo.say(club.bo.private, text)
    assert await club.heard() == ["b", "a"]
    faults.unparseable_update()
    with pytest.raises((TypeError, KeyError)):
        await club.updates()
