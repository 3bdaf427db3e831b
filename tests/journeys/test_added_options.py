"""An option that is added after people have voted."""

from tests.journeys.test_in_group import TASTE, answer, aside
from tests.support.world import choices, open_world


async def test_those_who_cannot_be_messaged_are_asked_back_and_get_a_question(tmp_path):
    async with open_world(tmp_path / "votes.db", ballots_in_groups=True) as world:
        card, voters = await world.open(), (world.bo, world.cy, world.di)
        assert "tap Vote" not in await world.say(world.ann, "/add Soup")
        for user in voters:
            await world.press(user, "Vote", card)
            await answer(world, user, [*TASTE, "Soup"])
        assert "tap Vote once more" in await world.say(world.ann, "/add Falafel")
        for user in voters:
            await world.press(user, "Vote", card)
            assert "Falafel" in choices(aside(world, user))
