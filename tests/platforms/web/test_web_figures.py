"""A result's bars and tables, against figures worked out by hand."""

import re

import pytest

from tests.support.pages import Browser, serve_pages

# By their places in Pizza, Curry, Sushi.
ORDERS = ["012"] * 4 + ["120"] * 3 + ["210"] * 2


async def result_of(world, rule, orders=ORDERS):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host:
        page = await host.create(root, options="Pizza\nCurry\nSushi", open="on", rule=rule)
        [link] = [each for each in page.links if "/vote/" in each]
        for order in orders:
            async with Browser() as guest:
                await guest.go(link)
                await guest.tap("Put the whole list in order")
                await guest.tap("Save this order", option=list(order))
        await world.wait(24 * 3600)
        return await host.go(link)


def widths(page):
    return [round(float(each)) for each in re.findall('<rect [^>]*?width="(.*?)%', page.html)]


@pytest.mark.parametrize(
    ("rule", "figures", "bars"),
    [
        (
            "",
            [
                "1. Curry 12 points 2. Pizza 8 points 3. Sushi 7 points",
                "Curry 5 Pizza 4 Curry 7 Sushi 2",
            ],
            [100, 67, 58, 56, 0, 44, 78, 0, 22],
        ),
        (
            "irv",
            ["half in the last round: 4.5", "1 2 Curry 3 5 wins Pizza 4 4 Sushi 2 out"],
            [91, 54, 73, 36],
        ),
        ("schulze", ["Curry Sushi Pizza Curry 7 5 Sushi 2 5 Pizza 4 4"], []),
    ],
)
async def test_a_result_is_drawn_in_the_page(world, rule, figures, bars):
    page = await result_of(world, rule)
    assert "🏆 Curry" in page and "img" not in page.tags
    text = " ".join(re.sub("<.*?>", " ", page.html).split())
    assert [each for each in figures if each not in text] == [] and widths(page) == bars


async def test_ballots_that_are_no_crowd_get_no_figures(world):
    page = await result_of(world, "", ORDERS[:2])
    assert "🏆 Pizza" in page and not {"svg", "table"} & page.tags and "Curry" not in page
