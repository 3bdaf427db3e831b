"""A vote waits for those who could still change it, and tells them so."""

import pytest

from regretless_bot.platforms.telegram import membership
from regretless_bot.storage.votes import next_wake
from regretless_bot.votes.course import CHANGE_WINDOW
from regretless_bot.votes.progress import ANSWER_WINDOW, UNDO_WINDOW
from tests.support.world import LUNCH, choices

HOUR = 3600
THAI, PIZZA = "Thai > Pizza > Sushi > Tacos", "Pizza > Thai > Sushi > Tacos"


async def held(world, size, rankings, settings=""):
    group = world.add_group("Trip", world.add_people(size - 1))
    card = await world.open(f"{LUNCH}\n{settings}", group)
    for user, ranking in zip(group.members, rankings, strict=False):
        await world.join(user, card, ranking)
    return group, card


def calls(group):
    return [message for message in group.bot_messages if message.text.startswith("⏰")]


@pytest.mark.parametrize("settings", ["", "threshold: 2", "threshold: 20%", "confidence: 60%"])
async def test_two_of_six_do_not_end_a_vote_before_its_deadline(world, settings):
    group, card = await held(world, 6, [THAI, THAI], f"closes: 3 days\n{settings}")
    await world.wait(72 * HOUR - 1)
    assert not world.results(group)
    assert "so far" not in card.text
    assert card.text.count("Fri 5 Mar") == 1 == card.text.count("Mar")
    await world.wait(1)
    text = world.result(group).text
    assert text.startswith("🏆 Thai\n") and "Nothing can beat" not in text
    assert "2 of 6 voted" in text and "the others could have changed it" in text


async def test_a_lead_that_the_absent_cannot_undo_closes_the_vote(world):
    group, card = await held(world, 6, [THAI] * 3, "rule: plurality")
    await world.wait(HOUR)
    assert not world.results(group)  # The other three could force a tie.
    await world.join(group.members[3], card, THAI)
    await world.wait(UNDO_WINDOW)
    text = world.result(group).text
    assert "4 of 6 voted" in text and "Nothing can beat Thai now." in text


async def test_an_arrival_that_was_never_reported_keeps_the_vote_open(world, monkeypatch):
    group, card = await held(world, 2, [THAI, THAI])

    async def more(*_):
        return 5

    monkeypatch.setattr(membership, "count_people", more)
    await world.wait(HOUR)
    assert not world.results(group) and "2 of 5 voted" in card.text


async def test_a_chat_of_unknown_size_waits(world):
    with world.telegram.faults.refuse(400, "Bad Request", method="getChatMemberCount", times=None):
        group, card = await held(world, 2, [THAI, THAI], "turnout: 50%")
        await world.wait(23 * HOUR)
        assert not world.results(group) and "can't check what share" in card.text
        await world.wait(HOUR)
    assert "whom I can't count" in world.result(group).text


async def test_those_who_answered_are_called_back_and_one_tap_decides(world):
    group, card = await held(world, 6, ["Thai", "Pizza"])
    tastes = dict(zip(group.members, [THAI.split(" > "), ["Pizza", "Sushi", "Tacos", "Thai"]]))  # noqa: B905
    for _ in range(12):
        await world.wait(HOUR)
        for user, taste in tastes.items():
            await world.answer(user, taste)
    assert (await world.votes(group))[0].stands == "certain" and not world.results(group)
    assert (await world.press(group.members[1], "Decide now", card)).answer_text
    await world.press(world.ann, "Decide now", card)
    assert world.result(group).text.startswith("🏆 Pizza")


async def test_early_closes_among_those_who_voted_and_says_so(world):
    group, card = await held(world, 6, [THAI, THAI], "early: on")
    assert "Closes early" in card.text
    await world.wait(9 * HOUR)
    assert "could have changed it" in world.result(group).text and not calls(group)


@pytest.mark.parametrize(
    ("settings", "hours"),
    [
        ("", 19.2),
        ("quiet hours: 22:00-08:00", 20),
        ("quiet hours: 22:00-08:00\ncloses: tomorrow 8:15", 9.5),
        ("quiet hours: 22:00-08:00\ncloses: tomorrow 3am", 9.5),
    ],
)
async def test_there_is_one_last_call_outside_quiet_hours(world, settings, hours):
    group, _ = await held(world, 6, [THAI], settings)
    await world.wait(hours * HOUR - 60)
    assert not calls(group)
    await world.wait(120)
    await world.restart()
    await world.wait(24 * HOUR)
    [call] = calls(group)
    assert "Last call: Where do we eat?" in call.text and call.labels == ["Vote"]


async def test_remind_calls_the_group_on_demand(world):
    card = await world.open()
    assert "Only admins" in await world.say(world.bo, "/remind")
    assert "0 of 4 voted" in await world.say(world.ann, "/remind")
    await world.join(world.bo, calls(world.group)[0], "Thai")
    for user in (world.ann, world.cy, world.di):
        await world.join(user, card, "Pizza > Sushi")
    assert "Everyone has voted" in await world.say(world.ann, "/remind")


@pytest.mark.parametrize(("voters", "has_winner"), [(3, False), (4, True)])
async def test_a_turnout_may_be_a_share(world, voters, has_winner):
    group, card = await held(world, 7, [THAI] * voters, "turnout: 50%")
    assert "needs 4 members" in card.text
    await world.wait(24 * HOUR)
    assert bool(world.results(group)) == has_winner


async def test_deciding_now_waits_for_those_who_are_on_a_question(world):
    group, card = await held(world, 9, [THAI, THAI, None, None, None, None])
    await world.wait(200)
    await world.press(world.ann, "Decide now", card)
    assert "answering right now" in group.bot_messages[-1].text
    for user in group.members[2:5]:
        await world.wait(ANSWER_WINDOW / 4)
        assert choices(world.screen(user))
        await world.answer(user, PIZZA.split(" > "))
    await world.wait(ANSWER_WINDOW)  # The last one never answers.
    await world.finish(dict.fromkeys(group.members[2:5], PIZZA.split(" > ")), group)
    assert world.result(group).text.startswith("🏆 Pizza") and "5 of 9" in world.result(group).text


@pytest.mark.parametrize("settings", ["", "early: on"])
async def test_one_change_of_the_options_leaves_time_for_the_next(world, settings):
    group, card = await held(world, 2, ["Thai > Pizza > Sushi"] * 2, settings)
    await world.say(world.ann, "/remove Tacos", group)
    await world.wait(CHANGE_WINDOW - 1)
    assert "Added Curry" in await world.say(world.ann, "/add Curry", group)
    await world.say(world.ann, "/close", group)
    assert "/reopen" in await world.say(world.ann, "/add Soup", group)
    assert "/reopen" in await world.say(world.ann, "/add Soup", group, reply_to=card)


async def test_a_vote_with_nobody_to_ping_sleeps_until_its_deadline(world):
    card = await world.open()
    await world.join(world.bo, card, "Thai")
    await world.join(world.cy, card, "Pizza")
    await world.wait(23.5 * 3600)
    [vote] = await world.votes()
    assert world.pings(world.bo) and await next_wake(world.bot.store.database) == vote.deadline
