"""The home page, and its list of one browser's votes."""

import sqlite3
from contextlib import closing

from regretless import Vote
from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.platforms.web import home_page, reader
from tests.support.pages import Browser, serve_pages
from tests.support.running import TASTE


def test_the_example_is_counted_as_a_vote_would_be():
    tastes = ["Pizza Curry Sushi"] * 4 + ["Curry Sushi Pizza"] * 3 + ["Sushi Curry Pizza"] * 2
    for rule, shown in (("plurality", home_page.FAVOURITES), ("borda", home_page.POINTS)):
        vote = Vote(tastes[0].split(), rule=rule)
        for voter, taste in enumerate(tastes):
            vote.add_voter(str(voter))
            vote.tell(str(voter), taste.split())
        assert vote.result().scores == {str(name): score for name, score in shown.items()}


async def test_a_browser_finds_its_own_votes_and_no_others(world, monkeypatch):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host, Browser() as ann, Browser() as stranger:
        page = await stranger.go(root)
        assert all(f'href="/new/{kind}"' in page.html for kind in KINDS)
        await host.create(root, names="Ann\nBo")
        own = host.url
        anns, bos = [link for link in host.page.links if "/vote/" in link]
        await ann.join(anns, TASTE)
        for link in (anns, bos):  # Looking is not joining.
            await stranger.go(link)

        with closing(sqlite3.connect(world.database)) as database:
            before = list(database.iterdump())
            pages = [await each.go(root) for each in (host, ann, stranger)]
            assert list(database.iterdump()) == before
        listed = [[link for link in (own, anns, bos) if link[-32:] in p.html] for p in pages]
        assert listed == [[own], [anns], []]
        assert "Lunch? You run it" in pages[0] and "Your turn" not in pages[1]

        await host.go(own), await host.tap("Close")
        assert "Lunch? Ann · Sushi" in await ann.go(root)
        await host.go(own), await host.tap("Run again")
        assert "Lunch? Your turn" in await ann.go(root)
        assert "Your votes" not in await ann.tap("Clear it")
        await ann.go(anns), await ann.tap("Sushi")
        assert ann.cookies["regretless-votes"].endswith(anns[-32:])

        await host.go(own), await host.tap("Delete it for good")
        for browser in (host, ann):
            assert "Your votes" not in await browser.go(root)
            assert browser.cookies["regretless-votes"] == ""

        monkeypatch.setattr(reader, "MOST_LINKS_KEPT", 2)
        for title in ("First?", "Second?", "Third?"):
            await host.create(root, title=title, open="on")
        cookie = host.response.cookies["regretless-votes"]
        assert cookie["httponly"] and cookie["samesite"] == "Lax"
        assert "Third?" in await host.go(root) and "First?" not in host.page
        host.cookies["regretless-votes"] = f"nonsense.vote-{'0' * 32}"
        assert (await host.go(root)).status == 200


async def test_a_long_list_is_folded(world):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host:
        for number in range(5):
            await host.create(root, title=f"Vote {number}?", open="on")
        in_sight, folded = (await host.go(root)).text.split("More votes: 2")
    assert "Vote 2?" in in_sight and "Vote 1?" in folded and "Vote 1?" not in in_sight


async def test_only_a_wrong_key_is_a_problem(world):
    async with Browser() as host:
        page = await host.go(await serve_pages(world, has_token=False, key="open sesame"))
        assert "problem" not in page.html
        assert "problem" in (await host.tap("Continue", key="barley")).html
