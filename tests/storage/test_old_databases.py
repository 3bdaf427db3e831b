"""Databases written by earlier versions open, and their votes carry on."""

import shutil

import pytest

from regretless_bot.storage import votes
from regretless_bot.storage.migrations import MIGRATIONS
from tests.support.make_fixture import FIXTURES
from tests.support.world import choices

DAY = 24 * 3600


async def upgrade(world, number):
    await world.stop()
    shutil.copyfile(FIXTURES / f"format-{number}.sqlite", world.database)
    world.now += 8 * DAY  # Telegram's update ids start afresh.
    for user in world.group.members:
        user.start()
    await world.start()


@pytest.mark.parametrize("number", range(1, len(MIGRATIONS) + 1))
async def test_every_format_opens_and_its_votes_end(world, number):
    await upgrade(world, number)
    store = world.bot.store
    stored = {vote.title: vote for vote in await world.votes()}
    assert {title: (vote.stage, vote.turnout) for title, vote in stored.items()} == {
        "Closed?": ("closed", 4),
        "Cancelled?": ("cancelled", 0),
        "Asking?": ("asking", 2),
        "Shortlisted": ("asking", 4),
        "Comparing": ("joining", 1),
        "Joining?": ("joining", 1),
        "Unhandled?": ("joining", 0),
    }
    assert any("Closed?" in message.text for message in world.group.bot_messages)
    assert stored["Unhandled?"].terms.time_zone == "Europe/Berlin"
    assert stored["Closed?"].outcome.winners == ("Sushi",)

    for title in ("Asking?", "Shortlisted", "Comparing"):
        world.ann.start(stored[title].id)
        await world.settle()
        await world.press(world.ann, choices(world.screen(world.ann))[0])
        member = (await store.vote(stored[title].id)).members[await world.id_of(world.ann)]
        remembers = (number, title) == (2, "Asking?")  # Its first button is "Same as last time".
        assert member.log[-1].kind in (("same",) if remembers else ("answer", "compare"))

    await world.wait(31 * DAY)
    winners = {result.text.splitlines()[1]: result.text for result in world.results()}
    assert winners.keys() >= {"Asking?", "Shortlisted", "Joining?"}
    assert winners["Joining?"].startswith("🏆 Green")
    assert await votes.count_open(store.database) == 0


async def test_the_buttons_and_early_closing_of_format_1_still_work(world):
    """The data is spelled out as that release wrote it."""
    await upgrade(world, 1)
    asking = await world.bot.store.vote("WW3fFQhcpP83M7y3")
    assert not (await world.bot.store.vote("Qp0q5t1VlQWN_UQX")).waits
    world.cy.forge_press(world.screen(world.cy), f"s:{asking.id}:13:p:2")
    world.ann.forge_press(world.group.bot_messages[0], "c:Qp0q5t1VlQWN_UQX:close")
    await world.settle()
    assert "Noted: Sushi" in world.screen(world.cy).text
    assert any(result.text.startswith("🏆 Green") for result in world.results())
