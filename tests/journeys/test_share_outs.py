"""Sharing out, from the message to each person's share."""

from collections import Counter
from itertools import pairwise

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
    assert "The regret is 0" in await world.details()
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
    assert "a total that is 6 lower" in await world.details()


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
