"""A whole vote in headless Chromium, at a phone's width."""

from tests.support.playground_host import (
    answer_until_result,
    button,
    chromium,
    hosted,
    until_closed,
)

MARKUP = "<img src=x onerror=alert(1)>"
OPTIONS = [MARKUP, "<b>R&amp;D</b> *_[x]", "Thai", "Pizza", "<script>alert(2)</script>"]
TITLE = "</div><i>Lunch</i>?"


async def test_a_newcomer_holds_a_vote_and_names_stay_text():
    async with chromium() as browser, hosted() as (url, club):
        page = await browser.new_page(viewport={"width": 360, "height": 740})
        trouble = []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(url) or trouble.append(sent.url))
        await page.goto(url)
        group, private = page.locator("#group"), page.locator("#private")

        await page.locator("#hint", has_text="Pick an example").wait_for()
        await button(group, "Lunch").click()
        assert (await group.locator("textarea").input_value()).startswith("/vote Where")
        await group.locator("textarea").fill("\n".join([f"/vote {TITLE}", *OPTIONS]))
        await button(group, "Send").click()
        await page.locator("#hint", has_text="Answer on the card").wait_for()
        await group.get_by_role("button", name="1. ").click()
        await page.locator("#toast", has_text="is your favourite").wait_for()
        await button(group, "Undo").click()
        await page.locator("#toast", has_text="Undone").wait_for()
        await button(group, "Vote").click()
        await page.locator("#hint", has_text="only you can see it").wait_for()
        await button(group.locator("article", has_text="only you see this"), MARKUP).wait_for()
        await button(group, "Vote in private").click()
        await button(private, MARKUP).wait_for()
        await page.locator("#hint", has_text="a question for you").wait_for()
        await answer_until_result(page, club, OPTIONS)

        await page.locator("#group-tab").click()
        result = group.locator(".text", has_text="🏆")
        text = await result.text_content()
        scores = {
            x: sum(m.opinion.at_least(x, y) for m in club.members for y in OPTIONS) - place
            for place, x in enumerate(OPTIONS)
        }
        named = {name for name in OPTIONS if name in text.splitlines()[0]}
        assert {scores[name] for name in named} == {max(scores.values())}
        assert all(name in text for name in [TITLE, *OPTIONS, "3 of 3 voted"])
        view = await group.locator(".messages").bounding_box()
        assert view["y"] <= (await result.bounding_box())["y"] < view["y"] + view["height"]

        await button(group, "Details").click()
        await group.locator(".text", has_text="minimax regret").wait_for()
        await button(group, "Post the chart").click()
        await group.locator("img").wait_for()
        assert await page.locator(".messages script, .text img, .key *").count() == 0
        assert await page.evaluate("document.documentElement.scrollWidth") == 360

        await page.locator("#viewer").select_option(str(club.members[1].user.id))
        await page.locator("#private-tab").click()
        await private.locator("header", has_text="Bo and the bot").wait_for()
        assert TITLE in await private.locator(".messages").text_content()
        assert trouble == []


async def test_a_phone_shows_the_seat_and_hints_name_buttons_in_the_chosen_language():
    async with chromium() as browser, hosted() as (url, _):
        page = await browser.new_page(viewport={"width": 360, "height": 740})
        await page.goto(url)
        await page.locator("#language").select_option("de")
        for menu in await page.locator("select").all():
            assert (await menu.bounding_box())["width"] > 90
        await button(page, "Find a time").click()
        await button(page.locator("#group"), "Send").click()
        await button(page, "⚙️ Wahlleitung").wait_for()
        await page.locator("#hint", has_text="or tap ⚙️ Wahlleitung and").wait_for()


async def test_a_long_tie_is_read_from_its_top():
    async with chromium() as browser, hosted(members=1, pause=600) as (url, club):
        page = await browser.new_page(viewport={"width": 360, "height": 640})
        await page.goto(url)
        await button(page, "Find a time").click()
        await button(page.locator("#group"), "Send").click()
        await button(page, "The rest are fine").click()
        await page.locator("#toast span").wait_for()
        club.admin.say(club.group, "/close")
        await until_closed(club)
        await button(page, "Draw lots").wait_for()
        view = await page.locator("#group .messages").bounding_box()
        result = await page.locator("#group .text", has_text="🏆").bounding_box()
        assert view["y"] <= result["y"] < view["y"] + view["height"]
