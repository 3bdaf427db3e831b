"""One vote in several chats, through inline mode."""

import pytest

from regretless_bot.platforms.telegram.checkup import check_telegram
from regretless_bot.runtime.housekeeping import erase_if_ended
from tests.support.running import TASTE, restart_with
from tests.support.world import LUNCH, settings_for

DAY = 24 * 3600


@pytest.fixture
def eve(world):
    return world.telegram.add_user("Eve")


async def search(world, user, chat, text=""):
    found = user.search(chat, text)
    await world.settle()
    assert found.answered
    return found


async def send_to(world, friend, text=""):
    """Ann shares a card in her own chat with this person."""
    chat = world.telegram.add_direct_chat(world.ann, friend)
    copy = (await search(world, world.ann, chat, text)).send()
    await world.settle()
    return copy


async def without_a_group(world, text=LUNCH):
    await world.whisper(world.ann, f"/vote {text}")
    await world.press(world.ann, "Share in any chat")
    return next(m for m in reversed(world.ann.private.messages) if m.text.startswith("🗳"))


async def share(world):
    assert "Anyone who sees a shared card" in await world.say(world.ann, "/share")
    await world.press(world.ann, "Share", world.group.bot_messages[-1])


async def fill_in(world, user, card, taste=TASTE):
    for name in taste[:-1]:
        await world.press(user, name, card)


async def test_a_vote_with_no_group_counts_each_person_once_and_every_copy_shows_the_result(world):
    ann, bo, cy = world.ann, world.bo, world.cy
    card = await without_a_group(world)
    first = await send_to(world, bo, card.button("Share").query)
    club = world.telegram.add_group("No bot here", ann, [bo, cy])
    second = (await search(world, ann, club, "where")).send()
    assert "Anyone who sees a card can vote" in first.text and "Share" not in first.labels
    await world.press(bo, TASTE[0], first)
    assert TASTE[1] in (await world.press(bo, TASTE[1], second)).answer_text
    assert "1 voted" in first.text and first.text == second.text
    await fill_in(world, ann, card)
    await world.join(cy, second, " > ".join(TASTE))
    await world.restart()
    await world.whisper(ann, "/close")
    assert first.text == second.text == world.result(ann.private).text
    assert first.text.startswith(f"🏆 {TASTE[0]}") and "3 voted" in first.text
    assert not first.labels and not bo.private.messages
    await world.whisper(ann, "/reopen")
    assert first.text.startswith("🗳") and "Vote" in first.labels


async def test_a_groups_vote_stays_closed_to_outsiders_until_its_organiser_shares_it(world, eve):
    card = await world.open()
    [vote] = await world.votes()
    assert not (await search(world, world.ann, world.group, vote.id)).results
    assert "Only admins" in await world.say(world.bo, "/share")
    await without_a_group(world, "Other? Tea, Coffee")
    other = await send_to(world, eve)
    for forged in (card.button("Thai").data, f"c:{vote.id}:close"):
        press = eve.forge_press(other, forged)
        await world.settle()
        assert "no longer in use" in press.answer_text and "Other?" in other.text
    assert "Thai" not in await world.whisper(eve, f"/start {vote.id}")
    assert not (await world.votes())[0].members

    await share(world)
    assert not (await search(world, world.bo, world.group, vote.id)).results
    copy = await send_to(world, eve, vote.id)
    await world.press(eve, "Thai", copy)
    assert "1 voted" in card.text and "Anyone who sees a card" in card.text
    eve.forge_press(copy, f"c:{vote.id}:close")
    await world.settle()
    assert (await world.votes())[0].is_open


async def test_those_who_come_by_a_shared_card_make_no_crowd_around_a_member(world):
    card = await world.open()
    await share(world)
    await fill_in(world, world.bo, card, TASTE[::-1])
    for stranger in world.add_people(3):
        await fill_in(world, stranger, copy := await send_to(world, stranger))
    await world.say(world.ann, "/close")
    assert (await world.votes())[0].outcome.withheld and "4 voted" in copy.text


async def test_without_feedback_a_copy_is_found_by_its_first_press(world, eve):
    world.telegram.inline.gives_feedback = False
    card = await without_a_group(world, f"{LUNCH}\nshuffle: on")
    copy, deleted = await send_to(world, eve), await send_to(world, world.bo)
    await world.join(world.bo, deleted, " > ".join(TASTE))
    world.ann.delete(deleted)
    await world.wait(2 * DAY)
    assert "🏆" not in copy.text and "Vote" not in card.labels
    assert "has ended" in (await world.press(eve, "Vote", copy)).answer_text
    assert copy.text.startswith(f"🏆 {TASTE[0]}")


async def test_a_tied_copy_leads_to_the_runoff_and_then_shows_its_winner(world, eve):
    card = await without_a_group(world, "Drink? Tea, Coffee")
    copy = await send_to(world, eve)
    await world.press(eve, "Tea", copy)
    await world.press(world.ann, "Coffee", card)
    await world.whisper(world.ann, "/close")
    await world.press(world.ann, "Runoff", world.result(world.ann.private))
    await world.join(eve, copy, "Tea > Coffee")
    await world.wait(DAY)
    assert copy.text.startswith("🏆 Tea")


async def test_a_forgotten_organisers_vote_runs_on_and_retention_erases_its_copies(world, eve):
    await without_a_group(world)
    copy, [vote] = await send_to(world, eve), await world.votes(world.ann)
    await fill_in(world, eve, copy)
    await world.forget(world.ann)
    await world.restart()
    await world.wait(2 * DAY)
    assert copy.text.startswith(f"🏆 {TASTE[0]}") and not world.results(world.ann.private)
    store = world.bot.store
    await erase_if_ended(store, vote.id, world.now)
    await world.restart()
    await world.stop()
    stored = world.database.read_bytes()
    assert copy.inline_id.encode() not in stored and str(world.ann.id).encode() not in stored


async def test_allowed_chats_keep_strangers_from_sharing_and_from_shared_cards(world, eve):
    await restart_with(world, allowed_chats={world.group.id})
    card = await without_a_group(world)
    vote_id, copy = card.button("Share").query, await send_to(world, eve)
    found = await search(world, eve, copy.chat, vote_id)
    assert not (found.results or found.start_payload) and "only for members" in copy.text
    assert "only for members" in (await world.press(eve, "Thai", copy)).answer_text
    assert "only for members" in await world.whisper(eve, f"/start {vote_id}")
    await world.press(world.bo, "Thai", await send_to(world, world.bo))
    assert "1 voted" in copy.text


async def test_a_search_offers_to_prepare_a_vote(world, eve):
    found = await search(world, eve, eve.private, "anything")
    assert "What is being decided?" in await world.whisper(eve, f"/start {found.start_payload}")


async def test_inline_mode_that_is_off_is_named_and_not_offered(world):
    world.telegram.inline.is_on = False
    await world.restart()
    await world.open()
    assert "Sharing is off" in await world.say(world.ann, "/share")
    await world.whisper(world.ann, f"/vote {LUNCH}")
    assert "Share in any chat" not in world.screen(world.ann).labels
    findings = [each async for each in check_telegram(settings_for(world.telegram), None, 0)]
    assert [each.grade for each in findings if "/setinline " in each.text] == ["note"]


async def test_a_copy_takes_nominations_and_marks(world, eve):
    await without_a_group(world, "Book?\nnominations: 1h")
    copy = await send_to(world, eve)
    assert "reply" not in copy.text and "Anyone who sees" in copy.text
    await world.press(eve, "Nominate", copy)
    await world.whisper(eve, "/add Emma")
    assert "1. Emma" in copy.text
    await world.whisper(world.ann, "/when Meet?\nMon-Wed next week 10:00")
    await world.press(world.ann, "Share in any chat")
    await world.press(eve, "The rest are fine", copy := await send_to(world, eve))
    assert "Meet?" in copy.text and "1 voted" in copy.text


async def test_the_details_of_a_vote_with_no_group_come_in_private(world):
    await world.restart(ballots_in_groups=True)
    await without_a_group(world)
    for user in (world.bo, world.cy, world.di):
        await fill_in(world, user, await send_to(world, user))
    await world.whisper(world.ann, "/close")
    await world.press(world.ann, "Details", world.result(world.ann.private))
    assert any(m.text.startswith("Details") for m in world.ann.private.bot_messages)


async def test_a_reply_to_a_copy_is_about_its_own_vote_or_is_refused(world):
    await world.open("Solo? Yes, No")
    await world.whisper(world.bo, "/vote Film? Up, Heat")
    await world.press(world.bo, "Share in any chat")
    foreign = (await search(world, world.bo, world.group, "Film")).send()
    for command in ("/close", "/status", "/add Jaws"):
        assert "That is a shared card" in await world.say(world.ann, command, reply_to=foreign)
    await world.open()
    await world.say(world.ann, "/share Where")
    await world.press(world.ann, "Share", world.group.bot_messages[-1])
    own = (await search(world, world.ann, world.group, "Where")).send()
    await world.say(world.ann, "/close", reply_to=own)
    assert "That is a shared card" in await world.say(world.ann, "/close", reply_to=own)
    assert [vote.names for vote in await world.votes() if vote.is_open] == [["Yes", "No"]]
