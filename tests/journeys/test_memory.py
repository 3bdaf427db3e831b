"""A returning member confirms what they said before, and only that counts."""

from itertools import permutations
from random import Random

import pytest

from regretless.memory import recalled
from regretless.orders import Order
from regretless_bot.runtime.housekeeping import erase_if_ended
from tests.support.world import LUNCH, choices

TASTE = "Thai > Sushi > Pizza > Tacos"
SAME = "Same as last time"


async def last_week(world, text=LUNCH, ranking=TASTE, chat=None):
    card = await world.open(text, chat)
    await world.join(world.bo, card, ranking)
    await world.say(world.ann, "/close", chat)
    world.now += 60


async def again(world, text=""):
    await world.say(world.ann, f"/again {text}")
    card = next(m for m in reversed(world.group.bot_messages) if m.text.startswith("🗳"))
    await world.join(world.bo, card)
    return card


async def ballot(world):
    text = await world.whisper(world.bo, "/mine")
    return text.split("\n\n")[1]


async def test_one_tap_repeats_a_ballot_and_nothing_counts_before_it(world):
    await last_week(world)
    card = await again(world)
    question = world.screen(world.bo)
    assert TASTE in question.text and question.labels[:2] == [SAME, "Thai"]
    assert "0 of 4 voted" in card.text
    button = question.button(SAME)
    for _ in range(2):
        await world.press(world.bo, button, question)
    assert "You've ranked everything" in question.text and "1 of 4 voted" in card.text
    await world.press(world.bo, "Undo")
    assert "0 of 4 voted" in card.text and SAME in question.labels
    await world.press(world.bo, SAME)
    assert TASTE in await ballot(world)


async def test_after_a_new_favourite_the_rest_is_offered(world):
    await last_week(world)
    await again(world)
    await world.press(world.bo, "Pizza")
    assert "said:\nThai > Sushi > Tacos\n" in world.screen(world.bo).text
    await world.press(world.bo, SAME)
    assert "Pizza > Thai > Sushi > Tacos" in await ballot(world)


async def test_a_new_option_stays_unknown_and_cant_is_shown(world):
    await last_week(world, ranking="Thai > Sushi > Pizza, can't do Tacos")
    await again(world, "without Sushi, with Ramen")
    text = world.screen(world.bo).text
    assert "Thai > Pizza\nCan't do: Tacos\nThat says nothing about Ramen." in text
    assert "Is Ramen better or worse than Thai?" in text
    await world.press(world.bo, "it's worse")
    assert "Thai > Ramen" in world.screen(world.bo).text
    for label in ("Undo", SAME):
        await world.press(world.bo, label)
    await world.whisper(world.bo, "Ramen > Thai")
    assert "dropped" not in world.screen(world.bo).text
    assert (await ballot(world)).endswith("Ramen > Thai > Pizza\nCan't do: Tacos")


async def test_what_is_learnt_adds_up(world):
    await last_week(world, ranking="Thai > Sushi")
    await last_week(world, LUNCH.replace("Where", "And where"), "Sushi > Pizza > Tacos")
    await again(world)
    assert TASTE in world.screen(world.bo).text


async def test_memory_stays_in_its_chat_and_with_similar_votes(world):
    await last_week(world, chat=world.add_group("Other", [world.bo]))
    await last_week(world, "Film? Thai, Alien, Brazil, Casablanca", "Alien > Thai")
    await world.join(world.bo, await world.open())
    assert SAME not in world.screen(world.bo).labels


@pytest.mark.parametrize("way", ["button", "/forget, memory only", "/forget", "retention"])
async def test_memory_can_be_cleared(world, way):
    await last_week(world)
    if way == "button":
        await again(world)
        assert TASTE in await world.whisper(world.bo, "/mine")
        await world.press(world.bo, "Forget last time")
        assert not any(SAME in message.labels for message in world.bo.private.messages[-1:])
        await world.say(world.ann, "/cancel")
    elif way == "retention":
        await erase_if_ended(world.bot.store, (await world.votes())[0].id, world.now)
    elif way == "/forget":
        await world.forget(world.bo)
    else:
        await world.whisper(world.bo, "/forget")
        await world.press(world.bo, "Only stop offering")
    await world.join(world.bo, await world.open())
    assert choices(world.screen(world.bo)) == ["Thai", "Pizza", "Sushi", "Tacos"]


async def test_a_long_order_is_confirmed_only_as_far_as_it_is_shown(world):
    names = [f"Flavour number {number:02}" for number in range(40)]
    await last_week(world, "\n".join(["Ice?", *names]), " > ".join(names))
    await again(world)
    text = world.screen(world.bo).text
    assert f"{names[9]} > the rest" in text and names[10] not in text
    await world.press(world.bo, SAME)
    assert "Not yet in order" in await ballot(world)


async def test_times_are_remembered_by_weekday(world):
    card = await world.open("Call? Wed 18:00, Thu 18:00, Fri 18:00", command="when")
    await world.join(world.bo, card)
    for label in ("Thu", "The rest are fine"):
        await world.press(world.bo, label)
    await world.wait(5 * 24 * 3600)
    await again(world)
    assert "No: Thu 11 Mar 18:00" in world.screen(world.bo).text
    await world.press(world.bo, SAME)
    assert "You're done" in world.screen(world.bo).text


def test_a_recalled_order_keeps_today_and_invents_nothing():
    for seed in range(200):
        random = Random(seed)
        said, *earlier = (
            Order.empty(4).with_ranking(
                [[x] for x in random.sample(range(4), random.randint(0, 4))]
            )
            for _ in range(3)
        )
        order = recalled(said, earlier)
        assert (order.above >= said.above).all()
        fitting = [
            full
            for full in (
                Order.empty(4).with_ranking([[x] for x in p]) for p in permutations(range(4))
            )
            if all((full.above >= each.above).all() for each in (said, *earlier))
        ]
        if fitting:  # Nothing clashes, so it is just what they all imply.
            assert (order.above == sum(full.above * 1 for full in fitting) // len(fitting)).all()
