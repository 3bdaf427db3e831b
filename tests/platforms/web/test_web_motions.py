"""A motion on the web, without scripts."""

from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.pages import Browser, serve_pages

TEXT = "That we raise the fee:\r\n1. from May, for adults;\r\n2. for two years"


async def test_a_motion_from_its_form_to_its_minutes(world):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host:
        page = await host.create(
            root, "motion", title=TEXT, options="", majority="2/3", names="Ann\nBo\nCy"
        )
        assert "Add an option" not in page and "Remove" not in page
        taps = [["For", "My ballot", "Against"], ["For"], ["For"]]
        for link, labels in zip(page.links, taps, strict=False):
            async with Browser() as guest:
                assert "1. from May, for adults;" in await guest.go(link)
                for label in labels:
                    await guest.tap(label)
                assert f"Your vote: {labels[-1]}." in guest.page
        await world.wait(UNDO_WINDOW)
        assert "Passed" in await host.go() and "For 2 Against 1 Abstain 0" in host.page
        status, minutes = await host.download("minutes.txt")
    assert status == 200 and TEXT.replace("\r", "") in minutes.decode()
    assert "Passed: 2 for, 1 against, 0 abstained" in minutes.decode()


async def test_a_share_of_the_members_needs_them_to_be_known(world):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host:
        for share in ({"majority": "absolute"}, {"turnout": "50%"}):
            page = await host.create(root, "motion", title=TEXT, options="", open="on", **share)
            assert "I can't count the members" in page


async def test_a_plain_majority_is_stated_once_before_the_choices(world):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host:
        page = await host.create(root, "motion", title=TEXT, options="", names="Ann\nBo\nCy")
        page = await host.go(page.links[0])
    above = page.text.partition("Abstain")[0]
    assert above.count("To pass, it needs more votes for than against.") == 1
