"""A roll through housekeeping, restarts, /forget and a refused opening."""

import pytest

from tests.journeys.test_budget_votes import GARDEN, tick
from tests.journeys.test_open_ballots import is_stored
from tests.journeys.test_rolls import DAY, answer, newcomer, tap
from tests.support.world import LUNCH


async def tidy_and_restart(world):
    await world.settle()
    await world.bot.housekeeper.tidy()
    await world.restart()


def newest_card(world):
    return next(m for m in reversed(world.group.bot_messages) if m.text.startswith("🗳"))


async def test_a_latecomer_stays_one_after_housekeeping(world):
    card = await world.open(f"{LUNCH}\nvoters: chat")
    late = newcomer(world, "Zelda")
    await tidy_and_restart(world)
    await tap(world, late, card)
    assert not (await world.votes())[0].members


async def test_a_latecomer_cannot_get_in_by_forget(world):
    card = await world.open(f"{LUNCH}\nvoters: chat\nvotes: Zelda 2")
    late = newcomer(world, "Zelda")
    await tap(world, late, card)
    await world.forget(late)
    await tap(world, late, card)
    assert not (await world.votes())[0].members


async def test_someone_who_was_mentioned_keeps_their_place_after_housekeeping(world):
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo", mentions=[world.bo])
    await tidy_and_restart(world)
    await tap(world, world.bo, card)
    assert set((await world.votes())[0].members) == {await world.id_of(world.bo)}


async def test_someone_who_was_mentioned_and_forgotten_has_their_place_in_the_next_round(world):
    await world.open(f"{LUNCH}\nvoters: Ann, Bo\nrepeat: weekly", mentions=[world.bo])
    await world.forget(world.bo)
    await world.restart()
    await world.wait(7 * DAY + 60)
    await tap(world, world.bo, newest_card(world))
    latest, _ = await world.votes()
    assert set(latest.members) == {await world.id_of(world.bo)}


@pytest.mark.parametrize("is_let_in", [False, True])
async def test_forget_erases_the_name_of_someone_who_asked_for_a_place(world, is_let_in):
    zelda = newcomer(world, "Bo Zelda")
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo\nrepeat: weekly")
    await tap(world, world.bo, card)
    await tap(world, zelda, card)
    if is_let_in:
        await answer(world, "No, but let them vote too")
        await tap(world, zelda, card)
    assert is_stored(world, "Zelda")
    await world.forget(zelda)
    assert not is_stored(world, "Zelda") and "Zelda" not in card.text
    assert "not on this vote's list" in await tap(world, world.cy, card)


async def test_a_vote_that_is_refused_as_it_opens_is_not_stored(world, monkeypatch):
    monkeypatch.setattr("regretless_bot.conversation.series_records.MAX_SERIES", 0)
    assert "🗳" not in await world.say(world.ann, f"/vote {LUNCH}\nrepeat: weekly\ntime zone: UTC")
    assert not await world.votes()


async def test_someone_on_the_list_who_left_the_chat_gets_no_share(world):
    card = await world.open("Chores\nDishes\nBins\nLoo\nvoters: Ann, Bo, Cy", command="assign")
    for user in (world.ann, world.cy):
        await tap(world, user, card, "Dishes")
    world.group.leave(world.cy)
    await world.say(world.ann, "/close")
    assert "Bo" in world.result().text and "Cy" not in world.result().text


async def test_a_forgotten_voter_puts_no_doubt_into_a_budgets_recount(world):
    card = await world.open(GARDEN, command="fund")
    for user in (world.ann, world.bo, world.cy):
        await tick(world, user, card, "Bench", "Pond")
    await world.say(world.ann, "/close")
    await world.forget(world.bo)
    await world.say(world.ann, "/remove Swing")
    [vote] = await world.votes()
    assert "Swing" not in vote.names and vote.outcome.is_certain
