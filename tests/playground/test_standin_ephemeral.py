"""The stand-in's ephemeral messages, through python-telegram-bot."""

import pytest
from telegram.error import BadRequest, EndPointNotFound, RetryAfter

from regretless_bot.playground.standin import NotPossible
from tests.support import standin_club
from tests.support.standin_club import keyboard, open_club, refused

club = standin_club.club
pytestmark = pytest.mark.filterwarnings("ignore:.*retry_after")


async def whisper(club, text="Yours", chat=None, reply=None, **parameters):
    extra = {"ephemeral_message_parameters": parameters, "reply_parameters": reply}
    return await club.bot.send_message(
        (chat or club.group).id, text, reply_markup=keyboard("A", "B"), api_kwargs=extra
    )


async def ballot_for(club, user, **parameters):
    press = user.press(await club.card(), "Thai")
    await whisper(club, receiver_user_id=user.id, callback_query_id=press.id, **parameters)
    return club.group.only_for(user)[-1]


async def change(club, method, message, **fields):
    names = {"receiver_user_id": message.viewer.id, "ephemeral_message_id": message.ephemeral_id}
    return await club.bot.do_api_request(method, {"chat_id": message.chat.id} | names | fields)


async def test_only_the_presser_sees_and_presses_it(club):
    card = await club.card()
    sent = await whisper(club, callback_query_id=club.bo.press(card, "Thai").id)
    [ballot] = club.group.only_for(club.bo)
    assert (sent.message_id, sent.api_kwargs["ephemeral_message_id"]) == (0, ballot.ephemeral_id)
    assert club.group.seen_by(club.bo)[-2:] == [card, ballot]
    assert club.group.seen_by(club.cy) == club.group.messages
    assert club.group.bot_messages == [card]
    with pytest.raises(NotPossible):
        club.cy.press(ballot, "A")
    club.bo.press(ballot, "A")
    pressed = (await club.updates())[-1].callback_query.message
    assert (pressed.message_id, pressed.api_kwargs["receiver_user"]["id"]) == (0, club.bo.id)


async def test_without_admin_rights_it_must_follow_that_persons_press_within_15_seconds(club):
    press = club.bo.press(await club.card(), "Thai")
    with refused(BadRequest, "bot_not_admin"):
        await whisper(club, receiver_user_id=club.bo.id)
    with refused(BadRequest, "query_id_invalid"):
        await whisper(club, receiver_user_id=club.cy.id, callback_query_id=press.id)
    club.now += 16
    with refused(BadRequest, "too old"):
        await whisper(club, callback_query_id=press.id)
    club.group.promote(club.telegram.bot)
    await whisper(club, receiver_user_id=club.bo.id)
    assert len(club.group.only_for(club.bo)) == 1
    club.group.leave(club.cy)
    with refused(BadRequest, "not_participant"):
        await whisper(club, receiver_user_id=club.cy.id)


async def test_an_ephemeral_command_can_be_answered_for_15_seconds(club):
    command = club.bo.say(club.group, "/help", ephemeral=True)
    assert await club.heard() == ["/help"]
    reply = {"ephemeral_message_id": command.ephemeral_id}
    await whisper(club, reply=reply, receiver_user_id=club.bo.id)
    assert [m.text for m in club.group.only_for(club.bo)] == ["/help", "Yours"]
    assert command not in club.group.messages
    club.now += 16
    with refused(BadRequest, "not found"):
        await whisper(club, reply=reply, receiver_user_id=club.bo.id)


async def test_edits_and_deletion(club):
    ballot = await ballot_for(club, club.bo)
    club.now += 3600
    assert await change(club, "editEphemeralMessageText", ballot, text="x" * 1024) is True
    with refused(BadRequest, "media_caption_too_long"):
        await change(club, "editEphemeralMessageText", ballot, text="x" * 1025)
    with refused(BadRequest, "not found"):
        await change(club, "deleteEphemeralMessage", ballot, receiver_user_id=club.cy.id)
    await change(club, "editEphemeralMessageReplyMarkup", ballot, reply_markup=keyboard("C"))
    assert (len(ballot.text), ballot.labels) == (1024, ["C"])
    await change(club, "deleteEphemeralMessage", ballot)
    assert not club.group.only_for(club.bo)
    assert (await ballot_for(club, club.cy)).ephemeral_id == ballot.ephemeral_id


async def test_it_can_cover_the_pressed_message_until_it_vanishes(club):
    ballot = await ballot_for(club, club.bo, replace_callback_query_message=True)
    other = await ballot_for(club, club.cy)
    assert ballot.replaces not in club.group.seen_by(club.bo)
    press = club.bo.press(ballot, "A")
    with refused(BadRequest, "can't be replaced"):
        await whisper(club, callback_query_id=press.id, replace_callback_query_message=True)
    club.telegram.ephemeral.vanish(club.bo)
    assert await change(club, "editEphemeralMessageText", ballot, text="Unseen") is True
    club.telegram.ephemeral.arrive = False
    await whisper(club, callback_query_id=press.id)
    assert club.group.seen_by(club.bo) == club.group.messages
    assert club.group.only_for(club.cy) == [other]
    with pytest.raises(NotPossible):
        club.bo.press(ballot, ballot.replaces.buttons[0])


async def test_servers_that_refuse_limit_or_ignore_them(club):
    ballot = await ballot_for(club, club.bo)
    for server, error in [("refuses", BadRequest), ("limits", RetryAfter)]:
        club.telegram.ephemeral.server = server
        with pytest.raises(error):
            await ballot_for(club, club.cy)
        with pytest.raises(error):
            await change(club, "editEphemeralMessageText", ballot, text="Next")
    club.telegram.ephemeral.server = "ignores"
    sent = await whisper(club, "Oops", callback_query_id=club.bo.press(ballot, "A").id)
    assert "ephemeral_message_id" not in sent.api_kwargs
    assert club.group.messages[-1].text == "Oops"
    with pytest.raises(EndPointNotFound):
        await change(club, "deleteEphemeralMessage", ballot)


async def test_parameters_that_name_nobody_give_a_public_message(club):
    await whisper(club, "Oops", replace_callback_query_message=False)
    assert club.group.messages[-1].text == "Oops"


async def test_they_count_as_flood_unless_switched_off():
    async with open_club(flood_limits=True) as club:
        club.group.promote(club.telegram.bot)
        for _ in range(5):
            await whisper(club, receiver_user_id=club.bo.id)
        with pytest.raises(RetryAfter):
            await whisper(club, receiver_user_id=club.bo.id)
        club.telegram.ephemeral.count_as_flood = False
        await whisper(club, receiver_user_id=club.bo.id)
        assert len(club.group.only_for(club.bo)) == 6
