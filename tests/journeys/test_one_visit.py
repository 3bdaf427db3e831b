"""What a chat's earlier votes tell the next one about who will come, and who will come back."""

from tests.support.world import choices

HOUR = 3600


async def test_the_turnout_is_expected_from_earlier_votes_on_anything(world):
    card = await world.open()
    assert (await world.votes())[0].past.usual_turnout is None
    for user in (world.ann, world.bo, world.cy):
        await world.join(user, card, "Thai > Pizza > Sushi > Tacos")
    await world.say(world.ann, "/close")
    await world.open("Film? Alien, Brazil, Casablanca")
    assert (await world.votes())[0].past.usual_turnout == 3


async def test_only_a_member_who_answered_a_ping_is_counted_on_to_come_back(world):
    card = await world.open("Letter? A, B, C")
    people = world.ann, world.bo, world.cy, world.di
    for user, ranking in zip(people, ("A", "B", "A > B", "B > A"), strict=True):
        await world.join(user, card, f"{ranking} > rest")
    await world.wait(HOUR)
    keen, silent = world.ann, world.bo
    assert world.pings(keen) and world.pings(silent) and choices(world.screen(keen))
    await world.press(keen, "C")
    await world.wait(24 * HOUR)
    card = await world.open("Film? Alien, Brazil, Casablanca")
    for user in (keen, silent):
        await world.join(user, card)
    members = (await world.votes())[0].members
    assert members[await world.id_of(keen)].comeback > 0
    assert members[await world.id_of(silent)].comeback == 0
