"""How a group first meets the bot: under a poll, without rights, or in its own language."""

import pytest

from regretless_bot.conversation.commands import names, table
from tests.support.world import LUNCH

ODD = ["Fish, chips", "closes: 5pm", "1. Pizza - the good one", "/close"]


async def test_a_reply_to_a_poll_takes_its_question_and_options_as_they_stand(world):
    poll = world.bo.send_poll(world.group, "Deadline: what do we eat", ODD)
    await world.open("closes: 2h", reply_to=poll)
    [vote] = await world.votes()
    assert (vote.title, vote.names) == ("Deadline: what do we eat", ODD)
    assert vote.deadline == world.now + 7200


async def test_other_words_beside_a_poll_are_asked_about(world):
    poll = world.bo.send_poll(world.group, "Lunch?", ["Thai", "Pizza"])
    assert "What is “Ramen”?" in await world.say(world.ann, "/vote Ramen", reply_to=poll)
    draft = world.group.bot_messages[-1]
    await world.press(world.ann, "Another option", draft)
    await world.press(world.ann, "Open", draft)
    [vote] = await world.votes()
    assert (vote.title, vote.names) == ("Lunch?", ["Thai", "Pizza", "Ramen"])


@pytest.mark.parametrize("language", ["en", "de", "es", "pt", "ru"])
async def test_a_member_is_told_the_very_command_that_lets_them_open_votes(world, language):
    await world.say(world.ann, f"/language {language}")
    poll = world.bo.send_poll(world.group, "Lunch?", ["Thai", "Pizza"])
    refusal = await world.say(world.bo, "/vote", reply_to=poll)
    assert not await world.votes()
    await world.say(world.ann, refusal.splitlines()[-1])
    assert (await world.say(world.bo, "/vote", reply_to=poll)).startswith("🗳 Lunch?")


async def test_commands_work_by_their_names_in_other_languages(world):
    await world.open(LUNCH, command="votar")
    await world.say(
        world.ann, "/Añadir@regretless_bot Ramen", reply_to=world.group.bot_messages[-1]
    )
    assert (await world.votes())[0].names[-1] == "Ramen"
    assert await world.whisper(world.bo, "/помощь") == await world.whisper(world.bo, "/help")
    await world.say(world.ann, "/abbrechen")
    assert not (await world.votes())[0].is_open


def test_no_other_name_hides_a_command():
    commands = [*table.menu(is_private=False), *table.menu(is_private=True)]
    assert [names.in_english(name) for name in commands] == commands


async def test_a_poll_gives_one_open_vote_at_a_time(world):
    poll = world.bo.send_poll(world.group, "Lunch?", ["Thai", "Pizza"])
    await world.open("", reply_to=poll)
    assert "already open as the vote “Lunch?”" in await world.say(world.ann, "/vote", reply_to=poll)
    await world.say(world.ann, "/cancel")
    await world.open("", reply_to=poll)
    assert "already open" in await world.say(world.ann, "/vote", reply_to=poll)
    assert len(await world.votes()) == 2
