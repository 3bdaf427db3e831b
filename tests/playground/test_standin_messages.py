"""The stand-in's messages, buttons and files, as python-telegram-bot sees them."""

from io import BytesIO

import pytest
from PIL import Image
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, ReplyParameters
from telegram.error import BadRequest, EndPointNotFound, Forbidden

from regretless_bot.playground.standin import NotPossible
from tests.support import standin_club
from tests.support.standin_club import keyboard, open_club, refused

club = standin_club.club


async def test_private_chat_needs_start_and_ends_with_a_block(club):
    bot, bo = club.bot, club.bo
    with refused(BadRequest, "chat not found"):
        await bot.send_message(bo.id, "Hi")
    bo.say(club.group, "/help")
    with refused(Forbidden, "can't initiate conversation"):
        await bot.send_message(bo.id, "Hi")
    bo.start()
    await bot.send_message(bo.id, "123")
    assert [message.text for message in bo.private.bot_messages] == ["123"]
    bo.block()
    assert (await club.updates())[-1].my_chat_member.new_chat_member.status == "kicked"
    with refused(Forbidden, "blocked by the user"):
        await bot.send_message(bo.id, "Hi")
    bo.delete_account()
    with refused(Forbidden, "user is deactivated"):
        await bot.send_message(bo.id, "Hi")


async def test_html_becomes_entities_counted_in_utf16(club):
    html = (
        ' 🎉 <b>R&amp;D <i>&lt;x&gt;</i></b> <a href="https://example.org/?a=1&amp;b">map</a> '
        '<tg-time unix="1800000600" format="r">soon</tg-time> /go <code>/no</code> &nbsp; '
        '<a href="javascript:x">plain</a>\n'
    )
    sent = await club.bot.send_message(club.group.id, html, parse_mode="HTML")
    assert sent.text == "🎉 R&D <x> map soon /go /no &nbsp; plain"
    assert [(entity.type, text) for entity, text in sent.parse_entities().items()] == [
        ("bold", "R&D <x>"),
        ("italic", "<x>"),
        ("text_link", "map"),
        ("date_time", "soon"),
        ("bot_command", "/go"),
        ("code", "/no"),
    ]
    assert sent.entities[2].url == "https://example.org/?a=1&b"
    assert club.group.messages[-1].html == html


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("é <br>", 'Unsupported start tag "br" at byte offset 3'),
        ("1 < 2", 'Unsupported start tag "" at byte offset 2'),
        ("a <b", "Unclosed start tag at byte offset 2"),
        ("a</b>", "Unexpected end tag at byte offset 1"),
        ("<b>a</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("<b>a", 'Can\'t find end tag corresponding to start tag "b"'),
        ("<span>a</span>", "tg-spoiler"),
        ("", "message text is empty"),
        ("<b> </b>", "text must be non-empty"),
        pytest.param("x" * 4097, "message is too long", id="long"),
        pytest.param("<b></b>" * 5000 + "x", "text is too long", id="long-source"),
    ],
)
async def test_bad_text_is_refused(club, text, reason):
    with refused(BadRequest, reason):
        await club.bot.send_message(club.group.id, text, parse_mode="HTML")
    assert not club.group.bot_messages


async def test_length_counts_characters_and_entities_stop_at_100(club):
    sent = await club.bot.send_message(club.group.id, "<b>🎉</b>x" * 2048, parse_mode="HTML")
    assert (len(sent.text), len(sent.entities)) == (4096, 100)


async def test_keyboard_limits(club):
    async def send(rows):
        await club.bot.send_message(club.group.id, "?", reply_markup=InlineKeyboardMarkup(rows))

    button = InlineKeyboardButton("x", callback_data="é" * 32)
    await send([[button] * 13])
    assert len(club.group.messages[-1].buttons) == 12
    for rows, reason in [
        ([[InlineKeyboardButton("x", callback_data="é" * 33)]], "button_data_invalid"),
        ([[InlineKeyboardButton("x")]], "text buttons are unallowed"),
        ([[InlineKeyboardButton("x", callback_data="x")]] * 101, "reply markup is too long"),
        ([[InlineKeyboardButton("x" * 300, callback_data="x")]] * 40, "reply markup is too long"),
    ]:
        with refused(BadRequest, reason):
            await send(rows)


async def test_edits(club):
    seen = []
    unsubscribe = club.telegram.subscribe(lambda message: seen.append(message.text))
    card, chat = await club.card(), club.group.id
    with refused(BadRequest, "message is not modified"):
        await club.bot.edit_message_text(
            "Pick", chat, card.id, reply_markup=keyboard("Thai", "Pizza")
        )
    await club.bot.edit_message_reply_markup(chat, card.id, reply_markup=keyboard("Thai"))
    assert card.labels == ["Thai"]
    unsubscribe()
    edited = await club.bot.edit_message_text("Done", chat, card.id)
    assert (edited.text, card.buttons, card.edits) == ("Done", [], ["Pick", "Pick"])
    assert seen == ["Pick", "Pick"]
    with refused(BadRequest, "message can't be edited"):
        await club.bot.edit_message_text("x", chat, club.bo.say(club.group, "Mine").id)
    club.ann.delete(card)
    with refused(BadRequest, "message_id_invalid"):
        await club.bot.edit_message_text("x", chat, card.id)
    with refused(BadRequest, "message to edit not found"):
        await club.bot.edit_message_text("x", chat, card.id)
    with refused(BadRequest, "message to be replied not found"):
        await club.bot.send_message(chat, "x", reply_parameters=ReplyParameters(card.id))
    lenient = ReplyParameters(card.id, allow_sending_without_reply=True)
    assert not (await club.bot.send_message(chat, "x", reply_parameters=lenient)).reply_to_message


async def test_deleting_needs_rights_and_a_recent_message(club):
    chat, old, new = club.group.id, await club.card(), await club.card()
    await club.bot.delete_message(chat, new.id)
    assert club.group.bot_messages == [old]
    with refused(BadRequest, "message to delete not found"):
        await club.bot.delete_message(chat, new.id)
    with refused(BadRequest, "can't be deleted$"):
        await club.bot.delete_message(chat, club.bo.say(club.group, "Mine").id)
    club.now += 48 * 3600
    with refused(BadRequest, "can't be deleted for everyone"):
        await club.bot.delete_message(chat, old.id)


async def test_a_press_is_answered_once_and_in_time(club):
    card = await club.card()
    press = club.bo.press(card, "Piz")
    club.cy.press(card, "Thai")
    query, late = (update.callback_query for update in await club.updates())
    assert (query.data, query.from_user.id, query.message.text) == ("pizza", club.bo.id, "Pick")
    with refused(BadRequest, "message_too_long"):
        await query.answer("x" * 201)
    with refused(BadRequest, "url_invalid"):
        await query.answer(url="https://t.me/another_bot?start=x")
    assert not press.answered
    await query.answer("Noted", show_alert=True)
    assert (press.answered, press.answer_text, press.alert) == (True, "Noted", True)
    with refused(BadRequest, "query is too old"):
        await query.answer()
    club.now += 16
    with refused(BadRequest, "query is too old"):
        await late.answer()


async def test_stale_and_forged_presses(club):
    card = await club.card()
    stale = card.button("Thai")
    await club.bot.edit_message_text("Closed", club.group.id, card.id)
    with pytest.raises(NotPossible, match="0 buttons match"):
        club.bo.press(card, "Thai")
    club.bo.press(card, stale)
    club.ann.delete(card)
    club.bo.forge_press(card, "anything")
    queries = [update.callback_query for update in await club.updates()]
    assert [(q.data, q.message.is_accessible) for q in queries] == [
        ("thai", True),
        ("anything", False),
    ]


async def test_deep_links_start_the_private_chat(club):
    link = f"https://t.me/{club.telegram.bot_username}?start="
    markup = InlineKeyboardMarkup.from_row(
        [InlineKeyboardButton("Vote", link + "v-1"), InlineKeyboardButton("Bad", link + "a.b")]
    )
    await club.bot.send_message(club.group.id, "?", reply_markup=markup)
    club.cy.follows_links = False
    for user, label in [(club.bo, "Vote"), (club.bo, "Bad"), (club.cy, "Vote")]:
        user.press(club.group.messages[-1], label)
    assert await club.heard() == ["/start v-1", "/start"]
    press = club.ann.press(await club.card(), "Thai")
    await club.bot.answer_callback_query(press.id, url=link + "v2")
    assert club.ann.private.messages[-1].text == "/start v2"


async def test_files_travel_both_ways(club):
    picture = BytesIO()
    Image.new("RGB", (30, 20)).save(picture, "PNG")
    chat = club.group.id
    sent = await club.bot.send_photo(chat, picture.getvalue(), "<b>Map</b>", parse_mode="HTML")
    assert (sent.caption, sent.photo[0].width) == ("Map", 30)
    await club.bot.send_photo(chat, sent.photo[0].file_id)
    assert club.group.messages[-1].photo.content == picture.getvalue()
    with refused(BadRequest, "no text in the message"):
        await sent.edit_text("x")
    with refused(BadRequest, "image_process_failed"):
        await club.bot.send_photo(chat, b"not a picture")
    with refused(BadRequest, "caption is too long"):
        await club.bot.send_document(chat, b"a", caption="x" * 1025)
    await club.bot.send_document(chat, b"a,b", filename="votes é.csv")
    assert club.group.messages[-1].document.name == "votes é.csv"

    club.bo.say(club.bo.private, "/import", document=("menu.csv", b"\xff,1"))
    club.bo.say(club.bo.private, document=("huge.csv", bytes(21 << 20)))
    small, huge = (update.message for update in await club.updates())
    assert (small.caption, small.caption_entities[0].type) == ("/import", "bot_command")
    assert await (await small.document.get_file()).download_as_bytearray() == b"\xff,1"
    with refused(BadRequest, "file is too big"):
        await huge.document.get_file()


async def test_calls_are_recorded_with_their_outcome(club):
    await club.card()
    with pytest.raises(EndPointNotFound):
        await club.bot.do_api_request("sendPigeon")
    sent, unknown = club.telegram.calls[-2:]
    assert (sent.method, sent.parameters["chat_id"], sent.outcome) == (
        "sendMessage",
        club.group.id,
        "ok",
    )
    assert (unknown.status, unknown.took_effect) == (404, False)


async def test_a_failing_subscriber_fails_the_block():
    with pytest.raises(ZeroDivisionError):
        async with open_club() as club:
            club.telegram.subscribe(lambda message: 1 / 0)
            with refused(Exception, "500"):
                await club.card()


async def test_a_date_entity_is_limited_in_length_and_in_how_far_ahead_it_lies(club):
    async def send(text, style="", days=0):
        html = f'<tg-time unix="{club.now + days * 86400:.0f}" format="{style}">{text}</tg-time>'
        await club.bot.send_message(club.group.id, html, parse_mode="HTML")

    await send("x" * 31, "wdt", days=1098)
    await send("x" * 127)
    for beyond in [("🎉" * 16, "wdt"), ("x" * 128,), ("x", "", 1099)]:
        with refused(BadRequest, "(?i)entity_date"):
            await send(*beyond)
