"""Members who come once, in any order, and organisers who want an end."""

import re

import pytest

from regretless_bot.votes.progress import DECIDING_GRACE, DECIDING_TIME, UNDO_WINDOW
from regretless_bot.votes.turns import ANSWER_WINDOW
from tests.support.pages import Browser, serve_pages
from tests.support.world import LUNCH, choices

DAY = 24 * 3600
NAMES = ["Thai", "Pizza", "Sushi", "Tacos"]
FINISH, NOBODY = "Done: none of the rest", "None of the above"
BOOKS = list("ABCDEF")


async def visit(world, user, card, taste):
    await world.join(user, card)
    while offered := choices(world.screen(user)):
        await world.wait(10)
        if not world.screen(user).keyboard:
            return
        await world.press(user, next((name for name in taste if name in offered), FINISH))


async def weights_after_a_round(world, place):
    """Of a dissenter who comes in this place, and of the five others."""
    group = world.add_group("Club", world.add_people(5))
    card = await world.open(f"{LUNCH}\ntake turns: on", group)
    for number, user in enumerate(group.members):
        await visit(world, user, card, NAMES[::-1] if number == place else NAMES)
        await world.wait(600)
    await world.say(world.ann, "/again", group)
    for user in group.members:
        await world.join(user, group.bot_messages[-1])
    weights = [member.weight for member in (await world.votes(group))[0].members.values()]
    return weights.pop(place), weights


@pytest.mark.parametrize("place", [0, 3, 5])
async def test_credit_does_not_depend_on_the_order_of_arrival(world, place):
    assert await weights_after_a_round(world, place) == (2, [0.8] * 5)


async def split_and_walk_away(world):
    card = await world.open(f"Books? {', '.join(BOOKS)}")
    for user, favourite in zip(world.group.members, "ABC", strict=False):
        await world.join(user, card)
        await world.press(user, favourite)
    await world.wait(900)
    await world.say(world.ann, "/go")
    return card


async def test_deciding_now_asks_everyone_at_once_and_ends_within_minutes(world):
    await split_and_walk_away(world)
    await world.wait(60)
    assert all(world.pings(user) for user in (world.ann, world.bo, world.cy))
    assert not world.results()
    await world.wait(DECIDING_TIME - 60)
    assert "not certain" in world.result().text


async def test_nobody_can_draw_out_deciding_now(world):
    await split_and_walk_away(world)
    for _ in range((DECIDING_TIME + DECIDING_GRACE) // 60):
        assert not world.results()
        await world.whisper(world.bo, "/mine")
        await world.wait(60)
    assert world.results()


async def test_a_vote_waits_for_someone_who_has_opened_their_ballot(world):
    card = await world.open()
    for user in world.group.members:
        await world.join(user, card, " > ".join(NAMES))
    await world.whisper(world.di, "/mine")
    await world.wait(ANSWER_WINDOW - 1)
    await world.press(world.di, "Can't do")
    await world.wait(ANSWER_WINDOW - 1)
    assert not world.results()
    await world.wait(1)
    assert world.results()


@pytest.mark.parametrize("saves", [True, False])
async def test_a_vote_waits_for_a_guest_who_is_putting_the_list_in_order(world, saves):
    await serve_pages(world)
    await world.whisper(world.ann, "/start")
    card = await world.open(f"{LUNCH}\nguests: Sam")
    [link] = re.findall(r"http://\S+/vote/\w+", world.screen(world.ann).text)
    async with Browser() as sam:
        await sam.join(link, NAMES)
        await sam.go(f"{link}/order")
        for user in world.group.members:
            await world.join(user, card, " > ".join(NAMES))
        await world.wait(300)
        assert not world.results()
        if saves:
            await sam.tap("Save this order")
        await world.wait(UNDO_WINDOW if saves else 300)
        assert world.results()


async def elect(world, setting, tastes, options=BOOKS):
    group = world.add_group("Club", world.add_people(len(tastes) - 1))
    card = await world.open("\n".join(["Who?", *options, setting]), group)
    for user, taste in zip(group.members, tastes, strict=True):
        await visit(world, user, card, taste)
    await world.wait(UNDO_WINDOW)
    assert not any(world.pings(user) for user in group.members)
    return (await world.votes(group))[0], world.result(group).text


@pytest.mark.parametrize(("last", "elected"), [("EFAC", "AC"), ("EFAD", "AD")])
async def test_a_fourth_preference_given_in_the_one_visit_decides_a_seat(world, last, elected):
    tastes = ["A"] * 3 + ["C", "C", "D", "D", last]
    vote, _ = await elect(world, "seats: 2", tastes)
    assert sorted(vote.chosen) == list(elected) and vote.outcome.is_certain


async def test_a_paper_ends_where_its_voter_says_so_and_that_can_be_undone(world):
    await world.join(world.bo, await world.open(f"Who? {', '.join(BOOKS)}\nseats: 2"))
    assert FINISH not in world.screen(world.bo).labels
    for label in ("C", FINISH):
        await world.press(world.bo, label)
    assert "You're done" in world.screen(world.bo).text
    await world.press(world.bo, "Undo")
    assert choices(world.screen(world.bo)) == list("ABDEF")


async def test_a_guest_ranks_for_seats_until_they_say_so(world):
    await serve_pages(world)
    await world.whisper(world.ann, "/start")
    await world.open(f"Who? {', '.join(BOOKS)}\nseats: 2\nguests: Sam")
    [link] = re.findall(r"http://\S+/vote/\w+", world.screen(world.ann).text)
    async with Browser() as sam:
        await sam.join(link)
        for label in "FEDC":
            assert (await sam.tap(label)).choices
        assert "You're done" in await sam.tap(FINISH)


@pytest.mark.parametrize(
    ("setting", "tastes", "chosen"),
    [
        ("seats: 3", [["B", NOBODY, "A", "C", "D"]] * 4, "B"),
        ("goal: top3", [["B", NOBODY, "A", "C", "D"]] * 4, "B"),
        ("seats: 2", [[NOBODY, *"ABCD"]] * 3, ""),
        ("seats: 2", [[NOBODY, "A"]] * 3 + [["D"]] * 2, "D"),
        ("seats: 2", [["A", "B", NOBODY]] * 3, "AB"),
    ],
)
async def test_a_place_that_none_of_the_above_wins_stays_empty(world, setting, tastes, chosen):
    vote, text = await elect(world, setting, tastes, [*"ABCD", NOBODY])
    assert sorted(vote.chosen) == list(chosen) and NOBODY not in text.splitlines()[0]
    assert ("empty" in text) == (len(chosen) < vote.places)
