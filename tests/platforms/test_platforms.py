"""Nothing above the platforms knows Telegram, or which language it speaks."""

import re

from tests.support.pocket import Pocket
from tests.support.running import TASTE

NAMES = "Where do we eat|Lunch club|Thai|Pizza|Sushi|Tacos"


async def test_one_vote_completes_across_two_platforms_in_two_languages(world, pseudo):
    world.beside = [pocket := Pocket()]
    await world.restart()
    card = await world.open()
    [vote] = await world.votes()
    # This key is also Ann's Telegram id, and yet it is somebody else.
    olga, seen = str(world.ann.id), []

    async def send(**content):
        await pocket.send(olga, pseudo, **content)
        await world.settle()
        seen.append(pocket.screens[olga]["text"] + " ".join(pocket.screens[olga]["keys"]))

    await send(text=f"/start {vote.id}")
    while offered := [name for name in TASTE if name in pocket.screens[olga]["keys"]]:
        await send(key=pocket.screens[olga]["keys"][offered[0]])
    await send(text="/mine")
    await send(text="nonsense > Thai")
    await send(text=" > ".join(TASTE))
    await world.join(world.ann, card, "Thai > Sushi > Tacos > Pizza")
    await world.join(world.bo, card, "Sushi > Pizza > Thai > Tacos")
    await world.say(world.ann, "/close")
    seen.append(pocket.screens[olga]["text"])

    assert world.result().text.startswith("🏆 Sushi") and "3 of 4" in world.result().text
    assert "closed" in world.screen(world.ann).text and "Sushi" in seen[-1]
    assert all("ξ" in text for text in seen)
    assert re.findall("[A-Za-z]+", re.sub(f"{NAMES}|nonsense", "", " ".join(seen))) == []
    assert not world.ann.private.bot_messages[0].text.count("ξ")
