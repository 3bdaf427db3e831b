"""Every place that repeats a result claims no more than is known."""

from regretless_bot.wording.openings import BUILD_EXAMPLE
from tests.support.world import LUNCH, choices

FULL = "Thai > Pizza > Sushi > Tacos"


async def closed(world, rankings, settings=""):
    card = await world.open(f"{LUNCH}\n{settings}")
    for user, ranking in zip(world.group.members, rankings, strict=False):
        await world.join(user, card, ranking)
    await world.say(world.ann, "/close")
    return card


async def repeats(world, card):
    """The headline, and what the card, the chart and the history say of it."""
    [chart] = [message for message in world.group.bot_messages if message.photo]
    history = await world.say(world.ann, "/history")
    return [world.result().text.splitlines()[0], card.text.splitlines()[-1], chart.text, history]


async def test_an_option_that_nobody_was_asked_about_cannot_win(world):
    group = world.add_group("Nine", world.add_people(8))
    card = await world.open(f"{LUNCH}\nrule: plurality", group)
    for user, name in zip(group.members, ["Sushi"] * 3 + ["Thai", "Pizza"] * 2, strict=False):
        await world.join(user, card, name)
    await world.say(world.ann, "/add Zzz", group)
    await world.say(world.ann, "/close", group)
    text = world.result(group).text
    assert text.startswith("🏆 Sushi (not certain)") and "Nobody was asked about Zzz" in text


async def test_a_winner_above_a_higher_score_is_explained(world):
    await closed(
        world,
        ["Thai > Tacos > Pizza", "Thai > Pizza > Tacos", "Tacos > Thai > Sushi", "Sushi > Thai"],
        "rule: plurality",
    )
    text = world.result().text
    assert text.startswith("🏆 Sushi (not certain)")
    assert "Thai will probably score more, but I go by the worst case" in text


async def test_a_top_three_is_named_everywhere_and_its_doubts_are_discussed(world):
    card = await closed(world, ["Thai > Pizza > rest", "Thai > Sushi > rest", FULL], "goal: top3")
    card.text = card.text.rpartition("\n\n")[0]
    for text in await repeats(world, card):
        assert "Thai, Pizza, Sushi" in text
    await world.press(world.bo, "Details", world.result())
    cases = [line for line in world.group.bot_messages[-1].text.splitlines() if "Worst" in line]
    assert len(cases) == 3 and all("Tacos" in line for line in cases)


async def test_an_uncertain_winner_is_marked_everywhere(world):
    card = await closed(world, ["Thai > Pizza", "Thai > Sushi", "Thai > Pizza"])
    assert all("Thai (not certain)" in text for text in await repeats(world, card))


async def test_a_winner_that_may_be_tied_is_marked_everywhere(world):
    card = await closed(world, ["Thai", "Pizza > Thai > rest", "Thai = Pizza > rest"])
    assert all("Thai (may be tied)" in text for text in await repeats(world, card))


async def test_a_recount_names_its_points(world):
    await closed(world, [FULL] * 3, "rule: 5, 3, 1")
    assert "Points by place: 5, 3, 1." in await world.say(world.ann, "/remove Thai")
    assert "Points by place: 5, 3." in await world.say(world.ann, "/remove Pizza")


async def test_a_build_shows_its_reading_and_its_result_gives_the_price(world):
    card = await world.open(str(BUILD_EXAMPLE), command="build")
    assert all(part in card.text for part in ("hotel +900", "Berlin", "800"))
    await world.join(world.bo, card)
    while offered := choices(world.screen(world.bo)):
        await world.press(world.bo, offered[0])
    await world.say(world.ann, "/go")
    shortlist = card.text
    await world.say(world.ann, "/add Berlin, May, cabin")
    await world.say(world.ann, "/add Lisbon, May, hotel")
    assert card.text == shortlist
    await world.whisper(world.bo, "1")
    await world.say(world.ann, "/close")
    assert "price" in world.result().text


async def test_an_ordinary_card_and_result_have_no_small_print(world):
    card = await closed(world, [FULL])
    assert "Borda" not in card.edits[0] and "marks" not in world.result().text
