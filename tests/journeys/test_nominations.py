"""A vote that starts with few options or none."""

import pytest

from regretless_bot.reading.names.lookalikes import lookalike
from regretless_bot.reading.opening.messages import read_vote
from regretless_bot.votes.spec import Terms
from tests.support.world import NOON, choices

DAY = 24 * 3600
BOOKS = "What do we read?\nnominations: 3 days"


async def test_members_nominate_by_reply_or_unseen_and_voting_starts_by_itself(world):
    card = await world.open(BOOKS)
    assert not any(label.startswith("Vote") for label in card.labels)
    assert "Nominated: Emma" in await world.say(world.bo, "Emma", reply_to=card)
    await world.press(world.cy, "Nominate", card)
    said = len(world.group.messages)
    assert "Nominated: Dracula" in await world.whisper(world.cy, "Dracula")
    assert len(world.group.messages) == said and "1. Emma\n2. Dracula" in card.text
    await world.restart()
    await world.wait(3 * DAY)
    [call] = [message for message in world.group.bot_messages if "Voting is open" in message.text]
    assert "Closes Sat 6 Mar, 12:00" in card.text and "0 of 4 voted" in card.text
    assert ["Emma", "Dracula"] in map(choices, world.cy.private.bot_messages)
    [vote] = await world.votes()
    assert [member.nominated for member in vote.members.values()] == [()]
    for user in world.group.members:
        await world.join(user, call)
    result = await world.finish(dict.fromkeys(world.group.members, ("Dracula", "Emma")))
    assert result.text.startswith("🏆 Dracula")


async def test_near_duplicates_and_small_talk_are_asked_about(world):
    card = await world.open(f"{BOOKS}\nThe Hobbit")
    assert "already an option" in await world.say(world.bo, "the hobbit", reply_to=card)
    assert "looks like “The Hobbit”" in await world.say(world.bo, "Hobit", reply_to=card)
    assert "as a nomination?" in await world.say(world.bo, "how long is this open?", reply_to=card)
    await world.say(world.cy, "The Hobbit, annotated |", reply_to=card)
    await world.press(world.cy, "It's different", world.group.bot_messages[-1])
    assert (await world.votes())[0].names == ["The Hobbit", "The Hobbit, annotated"]


async def test_talk_in_any_language_and_text_for_another_vote_are_not_nominated(world):
    card = await world.open(BOOKS)
    assert "as a nomination?" in await world.say(world.bo, "gute Idee!", reply_to=card)
    assert "Nominated: Emma" in await world.say(world.bo, "¿Qué tal Emma?", reply_to=card)
    await world.press(world.cy, "Nominate", card)
    await world.join(world.cy, await world.open())
    assert "Where do we eat?" in await world.whisper(world.cy, "whatever has noodles")
    assert "noodles" not in card.text


async def test_caps_pruning_and_taking_back(world):
    card = await world.open(f"{BOOKS}, max 2, 1 each")
    await world.say(world.bo, "Emma", reply_to=card)
    receipt = world.group.bot_messages[-1]
    assert "up to 1" in await world.say(world.bo, "Candide", reply_to=card)
    assert "Only the member" in (await world.press(world.cy, "Undo", receipt)).answer_text
    await world.press(world.bo, "Undo", receipt)
    for user, name in ((world.bo, "Candide"), (world.cy, "Emma")):
        await world.say(user, f"/add {name}")
    assert "no room" in await world.say(world.di, "Ulysses", reply_to=card)
    assert "Only the member" in await world.say(world.di, "/remove Emma")
    await world.say(world.ann, "/remove Emma")
    assert "taken Emma off" in await world.say(world.cy, "Emma", reply_to=card)
    assert "at least 2" in (await world.press(world.ann, "Start voting", card)).answer_text
    await world.say(world.di, "Ulysses", reply_to=card)
    await world.press(world.ann, "Start voting", card)
    assert "1. Candide\n2. Ulysses" in card.text and "Closes Wed 3 Mar, 12:00" in card.text
    assert await world.say(world.di, "Dracula", reply_to=card) != "Nominated: Dracula."
    assert (await world.votes())[0].names == ["Candide", "Ulysses"]


async def test_too_few_nominations_are_named_and_can_be_reopened(world):
    card = await world.open(f"{BOOKS}\nseats: 2")
    await world.say(world.bo, "Emma\nCandide", reply_to=card)
    assert "until Sat 6 Mar" in await world.say(world.ann, "/extend 1 day")
    assert "hasn't started" in await world.say(world.ann, "/close")
    await world.wait(4 * DAY)
    notice = world.group.bot_messages[-1]
    assert "Unopposed: Emma, Candide" in notice.text
    await world.press(world.ann, "Reopen", notice)
    await world.say(world.cy, "Ulysses", reply_to=card)
    await world.wait(3 * DAY)
    assert "Vote" in card.labels


async def test_an_edit_keeps_the_nominations(world):
    message = world.ann.say(world.group, f"/vote {BOOKS}")
    await world.settle()
    card = world.group.bot_messages[-1]
    await world.say(world.bo, "Emma", reply_to=card)
    world.ann.edit(message, f"/vote {BOOKS}, max 5\nCandide")
    await world.settle()
    assert "1. Candide\n2. Emma" in card.text and "up to 5" in card.text
    assert not world.bo.private.messages


async def test_the_guide_can_leave_the_options_to_the_members(world):
    await world.say(world.ann, "/vote")
    await world.press(world.ann, "Pick one", world.group.bot_messages[-1])
    await world.say(world.ann, "What do we read?", reply_to=world.group.bot_messages[-1])
    for label in ("nominate", "3 days", "7 days", "Open"):
        await world.press(world.ann, label, world.group.bot_messages[-1])
    [vote] = await world.votes()
    assert (vote.course.voting_from, vote.deadline) == (NOON + 3 * DAY, NOON + 10 * DAY)


@pytest.mark.parametrize(
    ("lines", "days", "caps"),
    [
        ("nominations: 3 days\ncloses: 5 days", (3, 5), (0, 0)),
        ("nominations: 3 days\ncloses: 2 days", (3, 5), (0, 0)),
        ("Nominations: until friday noon, 2 each\ncloses: sunday noon", (3, 5), (0, 2)),
        ("nominations: all week (max 10 books)", (7, 8), (10, 0)),
        ("nominations: up to 8, one per person, 2 days", (2, 3), (8, 1)),
    ],
)
def test_times_and_limits(lines, days, caps):
    proposal = read_vote(f"Books?\n{lines}", Terms(is_zone_chosen=True), NOON)
    terms = proposal.terms
    assert (terms.nominations / DAY, (proposal.deadline - NOON) / DAY) == days
    assert (terms.most_nominations, terms.nominations_each) == caps and not proposal.doubts


@pytest.mark.parametrize(
    ("name", "is_alike"),
    [
        ("Dune by Frank Herbert", True),
        ("moby dick", True),
        ("Les Miserables!", True),
        ("Austen, Jane", True),
        ("Midlemarch", True),
        ("Room 102", False),
        ("June", False),
        ("Jane Eyre", False),
    ],
)
def test_lookalikes(name, is_alike):
    names = ["Dune", "Moby-Dick", "Les Misérables", "Jane Austen", "Middlemarch", "Room 101"]
    assert bool(lookalike(name, names)) == is_alike
