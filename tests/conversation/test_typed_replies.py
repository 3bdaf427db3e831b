"""Text without a command: under a card, and in private."""

import pytest

from regretless_bot.wording import marks, members
from regretless_bot.wording.languages import translation
from tests.support.world import choices

PLACES = "Lunch? Thai Garden, Pizza Hut, Sushi Go"
TIMES = "Call?\nThu 10:00\nFri 10:00"


@pytest.mark.parametrize(
    "text", ["thai > piza = sushi", "burgers > kebab", "7 8 9", "thai, burgers, sushi"]
)
async def test_what_looks_like_a_ballot_is_answered_under_the_card(world, text):
    card = await world.open(PLACES)
    assert "Lunch?" in await world.say(world.bo, text, reply_to=card)
    await world.say(world.ann, "/cancel")
    assert "has ended" in await world.say(world.bo, text, reply_to=card)


@pytest.mark.parametrize("text", ["see you there", "well, I'm late, sorry", "ok =)"])
async def test_talk_under_the_card_is_left_alone(world, text):
    assert await world.say(world.bo, text, reply_to=await world.open(PLACES)) == ""


@pytest.mark.parametrize(
    ("text", "is_name"),
    [
        *[(talk, False) for talk in ("Great picks everyone", "Love these", "Tolle Vorschläge")],
        *[(talk, False) for talk in ("Qué buena lista", "Отличный выбор", "I read them all")],
        *[(name, True) for name in ("emma", "The Name of the Rose", "how about pad thai?")],
    ],
)
async def test_a_reply_is_nominated_at_once_only_if_it_looks_like_a_name(world, text, is_name):
    card = await world.open("What do we read?\nnominations: 3 days")
    answer = await world.say(world.bo, text, reply_to=card)
    assert len((await world.votes())[0].names) == is_name
    assert is_name or "as a nomination?" in answer


@pytest.mark.parametrize("text", ["stop", "Stop!", "stop asking", "хватит"])
async def test_stop_needs_no_slash(world, text):
    await world.join(world.bo, await world.open())
    assert "won't ask you any more" in await world.whisper(world.bo, text)


@pytest.mark.parametrize("code", ["en", "de", "es", "pt", "ru"])
async def test_the_words_on_a_button_work_in_the_members_language(world, code):
    await world.join(world.bo, await world.open(TIMES, command="when"))
    await world.whisper(world.bo, f"/language {code}")
    language = translation(code)
    assert await world.whisper(world.bo, marks.ALL_FINE.worded(language).lower())
    assert (await world.votes())[0].turnout == 1
    await world.whisper(world.bo, members.UNDO.worded(language))
    assert (await world.votes())[0].turnout == 0


async def test_words_on_the_buttons_of_two_votes_are_asked_about(world):
    for title in ("Call?", "Chat?"):
        await world.join(world.bo, await world.open(TIMES.replace("Call?", title), command="when"))
    assert "Which vote" in await world.whisper(world.bo, "all fine")
    await world.press(world.bo, "Call?")
    assert {vote.title: vote.turnout for vote in await world.votes()} == {"Call?": 1, "Chat?": 0}


async def test_an_option_outranks_a_button_of_the_same_name(world):
    await world.join(world.bo, await world.open("Song? Stop, Halo, Hello"))
    assert "Stop" in choices(world.screen(world.bo))
    assert "won't ask" not in await world.whisper(world.bo, "stop")
    assert (await world.votes())[0].turnout == 1


async def test_a_draft_takes_a_removal_of_one_name_a_line(world):
    await world.say(world.ann, "/vote Lunch?\nThai\nPizza\nSushi\nTacos\nI am buying this time.")
    draft = await world.say(world.ann, "remove Thai\nPizza", reply_to=world.group.bot_messages[-1])
    assert "1. Sushi\n2. Tacos\n" in draft and "Thai" not in draft and "Pizza" not in draft


async def test_a_name_answers_the_question_of_what_they_cannot_do(world):
    await world.join(world.bo, await world.open(PLACES))
    assert "Which can't you do" in await world.whisper(world.bo, "can't do")
    assert "you can't do Pizza Hut" in await world.whisper(world.bo, "pizza")
