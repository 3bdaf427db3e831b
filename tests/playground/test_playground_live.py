"""Simulated members around a person."""

import asyncio
import signal
import sys

import aiohttp
import pytest

from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.playground import reading
from regretless_bot.playground.examples import EXAMPLES
from regretless_bot.reading.options import read_options
from regretless_bot.votes.spec import Terms
from tests.support.playground_host import hosted, until_closed


async def say(simulation, text):
    simulation.admin.say(simulation.group, text)
    await simulation.settle()


async def until_all_have_answered(simulation):
    async with asyncio.timeout(60):
        size = len(simulation.members)
        while any(v.turnout < size for v in await simulation.votes(is_open=True)):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def hold(simulation, command):
    await say(simulation, command)
    await until_all_have_answered(simulation)
    await say(simulation, "/go")
    return await until_closed(simulation)


def is_won_by_the_best(simulation, vote):
    def score(x):
        return sum(m.opinion.at_least(x, y) for m in simulation.members for y in vote.names)

    return score(vote.outcome.winners[0]) == max(map(score, vote.names))


async def test_members_fund_what_they_like():
    async with hosted() as (_, simulation):
        vote = await hold(simulation, "/fund Garden?\nBench 30\nPond 40\nSwing 50\nbudget: 80")
        liked = {x: sum(m.opinion.worth(x) > 0 for m in simulation.members) for x in vote.names}
    assert {each.name: each.score for each in vote.outcome.standings} == liked
    assert vote.outcome.winners


@pytest.mark.parametrize("text", dict(EXAMPLES).values(), ids=dict(EXAMPLES))
def test_the_bot_can_read_each_example(text):
    command, rest = text.split(" ", 1)
    if command == "/add":
        assert read_options(rest)
    else:
        proposal = KINDS[command[1:]].read(rest, Terms(), 0, None, {})
        fewest = 3 if command == "/motion" else 4
        assert proposal.catalogue or proposal.terms.nominations or len(proposal.options) >= fewest
        assert not (proposal.doubts or proposal.notes)
        assert not any(": " in option.name for option in proposal.options)


async def test_members_vote_on_a_motion():
    async with hosted() as (_, simulation):
        vote = await hold(simulation, "/motion That we buy a boat")
        assert vote.outcome.turnout == 2 and vote.chosen in [("For",), ("Against",)]


async def test_members_follow_a_reopened_vote_an_added_option_and_a_build():
    async with hosted() as (_, simulation):
        vote = await hold(simulation, "/vote Drink?\nTea | hot\nJuice\nWater")
        assert vote.outcome.turnout == 2 and is_won_by_the_best(simulation, vote)
        for command in ("/reopen", "/add Cocoa; Cider", "/go"):
            await say(simulation, command)
        vote = await until_closed(simulation)
        assert len(vote.outcome.standings) == 5 and vote.outcome.max_regret == 0
        assert is_won_by_the_best(simulation, vote)
        # The bot would wait two minutes before it pinged the same people again.
        vote = await hold(simulation, "/build Bike\nFrame: steel, alloy\nColour: red, green, blue")
        assert vote.catalogue and vote.outcome.max_regret == 0
        assert is_won_by_the_best(simulation, vote)


async def test_a_member_waits_while_a_person_acts_as_them():
    async with hosted(pause=0.1) as (url, simulation), aiohttp.ClientSession(url) as page:
        taken, other = (member.user for member in simulation.members)

        async def state(**query):
            return await (await page.get("/api/state", params={"user": taken.id, **query})).json()

        async def watch(seen):
            while True:
                seen = await state(after=seen["version"])

        first = await state()
        assert first["hint"].startswith(f"{taken.name} is yours")
        watching = asyncio.create_task(watch(first))
        await say(simulation, "/vote Drink? Tea, Juice, Water")
        await simulation.telegram.until(lambda: other.private.bot_messages, 30)
        await simulation.telegram.until(
            lambda: not reading.is_question(other.private.bot_messages[-1]), 30
        )
        await asyncio.sleep(0.7)
        assert not taken.private.messages
        watching.cancel()
        await until_all_have_answered(simulation)
        assert taken.private.bot_messages


async def test_the_command_serves_the_page_and_clears_up_when_stopped(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-m", "regretless_bot", "demo", "--web"]
    process = await asyncio.create_subprocess_exec(*command, stdout=-1, stderr=-1)
    try:
        url = (await asyncio.wait_for(process.stdout.readline(), 60)).split()[-1].decode()
        assert url.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession(url) as page:
            state = await (await page.get("/api/state")).json()
        assert len(state["people"]) == 9 and "example" in state["hint"]
    finally:
        process.send_signal(signal.SIGTERM)
        _, errors = await asyncio.wait_for(process.communicate(), 60)
    assert not errors and not list(tmp_path.iterdir())
