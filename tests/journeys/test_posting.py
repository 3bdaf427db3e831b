"""A vote is prepared in private, and posted to a group now or later."""

import pytest

from tests.support.pictures import LOGOS, album, logos_in
from tests.support.running import restart_with
from tests.support.world import LUNCH

HOUR, DAY = 3600, 24 * 3600


async def pick(world, user, group):
    await world.press(user, "Post to a group")
    user.pick_group(group)
    await world.settle()
    return world.screen(user).text


async def schedule(world, when, text=LUNCH, user=None, group=None):
    user = user or world.ann
    await world.whisper(user, f"/vote {text}")
    await pick(world, user, group or world.group)
    await world.press(user, "Post later")
    await world.whisper(user, when)
    return await world.press(user, "Schedule")


async def test_a_vote_is_typed_step_by_step_and_posted_with_the_groups_defaults(world):
    ann = world.ann
    await world.say(ann, "/settings rule: plurality")
    before = world.group.bot_messages
    await world.whisper(ann, "/vote")
    await world.press(ann, "Pick one")
    await world.whisper(ann, "Where do we eat?")
    await world.whisper(ann, "Thai\nPizza\nSushi")
    await world.press(ann, "3 hours")
    assert "For “Lunch club”" in await pick(world, ann, world.group)
    assert world.group.bot_messages == before and not ann.private.picker
    draft = world.screen(ann)
    button = draft.button("Post now")
    await world.press(ann, button, draft)
    await world.press(ann, button, draft)
    [vote] = await world.votes()
    assert (vote.names, vote.terms.rule) == (["Thai", "Pizza", "Sushi"], "plurality")
    assert (vote.size, vote.deadline, vote.has_draft) == (4, world.now + 3 * HOUR, False)
    assert draft.text == "Posted “Where do we eat?” in “Lunch club”."
    assert "not in an open vote" in await world.whisper(ann, "Thai")


async def test_a_set_time_outlasts_pruning_a_restart_and_an_upgrade_of_the_group(world):
    small = world.add_group("Small", [world.bo], kind="group")
    await schedule(world, "in 10 days", f"{LUNCH}\ncloses: 2h", group=small)
    small.migrate()
    await world.settle()
    await world.wait(10 * DAY - 60)
    await world.restart()
    assert not await world.votes(small)
    await world.wait(60)
    await world.restart()
    [vote] = await world.votes(small)
    assert (vote.opened_at, vote.deadline) == (world.now, world.now + 2 * HOUR)


async def test_a_member_may_post_only_where_the_group_allows_it(world):
    await world.whisper(world.bo, f"/vote {LUNCH}")
    assert "openers: everyone" in await pick(world, world.bo, world.group)
    await world.say(world.ann, "/settings openers: everyone")
    world.bo.pick_group(world.group)
    await world.settle()
    world.group.hide_members = True
    world.group.leave(world.bo)
    assert "Only admins" in (await world.press(world.bo, "Post now")).answer_text
    assert not await world.votes()


@pytest.mark.parametrize("change", ["demoted", "bot removed", "unlisted"])
async def test_the_right_to_post_is_checked_again_when_the_time_comes(world, change):
    world.group.promote(world.bo)
    await schedule(world, "in 2 hours", user=world.bo)
    if change == "unlisted":
        await restart_with(world, allowed_chats={-5})
    else:
        world.group.demote(world.bo) if change == "demoted" else world.group.remove_bot()
    await world.wait(3 * HOUR)
    assert not await world.votes() and "could not post" in world.screen(world.bo).text
    await world.press(world.bo, "Change")
    assert "Sushi" in world.screen(world.bo).text


@pytest.mark.parametrize("way", ["Cancel", "Change", "forget"])
async def test_nothing_is_posted_that_was_taken_back(world, way):
    await schedule(world, "in 2 hours")
    await (world.forget(world.ann) if way == "forget" else world.press(world.ann, way))
    await world.wait(DAY)
    assert not await world.votes()


async def test_a_deadline_before_the_posting_is_refused(world):
    press = await schedule(world, "in 2 days", f"{LUNCH}\ncloses: tomorrow 18:00 UTC")
    assert "deadline comes before" in press.answer_text


async def test_allowed_chats_keep_strangers_and_their_groups_out(world):
    other = world.add_group("Other", [])
    await restart_with(world, allowed_chats={world.group.id})
    assert "only for members" in await world.whisper(world.telegram.add_user("Eve"), "/vote")
    await world.whisper(world.ann, f"/vote {LUNCH}")
    assert "only in the groups" in await pick(world, world.ann, other)


async def test_a_scheduled_vote_keeps_its_pictures(world):
    await world.whisper(world.ann, "/vote Which logo?")
    world.ann.send_album(world.ann.private, album())
    await world.settle()
    await pick(world, world.ann, world.group)
    for label in ("Post later", "In 1 day", "Schedule"):
        await world.press(world.ann, label)
    await world.wait(DAY)
    [sheet] = [message.photo for message in world.group.bot_messages if message.photo]
    assert logos_in(sheet.content) == set(LOGOS)


@pytest.mark.parametrize("has_group", [False, True])
@pytest.mark.parametrize("words", ["post it tomorrow 9am", "poste es morgen 9 Uhr"])
async def test_a_time_to_post_may_be_typed_and_goes_by_the_groups_clock(world, words, has_group):
    ann = world.ann
    await world.say(ann, "/settings time zone: Asia/Tokyo")
    await world.whisper(ann, f"/vote {LUNCH}")
    await world.whisper(ann, "Post office")
    if has_group:
        await pick(world, ann, world.group)
        assert "When shall I post it?" in await world.whisper(ann, "post it later")
    await world.whisper(ann, words)
    if not has_group:
        ann.pick_group(world.group)
        await world.settle()
    await world.press(ann, "Schedule")
    await world.wait(DAY)
    [vote] = await world.votes()
    assert vote.opened_at % DAY == 0 and vote.names[-1] == "Post office"


async def test_a_draft_in_a_group_says_where_to_schedule(world):
    await world.say(world.ann, "/vote Lunch?")
    await world.say(world.ann, "Thai\nPizza", reply_to=world.group.bot_messages[-1])
    draft = world.group.bot_messages[-1]
    assert "private chat" in await world.say(world.ann, "post it in 2 hours", reply_to=draft)


async def test_status_in_private_lists_ones_own_votes(world):
    await schedule(world, "in 2 hours")
    waiting = await world.whisper(world.ann, "/status")
    assert "Where do we eat?" in waiting and "I'll post it" in waiting and "not in" not in waiting
    await world.wait(2 * HOUR)
    await world.whisper(world.ann, "/vote Film? Up, Heat")
    await world.press(world.ann, "Share in any chat")
    status = await world.whisper(world.ann, "/status")
    assert "Where do we eat?" in status and "Film?" in status and "I'll post it" not in status
