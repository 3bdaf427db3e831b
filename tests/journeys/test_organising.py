"""What admins and groups do: opening, running and looking back at votes."""

import pytest

from regretless_bot import limits
from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.world import LUNCH, choices

FULL = "Thai > Pizza > Sushi > Tacos"


async def test_the_bot_greets_and_registers_its_menus(world):
    assert "/vote@regretless_bot Where do we eat?" in world.group.bot_messages[0].text
    in_group, in_private = (
        str(world.telegram.menu(world.bo, chat)) for chat in (world.group, world.bo.private)
    )
    assert "vote" in in_group and "forget" not in in_group and "forget" in in_private
    assert "/close" in await world.say(world.bo, "/help")
    assert "tap Vote" in await world.whisper(world.bo, "/start")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Lunch?\nThai\nthai", "at least 2"),
        ("closes: 20m", "question first"),
        (f"{LUNCH}\nrule: dictator", "rule: dictator"),
        (f"{LUNCH}\nrule: 1, 2, 3", "must not rise"),
        (f"{LUNCH}\nrule: 4-approval", "more than 4 options"),
        (f"{LUNCH}\ngoal: top9", "more than 9 options"),
        (f"{LUNCH}\ncloses: whenever", "whenever"),
        (f"{LUNCH}\nrule: maximin\nhead start: Thai 1", "head start"),
        ("Lunch?\n" + "\n".join(f"Place {n}" for n in range(51)), "at most 50"),
        ("Lunch?\nThai\n" + "x" * 121, "120 characters"),
        ("x" * 301 + "\nThai\nPizza", "300 characters"),
    ],
)
async def test_a_malformed_vote_gets_the_reason_and_an_example_that_works(world, text, reason):
    reply = await world.say(world.ann, f"/vote {text}")
    assert reason in reply
    assert (await world.say(world.ann, reply[reply.index("/vote@") :])).startswith("🗳")


async def test_a_bare_vote_guides_and_takes_the_reply(world):
    assert "Reply to this message" in await world.say(world.ann, "/vote")
    guide = world.group.bot_messages[-1]
    assert "Only admins" in await world.say(world.bo, LUNCH, reply_to=guide)
    assert (await world.say(world.ann, LUNCH, reply_to=guide)).startswith("🗳 Where do we eat?")


@pytest.mark.parametrize(
    "command",
    [
        "/vote A? B, C",
        "/go",
        "/close",
        "/cancel",
        "/add Soup",
        "/remove Thai",
        "/extend",
        "/export",
    ],
)
async def test_members_cannot_use_admin_commands(world, command):
    card = await world.open()
    before = card.text
    assert (await world.say(world.bo, command)).splitlines()[0] == "Only admins can do that."
    assert card.text == before


async def test_admin_rights_are_checked_when_used(world):
    world.group.promote(world.bo)
    await world.say(world.bo, f"/vote {LUNCH}")
    card = world.group.bot_messages[-1]
    world.group.demote(world.bo)
    assert "Only admins" in (await world.press(world.bo, "Close", card)).answer_text
    assert "Only admins" in await world.say(world.bo, "/settings openers: everyone")


async def test_where_everyone_may_open_each_runs_only_their_own(world):
    await world.say(world.ann, "/settings openers: everyone")
    assert (await world.say(world.bo, f"/vote {LUNCH}")).startswith("🗳")
    assert "Only admins" in await world.say(world.cy, "/cancel")
    assert "cancelled" in await world.say(world.bo, "/cancel")


async def test_a_card_button_from_another_chat_does_nothing(world):
    card = await world.open()
    other = world.add_group("Other", [])
    close = await world.folded(card, "Close")
    press = world.ann.forge_press((await world.open(chat=other)), close.data)
    await world.settle()
    assert "no longer in use" in press.answer_text and "Tap Vote" in card.text


async def test_with_several_votes_a_command_follows_its_reply_or_asks(world):
    lunch, day = await world.open(), await world.open("Which day? Mon, Tue")
    await world.say(world.ann, "/add Wed", reply_to=day)
    assert "3. Wed" in day.text
    assert "Which vote" in await world.say(world.ann, "/cancel")
    question = world.group.bot_messages[-1]
    assert "who sent" in (await world.press(world.bo, "Which day?", question)).answer_text
    button = question.button("Which day?")
    await world.press(world.ann, button, question)
    assert "Cancelled" in day.text and "Tap Vote" in lunch.text
    assert not question.buttons


async def test_commands_for_other_bots_are_ignored(world):
    group = world.add_group("Busy", [world.bo], bot_is_admin=True)
    for text in ("/vote@other_bot A? B, C", "/weather", "just chatting"):
        assert await world.say(world.ann, text, group) == ""


async def test_extending_by_length_time_or_button(world):
    card = await world.open(f"{LUNCH}\ncloses: 1h")
    assert "13:15" in await world.say(world.ann, "/extend 15m")
    assert "18:00" in await world.say(world.ann, "/extend 6pm")
    assert "no later" in await world.say(world.ann, "/extend 5pm")
    await world.press(world.ann, "More time", card)
    assert "18:30" in card.text


async def test_members_propose_options_only_where_allowed(world):
    card = await world.open(f"{LUNCH}\nproposals: on")
    await world.say(world.bo, "/add Ramen | next door")
    await world.join(world.cy, card)
    await world.whisper(world.cy, "/add Soup")
    assert "5. Ramen – next door\n6. Soup" in card.text
    assert "already an option" in await world.say(world.bo, "/add ramen")
    await world.say(world.ann, "/remove Soup")
    assert "Only admins" in await world.say(world.cy, "/add Soup")


async def test_removing_an_option_updates_questions_and_can_be_taken_back(world):
    card = await world.open()
    await world.join(world.bo, card)
    await world.press(world.bo, "Thai")
    await world.say(world.ann, "/remove 3")
    assert choices(world.screen(world.bo)) == ["Pizza", "Tacos"] and "Sushi" not in card.text
    await world.say(world.ann, "/add sushi")
    assert "Thai > the rest" in await world.whisper(world.bo, "/mine")


async def test_minimum_turnout(world):
    await world.say(world.ann, "/settings minimum turnout: 3")
    card = await world.open()
    await world.join(world.bo, card, FULL)
    assert "needs 3 members and has 1" in await world.say(world.ann, "/go")
    assert "No winner: 1 voted" in await world.say(world.ann, "/close")


async def test_standings_show_only_when_the_group_wants_them(world):
    secret = await world.open("Secret? Thai, Pizza")
    for user in (world.bo, world.cy, world.di):
        await world.join(user, secret, "Pizza")
    assert "Pizza" not in await world.say(world.cy, "/status")
    await world.say(world.ann, "/settings standings: on")
    card = await world.open("Open? Tea, Coffee")
    for user in (world.bo, world.cy, world.di):
        assert "Leading" not in card.text
        await world.join(user, card, "Coffee")
    assert "Leading so far: Coffee" in card.text


async def test_a_settled_vote_that_is_reopened_waits_for_changes(world):
    card = await world.open()
    for user in world.group.members:
        await world.join(user, card, FULL)
    await world.wait(UNDO_WINDOW)
    await world.say(world.ann, "/reopen 3h")
    for user in world.group.members:
        await world.whisper(user, "Tacos")
    await world.wait(3601)
    assert world.result().text.startswith("🏆 Tacos")


async def test_history_lists_how_votes_ended(world):
    await world.join(world.bo, await world.open(), FULL)
    await world.say(world.ann, "/close")
    await world.open("Which day? Mon, Tue")
    await world.wait(60)
    await world.say(world.ann, "/cancel")
    history = await world.say(world.bo, "/history")
    assert history.index("Which day?\ncancelled") < history.index(
        "Where do we eat?\nThai · 1 of 4 voted"
    )


async def test_a_vote_stays_in_its_forum_topic(world):
    forum = world.add_group("Forum", [world.bo], forum=True)
    food, films = forum.add_topic("Food"), forum.add_topic("Films")
    card = await world.open(chat=forum, topic=food)
    await world.open("Film? Alien, Brazil", forum, topic=films)
    await world.join(world.bo, card, FULL)
    await world.say(world.ann, "/close", forum, topic=food)
    assert card.topic == world.result(forum).topic == food


async def test_a_broadcast_channel_can_vote(world):
    channel = world.add_group("News", [world.bo, world.cy], kind="channel", bot_is_admin=True)
    card = await world.open(chat=channel)
    await world.join(world.bo, card, FULL)
    assert "Only admins" in (await world.press(world.bo, "Close", card)).answer_text
    await world.press(world.ann, "Close", card)
    assert world.result(channel).text.startswith("🏆 Thai")


async def test_fifty_options_at_their_longest_fit_every_screen(world):
    names = [f"Вариант {n:02} " + "🎉" * 20 + "<&>я" * 22 for n in range(50)]
    note = "https://example.org/?a=1&b=" + "x" * 370
    card = await world.open("🎉" * 300 + "\n" + "\n".join(names[:2]) + "\nproposals: on")
    for start in range(2, 50, 6):
        await world.say(world.ann, "/add " + "\n".join(f"{n} | {note}" for n in names[start:][:6]))
    assert "50. Вариант 49" in card.text
    assert "at most 50" in await world.say(world.ann, "/add One more")
    await world.join(world.bo, card)
    while offered := choices(world.screen(world.bo)):
        assert len(offered) <= limits.MAX_CHOICES
        await world.press(world.bo, offered[-1])
    assert "Read as" in await world.whisper(world.bo, " ".join(map(str, range(50, 0, -1))))
    assert "isn't one of" in await world.whisper(world.bo, "zzz")
    await world.whisper(world.bo, "/mine")
    for label in ("Can't do", *["More options"] * 4, "Вариант 49"):
        await world.press(world.bo, label)
    for user in (world.ann, world.cy, world.di):
        await world.join(user, card, " = ".join(map(str, range(1, 51))))
    await world.whisper(world.bo, "/leave")
    await world.say(world.ann, "/close")
    assert world.result().text.count("1= ") == 50
    assert (await world.details()).count("1= ") == 50


async def test_the_limit_on_open_votes(world):
    for number in range(limits.MAX_OPEN_VOTES):
        world.ann.say(world.group, f"/vote {'x' * 290} {number}? A, B")
    assert "25 open votes" in await world.say(world.ann, f"/vote {LUNCH}")
    assert (await world.say(world.bo, "/status")).count("0 of 4 voted") == limits.MAX_OPEN_VOTES
    assert "Which vote" in await world.say(world.ann, "/close")


async def test_the_limit_on_actions_is_per_person_and_wears_off(world, monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS_AT_ONCE", 3)
    replies = [await world.whisper(world.bo, "/help") for _ in range(5)]
    assert "too much at once" in replies[3] and replies[4] == ""
    assert "/rank" in await world.whisper(world.cy, "/help")
    await world.wait(60)
    assert "/rank" in await world.whisper(world.bo, "/help")


async def test_a_command_that_names_another_vote_asks_first(world):
    card = await world.open()
    assert "Which vote" in await world.say(world.ann, "/close Film night")
    await world.say(world.ann, "/vote")
    draft = world.group.bot_messages[-1]
    await world.say(world.ann, "/cancel", reply_to=draft)
    assert draft.text == "Draft cancelled." and "Tap Vote" in card.text
    assert "cancelled" in await world.say(world.ann, "/cancel where do")


async def test_again_keeps_a_time_of_day(world):
    await world.open(f"{LUNCH}\ncloses: 12:30")
    await world.wait(21 * 3600)
    assert "Closes Wed 3 Mar, 12:30" in await world.say(world.ann, "/again")


async def test_someone_who_left_after_the_result_is_out_on_reopening(world):
    card = await world.open()
    await world.join(world.bo, card, "Thai")
    await world.join(world.cy, card, "Pizza")
    await world.say(world.ann, "/close")
    world.group.leave(world.cy)
    await world.say(world.ann, "/reopen")
    assert "1 of 3 voted" in card.text


async def test_a_late_second_voter_does_not_end_joining_on_the_spot(world):
    card = await world.open(f"{LUNCH}\ncloses: 30m")
    await world.join(world.bo, card, FULL)
    await world.wait(11 * 60)
    await world.join(world.cy, card, FULL)
    await world.wait(60)
    assert not world.results() and (await world.votes())[0].stage == "joining"
