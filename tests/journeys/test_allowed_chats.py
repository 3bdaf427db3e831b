"""REGRETLESS_ALLOWED_CHATS."""

from tests.support.running import TASTE, restart_with
from tests.support.world import LUNCH


async def test_an_unlisted_group_is_told_its_number_once_and_not_served(world):
    await restart_with(world, allowed_chats={world.group.id})
    strangers = world.add_group("Strangers", [world.bo])
    [notice] = await world.telegram.until(lambda: strangers.bot_messages)
    assert notice.text.endswith(f" {strangers.id}")
    assert await world.say(world.ann, f"/vote {LUNCH}", strangers) == ""
    card = await world.open()
    await world.join(world.bo, card, " > ".join(TASTE))
    assert "1 of 4" in card.text
    assert strangers.bot_messages == [notice] and not await world.votes(strangers)


async def test_a_listed_group_stays_listed_when_it_becomes_a_supergroup(world):
    listed, other = (world.add_group(name, [world.bo], kind="group") for name in "AB")
    allowed = {listed.id, -5}
    await restart_with(world, allowed_chats=allowed)
    listed.migrate()
    other.migrate()
    await world.open(chat=listed)
    await restart_with(world, allowed_chats=allowed)
    assert "Where do we eat?" in await world.say(world.bo, "/status", listed)
    await world.say(world.ann, f"/vote {LUNCH}", other)
    assert not await world.votes(other)
