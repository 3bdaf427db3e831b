"""What a bot hears and may do in the stand-in's groups, forums and channels."""

import pytest
from telegram import (
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    Update,
)
from telegram.error import BadRequest, ChatMigrated, Forbidden

from regretless_bot.playground.standin import NotPossible
from tests.support import standin_club
from tests.support.standin_club import open_club, refused

club = standin_club.club


async def test_privacy_mode(club):
    group, bo, card = club.group, club.bo, await club.card()
    for text in ["hello", "@regretless_bot hi", "/go@another_bot", "so /go", "/bare"]:
        bo.say(group, text)
    bo.say(group, "a reply", reply_to=card)
    group.other_bot_says("Beep")
    bo.say(group, "/lost")
    bo.say(group, "/go@Regretless_Bot")
    assert await club.heard() == ["/bare", "a reply", "/go@Regretless_Bot"]
    group.promote(club.telegram.bot)
    await club.updates()
    bo.say(group, "hello")
    assert await club.heard() == ["hello"]


async def test_privacy_mode_off():
    async with open_club(privacy_mode=False) as club:
        club.bo.say(club.group, "hello")
        assert await club.heard() == ["hello"]


async def test_an_edited_command_arrives_again(club):
    club.ann.edit(club.ann.say(club.group, "/vote a"), "/vote b")
    first, second = await club.updates()
    assert (first.message.text, second.edited_message.text) == ("/vote a", "/vote b")
    assert first.message.id == second.edited_message.id


async def test_muted_kicked_and_gone(club):
    group = club.group
    for change, error, reason in [
        (group.mute_bot, BadRequest, "not enough rights to send text"),
        (group.remove_bot, Forbidden, "kicked from the supergroup chat"),
        (group.delete, Forbidden, "group chat was deleted"),
    ]:
        change()
        with refused(error, reason):
            await club.card()
    changes = [u.my_chat_member for u in await club.updates() if u.my_chat_member]
    assert [change.new_chat_member.status for change in changes] == ["restricted", "kicked"]
    other = club.add_group(kind="group")
    await club.bot.leave_chat(other.id)
    with refused(Forbidden, "not a member of the group chat"):
        await club.card(other)


async def test_member_updates_need_admin_rights_and_a_request(club):
    async def statuses_after_a_round_trip():
        club.group.leave(club.bo)
        club.group.join(club.bo)
        updates = await club.updates()
        assert any(u.message and u.message.left_chat_member for u in updates)
        return [u.chat_member.new_chat_member.status for u in updates if u.chat_member]

    await club.updates(allowed_updates=Update.ALL_TYPES)
    assert await statuses_after_a_round_trip() == []
    club.group.promote(club.telegram.bot)
    assert await statuses_after_a_round_trip() == ["left", "member"]
    await club.updates(allowed_updates=[])
    assert await statuses_after_a_round_trip() == []


async def test_member_lookups(club):
    bot, group = club.bot, club.group
    outsider = club.telegram.add_user("Di")
    outsider.start()
    group.promote(club.cy)
    assert (await bot.get_chat(group.id)).title == "Lunch"
    assert await bot.get_chat_member_count(group.id) == 4
    admins = await bot.get_chat_administrators(group.id)
    assert [admin.status for admin in admins] == ["creator", "administrator"]
    assert (await bot.get_chat_member(group.id, outsider.id)).status == "left"
    with refused(BadRequest, "user not found"):
        await bot.get_chat_member(group.id, club.bo.id)
    club.bo.start()
    group.mute(club.bo)
    assert (await bot.get_chat_member(group.id, club.bo.id)).is_member
    group.hide_members = True
    with refused(BadRequest, "chat_admin_required"):
        await bot.get_chat_member(group.id, club.bo.id)
    group.kick(club.bo)
    assert await bot.get_chat_member_count(group.id) == 3


async def test_senders_that_are_not_people(club):
    channel = club.telegram.add_group("News", club.bo, kind="channel")
    club.ann.say(club.group, "/a", anonymous=True)
    club.bo.say(club.group, "/b", as_channel=channel)
    club.bo.post_with_discussion(channel, club.group, "/c")
    assert [(u.message.from_user.id, u.message.sender_chat.id) for u in await club.updates()] == [
        (1087968824, club.group.id),
        (136817688, channel.id),
        (777000, channel.id),
    ]
    with pytest.raises(NotPossible, match="admin"):
        club.bo.say(club.group, "/a", anonymous=True)


async def test_channels(club):
    channel = club.add_group(kind="channel", admin=True)
    club.ann.say(channel, "/vote")
    club.bo.press(await club.card(channel), "Thai")
    _, post, press = await club.updates()
    assert (post.channel_post.from_user, post.channel_post.sender_chat.id) == (None, channel.id)
    assert press.callback_query.from_user.id == club.bo.id
    with pytest.raises(NotPossible, match="may not write"):
        club.bo.say(channel, "Hi")
    channel.demote(club.telegram.bot)
    with refused(BadRequest, "need administrator rights"):
        await club.card(channel)


async def test_forum_topics(club):
    forum = club.add_group(forum=True)
    topic = forum.add_topic("Food")
    club.bo.say(forum, "/general")
    club.bo.say(forum, "/food", topic=topic)
    general, food = (update.message for update in (await club.updates())[-2:])
    assert (general.message_thread_id, food.message_thread_id) == (None, topic)
    assert food.is_topic_message and food.reply_to_message.forum_topic_created.name == "Food"
    await food.reply_text("Here")
    assert forum.messages[-1].topic == topic
    with refused(BadRequest, "thread not found"):
        await club.bot.send_message(forum.id, "x", message_thread_id=1)
    forum.close_topic(topic)
    with refused(BadRequest, "topic_closed"):
        await food.reply_text("Here")
    forum.delete_topic(topic)
    with refused(BadRequest, "thread not found"):
        await club.bot.send_message(forum.id, "x", message_thread_id=topic)


async def test_a_reply_thread_is_not_a_topic(club):
    card = await club.card()
    club.bo.say(club.group, "Yes", reply_to=card)
    (update,) = await club.updates()
    assert (update.message.message_thread_id, bool(update.message.is_topic_message)) == (
        card.id,
        False,
    )


async def test_migration(club):
    group = club.add_group(kind="group")
    old_id, card = group.id, await club.card(group)
    group.migrate()
    club.bo.press(card, "Thai")
    moved_to, moved_from, press = (await club.updates())[-3:]
    assert (moved_to.message.chat_id, moved_to.message.migrate_to_chat_id) == (old_id, group.id)
    assert moved_from.message.migrate_from_chat_id == press.effective_chat.id == old_id
    with pytest.raises(ChatMigrated) as error:
        await club.bot.send_message(old_id, "x")
    assert error.value.new_chat_id == group.id != old_id
    await club.bot.edit_message_text("Moved", old_id, card.id)
    await club.card(group)
    assert [message.text for message in group.bot_messages] == ["Moved", "Pick"]


async def test_the_narrowest_menu_is_shown(club):
    await club.bot.set_my_commands([("help", "Help")])
    await club.bot.set_my_commands([("status", "Status")], BotCommandScopeAllGroupChats())
    await club.bot.set_my_commands([("vote", "Vote")], BotCommandScopeAllChatAdministrators())
    assert club.telegram.menu(club.ann, club.group) == {"vote": "Vote"}
    assert club.telegram.menu(club.bo, club.group) == {"status": "Status"}
    assert club.telegram.menu(club.ann, club.ann.private) == {"help": "Help"}
    with refused(BadRequest, "bot_command_invalid"):
        await club.bot.set_my_commands([("Vote", "Vote")])
