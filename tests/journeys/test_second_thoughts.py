"""A ranking that stops short, and settings that come after the card."""

import pytest

from tests.support.world import LUNCH

ABOVE = "Put these above the rest"


async def test_one_tap_puts_a_short_ranking_above_the_rest(world):
    await world.join(world.bo, await world.open(f"{LUNCH}\nCurry"), "Thai > Pizza")
    screen = world.screen(world.bo)
    assert "says nothing yet about the others" in screen.text and screen.labels[0] == ABOVE
    button = screen.button(ABOVE)
    for _ in range(2):
        await world.press(world.bo, button, screen)
    assert ABOVE not in world.screen(world.bo).labels
    assert "Thai > Pizza > the rest" in await world.whisper(world.bo, "/mine")
    await world.press(world.bo, "Undo")
    assert "Pizza > the rest" not in await world.whisper(world.bo, "/mine")


@pytest.mark.parametrize(
    "typed", [["Thai > Pizza > rest"], ["Thai"], ["Thai = Pizza > rest", "Pizza > Thai"]]
)
async def test_it_is_not_offered_once_that_is_said(world, typed):
    await world.join(world.bo, await world.open())
    for text in typed:
        assert "nothing yet" not in await world.whisper(world.bo, text)
    assert ABOVE not in world.screen(world.bo).labels


@pytest.mark.parametrize(
    ("text", "is_reply"),
    [("names: on", True), ("/names on", True), ("/names on", False), ("/edit names: on", False)],
)
async def test_a_setting_is_applied_until_the_first_answer(world, text, is_reply):
    card = await world.open()
    reply = {"reply_to": card} if is_reply else {}
    assert "admin" in await world.say(world.bo, text, **reply)
    assert "matches your edit" in await world.say(world.ann, text, **reply)
    await world.join(world.bo, card, "Thai > Pizza")
    assert "answered already" in await world.say(world.ann, text.replace("on", "off"), **reply)
    [vote] = await world.votes()
    assert vote.terms.names


async def test_a_bad_value_is_named_to_the_organiser_and_is_talk_from_others(world):
    card = await world.open()
    assert "no phones" in await world.say(world.ann, "rule: no phones", reply_to=card)
    assert not await world.say(world.bo, "rule: no phones", reply_to=card)


@pytest.mark.parametrize("label", ["Only this vote", "All new votes"])
async def test_settings_in_reply_to_a_card_asks_which_is_meant(world, label):
    card = await world.open()
    await world.say(world.ann, "/settings names: on", reply_to=card)
    await world.press(world.ann, label, world.group.bot_messages[-1])
    is_for_all = label == "All new votes"
    assert (world.group.bot_messages[-1].text.splitlines()[1:2] == ["names: on"]) == is_for_all
    await world.open("Drinks?\nTea\nCoffee")
    names = {vote.title: vote.terms.names for vote in await world.votes()}
    assert names == {"Drinks?": is_for_all, "Where do we eat?": not is_for_all}


async def test_a_vote_with_answers_is_not_offered(world):
    await world.join(world.bo, card := await world.open(), "Thai > Pizza")
    assert "answered already" in await world.say(world.ann, "/settings names: on", reply_to=card)
    assert world.group.bot_messages[-1].labels == ["All new votes", "Never mind"]
