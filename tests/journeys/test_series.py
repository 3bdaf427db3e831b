"""Votes that come round again, and taking turns."""

import re
from datetime import UTC, datetime

import pytest

from regretless_bot.runtime.housekeeping import erase_if_ended
from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.pages import Browser, serve_pages
from tests.support.world import LUNCH

HOUR, DAY, WEEK = 3600, 24 * 3600, 7 * 24 * 3600
WEEKLY = f"{LUNCH}\nrepeat: fridays 10:00\ncloses: 2h"
BY_THE_CLOCK = f"{LUNCH}\nrepeat: fridays 10:00\ncloses: friday 11:30"
NAMES = ["Thai", "Pizza", "Sushi", "Tacos"]


def cards(world):
    return [message for message in world.group.bot_messages if message.text.startswith("🗳")]


async def openings(world):
    times = sorted(vote.opened_at for vote in await world.votes())
    return [f"{datetime.fromtimestamp(time, UTC):%d %b %H:%M}" for time in times]


async def next_round(world):
    count = len(cards(world))
    while len(cards(world)) == count:
        await world.wait(HOUR)
    return cards(world)[-1]


async def vote_in(world, card, rankings):
    for user, ranking in zip(world.group.members, rankings, strict=False):
        await world.join(user, card, " > ".join(ranking))
    await world.wait(UNDO_WINDOW)
    if "Vote" in card.labels:
        await world.say(world.ann, "/close")
    return world.results()[-1]


async def test_rounds_follow_the_groups_clock_until_three_go_unanswered(world):
    world.now += 2 * WEEK
    await world.say(world.ann, "/settings time zone: Berlin")
    card = await world.open(WEEKLY)
    assert "Repeats: Fridays at 10:00" in card.text
    await vote_in(world, card, [NAMES])
    for _ in range(5):
        await world.wait(WEEK)
        await world.restart()
    assert await openings(world) == ["16 Mar 12:00", "19 Mar 09:00", "26 Mar 09:00", "02 Apr 08:00"]
    notice = world.group.bot_messages[-1]
    assert "nobody answered 3 rounds" in notice.text
    await world.press(world.ann, "Resume", notice)
    await world.say(world.ann, "/settings time zone: New York")
    await world.wait(WEEK)
    assert (await openings(world))[-1] == "23 Apr 14:00"


@pytest.mark.parametrize("text", [WEEKLY, BY_THE_CLOCK])
@pytest.mark.parametrize(
    ("outage", "rounds"),
    [(3 * WEEK + 3 * DAY - HOUR, 2), (3 * WEEK + 3 * DAY, 1), (3 * WEEK + DAY, 1)],
)
async def test_an_outage_brings_one_round_at_most_and_none_past_its_close(
    world, text, outage, rounds
):
    await world.open(text)
    await world.stop()
    world.now += outage
    await world.start()
    await world.restart()
    assert len(cards(world)) == rounds
    assert any("offline" in m.text for m in world.group.bot_messages) == (rounds == 1)


async def test_a_series_is_listed_skipped_changed_paused_and_ended(world):
    await world.open(WEEKLY)
    assert "Next: Fri 5 Mar, 10:00" in await world.say(world.bo, "/repeat")
    listing = world.group.bot_messages[-1]
    assert "admins" in (await world.press(world.bo, "Skip", listing)).answer_text
    for _ in range(2):
        await world.press(world.ann, "Skip", listing)
    assert "Next: Fri 12 Mar" in await world.say(world.ann, "/repeat")
    assert "Next: Thu 11 Mar, 11:30" in await world.say(world.ann, "thu 11:30", reply_to=listing)
    assert "Paused" in await world.say(world.ann, "/repeat pause")
    await world.wait(WEEK)
    await world.open("Film? Alien, Brazil\nrepeat: monthly")
    assert "Which vote" in await world.say(world.ann, "/repeat stop")
    assert "Thu 11 Mar" in await world.say(world.ann, "/repeat resume where do we eat")
    assert "no longer repeats" in await world.say(world.ann, "/repeat film off")
    await world.wait(5 * DAY)
    assert len(cards(world)) == 3


async def test_options_carry_over_and_winners_rest(world):
    card = await world.open(f"{WEEKLY}\nrest winners: 1")
    await world.say(world.ann, "/add Ramen")
    await world.say(world.ann, "/remove Tacos")
    await vote_in(world, card, [["Thai", "rest"]])
    await world.say(world.ann, "/repeat without Sushi, with Curry")
    card = await next_round(world)
    assert "1. Pizza\n2. Ramen\n3. Curry" in card.text and "Resting after a win: Thai" in card.text
    await vote_in(world, card, [["Ramen", "rest"]])
    assert "1. Thai\n2. Pizza\n3. Curry" in (await next_round(world)).text


async def test_a_result_and_a_draft_can_start_a_series(world):
    result = await vote_in(world, await world.open(), [NAMES])
    await world.press(world.ann, "Repeat", result)
    await world.press(world.ann, "Every 2 weeks", world.group.bot_messages[-1])
    assert "Next: Tue 16 Mar, 12:00" in world.group.bot_messages[-1].text
    await world.say(world.ann, "/vote Film? Alien, Brazil and Casablanca")
    for label in ("Repeat", "Every weekday", "Open"):
        await world.press(world.ann, label, world.group.bot_messages[-1])
    assert "Weekdays at 12:00" in cards(world)[-1].text


async def test_a_series_outlives_its_erased_rounds_and_a_move(world):
    world.group = world.add_group("Club", [world.bo], kind="group")
    await vote_in(world, await world.open(WEEKLY), [NAMES])
    await erase_if_ended(world.bot.store, (await world.votes())[0].id, world.now + 1)
    world.group.migrate()
    await world.wait(3 * DAY)
    assert len(await world.votes()) == 1


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("without Tacos", NAMES[:3]),
        ("without tacos and pizza, plus Fish & chips", ["Thai", "Sushi", "Fish & chips"]),
        ("2h without Sushi", ["Thai", "Pizza", "Tacos"]),
        ("where do we eat without thai, 2h", NAMES[1:]),
    ],
)
async def test_again_with_changes(world, text, names):
    await world.open()
    await world.say(world.ann, "/cancel")
    card = await world.say(world.ann, f"/again {text}")
    assert re.findall(r"(?m)^\d\. (.+)", card) == names
    assert ("14:00" in card) == ("2h" in text)


async def test_the_losing_side_gets_a_turn_and_no_weight_is_shown(world):
    card, camps = await world.open(f"{WEEKLY}\ntake turns: on"), [NAMES] * 3 + [NAMES[::-1]]
    assert "Taking turns" in card.text
    results = []
    for _ in range(4):
        results.append((await vote_in(world, card, camps)).text)
        if "changed this" in results[-1]:
            break
        card = await next_round(world)
    assert results[0].startswith("🏆 Thai") and results[-1].startswith("🏆 Tacos")
    assert "with equal votes it would be Thai" in results[-1] and " · " not in results[-1]
    assert "3 – 1 against Tacos" in await world.details()
    await world.say(world.ann, "/export")
    assert b"eight" not in world.group.bot_messages[-2].document.content


async def test_staying_away_or_rejoining_earns_nothing_and_the_absent_weigh_in_full(world):
    await vote_in(world, await world.open(f"{WEEKLY}\ntake turns: on"), [NAMES] * 3 + [NAMES[::-1]])
    world.group.leave(world.bo)
    world.group.join(world.bo)
    card = await next_round(world)
    for user in (world.ann, world.bo, world.cy):
        await world.join(user, card, "Thai > rest")
    await world.wait(HOUR)
    assert "Vote" in card.labels  # Di, who lost, now weighs as much as the three.
    await world.say(world.ann, "/close")
    card = await next_round(world)
    await world.join(world.di, card)
    [vote] = [vote for vote in await world.votes() if vote.is_open]
    assert vote.members[await world.id_of(world.di)].weight == 2


async def test_a_skip_survives_a_change_of_day_and_can_be_taken_back(world):
    await world.open(WEEKLY)
    assert "Next: Fri 12 Mar" in await world.say(world.ann, "/repeat skip")
    moved = await world.say(world.ann, "thursdays 10:00", reply_to=world.group.bot_messages[-1])
    assert "Next: Thu 11 Mar" in moved
    await world.press(world.ann, "Don't skip", listing := world.group.bot_messages[-1])
    assert "Next: Thu 4 Mar" in world.group.bot_messages[-1].text
    assert "no longer repeats" in await world.say(
        world.ann, "stop repeating this", reply_to=listing
    )


@pytest.mark.parametrize(
    "text",
    ["move to thursdays 12:00", "Change it to Thursdays 12:00", "перенести на четверг 12:00"],
)
async def test_a_series_is_moved_in_plain_words(world, text):
    await world.open(BY_THE_CLOCK)
    assert "Next: Thu" in await world.say(world.ann, f"/repeat {text}")


@pytest.mark.parametrize("voters", [2, 4])
async def test_a_vote_that_closes_on_friday_is_that_fridays_round(world, voters):
    card = await world.open(BY_THE_CLOCK)
    for user in world.group.members[:voters]:
        await world.join(user, card, " > ".join(NAMES))
    for text in ("pause", "resume", ""):
        listing = await world.say(world.ann, f"/repeat {text}")
    assert "Next: Fri 12 Mar, 10:00" in listing
    assert "Don't skip" not in world.group.bot_messages[-1].labels
    await world.wait(WEEK + 3 * DAY - HOUR)
    assert await openings(world) == ["02 Mar 12:00", "12 Mar 10:00"] and len(world.results()) == 1


async def test_no_round_opens_beside_one_that_was_extended(world):
    await world.open(WEEKLY)
    await world.say(world.ann, "/extend friday 11:00")
    await world.wait(3 * DAY)
    assert len(cards(world)) == 1
    assert any("still open" in m.text and "12 Mar" in m.text for m in world.group.bot_messages)


@pytest.mark.parametrize(
    ("closes", "change", "until"),
    [
        ("11:30", "fridays 12:00", "Fri 12 Mar, 13:30"),
        ("friday 11:30", "fridays 12:00", "Fri 12 Mar, 13:30"),
        ("friday 11:30", "saturdays 10:00", "Sat 6 Mar, 11:30"),
        ("11:30", "fridays 9:00", "Fri 12 Mar, 11:30"),
        ("11:30", "fridays 12:00\ncloses: 15:00", "Fri 12 Mar, 15:00"),
    ],
)
async def test_a_close_that_would_slip_by_a_day_moves_with_the_series(world, closes, change, until):
    await world.wait(3 * DAY - 1.5 * HOUR)
    await world.open(f"{LUNCH}\nrepeat: fridays 10:00\ncloses: {closes}")
    assert f"Open until: {until}" in await world.say(world.ann, f"/repeat {change}")
    assert until in (await next_round(world)).text


async def test_a_close_moves_too_when_a_vote_is_made_to_repeat_later_in_the_day(world):
    await world.open(f"{LUNCH}\ncloses: 13:00")
    assert "Open until: Fri 5 Mar, 16:00" in await world.say(world.ann, "/repeat fridays 15:00")


async def test_a_second_go_on_the_day_is_as_long_as_a_round(world):
    await world.open(BY_THE_CLOCK)
    await world.wait(3 * DAY)
    assert "13:30" in await world.say(world.ann, "/again")
    await next_round(world)
    assert (await openings(world))[1:] == ["05 Mar 12:00", "12 Mar 10:00"]


async def test_run_again_is_a_round_of_the_series(world):
    await serve_pages(world)
    result = await vote_in(world, await world.open(WEEKLY), [NAMES])
    await world.say(world.ann, "/repeat closes: friday 11:30")
    await world.say(world.ann, "/again", reply_to=result)
    await world.say(world.ann, "/add Ramen")
    await world.whisper(world.ann, "/start")
    await world.say(world.ann, "/guests Sam")
    [link] = re.findall(r"http://\S+/vote/\w+", world.screen(world.ann).text)
    async with Browser() as sam:
        await sam.join(link, ["Ramen", *NAMES])
        await world.wait(3 * DAY - HOUR)
        assert "1 of 5 voted" in await sam.go() and len(cards(world)) == 2
        await world.wait(HOUR)
        assert "🏆 Ramen" in await sam.go()
        assert "5. Ramen" in (await next_round(world)).text
        assert "0 of 5 voted" in await sam.go()
