"""Sharing out, from the message to each person's share."""

from collections import Counter
from itertools import pairwise

import pytest

from regretless_bot.playground.members import SimulatedMember
from regretless_bot.playground.opinions import Opinion
from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.pages import Browser, serve_pages

CHORES = "This week's chores\nDishes ×2\nBins\nFloor"
NAMES = ["Dishes", "Bins", "Floor"]
DAY = 24 * 3600


def four(world):
    return world.ann, world.bo, world.cy, world.di


def tastes_of(world):
    orders = ["Bins Floor Dishes", "Bins Dishes Floor", "Floor Bins Dishes", "Dishes Bins Floor"]
    return dict(zip(four(world), map(str.split, orders), strict=True))


async def share(world, text=CHORES):
    return await world.open(text, command="assign")


async def rank(world, card, tastes):
    for user, taste in tastes.items():
        await world.join(user, card, " > ".join(taste))
    await world.wait(UNDO_WINDOW)


def rows(world):
    lines = world.results()[-1].text.splitlines()
    return dict(line.split(" · ", 1) for line in lines if " · " in line)


async def test_everyone_gets_one_and_is_told_which(world):
    card, tastes = await share(world), tastes_of(world)
    assert "1. Dishes (2 people)" in card.text and "room for 4 people" in card.text
    assert "The result names who gets what." in card.text and "ranking stays secret" in card.text
    for user, taste in tastes.items():
        await world.join(user, card)
        await world.answer(user, taste)
    result = await world.finish(tastes)
    assert result.text.startswith("🏆 Shared out: Dishes, Bins, Floor\n")
    assert rows(world) == {"Dishes": "Bo, Di", "Bins": "Ann", "Floor": "Cy"}
    assert "You get: Bins" in world.screen(world.ann).text
    assert "You get: Dishes" in world.screen(world.bo).text
    assert "no other way would have a lower total" in await world.details()
    assert "Who gets what" in await world.say(world.ann, "/export")
    table = world.group.bot_messages[-1].document.content.decode("utf-8-sig").splitlines()
    assert table == [
        "Name,Gets,Answered",
        "Ann,Bins,yes",
        "Bo,Dishes,yes",
        "Cy,Floor,yes",
        "Di,Dishes,yes",
    ]


async def test_taps_on_the_card_are_enough(world):
    card = await share(world)
    for user, taste in tastes_of(world).items():
        for name in taste[:2]:
            await world.press(user, next(x for x in card.labels if x.endswith(name)), card)
    await world.wait(UNDO_WINDOW)
    assert rows(world) == {"Dishes": "Bo, Di", "Bins": "Ann", "Floor": "Cy"}


async def test_a_result_that_more_answers_could_change_says_so(world):
    card = await share(world, "Chores\nDishes\nBins\nFloor\nShop")
    for user in four(world):
        await world.press(user, next(x for x in card.labels if x.endswith("Bins")), card)
    await world.say(world.ann, "/close")
    assert world.result().text.partition("\n")[0].endswith("(not certain)")
    assert sorted(rows(world).values()) == ["Ann", "Bo", "Cy", "Di"]
    assert "This share-out stands." in world.result().text
    assert "lowered the total by up to 6" in await world.details()


async def test_cant_do_is_never_given_even_if_somebody_gets_nothing(world):
    card = await share(world)
    for user in four(world):
        await world.join(user, card, "Dishes > Floor\ncan't: Bins")
    await world.wait(UNDO_WINDOW)
    assert "Nothing that they can do was left for" in world.result().text
    assert "Still free\nBins · 1 person" in world.result().text
    told = [world.screen(user).text for user in four(world)]
    assert sum("Nothing was left for you" in text for text in told) == 1


async def test_with_too_little_room_the_card_warns_and_the_result_names_who_has_none(world):
    card = await share(world, "Who goes?\nDishes\nBins\nFloor")
    assert "some get nothing" in card.text
    await rank(world, card, tastes_of(world) | {world.bo: ["Bins", "Floor", "Dishes"]})
    assert {"Ann", "Bo"} > {rows(world)["Bins"]}
    assert (
        f"Nothing was left for {({'Ann', 'Bo'} - {rows(world)['Bins']}).pop()}."
        in world.result().text
    )


async def test_what_is_left_is_for_those_whom_a_chat_cannot_name(world):
    card = await share(world)
    await rank(world, card, {world.ann: ["Bins", "Floor"], world.cy: ["Floor", "Bins"]})
    await world.wait(DAY - 600)
    assert not world.results()
    await world.wait(600)
    assert "Left for the 2 who didn't answer\nDishes · 2 people" in world.result().text


async def test_those_on_a_roll_who_never_answer_get_what_is_left_by_name(world):
    card = await share(world, f"{CHORES}\nvoters: Ann, Bo, Cy, Di")
    await rank(world, card, {world.ann: ["Bins", "Floor"], world.cy: ["Floor", "Bins"]})
    await world.join(world.bo, card)
    await world.say(world.ann, "/close")
    assert rows(world) == {"Dishes": "Bo*, Di*", "Bins": "Ann", "Floor": "Cy"}
    assert "so you get what was left: Dishes" in world.screen(world.bo).text


async def test_options_change_people_leave_and_it_is_reopened(world):
    card, tastes = await share(world), tastes_of(world)
    await world.say(world.ann, "/add Garden (3 people)")
    assert "4. Garden (3 people)" in card.text
    await rank(world, card, {user: [*taste, "Garden"] for user, taste in tastes.items()})
    await world.wait(300)
    assert "Still free\nGarden · 3 people" in world.result().text
    await world.say(world.ann, "/reopen")
    await world.whisper(world.cy, "/leave")
    await world.say(world.ann, "/remove Bins")
    await world.say(world.ann, "/close")
    assert (rows(world)["Floor"], rows(world)["Dishes"]) == ("Ann", "Bo, Di")
    assert "would tell more of people's rankings" in await world.say(world.ann, "/remove Floor")


async def test_forgetting_takes_the_name_out_of_the_result(world):
    await rank(world, await share(world), tastes_of(world))
    person = await world.id_of(world.bo)
    await world.forget(world.bo)
    [vote] = await world.votes()
    assert "Bo" not in vote.outcome.own and f":{person}," not in vote.outcome.own
    await world.say(world.ann, "/export")
    table = world.group.bot_messages[-1].document.content
    assert b"Di,Dishes" in table and b"Bo," not in table


async def test_taking_turns_passes_the_worst_chore_round(world):
    text = "Chores\nDishes\nBins\nFloor\nLoo\nrepeat: tuesdays 12:00\ntake turns: on"
    card, worst = await share(world, text), []
    for _ in range(4):
        await rank(world, card, dict.fromkeys(four(world), (*NAMES, "Loo")))
        worst.append(rows(world)["Loo"])
        assert "Details" in world.results()[-1].labels
        await world.wait(7 * DAY)
        card = next(m for m in reversed(world.group.bot_messages) if m.text.startswith("🗳"))
    assert all(one != other for one, other in pairwise(worst))
    assert max(Counter(worst).values()) <= 2


async def test_the_guided_draft(world):
    await world.say(world.ann, "/vote")
    draft = world.group.bot_messages[-1]
    await world.press(world.ann, "Share out", draft)
    await world.say(world.ann, "Chores", reply_to=world.group.bot_messages[-1])
    assert "Dishes ×2" in world.group.bot_messages[-1].text
    await world.say(world.ann, "Dishes (2)\nBins\nFloor", reply_to=world.group.bot_messages[-1])
    for _ in range(3):
        draft = world.group.bot_messages[-1]
        if draft.text.startswith("🗳"):
            break
        await world.press(world.ann, "Open" if "Open" in draft.labels else draft.labels[0], draft)
    [vote] = await world.votes()
    assert (vote.options[0].name, vote.options[0].room) == ("Dishes", 2)


async def test_simulated_members_see_it_through(world):
    card = await share(world)
    members = [SimulatedMember(u, world.group, Opinion(1, n)) for n, u in enumerate(four(world))]
    for member in members:
        await world.join(member.user, card)
    while waiting := [(m, question) for m in members if (question := m.question())]:
        waiting[0][0].answer(waiting[0][1])
        await world.settle()
    await world.wait(UNDO_WINDOW)
    assert world.result().text.startswith("🏆 Shared out: Dishes, Bins, Floor\n")


async def test_on_the_web_each_page_shows_its_own_share_and_no_ranking(world):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host, Browser() as ann, Browser() as bo:
        options = "Dishes ×2\nBins\nFloor"
        links = (await host.create(root, "assign", options=options, names="Ann\nBo\nCy\nDi")).links
        assert "The result names who gets what." in await ann.go(links[0])
        await ann.join(links[0], ["Bins", "Floor", "Dishes"])
        await bo.join(links[1], ["Floor", "Bins", "Dishes"])
        await world.wait(DAY)
        assert "You get: Bins" in await ann.go() and "You get: Floor" in await bo.go()
        assert "so you get what was left: Dishes" in await ann.go(links[2])
        assert "Cy*, Di*" in await host.go() and "You get" not in host.page
        status, content = await host.download("ballots.csv")
        assert status == 200 and b"Cy,Dishes,no" in content


async def exported(world):
    await world.say(world.ann, "/export")
    return world.group.bot_messages[-1].document.content.decode("utf-8-sig").splitlines()


async def test_a_latecomer_takes_a_place_that_is_left_and_moves_nobody(world):
    card = await share(world, "Chores\nDishes\nBins\nFloor\nLoo")
    assert "can pick from what is left" in card.text and "“voters:”" in card.text
    await world.press(world.ann, "2. Bins", card)
    await world.press(world.cy, "3. Floor", card)
    await world.say(world.ann, "/close")
    result = world.result()
    assert "not certain" not in result.text
    assert (await exported(world))[-2:] == ["(free),Dishes,", "(free),Loo,"]
    loo = result.button("I'll take: Loo")
    assert (await world.press(world.ann, loo, result)).answer_text == "You get: Bins"
    assert (await world.press(world.bo, loo, result)).answer_text == "You get: Loo"
    assert "no place left" in (await world.press(world.di, loo, result)).answer_text
    assert (await world.press(world.bo, "I'll take: Dishes", result)).answer_text == "You get: Loo"
    assert world.result() is result and result.text.startswith("🏆 Shared out: Bins, Floor, Loo")
    assert rows(world) == {"Bins": "Ann", "Floor": "Cy", "Loo": "Bo†", "Dishes": "1 person"}
    assert "Left for the 1 who" in result.text and "2 of 4 voted" in result.text
    await world.restart()
    assert {"Bo,Loo,no", "(free),Dishes,"} < set(await exported(world))
    await world.forget(world.bo)
    assert "Bo" not in result.text
    await world.say(world.ann, "/reopen")
    await world.say(world.ann, "/close")
    assert "Left for the 2 who" in world.results()[-1].text


async def test_too_few_places_for_the_silent_are_counted_once(world):
    card = await share(world, "Chores\nDishes\nBins")
    await rank(world, card, {world.ann: ["Bins", "Dishes"]})
    await world.say(world.ann, "/close")
    result = world.result()
    assert "the 3 who didn't answer\nThere is room for only 1 of them." in result.text
    assert "Nothing is left" not in result.text
    await world.press(world.bo, "I'll take: Dishes", result)
    assert "Nothing is left for 2 who" in result.text and "Left for" not in result.text
    assert result.labels == ["Details", "Repeat…"]


async def test_only_a_card_with_a_list_promises_a_share_to_the_silent(world):
    card = await share(world, f"{CHORES}\nvoters: Ann, Bo, Cy, Di")
    assert "gets what is left" in card.text and "pick from" not in card.text


async def test_the_card_leads_to_cant_do(world):
    card = await share(world)
    assert "tap Vote and then “Can't do…”" in card.text
    await world.join(world.bo, card)
    assert "Can't do…" in world.screen(world.bo).labels


async def test_the_group_is_nudged_once_and_not_told_that_one_answer_would_settle_it(world):
    card = await share(world, "Chores\nDishes\nBins\nFloor\nShop\ncloses: 1h")
    for user in four(world)[:3]:
        await world.press(user, "2. Bins", card)
    for _ in range(30):
        await world.wait(120)
    calls = [m.text for m in world.group.bot_messages if m.text[0] in "⏳⏰"]
    assert [text[0] for text in calls] == ["⏳", "⏰"]
    assert "haven't ranked" in calls[0] and "others choose before you" in calls[1]


async def test_with_names_on_the_rankings_are_shown_and_exported(world):
    card = await share(world, f"{CHORES}\nnames: on")
    assert "stays secret" not in card.text
    await rank(world, card, tastes_of(world))
    ranking = next(line for line in world.result().text.splitlines() if line.startswith("Ann"))
    assert ranking.index("Bins") < ranking.index("Floor")
    heading, ann, *_ = await exported(world)
    assert heading == "Name,Gets,Answered,Ranking"
    assert ann.startswith("Ann,Bins,yes,") and "Floor" in ann


@pytest.mark.parametrize("typed", ["Dishes ×2", "Dishes (2 people)", "Dishes | 2 people"])
async def test_the_webs_review_gives_a_capacity_once(world, typed):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host:
        page = await host.create(
            root, "assign", options=f"{typed}\nBins (3)\nFloor", names="Ann\nBo"
        )
        assert "is the number how many people" in page
        assert page.text.count("2 people") == 1 + typed.count("2 people")  # The field has theirs.
