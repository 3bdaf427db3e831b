"""Each known route to somebody else's ballot is closed."""

import re
from itertools import permutations

import pytest

from tests.support.pages import Browser, serve_pages
from tests.support.running import TASTE
from tests.support.world import LUNCH, choices

RANKINGS = ["Thai > Sushi > Pizza > Tacos", "Pizza > Tacos > Sushi > Thai", "Sushi > Thai > rest"]


async def closed_and_exported(world):
    card = await world.open()
    for user, ranking in zip([world.bo, world.cy, world.di], RANKINGS, strict=True):
        await world.join(user, card, ranking)
    await world.say(world.ann, "/close")
    await world.say(world.ann, "/export")
    return card


def files(world):
    return [message.document.content for message in world.group.bot_messages if message.document]


@pytest.mark.parametrize("change", ["removed", "joins", "changes"])
async def test_a_second_result_gives_no_ballot_away(world, change):
    card = await closed_and_exported(world)
    if change == "removed":
        world.group.kick(world.cy)
    await world.say(world.ann, "/reopen")
    if change != "removed":
        await world.join(world.ann if change == "joins" else world.bo, card, "Tacos > Thai > rest")
    await world.say(world.ann, "/close")
    result = world.group.bot_messages[-1]  # No chart follows it.
    assert result.text.startswith("🏆") and " · " not in result.text
    assert "give away" in await world.say(world.ann, "/export") and len(files(world)) == 2
    assert "Details" not in result.labels
    assert ("Only the winner is shown" in result.text) == (change != "removed")  # That leaves two.
    assert " · " not in (await world.say(world.ann, "/remove Sushi")).partition("“")[0]


async def test_reopening_alone_costs_no_figures(world):
    await closed_and_exported(world)
    for command in ("/reopen", "/close", "/export"):
        await world.say(world.ann, command)
    assert len(files(world)) == 4


async def test_forgetting_costs_the_group_no_export_and_shows_no_difference(world):
    await closed_and_exported(world)
    person = await world.id_of(world.cy)
    await world.forget(world.cy)
    await world.say(world.ann, "/export")
    before, after = (sorted(file.splitlines()) for file in files(world)[1::2])
    assert before == after and person not in (await world.votes())[0].members
    assert "3 of 4 voted" in await world.say(world.ann, "/remove Sushi")
    await world.say(world.ann, "/reopen")
    assert "2 of 4 voted" in await world.say(world.ann, "/close")
    assert "give away" in await world.say(world.ann, "/export")


async def test_a_removed_member_cannot_vote_from_the_old_card(world):
    card = await world.open()
    with world.telegram.faults.refuse(400, "Bad Request", method="getChatMember", times=None):
        for user in (world.bo, world.bo, world.cy):  # Now a press on the card is the proof.
            await world.press(user, "Vote", card)
        world.group.kick(world.cy)
        await world.settle()
        world.group.seat(world.cy, "member")  # Or the stand-in would not let them press.
        assert "You have left" in (await world.press(world.cy, "Vote", card)).answer_text
        assert not choices(world.screen(world.cy))
        await world.say(world.cy, "/status")
        await world.press(world.cy, "Vote", card)
    assert choices(world.screen(world.cy))


async def closed(world, chat=None):
    """The result, and the files that /export then gives."""
    chat = chat or world.group
    await world.say(world.ann, "/close", chat)
    result, before = world.results(chat)[-1], chat.bot_messages
    await world.say(world.ann, "/export", chat)
    return result, [m for m in chat.bot_messages if m not in before and m.document]


def newest_card(world):
    return [m for m in world.group.bot_messages if m.text.startswith("🗳")][-1]


@pytest.mark.parametrize("voters", [1, 2])
@pytest.mark.parametrize("terms", ["", "goal: ranking", "standings: on", "rule: irv"])
async def test_under_three_ballots_there_is_only_the_winner(world, voters, terms):
    card = await world.open(f"{LUNCH}\n{terms}")
    for user in [world.bo, world.cy][:voters]:
        await world.join(user, card, RANKINGS[0])
    assert "Leading" not in card.text
    result, exported = await closed(world)
    await world.say(world.ann, "/history")
    assert result.text.startswith("🏆 Thai") and not exported
    later = world.group.bot_messages[world.group.bot_messages.index(card) + 1 :]
    assert [m for m in later if m.photo or re.search("Sushi|Pizza|Tacos", m.text)] == []


async def test_a_lone_ballot_cannot_be_read_one_winner_at_a_time(world):
    await world.join(world.bo, card := await world.open(), RANKINGS[0])
    await world.say(world.ann, "/close")
    assert "give away" in await world.say(world.ann, "/remove Thai")
    await world.say(world.ann, "/reopen")
    assert "give away" in await world.say(world.ann, "/remove Thai")
    await world.join(world.ann, card, RANKINGS[0])
    assert "give away" in await world.say(world.ann, "/remove Thai")
    await world.join(world.cy, card, RANKINGS[0])
    assert "Removed Thai" in await world.say(world.ann, "/remove Thai")


async def test_two_ballots_are_counted_at_most_twice(world):
    card = await world.open()
    for user in (world.bo, world.cy):
        await world.join(user, card, RANKINGS[0])
    await world.say(world.ann, "/close")
    assert "🏆 Sushi" in await world.say(world.ann, "/remove Thai")
    for command in ("/remove Sushi", "/reopen"):
        assert "give away" in await world.say(world.ann, command)


async def test_someone_alone_in_a_chat_sees_everything(world):
    chat = world.add_group("Trying it", [])
    await world.join(world.ann, await world.open(chat=chat), RANKINGS[0])
    result, exported = await closed(world, chat)
    assert "4. Tacos" in result.text and exported
    assert "🏆 Sushi" in await world.say(world.ann, "/remove Thai", chat)


async def test_a_lone_guests_ballot_is_shown_to_their_own_browser_only(world):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host, Browser() as ann:
        for voter in (ann, host):
            links = (await host.create(root, names="Ann, Bo")).links
            manage = host.url
            await voter.join(links[0], TASTE)
            assert not re.search("(Ann|Bo) has", (await host.go(manage)).text)
            await host.tap("Close")
            await voter.go(links[0])
            assert (await voter.download("ballots.csv"))[0] == 200
            page = await host.go(manage)
            assert bool(re.search(r"1\.\s*Sushi\s+3 points", page.text)) == (voter is host)
            assert (await host.download("ballots.csv"))[0] == (200 if voter is host else 404)


@pytest.mark.parametrize(("absent", "is_shown"), [(0, True), (1, False), (2, False), (3, True)])
@pytest.mark.parametrize("again", ["/again", f"/vote Another title?{LUNCH.partition('?')[2]}"])
async def test_a_copy_does_not_show_the_ballots_of_the_absent(world, again, absent, is_shown):
    people = [world.bo, world.cy, world.di, *world.add_people(3)]
    for user in people[3:]:
        world.group.seat(user, "member")
    card = await world.open()
    for user, ranking in zip(people, RANKINGS * 2, strict=True):
        await world.join(user, card, ranking)
    assert (await closed(world))[1]
    await world.say(world.ann, again)
    for user in people[absent:]:
        await world.join(user, newest_card(world))
        await world.press(user, "Same as last time")
    result, exported = await closed(world)
    assert bool(exported) == ("\n3" in result.text) == is_shown


async def test_other_questions_with_the_same_answers_keep_their_figures(world):
    for title, answers in (("Printer?", "Yes Yes No"), ("Move?", "Yes No No")):
        card = await world.open(f"{title}\nYes\nNo\nLater")
        for user, answer in zip([world.bo, world.cy, world.di], answers.split(), strict=True):
            await world.join(user, card, f"{answer} > rest")
        assert (await closed(world))[1]


@pytest.mark.parametrize("is_reopened", [False, True])
async def test_an_organisers_guests_make_no_crowd(world, is_reopened):
    await serve_pages(world)
    [latecomer] = world.add_people(1)
    world.group.seat(latecomer, "member")
    card = await (closed_and_exported(world) if is_reopened else world.open())
    if is_reopened:
        await world.say(world.ann, "/reopen")
    await world.join(latecomer, card, "Tacos > Thai > rest")
    await world.say(world.ann, "/guests Kim, Sam")
    await world.press(world.ann, "Guest links", world.group.bot_messages[-1])
    async with Browser() as ann:
        for link in re.findall(r"http://\S+/vote/\w+", world.screen(world.ann).text):
            await ann.join(link, TASTE)
        result, exported = await closed(world)
        assert "2 of 2 guests" in result.text and not exported
        assert (await ann.download("chart.png"))[0] == 404


@pytest.mark.parametrize("taste", [TASTE, ["Tacos", "Pizza", "Thai", "Sushi"]])
async def test_questions_say_nothing_about_the_only_other_ballot(world, taste):
    seen = set()
    for others in permutations(["Thai", "Pizza", "Sushi"], 2):
        chat = world.add_group("Club", [world.bo, world.cy, world.di])
        card = await world.open(chat=chat)
        await world.join(world.bo, card, " > ".join([*others, "rest"]))
        await world.join(world.cy, card)
        screens = []
        while offered := choices(world.screen(world.cy)):
            screens.append((world.screen(world.cy).text, *offered))
            await world.press(world.cy, min(offered, key=taste.index))
        seen.add(tuple(screens))
        await world.say(world.ann, "/cancel", chat)
    assert len(seen) == 1 and all(seen)


async def test_reopening_says_what_it_costs(world):
    await closed_and_exported(world)
    assert "If just one or two people" in await world.say(world.ann, "/reopen")
    await world.say(world.ann, "/close")
    world.group.kick(world.cy)
    assert "A voter has gone" in await world.say(world.ann, "/reopen")


async def test_an_election_that_nobody_has_exported_asks_before_it_reopens(world):
    chat = world.add_group("Club", people := world.add_people(10))
    card = await world.open(chat=chat)
    for user in people:
        await world.join(user, card, RANKINGS[0])
    await world.say(world.ann, "/close", chat)
    assert "Export the ballots first" in await world.say(world.ann, "/reopen", chat)
    assert not (await world.votes(chat))[0].is_open
    await world.press(world.ann, "Reopen", chat.bot_messages[-1])
    assert (await world.votes(chat))[0].is_open
