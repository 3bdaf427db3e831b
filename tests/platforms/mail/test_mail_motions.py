from tests.support.pages import Browser
from tests.support.post_office import serve_mail

GUESTS = [f"{name}@example.org" for name in ("kim", "lee", "max", "sam")]


async def test_a_motion_is_mailed_with_its_rule_and_then_its_counts(world, office):
    root = await serve_mail(world, office)
    text = f"That we buy a kiln\nmajority: 2/3\nguests: {', '.join(GUESTS)}"
    await world.say(world.ann, f"/motion {text}")
    if "Open" in (draft := world.group.bot_messages[-1]).labels:
        await world.press(world.ann, "Open", draft)
    for guest, label in zip(GUESTS, ("For", "For", "Against"), strict=False):
        [letter] = office.to(guest)
        assert "That we buy a kiln" in letter.text and "two thirds" in letter.text
        async with Browser() as browser:
            assert letter.link.startswith(root)
            await browser.go(letter.link)
            await browser.tap(label)
    await world.say(world.ann, "/close")
    for guest in GUESTS:
        assert "Passed: 2 for, 1 against, 0 abstained" in office.to(guest)[-1].text
