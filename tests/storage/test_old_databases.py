"""Databases written by earlier versions open, and their votes carry on."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from regretless_bot.conversation import records
from regretless_bot.storage import votes
from regretless_bot.storage.migrations import MIGRATIONS, upgrades
from regretless_bot.votes.ballots import Ballot
from tests.support.make_fixture import FIXTURES, association
from tests.support.pages import Browser, serve_pages
from tests.support.post_office import PostOffice, serve_mail, until
from tests.support.running import TASTE
from tests.support.world import choices

DAY = 24 * 3600


async def upgrade(world, number):
    await world.stop()
    shutil.copyfile(FIXTURES / f"format-{number}.sqlite", world.database)
    world.now += 8 * DAY  # Telegram's update ids start afresh.
    for user in world.group.members:
        user.start()
    await world.start()


@pytest.mark.parametrize("number", range(1, len(MIGRATIONS) + 1))
async def test_every_format_opens_and_its_votes_end(world, number):
    await upgrade(world, number)
    store = world.bot.store
    if number > 1:  # Its /go ran out while the bot was down.
        assert any("Asking?" in result.text for result in world.results())
        await world.say(world.ann, "/reopen Asking?")
    stored = {vote.title: vote for vote in await world.votes()}
    assert {title: (vote.stage, vote.turnout) for title, vote in stored.items()} == {
        "Closed?": ("closed", 4),
        "Cancelled?": ("cancelled", 0),
        "Asking?": ("asking", 2),
        "Shortlisted": ("asking", 4),
        "Comparing": ("joining", 1),
        "Joining?": ("joining", 1),
        "Unhandled?": ("joining", 0),
    }
    assert any("Closed?" in message.text for message in world.group.bot_messages)
    assert stored["Unhandled?"].terms.time_zone == "Europe/Berlin"
    assert stored["Closed?"].outcome.winners == ("Sushi",)

    for title in ("Asking?", "Shortlisted", "Comparing"):
        world.ann.start(stored[title].id)
        await world.settle()
        await world.press(world.ann, choices(world.screen(world.ann))[0])
        member = (await store.vote(stored[title].id)).members[await world.id_of(world.ann)]
        remembers = number > 1 and title == "Asking?"  # Its first button is "Same as last time".
        assert member.log[-1].kind in (("same",) if remembers else ("answer", "compare"))

    await world.wait(31 * DAY)
    winners = {result.text.splitlines()[1]: result.text for result in world.results()}
    assert winners.keys() >= {"Asking?", "Shortlisted", "Joining?"}
    assert winners["Joining?"].startswith("🏆 Green")
    assert await votes.count_open(store.database) == 0


def test_format_3_keeps_every_value_of_a_vote_where_it_is_read(tmp_path):
    path = shutil.copyfile(FIXTURES / "format-2.sqlite", tmp_path / "votes.db")
    with closing(sqlite3.connect(path)) as database:
        # No vote of the fixture was reopened.
        reopened = """'$.showings', json('[{"turnout":4,"options":[0,1]}]'), '$.held', json('true'),
            '$.reopened_at', json('1790000000.1234567'), '$.resting', json('["Thai"]')"""
        database.execute(f"UPDATE votes SET state = json_set(state, {reopened})")
        before = dict(database.execute("SELECT id, state FROM votes"))
        for script in upgrades(2):
            database.executescript(script)
        after = [database.execute(votes.LOAD, (each, False)).fetchone() for each in before]
    for row in after:
        [(_, (_, saved, *_))] = records.changes(None, records.decode(votes.StoredVote(*row)))
        old, new = json.loads(before[row[0]]), json.loads(saved)
        assert old.pop("waits_for_absent")
        (old["outcome"] or {}).pop("taps", None)  # No result shows them.
        assert holds(new | new["course"] | new["past"] | new["announced"], old)


@pytest.mark.parametrize("number", [2, 3])
async def test_a_closed_vote_keeps_two_cants_unordered_as_they_were_counted(world, number):
    await world.stop()
    shutil.copyfile(FIXTURES / f"format-{number}.sqlite", world.database)
    with closing(sqlite3.connect(world.database)) as database, database:
        # No ballot of the fixture has two such marks.
        marks = [{"kind": "cant", "tiers": [[option]], "under": [0, 2]} for option in (1, 3)]
        for position, entry in enumerate([{"kind": "clear"}, *marks], 100):
            database.execute(
                "INSERT INTO answers SELECT vote_id, person_id, ?, ? FROM members"
                " JOIN votes ON id = vote_id WHERE json_extract(votes.state, '$.title')"
                " IN ('Closed?', 'Asking?')",
                (position, json.dumps(entry)),
            )
    await world.start()
    stored = {vote.title: vote for vote in await world.votes()}

    def unordered(vote):
        return [Ballot.of(vote, person).are_unordered([1, 3]) for person in vote.members]

    assert unordered(stored["Closed?"]) == [True] * 4
    assert not any(unordered(stored["Asking?"]))


async def test_guests_still_cannot_download_an_old_result_of_two_ballots(world):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host, Browser() as ann, Browser() as bo:
        links = (await host.create(root, names="Ann\nBo")).links
        await ann.join(links[0], TASTE)
        await bo.join(links[1], TASTE)
        await world.wait(2 * DAY)
        await world.stop()
        with closing(sqlite3.connect(world.database)) as database, database:
            # As format 2 stored it, once upgraded.
            database.execute(
                "UPDATE votes SET state = json_set("
                "json_remove(state, '$.outcome.withheld', '$.outcome.is_small'),"
                " '$.announced.before_format_4', json('true'))"
            )
        await serve_pages(world, has_token=False, port=int(root.rpartition(":")[2]))
        assert (await host.download("ballots.csv"))[0] == 200
        assert (await ann.download("ballots.csv"))[0] == 404


def holds(new, old):
    """The new one may have more fields."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return all(holds(*pair) for pair in zip(new, old, strict=True))
    return new == old


async def test_the_buttons_and_early_closing_of_format_1_still_work(world):
    """The data is spelled out as that release wrote it."""
    await upgrade(world, 1)
    asking = await world.bot.store.vote("WW3fFQhcpP83M7y3")
    assert not (await world.bot.store.vote("Qp0q5t1VlQWN_UQX")).waits
    world.cy.forge_press(world.screen(world.cy), f"s:{asking.id}:13:p:2")
    world.ann.forge_press(world.group.bot_messages[0], "c:Qp0q5t1VlQWN_UQX:close")
    await world.settle()
    assert "Noted: Sushi" in world.screen(world.cy).text
    assert any(result.text.startswith("🏆 Green") for result in world.results())


@pytest.mark.parametrize("number", range(4, len(MIGRATIONS) + 1))
async def test_every_kind_keeps_its_electorate_and_its_ballots(world, number):
    group = association(world)
    await upgrade(world, number)
    async with PostOffice() as office:
        await serve_mail(world, office, allowed_chats=frozenset([world.group.id, group.id]))
        await world.wait(31 * DAY)
        await until(lambda: any("Beer" in letter.text for letter in office.to("kim@example.org")))
    results = {result.text.splitlines()[1]: result.text for result in world.results(group)}
    assert "Passed" in results["Mower"] and "Bo" in results["Mower"]
    assert "Bins" in results["Chores"] and "Cy" in results["Chores"]
    assert results["Garden"].startswith("🏆") and "Bench" in results["Garden"].splitlines()[0]
    assert results["Chair?"].startswith("🏆 Bea")
    [chair] = [vote for vote in await world.votes(group) if vote.title == "Chair?"]
    assert Ballot.of(chair, await world.id_of(world.ann)).aside == {2}
