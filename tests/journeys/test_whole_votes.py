"""Votes from the command to the result, checked against a count of the full rankings."""

import random
from itertools import permutations

import pytest

from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.world import choices

NAMES = ["Thai", "Pizza", "Sushi", "Tacos", "Ramen", "Curry"]


def true_scores(rule, rankings):
    names, last = rankings[0], len(rankings[0]) - 1
    support = {
        (a, b): sum(r.index(a) < r.index(b) for r in rankings) for a, b in permutations(names, 2)
    }
    if rule == "maximin":
        return {a: min(support[a, b] for b in names if b != a) for a in names}
    if rule == "copeland":
        margins = {pair: 2 * count - len(rankings) for pair, count in support.items()}
        return {
            a: sum((margins[a, b] > 0) + (margins[a, b] == 0) / 2 for b in names if b != a)
            for a in names
        }
    points = {
        "borda": range(last, -1, -1),
        "plurality": [1] + [0] * last,
        "veto": [1] * last + [0],
        "2-approval": [1, 1] + [0] * last,
        "5, 2, 1": [5, 2, 1] + [0] * last,
    }[rule]
    return {a: sum(points[r.index(a)] for r in rankings) for a in names}


def listed_order(result):
    lines = [line for line in result.text.splitlines() if line[:1].isdigit()]
    return [name for line in lines if (name := line.split()[1]) in NAMES]


async def start(world, settings="", seed=0):
    draw = random.Random(seed)
    tastes = {user: draw.sample(NAMES, len(NAMES)) for user in world.group.members}
    card = await world.open("\n".join(["Where do we eat?", *NAMES, settings]))
    for user, taste in tastes.items():
        await world.join(user, card)
        await world.answer(user, taste)
    return card, tastes


@pytest.mark.parametrize(
    "rule", ["borda", "plurality", "veto", "2-approval", "5, 2, 1", "maximin", "copeland"]
)
@pytest.mark.parametrize("questions", ["lists", "pairs"])
async def test_the_true_winner_is_announced(world, rule, questions):
    _, tastes = await start(world, f"rule: {rule}\nquestions: {questions}", seed=len(rule))
    result = await world.finish(tastes)
    scores = true_scores(rule, list(tastes.values()))
    winners = [name for name in scores if name in result.text.splitlines()[0]]
    assert {scores[name] for name in winners} == {max(scores.values())}
    assert "can beat" in result.text and "4 of 4 voted" in result.text
    assert sorted(listed_order(result)) == sorted(NAMES)
    assert "regret" not in result.text.lower()


@pytest.mark.parametrize("seed", range(3))
async def test_only_the_chosen_member_is_messaged(world, seed):
    card = await world.open("\n".join(["Where do we eat?", *NAMES]))
    draw = random.Random(seed)
    tastes = {user: draw.sample(NAMES, len(NAMES)) for user in world.group.members}
    for user, taste in tastes.items():
        await world.join(user, card, " > ".join(taste[1:3]))
    await world.wait(61)  # They all wander off in the middle of a question.
    messaged = []
    world.telegram.subscribe(lambda message: messaged.append(message.chat))
    sittings = 0
    while asked := [u for u in tastes if "could settle" in world.screen(u).text]:
        [user] = asked
        messaged.clear()
        await world.answer(user, tastes[user])
        successors = [u.private for u in tastes if "could settle" in world.screen(u).text]
        assert set(messaged) <= {user.private, *successors}
        await world.wait(61)
        sittings += 1
    assert sittings and "can beat" in world.result().text


async def test_a_shortlist_is_certified(world):
    _, tastes = await start(world, "goal: top 3")
    result = await world.finish(tastes)
    scores, order = true_scores("borda", list(tastes.values())), listed_order(result)
    assert "can beat" in result.text and "not certain" not in result.text
    assert min(scores[name] for name in order[:3]) >= max(scores[name] for name in order[3:])


async def test_a_whole_order_is_certified(world):
    _, tastes = await start(world, "goal: ranking")
    result = await world.finish(tastes)
    scores = true_scores("borda", list(tastes.values()))
    assert [scores[name] for name in listed_order(result)] == sorted(scores.values(), reverse=True)
    assert (await world.details()).count(" ✓\n") == 6


@pytest.mark.parametrize("threshold", ["8", "40%"])
async def test_a_threshold_stops_early_and_says_how_far_off_it_may_be(world, threshold):
    await world.say(world.ann, "\n".join(["/vote Lunch?", *NAMES, f"threshold: {threshold}"]))
    if threshold == "40%":  # So wide a margin may be meant as a majority.
        for label in ("Use “threshold: 40%”", "Open"):
            await world.press(world.ann, label, world.group.bot_messages[-1])
    card = next(m for m in world.group.bot_messages if m.text.startswith("🗳"))
    for user, favourite in zip(world.group.members, ["Thai", "Thai", "Thai", "Pizza"], strict=True):
        await world.join(user, card, favourite)
    await world.wait(UNDO_WINDOW)
    assert "Not certain, but within the margin" in world.result().text
    assert "The minimax regret is 2 points" in await world.details()


async def test_a_confident_stop_is_never_worded_as_certainty(world):
    crowd = world.add_people(11)
    group = world.add_group("Crowd", crowd)
    card = await world.open("\n".join(["Lunch?", *NAMES, "confidence: 80%"]), group)
    for number, user in enumerate(group.members):
        await world.join(user, card, "Thai" if number < 8 else NAMES[number - 7])
    await world.wait(UNDO_WINDOW)
    text = world.result(group).text
    assert "Not certain" in text and "I estimate a chance of" in text
    assert "confidence level" in await world.details(group) and "100%" not in text


async def test_a_head_start_shows_on_the_card_and_counts(world):
    card = await world.open("Lunch?\nThai\nPizza\nhead start: pizza 3")
    assert "Pizza (head start +3)" in card.text
    for user, ranking in zip(world.group.members, ["Thai", "Thai", "Thai", "Pizza"], strict=True):
        await world.join(user, card, ranking)
    await world.wait(UNDO_WINDOW)
    assert world.result().text.startswith("🏆 Pizza\n")


async def test_a_restart_resumes_every_open_vote(world):
    lunch, day = await world.open(), await world.open("Which day?\nMon\nTue\nWed")
    await world.join(world.bo, day)
    day_question = world.screen(world.bo)
    await world.join(world.bo, lunch)
    await world.press(world.bo, "Sushi")
    await world.restart()
    assert choices(world.screen(world.bo)) == ["Thai", "Pizza", "Tacos"]
    await world.press(world.bo, "Tacos")
    await world.press(world.bo, "Wed", day_question)
    await world.restart()
    for card in (lunch, day):
        await world.say(world.ann, "/close", reply_to=card)
    assert [result.text.split()[1] for result in world.results()] == ["Sushi", "Wed"]


async def test_joining_ends_after_a_third_of_the_time_and_latecomers_still_count(world):
    card = await world.open("Lunch?\nThai\nPizza\nSushi\ncloses: 30m")
    await world.join(world.bo, card, "Thai")
    await world.join(world.cy, card, "Pizza")
    await world.wait(599)
    assert "Tap Vote" in card.text and not world.pings(world.bo) + world.pings(world.cy)
    await world.wait(2)
    assert len(world.pings(world.bo) + world.pings(world.cy)) == 1
    await world.join(world.di, card, "Sushi")
    assert "3 of 4 voted" in card.text
