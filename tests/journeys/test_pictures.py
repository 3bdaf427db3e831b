"""Pictures as options in a chat, from the album to the day that they are erased."""

import sqlite3
from contextlib import closing

from regretless_bot import limits
from regretless_bot.runtime.housekeeping import Housekeeper
from regretless_bot.storage.backups import back_up
from tests.journeys.test_sharing import send_to
from tests.support.pictures import LOGOS, album, logos_in, plain

DAY = 24 * 3600
FOX_FIRST = "Fox > Owl > Bear"


def draft(world, chat=None):
    return [m for m in (chat or world.group).bot_messages if m.text.startswith("📝")][-1]


def shown(chat):
    return [logos_in(message.photo.content) for message in chat.bot_messages if message.photo]


def stored(database):
    with closing(sqlite3.connect(database)) as connection:
        return [content for (content,) in connection.execute("SELECT content FROM pictures")]


async def drafted(world, text="Which logo?", photos=None):
    await world.say(world.ann, f"/vote {text}")
    world.ann.send_album(world.group, photos or album(), reply_to=draft(world))
    await world.settle()
    return draft(world)


async def opened(world, text="Which logo?"):
    await world.press(world.ann, "Open", await drafted(world, text))
    return world.group.bot_messages[-1]


async def test_an_album_is_seen_above_the_card_and_in_private_and_the_winner_is_shown(world):
    card = await opened(world)
    assert "1. Fox\n2. Owl\n3. Bear" in card.text
    assert world.group.bot_messages[-2].photo and shown(world.group) == [set(LOGOS)]
    assert len(world.group.bot_messages) == 5  # With the greeting. The draft moved once.
    for user in (world.ann, world.bo, world.cy):
        await world.join(user, card, "Owl > Fox > Bear")
    await world.restart()
    await world.whisper(world.bo, "/mine")
    assert shown(world.bo.private) == [set(LOGOS)] and world.bo.private.bot_messages[0].photo
    await world.say(world.ann, "/close")
    assert "Owl" in world.result().text and shown(world.group) == [set(LOGOS), {"Owl"}]


async def test_a_ballot_in_the_group_quotes_the_pictures(world):
    await world.restart(ballots_in_groups=True)
    await world.press(world.bo, "Vote", await opened(world))
    [ballot] = world.group.only_for(world.bo)
    assert logos_in(ballot.reply_to.photo.content) == set(LOGOS)


async def test_an_album_may_have_the_command_as_its_caption(world):
    chat = world.add_group("Studio", [world.bo], bot_is_admin=True)
    world.bo.send_album(chat, album())
    world.ann.send_album(chat, album(["/vote Which logo?\ngoal: top2\nFox\nOwl\nBear", "", ""]))
    await world.settle()
    assert chat.bot_messages[1:] == [draft(world, chat)] and "❓" not in draft(world, chat).text
    await world.press(world.ann, "Open", draft(world, chat))
    [vote] = await world.votes(chat)
    contents = [
        await world.bot.store.database.value(
            "SELECT content FROM pictures WHERE id = ?", option.picture
        )
        for option in vote.options
    ]
    assert [logos_in(content) for content in contents] == [{name} for name in vote.names]


async def test_in_private_pictures_need_no_reply_and_a_shared_card_leads_to_them(world):
    ann, bo, (fox, owl, bear) = world.ann, world.bo, album()
    await world.whisper(ann, "/vote Which logo?")
    sent, _ = ann.send_album(ann.private, [fox, owl])
    await world.whisper(ann, "", document=("cat.png", b"?"), album=sent.album)
    assert "left out" in world.screen(ann).text
    assert "3. Bear" in await world.whisper(ann, bear[0], photo=bear[1])
    await world.press(ann, "Share in any chat")
    copy = await send_to(world, bo)
    assert "Vote in private to see the pictures" in copy.text
    await world.press(bo, next(label for label in copy.labels if "Vote" in label), copy)
    assert shown(bo.private) == [set(LOGOS)]


async def test_in_privacy_mode_the_draft_asks_for_the_rest_of_the_album(world):
    world.ann.send_album(world.group, album(["/vote Which logo?", "", ""]))
    await world.settle()
    assert "only one picture of your album. Send the others as a reply" in draft(world).text
    sent = world.ann.send_album(world.group, album(["", "", ""]), reply_to=draft(world))
    await world.settle()
    assert "3. Picture 3" in draft(world).text and "4." not in draft(world).text
    world.ann.edit(sent[1], "Owl | by Cy")
    await world.settle()
    assert "2. Owl (🖼) – by Cy" in draft(world).text
    await world.say(world.ann, "remove Picture 3", reply_to=draft(world))
    await world.press(world.ann, "Open", draft(world))
    assert shown(world.group) == [{"Fox", "Owl"}]


async def test_the_question_may_follow_the_pictures(world):
    asking = await drafted(world, "")
    assert "Pictures so far: 3" in asking.text
    assert "3. Bear" in await world.say(world.ann, "Which logo", reply_to=asking)


async def test_what_is_left_out_is_named_and_the_draft_stays(world):
    ann, before = world.ann, await drafted(world)
    for file, cause in [(b"<svg/>", "not a JPEG"), (bytes(limits.MAX_PICTURE_BYTES + 1), "10 MB")]:
        reply = await world.say(ann, "Cat", document=("cat.png", file), reply_to=draft(world))
        assert "A picture was left out" in reply and cause in reply and "3. Bear" in reply
    world.bo.send_album(world.group, album(), reply_to=before)
    await world.settle()
    assert sum("admins" in message.text for message in world.group.bot_messages) == 1
    for start in (0, 10):
        photos = [("", plain((12 * n, 0, 90))) for n in range(start, start + 10)]
        ann.send_album(world.group, photos, reply_to=before)
    await world.settle()
    assert "up to 20 pictures" in world.group.bot_messages[-1].text
    assert "Pictures so far: 20" in draft(world).text and len(stored(world.database)) == 20
    await world.press(ann, "Cancel", draft(world))
    assert stored(world.database) == []
    assert "not times" in await world.say(ann, "/when Sync?\nMon, Tue 10:00", photo=plain("red"))


async def test_a_picture_can_be_added_later_and_a_group_may_forbid_photos(world):
    world.group.forbidden.add("photos")
    await world.press(world.ann, "Open", await drafted(world, photos=album()[:2]))
    notice, card = world.group.bot_messages[-2:]
    assert "Vote in private to see the pictures" in notice.text
    for change in ("/add Bear", "/remove Bear"):
        await world.say(world.ann, change)
    await world.say(world.ann, "/add Bear", photo=plain("green"))
    await world.join(world.bo, card)
    assert shown(world.bo.private) == [set(LOGOS)]


async def test_a_runoff_and_another_round_keep_the_pictures(world):
    card = await opened(world)
    await world.join(world.bo, card, FOX_FIRST)
    await world.join(world.cy, card, "Owl > Fox > Bear")
    await world.say(world.ann, "/close")
    await world.press(world.ann, "Runoff", world.result())
    assert shown(world.group)[1:] == [{"Fox", "Owl"}] * 2
    await world.say(world.ann, "/cancel")
    await world.press(world.ann, "Draw lots", world.result())
    assert shown(world.group)[-1] in [set(vote.chosen) for vote in await world.votes()]
    await world.say(world.ann, "/again", reply_to=card)
    assert shown(world.group)[-1] == set(LOGOS) and len(stored(world.database)) == 3


async def test_pictures_are_backed_up_and_go_with_the_last_that_holds_them(world, tmp_path):
    await opened(world, "Which logo?\nrepeat: fridays 10:00\ncloses: 1h")
    back_up(world.database, tmp_path / "backup.db")
    assert len(contents := stored(tmp_path / "backup.db")) == 3
    tidy = Housekeeper(world.bot.store, retention_days=1).tidy
    await world.wait(2 * DAY)
    await tidy()
    assert await world.votes() == [] and stored(world.database) == contents
    await world.wait(DAY)
    assert shown(world.group) == [set(LOGOS)] * 2
    await world.say(world.ann, "/repeat end")
    await world.wait(2 * DAY)
    await tidy()
    assert stored(world.database) == []


async def test_forget_erases_the_pictures_of_a_draft_from_the_file(world):
    await drafted(world)
    [content, *_] = stored(world.database)
    await world.forget(world.ann)
    on_disk = b"".join(path.read_bytes() for path in world.database.parent.glob("*.db*"))
    assert stored(world.database) == [] and content[150:350] not in on_disk


async def test_pictures_and_replies_count_in_the_order_of_sending(world):
    ann = world.ann
    await world.whisper(ann, "/vote Which logo?\nCat\nDog\nEel")
    await world.whisper(ann, "Yak")
    text = await world.whisper(ann, "", photo=plain("black"))
    assert "without a caption" in text
    ann.send_album(ann.private, [*album(["Fox", "Yak"]), ("", plain("black"))])
    await world.settle()
    await world.whisper(ann, "Elk")
    text = await world.whisper(ann, "Bear", photo=plain("green"))
    assert "4. Yak (🖼)" in text and "7. Elk\n8. Bear" in text and "so far: 4" in text
    text = await world.whisper(ann, "remove 6")
    assert "so far: 3" in text and "without a caption" not in text


async def test_the_pictures_are_shown_again_after_every_change(world):
    await world.press(world.ann, "Open", await drafted(world, photos=album()[:2]))
    await world.say(world.ann, "/add Bear", photo=plain("green"))
    await world.say(world.ann, "/remove Bear")
    await world.say(world.ann, "/add Bear", photo=plain("green"))
    assert shown(world.group) == [{"Fox", "Owl"}, set(LOGOS)] * 2


async def test_a_files_caption_does_not_cancel_a_draft(world):
    await world.whisper(world.ann, "/vote Which logo?")
    table = ("logos.csv", b"name,cost\nFox,1\nOwl,2\n")
    assert "2. Owl" in await world.whisper(world.ann, "Cancel", document=table)
