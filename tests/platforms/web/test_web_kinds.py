"""Every kind, from its first page to its result and its files."""

import re

import pytest

from regretless_bot.conversation.kinds_on_offer import KINDS
from tests.support.pages import Browser, serve_pages

FIELDS = {
    "several": {"count": "2"},
    "when": {"options": "9 March 10:00\n10 March 10:00"},
    "motion": {"options": ""},
    "fund": {"options": "Nets = 400\nParty = 350\nCoach = 600", "budget": "1000"},
    "build": {"options": "Place: Lisbon, Berlin\nStay: hotel, cabin"},
}


async def answer_anyhow(guest):
    """The first option of each question, or of each list and then its ending."""
    while offered := [
        b for b in guest.page.buttons if re.match("option|mark", b.attributes.get("class", ""))
    ]:
        await guest.tap(offered[0].label)
        for ending in {"Done", "The rest are fine"} & {b.label for b in guest.page.buttons}:
            await guest.tap(ending)


@pytest.mark.parametrize("kind", KINDS)
async def test_a_kind_is_answered_on_the_first_page_and_its_result_is_drawn(world, kind):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host, Browser() as guest:
        page = await host.create(root, kind, names="Ann\nBo\nCy", **FIELDS.get(kind, {}))
        if "Is this what you meant?" in page:
            page = await host.tap("Open the vote")
        for _ in range(2):  # A shortlist is a second visit.
            for link in filter(re.compile("/vote/").search, page.links):
                await guest.go(link)
                await answer_anyhow(guest)
            await world.wait(60)
        await world.wait(24 * 3600)
        for page in (await host.go(), await guest.go()):
            assert "3 of 3 voted" in page and 'class="rows"' in page.html and "img" not in page.tags
        files = re.findall('href="/vote/[0-9a-f]+/(\\w+\\.\\w+)"', page.html)
        assert files and [(await guest.download(name))[0] for name in files] == [200] * len(files)
