"""Build-your-own votes and option tables, through the chat."""

from statistics import median

import pytest

from regretless_bot.votes.progress import UNDO_WINDOW
from regretless_bot.wording.openings import BUILD_EXAMPLE
from tests.support.world import choices

LIKES = {"Lisbon": 9, "Krakow": 4, "June": 5, "September": 2, "cabin": 3}
LAPTOPS = b"Name,Screen,Memory\nAir,small,low\nPro,small,high\nBig,large,low\nMax,large,high\n"


def worth(label):
    return sum(points for value, points in LIKES.items() if value in label)


async def answer(world, user):
    while offered := choices(world.screen(user)):
        await world.press(user, max(offered, key=worth))


async def test_comparisons_then_a_shortlist_then_a_result(world):
    card = await world.open(str(BUILD_EXAMPLE), command="build")
    assert "Place: Lisbon, Berlin, Krakow" in card.text and "Budget: 800" in card.text
    for user in world.group.members:
        await world.join(user, card)
        assert "<b>A</b> · price" in world.screen(user).html
        await answer(world, user)
        assert "shortlist" in world.screen(user).text
    await world.restart()
    await world.wait(UNDO_WINDOW)
    shortlist = [line for line in card.text.splitlines() if "price" in line]
    assert 2 <= len(shortlist) <= 8
    assert not any("hotel" in line or ("Berlin" in line and "cabin" in line) for line in shortlist)
    for _ in range(4):
        for user in world.group.members:
            await answer(world, user)
    await world.wait(UNDO_WINDOW)
    text = world.result().text
    assert worth(text.splitlines()[0]) == max(map(worth, shortlist))
    assert "Nothing can beat" in text and "covers the shortlist only" in text


async def test_undo_and_skip_work_on_comparisons(world):
    card = await world.open(str(BUILD_EXAMPLE), command="build")
    await world.join(world.bo, card)
    first = choices(world.screen(world.bo))
    await world.press(world.bo, first[0])
    assert "1 of 4" in card.text
    await world.press(world.bo, "Undo")
    assert choices(world.screen(world.bo)) == first and "0 of 4" in card.text
    await world.press(world.bo, "Skip")
    assert choices(world.screen(world.bo)) != first
    assert "nothing to rank until" in await world.whisper(world.bo, "Lisbon")


@pytest.mark.parametrize("ending", ["deadline", "/go", "/close"])
async def test_one_visit_each_ends_in_a_winner_that_is_called_an_estimate(world, ending):
    card = await world.open(str(BUILD_EXAMPLE), command="build")
    for user in (world.ann, world.bo, world.cy):
        await world.join(user, card)
        await answer(world, user)
    if ending != "deadline":
        await world.say(world.ann, ending)
    await world.wait(25 * 3600 if ending == "deadline" else 600)
    headline = world.result().text.splitlines()[0]
    [vote] = await world.votes()
    assert worth(headline) >= median(map(worth, vote.names)) and "(not certain)" in headline
    assert "An estimate" in world.result().text and "Details" not in world.result().labels
    assert "is an estimate" in await world.say(world.ann, "/export")
    assert "before you had ranked the shortlist" in world.screen(world.bo).text


async def test_a_shortlist_of_everything_has_no_caveat_and_deciding_no_old_deadline(world):
    card = await world.open("Trip\nStay: hotel, cabin\nAt: sea, lake", command="build")
    await world.join(world.bo, card)
    await answer(world, world.bo)
    await world.say(world.ann, "/go")
    for text in (card.text, await world.say(world.cy, "/status")):
        assert "Closes within minutes" in text and "Mar" not in text
    await world.wait(600)
    assert "An estimate" in world.result().text and "shortlist only" not in world.result().text


async def test_the_one_who_comes_back_does_not_decide_for_those_who_do_not(world):
    card = await world.open(str(BUILD_EXAMPLE), command="build")
    for user in world.group.members:
        await world.join(user, card)
        await answer(world, user)
    await world.wait(UNDO_WINDOW)
    [vote] = await world.votes()
    worst = min(vote.names, key=worth)
    await world.join(world.di, card, f"{vote.names.index(worst) + 1} > rest")
    await world.say(world.ann, "/close")
    assert worth(world.result().text.splitlines()[0]) > worth(worst)
    assert "An estimate" in world.result().text


async def test_impossible_rules_are_refused_by_name(world):
    reply = await world.say(world.ann, f"/build {str(BUILD_EXAMPLE).replace('800', '100')}")
    assert "budget" in reply.partition("example")[0] and not reply.startswith("🗳")


async def test_a_catalogue_can_be_attached(world):
    table = b"Attribute,Value,Price\nPlace,Lisbon,0\nPlace,Berlin,0\nStay,hotel,9\nStay,cabin,6\n"
    card = await world.open("Offsite", command="build", document=("trip.csv", table))
    assert "Stay: hotel +9, cabin +6" in card.text
    await world.say(world.ann, "/build")
    guide = world.group.bot_messages[-1]
    reply = await world.say(world.ann, "Retreat", document=("trip.csv", table), reply_to=guide)
    assert reply.startswith("🗳 Retreat\n\nPlace: Lisbon")


async def test_a_table_with_additive_tastes_says_what_it_assumes(world):
    card = await world.open("Laptop?\nassume: additive", document=("laptops.csv", LAPTOPS))
    assert "Air – Screen: small, Memory: low" in card.text and "Assumes" in card.text
    tastes = {user: ["Max", "Pro", "Big", "Air"] for user in world.group.members}
    for user, taste in tastes.items():
        await world.join(user, card)
        await world.answer(user, taste)
    text = (await world.finish(tastes)).text
    assert text.startswith("🏆 Max") and "Assumes" in text and "4. Air" in text


async def test_a_price_on_the_shortlist_is_in_each_readers_language(world):
    world.bo.language = "ru"
    card = await world.open("Trip\nStay: hotel +1900.5, cabin +600\nAt: sea, lake", command="build")
    for user in (world.ann, world.cy, world.di):
        await world.join(user, card)
        await answer(world, user)
    await world.say(world.ann, "/go")
    await world.say(world.ann, "/add hotel, lake")
    await world.join(world.bo, card)
    assert "price 1,900.50" in card.text
    assert "цена" in world.screen(world.bo).text and "price" not in world.screen(world.bo).text
