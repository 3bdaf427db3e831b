"""One ballot, open on two screens in headless Chromium."""

import pytest

from tests.platforms.web import test_web_browser as usual
from tests.support.pages import serve_pages

pytestmark = pytest.mark.asyncio(loop_scope="module")
browser, world, phone = usual.browser, usual.world, usual.phone
MOVED = "You answered on another device or tab"


async def test_a_page_says_that_it_moved_on_because_of_another(world, phone):
    root = await serve_pages(world, has_token=False)
    [link, *_] = await usual.links_to_new_vote(root, open="on")
    first = await phone(link)
    second = await first.context.new_page()
    await second.goto(link)
    await usual.tap(first, "Thai")
    await usual.sees(second, MOVED)
    assert MOVED not in await first.inner_text("main")
