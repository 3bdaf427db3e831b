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
    await world.details()
    [chart] = [message for message in world.group.bot_messages if message.photo]
    history = await world.say(world.ann, "/history")
    [closing] = [line for line in card.text.splitlines() if line.startswith("Closed")]
    return [world.result().text.splitlines()[0], closing, chart.text, history]


async def test_an_option_that_nobody_was_asked_about_cannot_win(world):
    group = world.add_group("Nine", world.add_people(8))
    card = await world.open(f"{LUNCH}\nrule: plurality", group)
    for user, name in zip(group.members, ["Sushi"] * 3 + ["Thai", "Pizza"] * 2, strict=False):
        await world.join(user, card, name)
    await world.say(world.ann, "/add Zzz", group)
    await world.say(world.ann, "/close", group)
    text = world.result(group).text
    assert text.startswith("🏆 Sushi (not certain)") and "No ballot has an opinion on Zzz" in text


async def test_a_winner_above_a_higher_score_is_explained(world):
    await closed(
        world,
        ["Thai > Tacos > Pizza", "Thai > Pizza > Tacos", "Tacos > Thai > Sushi", "Sushi > Thai"],
        "rule: plurality",
    )
    text = world.result().text
    assert text.startswith("🏆 Sushi (not certain)")
    assert "Sushi leads although Thai has more expected points" in await world.details()


async def test_a_top_three_is_named_everywhere_and_its_doubts_are_discussed(world):
    card = await closed(world, ["Thai > Pizza > rest", "Thai > Sushi > rest", FULL], "goal: top3")
    for text in await repeats(world, card):
        assert "Thai, Pizza, Sushi" in text
    cases = [line for line in (await world.details()).splitlines() if "Worst" in line]
    assert len(cases) == 3 and all("Tacos" in line for line in cases)


async def test_an_uncertain_winner_is_marked_everywhere(world):
    card = await closed(world, ["Thai > Pizza", "Thai > Sushi", "Thai > Pizza"])
    assert all("Thai (not certain)" in text for text in await repeats(world, card))


async def test_a_winner_that_may_be_tied_is_marked_everywhere(world):
    card = await closed(world, ["Thai", "Pizza > Thai > rest", "Thai = Pizza > rest"])
    assert all("Thai (may be tied)" in text for text in await repeats(world, card))


async def test_a_recount_names_its_points(world):
    await closed(world, [FULL] * 3, "rule: 5, 3, 1")
    for gone, points in (("Thai", "5, 3, 1"), ("Pizza", "5, 3")):
        await world.wait(1)
        assert "Recounted" in await world.say(world.ann, f"/remove {gone}")
        assert f"Points by place: {points}." in await world.details()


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


async def test_an_ordinary_result_is_a_winner_a_sentence_the_ranking_and_the_turnout(world):
    card = await closed(world, [FULL] * 4)
    assert "Borda" not in card.edits[0] and "Winners: 1" in card.edits[0]
    assert world.group.bot_messages[-1].text == (
        "🏆 Thai\nWhere do we eat?\n\nNothing can beat Thai now.\n\n"
        "1. Thai\n2. Pizza\n3. Sushi\n4. Tacos\n\n4 of 4 voted"
    )
    details = await world.details()
    assert "Borda count" in details and "1. Thai · 12 ✓" in details and " tap" not in details


async def test_a_few_voters_settle_nothing_for_the_group(world):
    group = world.add_group("Many", world.add_people(20))
    card = await world.open(LUNCH, group)
    for turnout, user in enumerate(group.members[:11], 1):
        await world.join(user, card, FULL)
        if turnout in (3, 11):
            await world.wait(9 * 3600 if turnout == 3 else 1)
            assert ("Settled so far" in card.text) == (turnout == 11)
    await world.say(world.ann, "/close", group)
    text = world.result(group).text
    assert "the others could have changed it" in text and "Nothing can beat" not in text


async def test_a_question_names_the_place_that_it_asks_for(world):
    await world.join(world.bo, await world.open())
    for name, place in (("Sushi", "first"), ("Thai", "second")):
        assert f"Which is your {place} choice?" in world.screen(world.bo).text
        await world.press(world.bo, name)
    await world.join(world.cy, await world.open(f"{LUNCH}\nquestions: pairs"))
    assert "for place 1" in world.screen(world.cy).text
