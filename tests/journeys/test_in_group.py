"""The ballot inside the group, and what happens when Telegram will not play along."""

import time

import pytest

from regretless_bot.platforms.telegram import asides
from regretless_bot.playground.standin.flood import FloodLimits
from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.world import LUNCH, choices, open_world

HOUR = 3600
TASTE = ["Thai", "Pizza", "Sushi", "Tacos"]


@pytest.fixture
async def world(tmp_path, caplog):
    async with open_world(tmp_path / "votes.db", ballots_in_groups=True) as opened:
        yield opened
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []
    assert opened.malformed_requests() == []


def aside(world, user):
    return world.group.only_for(user)[-1]


async def answer(world, user, taste):
    while offered := choices(aside(world, user)):
        await world.press(user, min(offered, key=taste.index), aside(world, user))


def public(world):
    """All that the group has ever been shown, deleted or not."""
    messages = [message for message in world.group.by_id.values() if message.from_bot]
    return "\n".join(text for message in messages for text in (*message.edits, message.text))


async def test_a_whole_vote_needs_no_private_chat(world):
    card = await world.open()
    assert {"Vote", "Vote in private"} <= set(card.labels)
    for user in world.group.members:
        await world.press(user, "Vote", card)
        await answer(world, user, TASTE)
    await world.wait(UNDO_WINDOW)
    assert world.result().text.startswith("🏆 Thai")
    await world.press(world.bo, "Details", world.result())
    assert "head to head" in aside(world, world.bo).text
    for posted in (0, 1, 1):
        assert sum(bool(message.photo) for message in world.group.bot_messages) == posted
        await world.press(world.bo, "Post the chart", aside(world, world.bo))
    assert not any(word in public(world) for word in ("Noted", "Which", "head to head"))
    refused = [call for call in world.telegram.calls if "Forbidden" in call.outcome]
    assert not refused and not any(user.private.messages for user in world.group.members)


async def test_one_ballot_follows_a_member_and_comes_back_after_vanishing(world):
    card = await world.open()
    await world.press(world.bo, "Vote", card)
    button = aside(world, world.bo).button("Sushi")
    for _ in range(2):
        await world.press(world.bo, button, aside(world, world.bo))
    world.telegram.ephemeral.vanish()
    await world.press(world.bo, "Vote", card)
    assert choices(aside(world, world.bo)) == ["Thai", "Pizza", "Tacos"]
    await world.press(world.bo, "Vote in private", card)
    await world.press(world.bo, "Tacos")
    await world.press(world.bo, "Vote", card)
    await answer(world, world.bo, TASTE)
    await world.press(world.bo, "My ballot", aside(world, world.bo))
    assert "Sushi > Tacos" in aside(world, world.bo).text
    assert "type a ranking such as" not in aside(world, world.bo).text
    await world.press(world.bo, "Withdraw", aside(world, world.bo))
    assert "0 of 4 voted" in card.text
    await world.press(world.bo, "Undo", aside(world, world.bo))
    assert "1 of 4 voted" in card.text


@pytest.mark.parametrize("server", ["refuses", "limits", "ignores"])
@pytest.mark.parametrize("midway", [False, True])
async def test_a_failure_opens_the_private_chat_and_nothing_leaks(world, server, midway):
    card = await world.open()
    await world.press(world.bo, "Vote", card)
    await world.press(world.bo, "Sushi", aside(world, world.bo))
    world.telegram.ephemeral.server = server
    await world.press(world.bo, *(("Tacos", aside(world, world.bo)) if midway else ("Vote", card)))
    assert "Sushi" not in choices(world.screen(world.bo)) and world.screen(world.bo).labels
    calls = len(world.telegram.calls)
    await world.press(world.cy, "Vote", card)
    assert choices(world.screen(world.cy)) == TASTE
    is_tried = any("phemeral" in str(call) for call in list(world.telegram.calls)[calls:])
    assert is_tried == (server == "refuses")  # One member's refusal says nothing about another.
    assert "Which" not in public(world) and world.group.bot_messages[-1] is card


async def test_a_second_vote_with_no_answer_between_opens_the_private_chat(world):
    card, other = await world.open(), await world.open("Drinks? Tea, Coffee")
    world.telegram.ephemeral.arrive = False
    assert not (await world.press(world.bo, "Vote", card)).url
    assert not (await world.press(world.bo, "Vote", other)).url
    assert (await world.press(world.bo, "Vote", card)).url
    assert choices(world.screen(world.bo)) == TASTE
    await world.press(world.bo, "Tea", other)
    assert not (await world.press(world.bo, "Vote", other)).url


async def test_one_members_error_moves_nobody_else(world):
    card = await world.open()
    world.telegram.faults.refuse(400, "Bad Request: USER_NOT_PARTICIPANT", method="sendMessage")
    assert (await world.press(world.bo, "Vote", card)).url
    assert not (await world.press(world.cy, "Vote", card)).url
    assert choices(aside(world, world.cy)) == TASTE


async def test_a_short_429_is_waited_out(world):
    card = await world.open()
    await world.press(world.bo, "Vote", card)
    world.telegram.faults.flood(retry_after=1, method="editEphemeralMessageText")
    started = time.monotonic()
    assert not (await world.press(world.bo, "Sushi", aside(world, world.bo))).url
    assert time.monotonic() - started >= 1
    assert choices(aside(world, world.bo)) == ["Thai", "Pizza", "Tacos"]


async def test_in_a_busy_chat_a_new_ballot_gives_way_and_only_the_last_edit_follows(
    world, monkeypatch
):
    monkeypatch.setattr(asides, "SPINNER_SECONDS", 0.5)
    card = await world.open()
    await world.press(world.bo, "Vote", card)
    ballot, is_busy = aside(world, world.bo), True
    monkeypatch.setattr(asides.Asides, "_delay", lambda *_: 1 if is_busy else 0)
    late = await world.press(world.cy, "Vote", card)
    assert "busy" in late.answer_text and not late.url and not world.group.only_for(world.cy)
    for label in ("Sushi", "Stop asking"):
        press = world.bo.press(ballot, label)
        await world.telegram.until(lambda press=press: press.answered)
        assert "busy" in press.answer_text and not press.url
    is_busy = False
    await world.settle()
    assert len(ballot.edits) == 1 and "won't ask you any more" in ballot.text
    assert "1 of 4 voted" in card.text


async def test_a_crowd_that_taps_vote_at_once_draws_no_429(world, monkeypatch):
    monkeypatch.setattr(asides, "SPINNER_SECONDS", 0.5)
    card = await world.open(chat=(group := world.add_group("Club", world.add_people(12))))
    await world.restart(flood_limits=True)
    world.telegram.world.flood = FloodLimits(time.monotonic, enabled=True)
    presses = [user.press(card, "Vote") for user in group.members]
    await world.settle()
    assert world.telegram.flood_refusals == 0 and not any(press.url for press in presses)
    assert all(bool(group.only_for(p.user)) != ("busy" in p.answer_text) for p in presses)
    assert any(group.only_for(user) for user in group.members)


async def test_those_who_allow_it_are_called_back_and_the_rest_get_a_nameless_nudge(world):
    names = list("ABCDEFGHIJKL")
    card = await world.open(f"Letter? {', '.join(names)}")
    tastes = {world.ann: names, world.bo: names[::-1]}
    for user, taste in tastes.items():
        await world.press(user, "Vote", card)
        await answer(world, user, taste)
    assert "Let me message you" in aside(world, world.ann).labels
    await world.wait(20 * HOUR)
    nudges = [m for m in world.group.bot_messages if "could settle" in m.text]
    assert len(nudges) == 2 and not any(name in nudges[0].text for name in ("Ann", "Bo"))
    await world.whisper(world.bo, "/start")
    await world.wait(HOUR)
    assert world.pings(world.bo) and not world.ann.private.messages
    await world.answer(world.bo, tastes[world.bo])
    await world.press(world.ann, "Vote", nudges[0])
    await answer(world, world.ann, names)
    await world.answer(world.bo, tastes[world.bo])
    await world.wait(12 * HOUR)
    assert "not certain" not in world.result().text.lower()


@pytest.mark.parametrize(("text", "label"), [("3", "Vote: Sushi"), ("I vote sushi", "Sushi")])
async def test_a_reply_to_the_card_is_offered_back_as_a_vote(world, text, label):
    card = await world.open()
    assert await world.say(world.bo, "so hungry", reply_to=card) == ""
    await world.say(world.bo, text, reply_to=card)
    offer = world.group.bot_messages[-1]
    assert "0 of 4 voted" in card.text
    assert "is for the person" in (await world.press(world.cy, offer.buttons[0], offer)).answer_text
    assert label in offer.labels[0]
    await world.press(world.bo, offer.buttons[0], offer)
    assert "1 of 4 voted" in card.text and "Sushi" not in choices(aside(world, world.bo))
    assert offer.text == "✓"
    await world.say(world.ann, "/cancel")
    assert "has ended" in await world.say(world.cy, "sushi", reply_to=card)


@pytest.mark.parametrize("text", ["sushi", "/rank sushi > thai"])
async def test_typing_to_the_ballot_is_answered_in_secret(world, text):
    await world.press(world.bo, "Vote", await world.open())
    assert await world.say(world.bo, text, reply_to=aside(world, world.bo)) == ""
    assert "haven't counted that" in aside(world, world.bo).text


async def test_the_group_is_told_of_a_shortlist_and_an_old_ballot_leads_to_it(world):
    card = await world.open("Party\nPlace: home, bar\nFood: pie, soup\ncloses: 1h", command="build")
    for user in (world.bo, world.cy):
        await world.press(user, "Vote", card)
        await world.press(user, aside(world, user).buttons[0], aside(world, user))
    await world.wait(HOUR / 2)
    assert public(world).count("shortlist is ready") == 1 and "Nearly" not in public(world)
    await world.wait(HOUR)
    await world.say(world.ann, "/reopen")
    await world.press(world.bo, aside(world, world.bo).buttons[0], aside(world, world.bo))
    assert len(choices(aside(world, world.bo))) == 4


async def test_outsiders_and_other_rooms_get_nowhere(world):
    card = await world.open()
    await world.press(world.bo, "Vote", card)
    data = aside(world, world.bo).button("Thai").data
    other = await world.open(LUNCH, world.add_group("Other", [world.bo]))
    press = world.bo.forge_press(other, data)
    world.group.kick(world.cy)
    refusal = await world.press(world.cy, "Vote", card)
    assert press.alert and refusal.alert and not world.group.only_for(world.cy)
    assert "0 of 3 voted" in card.text


async def test_fifty_long_names_with_notes_fit_an_edit(world):
    lines = [f"{number} {'long name ' * 4}| {'a note ' * 4}" for number in range(50)]
    card = await world.open("\n".join(["A long question " * 15, *lines]))
    await world.press(world.bo, "Vote", card)
    for _ in range(2):
        await world.press(world.bo, aside(world, world.bo).buttons[0], aside(world, world.bo))
    await world.press(world.bo, "Can't do", aside(world, world.bo))
    assert "can't you do" in aside(world, world.bo).text and not world.bo.private.messages
