"""The private chat: typed rankings, corrections, pings and erasure."""

import pytest

from regretless_bot.votes.pings import MAX_PINGS
from tests.support.world import LUNCH, choices


async def test_same_to_me_is_a_tie(world):
    card = await world.open()
    await world.join(world.bo, card)
    await world.press(world.bo, "Sushi")
    await world.press(world.bo, "Same to me")
    for user in (world.cy, world.di):
        await world.join(user, card, "Sushi > Thai = Pizza = Tacos")
    await world.say(world.ann, "/close")
    assert "1. Sushi · 9 ✓\n2= Pizza · 3 ✓\n2= Tacos · 3 ✓" in await world.details()


async def test_a_member_is_told_when_they_are_done_and_can_rank_more(world):
    await world.join(world.bo, await world.open(f"{LUNCH}\nrule: 2-approval"))
    assert await world.answer(world.bo, ["Tacos", "Sushi", "Pizza", "Thai"]) == 2
    assert "only if your opinion turns out to matter" in world.screen(world.bo).text
    await world.press(world.bo, "Rank more")
    assert choices(world.screen(world.bo)) == ["Thai", "Pizza"]
    assert len(world.bo.private.bot_messages) == 1


async def test_notes_and_links_show_in_questions(world):
    card = await world.open("Lunch?\nThai | 5 min walk\nPizza https://example.org/menu")
    await world.join(world.bo, card)
    assert "Thai – 5 min walk\nPizza – https://example.org/menu" in world.screen(world.bo).text
    assert choices(world.screen(world.bo)) == ["Thai", "Pizza"]


async def test_an_ambiguous_name_gets_a_question(world):
    await world.join(world.bo, await world.open("Where? Pizza Hut, Pizza Express, Thai, Tacos"))
    assert "Which option do you mean by “piz”" in await world.whisper(world.bo, "piz > t")
    await world.press(world.bo, "Pizza Express")
    await world.press(world.bo, "Tacos")
    assert "Read as: Pizza Express > Tacos" in world.screen(world.bo).text


async def test_a_typed_ranking_goes_to_the_vote_last_shown_unless_it_fits_only_another(world):
    for text in (LUNCH, "Dinner? Thai, Pizza, Curry"):
        await world.join(world.bo, await world.open(text))
    assert (await world.whisper(world.bo, "curry, thai")).startswith("Dinner?")
    assert (await world.whisper(world.bo, "thai > pizza")).startswith("Dinner?")
    await world.whisper(world.bo, "sushi > thai")
    assert world.screen(world.bo).text.startswith("Where do we eat?\nLunch club\n\nRead as")


async def test_a_ranking_typed_in_the_group_is_not_counted(world):
    card = await world.open()
    assert "haven't counted" in await world.say(world.bo, "/rank Thai > Pizza")
    assert "0 of 4" in card.text


async def test_starting_over_and_taking_back_cant(world):
    card = await world.open()
    await world.join(world.bo, card, "Thai")
    await world.whisper(world.bo, "/mine")
    for label in ("Can't do", "Tacos", "Can't do", "Sushi", "Can't do", "Tacos"):
        await world.press(world.bo, label)
    ballot = "Thai > the rest\nNot yet in order: Pizza, Tacos\nCan't do: Sushi"
    assert ballot in world.screen(world.bo).text
    await world.press(world.bo, "Start over")
    assert "0 of 4" in card.text
    await world.press(world.bo, "Undo")
    assert "Can't do: Sushi" in await world.whisper(world.bo, "/mine")


async def test_stop_asking_is_respected(world):
    card = await world.open()
    await world.join(world.bo, card, "Thai")
    await world.press(world.bo, "Stop asking")
    await world.join(world.cy, card, "Pizza > Thai > Sushi > Tacos")
    await world.say(world.ann, "/go")
    await world.wait(24 * 3600)
    assert not world.pings(world.bo) and "2 of 4 voted" in world.result().text


@pytest.mark.parametrize(("setting", "at_once"), [("auto", True), ("one at a time", False)])
async def test_more_people_are_asked_near_the_deadline(world, setting, at_once):
    card = await world.open(f"{LUNCH}\ncloses: 1h\npings: {setting}\nturnout: 4")
    favourites = dict(zip(world.group.members, ["Thai", "Pizza", "Sushi", "Tacos"], strict=True))
    await world.wait(55 * 60)
    for user, favourite in favourites.items():
        await world.join(user, card, favourite)
    await world.wait(16)
    pinged = sum(bool(world.pings(user)) for user in favourites)
    assert pinged > 1 if at_once else pinged == 1


async def test_nobody_is_pinged_past_the_cap(world):
    names = [f"Place {letter}" for letter in "ABCDEFGHIJ"]
    card = await world.open("\n".join(["Where?", *names, "questions: pairs"]))
    await world.join(world.bo, card, "Place A > Place B")
    await world.join(world.cy, card, "Place B > Place A")
    await world.say(world.ann, "/go")
    await world.say(world.ann, "/extend 1m")
    for _ in range(30):  # They answer one question per ping, then wander off.
        await world.wait(120)
        for user in (world.bo, world.cy):
            if "could settle" in world.screen(user).text:
                await world.press(user, choices(world.screen(user))[0])
    assert len(world.pings(world.bo)) == len(world.pings(world.cy)) == MAX_PINGS


async def test_forget_leaves_no_row_about_the_person(world):
    await world.say(world.ann, "/settings openers: everyone")
    await world.say(world.bo, f"/vote {LUNCH}")
    await world.join(world.bo, world.group.bot_messages[-1], "Thai")
    await world.say(world.ann, "/close")
    await world.join(world.bo, await world.open("Day? Mon, Tue"), "Mon")
    assert "erased" in await world.forget(world.bo)
    database = world.bot.store.database
    for (table,) in await database.rows("SELECT name FROM sqlite_schema WHERE type = 'table'"):
        assert str(world.bo.id) not in str(await database.rows(f"SELECT * FROM {table}")), table
    assert "Thai · 1 of 4 voted" in await world.say(world.ann, "/history")


@pytest.mark.parametrize(
    "data",
    ["", "s", "s:nope:1:p:0", "s:{vote}:1:p:99", "s:{vote}:1:?:0", "s:{vote}:²:p:0", "w:x:0"],
)
async def test_forged_buttons_change_nothing(world, data):
    card = await world.open()
    await world.join(world.bo, card)
    vote = card.button("Vote").url.rpartition("=")[2]
    press = world.bo.forge_press(world.screen(world.bo), data.format(vote=vote) or "?")
    await world.settle()
    assert press.alert and "0 of 4" in card.text


async def test_one_members_button_is_no_use_to_another(world):
    card = await world.open()
    await world.join(world.bo, card)
    await world.join(world.cy, card)
    world.cy.forge_press(world.screen(world.cy), world.screen(world.bo).button("Thai").data)
    await world.settle()
    assert "0 of 4" in card.text


async def test_small_talk_is_not_taken_for_a_ranking(world):
    card = await world.open("Lunch? Thai, Noodles, Sushi")
    await world.join(world.bo, card)
    assert "Did you mean" in await world.whisper(world.bo, "no")
    assert "0 of 4" in card.text
    await world.press(world.bo, "Noodles")
    assert "Read as: Noodles > the rest" in world.screen(world.bo).text


async def test_a_question_left_open_still_works_after_a_ping(world):
    card = await world.open()
    await world.join(world.cy, card, "Pizza > Sushi > Thai > Tacos")
    await world.join(world.bo, card)
    await world.press(world.bo, "Thai")
    left_open = world.screen(world.bo)
    await world.wait(61)
    await world.say(world.ann, "/go")
    assert world.pings(world.bo)
    await world.press(world.bo, "Sushi", left_open)
    assert "Noted: Sushi" in left_open.text


async def test_ranking_a_cant_above_others_takes_the_mark_back(world):
    await world.join(world.bo, await world.open(), "Pizza")
    await world.whisper(world.bo, "/mine")
    await world.press(world.bo, "Can't do")
    await world.press(world.bo, "Thai")
    assert "Thai is no longer marked" in await world.whisper(world.bo, "thai > pizza")


async def test_a_text_with_two_readings_counts_only_as_the_one_chosen(world):
    card = await world.open()
    await world.join(world.bo, card)
    reply = await world.whisper(world.bo, "thai, pizza and sushi")
    assert reply.startswith("Where do we eat?") and "0 of 4" in card.text
    await world.press(world.bo, "Thai > Pizza = Sushi")
    assert "Read as: Thai > Pizza = Sushi" in world.screen(world.bo).text


async def test_forget_says_what_it_costs_and_waits(world):
    card = await world.open()
    await world.join(world.bo, card, "Thai")
    reply = await world.whisper(world.bo, "/forget yes")
    assert "can't be undone" in reply and "Where do we eat?" in reply and "1 of 4" in card.text
    await world.press(world.bo, "Never mind")
    assert "1 of 4" in card.text
    await world.forget(world.bo)
    assert "0 of 4" in card.text


async def test_stop_takes_a_title_or_stops_every_vote(world):
    for text in ("Day? Mon, Tue", "Drink? Tea, Juice", "Film? Up, Heat"):
        await world.join(world.bo, await world.open(text))

    async def stopped():
        person = await world.id_of(world.bo)
        return {vote.title for vote in await world.votes() if vote.members[person].stopped}

    assert (await world.whisper(world.bo, "/stop drink")).startswith("Drink?")
    assert await stopped() == {"Drink?"}
    reply = await world.whisper(world.bo, "/stop")
    assert {title for title in await stopped() if title in reply} == {"Day?", "Drink?", "Film?"}


async def test_mine_uses_up_no_ping(world):
    card = await world.open()
    await world.join(world.cy, card, "Pizza > Sushi > Thai > Tacos")
    await world.join(world.bo, card, "Thai")
    await world.wait(61)
    await world.say(world.ann, "/go")
    await world.say(world.ann, "/extend 1m")
    question = world.screen(world.bo)
    await world.whisper(world.bo, "/mine")
    await world.wait(700)
    assert len(world.pings(world.bo)) == 1
    await world.press(world.bo, "Sushi", question)
    assert "Noted: Sushi" in question.text


async def test_a_closed_votes_screen_claims_no_more_than_the_result(world):
    card = await world.open()
    await world.join(world.bo, card, "Thai = Pizza > rest")
    await world.say(world.ann, "/close")
    headline = world.result().text.splitlines()[0].removeprefix("🏆 ")
    assert f"{headline} · 1 of 4 voted" in world.screen(world.bo).text
