"""Polls, the group picker and sharing, on the playground's page with the real bot."""

import aiohttp

from regretless_bot.playground.web import serve_playground
from tests.support.world import LUNCH


async def test_the_page_posts_a_poll_picks_a_group_and_shares_a_card(world):
    async with (
        serve_playground(world.telegram, world.group, world.ann) as url,
        aiohttp.ClientSession(url) as page,
    ):

        async def act(action, **body):
            response = await page.post(f"/api/{action}", json={"user": world.ann.id, **body})
            assert response.status == 200
            await world.settle()

        async def messages(chat):
            return (await (await page.get("/api/state")).json())[chat]["messages"]

        async def tap(label):
            *_, (key, data) = (
                (message["key"], button["callback_data"])
                for message in await messages("private")
                for row in message["keyboard"]
                for button in row
                if button["text"] == label
            )
            await act("press", message=key, data=data)

        await act("say", chat="group", text="/poll Drink?\nTea\nCoffee")
        await act("say", chat="group", text="/vote", reply_to=(await messages("group"))[-1]["key"])
        assert (await messages("group"))[-1]["text"].startswith("🗳 Drink?")

        await act("say", chat="private", text="/vote Snack? Nuts, Figs")
        for label in ("Post to a group", "Pick a group", "Post now"):
            await tap(label)
        assert (await messages("group"))[-1]["text"].startswith("🗳 Snack?")

        await act("say", chat="private", text=f"/vote {LUNCH}")
        for label in ("Share in any chat", "Share"):
            await tap(label)
        copy = (await messages("group"))[-1]
        await act("press", message=copy["key"], data=copy["keyboard"][0][0]["callback_data"])
        copy = (await messages("group"))[-1]
        assert copy["author"] == "Ann via @regretless_bot" and "1 voted" in copy["text"]
