"""Where Telegram behaves otherwise than one would expect."""

import pytest
from telegram import Message

from regretless.sentences import ENGLISH
from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.telegram import client, markup
from regretless_bot.playground.standin import markup as standin_markup
from regretless_bot.playground.standin.wire import bad_request
from regretless_bot.wording.text import Styled
from tests.support.running import TASTE, calls, local_webhook, restart_with
from tests.support.world import NOON, choices

DAY = 24 * 3600
FULL = " > ".join(TASTE)
TABLE = ("laptops.csv", b"Name,Screen\nAir,small\nPro,big\nMax,big\n")


async def test_a_moderation_bot_is_not_counted_as_a_member(world):
    world.group.promote(world.telegram.other_bot)
    assert "0 of 4" in (await world.open()).text


async def test_a_hidden_admin_can_vote(world):
    world.group.anonymous_admins.add(world.ann)
    card = await world.open(anonymous=True)
    await world.press(world.ann, "Vote", card)
    assert "once more" in world.screen(world.ann).text
    await world.join(world.ann, card, FULL)
    assert "1 of 4" in card.text


@pytest.mark.parametrize("way_in", ["public", "comments"])
async def test_someone_who_can_see_a_group_without_joining_cannot_vote(world, way_in):
    if way_in == "public":
        world.group.username = "lunch_club"
    else:
        channel = world.telegram.add_group("News", world.ann, kind="channel")
        world.ann.post_with_discussion(channel, world.group, "Hello")
    card, eve = await world.open(), world.telegram.add_user("Eve")
    for _ in range(2):
        await world.press(eve, "Vote", card)
        assert "only for members" in world.screen(eve).text


async def test_a_hidden_admin_is_told_how_to_be_obeyed(world):
    world.group.anonymous_admins.add(world.ann)
    card = await world.open(anonymous=True)
    await world.join(world.bo, card, FULL)
    assert "make me an admin" in (await world.press(world.ann, "Close", card)).answer_text
    assert "anonymous" not in (await world.press(world.bo, "Close", card)).answer_text
    world.group.promote(world.telegram.bot)
    assert "Only admins" not in (await world.press(world.ann, "Close", card)).answer_text


async def test_a_card_with_more_links_than_telegram_takes_is_posted(world):
    notes = [f"Flat {n} https://example.org/{n:02}".ljust(333, "x") for n in range(32)]
    rows = "\n".join(note.replace(" https", ",https") for note in notes)
    card = await world.open("Which flat?", document=("flats.csv", f"Name,Note\n{rows}".encode()))
    assert "Flat 31" in card.text
    assert sum(entity["type"] == "text_link" for entity in card.entities) >= 16


async def test_where_files_are_forbidden_the_export_says_so_once(world):
    world.group.forbidden = {"photos", "documents"}
    card = await world.open()
    for user in world.group.members:
        await world.join(user, card, FULL)
    await world.wait(25 * 3600)
    assert world.group.bot_messages[-1] is world.result()
    assert (await world.say(world.ann, "/export")).count("doesn't let me send files") == 1
    world.group.forbidden = set()
    await world.say(world.ann, "/export")
    assert world.group.bot_messages[-1].document


async def test_a_deleted_question_comes_back_whichever_error_reports_it(world):
    await world.join(world.bo, await world.open())
    screen = world.screen(world.bo)
    world.bo.press(screen, "Sushi")
    world.bo.delete(screen)
    await world.settle()
    assert "MESSAGE_ID_INVALID" in calls(world, "editMessageText", world.bo.private)[-1].outcome
    assert choices(world.screen(world.bo))


async def test_a_slow_reply_is_waited_for(world, monkeypatch):
    monkeypatch.setattr(client, "READ_SECONDS", 0.1)
    world.telegram.faults.delay(0.2, method="sendMessage", times=2, after_effect=True)
    await world.whisper(world.bo, "/help")
    assert len(world.bo.private.bot_messages) == 1


@pytest.mark.parametrize("silence", ["none", "gateway"])
async def test_a_message_that_gets_no_reply_is_sent_twice_at_most(world, monkeypatch, silence):
    monkeypatch.setattr(client, "SEND_SECONDS", 0.1)
    faults, target = world.telegram.faults, {"method": "sendMessage", "after_effect": True}
    if silence == "none":
        faults.hang(times=3, **target)
    else:
        faults.refuse(504, "Gateway Timeout", times=3, **target)
    await world.whisper(world.bo, "/help")
    assert len(world.bo.private.bot_messages) == 2


async def test_silence_from_the_whole_server_loses_no_message(world):
    world.telegram.faults.refuse(504, "Gateway Timeout", times=4)
    assert await world.whisper(world.bo, "/help")


async def test_an_upgrade_to_a_supergroup_brings_no_second_greeting(world):
    group = world.add_group("Small", [world.bo], kind="group")
    await world.open(chat=group)
    greeting = group.bot_messages[0].text
    group.migrate()
    await world.settle()
    for chat in (group, world.group):
        assert [message.text for message in chat.bot_messages].count(greeting) == 1


async def test_a_restart_ends_the_webhooks_back_off(world):
    webhook = local_webhook()
    await restart_with(world, **webhook)
    await world.stop()
    world.bo.say(world.bo.private, "/help")
    hook = world.telegram._delivery.webhook
    await world.telegram.until(lambda: "last_error_date" in hook.to_json())
    await restart_with(world, **webhook)
    assert world.screen(world.bo) and world.telegram._delivery.webhook is not hook


@pytest.mark.parametrize("route", ["to the bot", "to a draft", "command to the file"])
async def test_a_file_opens_a_vote_though_captions_do_not_reach_the_bot(world, route):
    world.telegram.world.hears_captions = False
    assert await world.say(world.ann, "/vote Laptop?", document=TABLE) == ""
    if route == "command to the file":
        reply = await world.say(world.ann, "/vote Laptop?", reply_to=world.group.messages[-1])
    else:
        text = "/vote Laptop?"
        if route == "to a draft":
            await world.say(world.ann, "/vote")
            text = "Laptop?"
        last = world.group.bot_messages[-1]
        reply = await world.say(world.ann, text, document=TABLE, reply_to=last)
    assert reply.startswith("🗳 Laptop?") and "Max" in reply


async def test_a_table_sent_to_the_bot_without_a_command_is_asked_about(world):
    await world.settle()
    [greeting] = world.group.bot_messages
    assert "reply to it" in await world.say(world.ann, "", document=TABLE, reply_to=greeting)


@pytest.mark.parametrize(("button", "caption"), [(None, "closes: 2h"), ("Deadline", "")])
async def test_a_draft_takes_a_file_at_any_step(world, button, caption):
    await world.say(world.ann, "/vote Laptop? Old, New\nI'm paying!")
    draft = world.group.bot_messages[-1]
    if button:
        await world.press(world.ann, button, draft)
    await world.say(world.ann, caption, document=TABLE, reply_to=draft)
    assert calls(world, "getFile")


def dates(message):
    found = [each for each in message.entities if each["type"] == "date_time"]
    return {each["unix_time"]: each["date_time_format"] for each in found}


async def test_the_deadline_is_a_date_entity(world):
    assert dates(await world.open()) == {NOON + DAY: "wdt"}


async def test_a_long_slot_is_a_date_entity_without_a_format(world):
    await world.say(world.ann, "/when Cabin?\n12 March 18:00 - 14 March 12:00\n19 March 18:00")
    card = world.group.bot_messages[-1]
    assert "Sun 14 Mar 12:00" in card.text
    friday = NOON + 10 * DAY + 6 * 3600
    assert (dates(card)[friday], dates(card)[friday + 7 * DAY]) == ("", "wdt")


@pytest.mark.parametrize(("words", "days"), [("x" * 128, 1), ("far off", 1099)])
def test_what_cannot_be_a_date_entity_stays_text(words, days):
    view = View(Styled("time", words, moment=NOON + days * DAY))
    assert markup.draw(view, ENGLISH, "bot", NOON)["text"] == words


@pytest.mark.parametrize("refusal", ["can't parse entities: what?", "ENTITY_DATE_INVALID"])
async def test_what_is_refused_for_its_formatting_goes_as_plain_text(world, monkeypatch, refusal):
    def only_plain(source, *, html=False):
        if html:
            raise bad_request(refusal)
        return parse(source)

    await restart_with(world, ballots_in_groups=True)
    parse = standin_markup.parse
    monkeypatch.setattr(standin_markup, "parse", only_plain)
    card = await world.open("Is 1 < 2 &amp; <b>so?\nThai\nPizza\nSushi\nTacos")
    assert "Is 1 < 2 &amp; <b>so?" in card.text and "</" not in card.text
    await world.press(world.di, "Vote", card)
    assert choices(world.group.only_for(world.di)[-1])
    for user in (world.ann, world.bo, world.cy):
        await world.press(user, "Vote in private", card)
        await world.whisper(user, FULL)
    await world.say(world.ann, "/close")
    await world.say(world.ann, "/export")
    assert "Sushi" in world.result().text and card.edits
    assert any(message.document for message in world.group.bot_messages)
    world.telegram.calls.clear()  # The refusals were meant.


async def test_a_hidden_reply_stays_hidden_once_the_library_knows_the_field(world, monkeypatch):
    def knowing(data, bot=None):
        return de_json({k: v for k, v in data.items() if k != "ephemeral_message_id"}, bot)

    await restart_with(world, ballots_in_groups=True)
    card, de_json = await world.open(), Message.de_json
    monkeypatch.setattr(Message, "de_json", knowing)
    assert await world.say(world.bo, "/rank Thai > Pizza", ephemeral=True) == ""
    assert world.group.only_for(world.bo)
    await world.press(world.cy, "Vote", card)
    assert choices(world.group.only_for(world.cy)[-1])
