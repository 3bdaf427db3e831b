"""Text without a command: under a card, and in private."""

import pytest

from regretless_bot.wording import group, marks, members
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


@pytest.mark.parametrize(
    "text",
    ["see you there", "well, I'm late, sorry", "ok =)", "thanks both", "I'll add it to my diary"],
)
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
    await world.join(world.bo, await world.open())
    assert "Which vote" in await world.whisper(world.bo, "all fine")
    await world.whisper(world.bo, "call")
    assert [vote.title for vote in await world.votes() if vote.turnout] == ["Call?"]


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


NAMING = "Team name?\nnominations: 3 days"


def last(world):
    return world.group.bot_messages[-1]


async def names(world):
    return {vote.title: vote.names for vote in await world.votes()}


@pytest.mark.parametrize("code", ["en", "de", "es", "pt", "ru"])
async def test_never_mind_is_no_option(world, code):
    words = group.NEVER_MIND.worded(translation(code)).lower()
    await world.press(world.bo, "Nominate", await world.open(NAMING))
    assert "changed nothing" in await world.whisper(world.bo, words)
    await world.say(world.ann, "/add")
    assert "changed nothing" in await world.say(world.ann, words, reply_to=last(world))
    assert await names(world) == {"Team name?": []}


async def test_a_question_takes_a_reply_in_words_from_the_one_who_was_asked(world):
    lunch, dinner = await world.open(PLACES), await world.open("Friday dinner? Tapas, Steak")
    await world.say(world.ann, "/add Kebab")
    question = last(world)
    assert await world.say(world.bo, "lunch", reply_to=question) == ""
    assert "Tap a button" in await world.say(world.ann, "yes", reply_to=question)
    await world.say(world.ann, "dinner", reply_to=question)
    assert "3. Kebab" in dinner.text and "Kebab" not in lunch.text and not question.labels


@pytest.mark.parametrize(
    ("reply", "added"),
    [("yes", "Paella"), ("Sí", "Paella"), ("no", "Paella a la cena"), ("never mind", "Thai")],
)
async def test_yes_and_no_answer_a_question(world, reply, added):
    await world.open("¿Cena del viernes? Tapas, Thai")
    assert "only there" in await world.say(world.ann, "/add Paella a la cena")
    await world.say(world.ann, reply, reply_to=last(world))
    assert (await world.votes())[0].names[-1] == added


@pytest.mark.parametrize(("reply", "turnout"), [("yes", 1), ("no", 0), ("thursday", 0)])
async def test_a_ballot_under_the_card_is_confirmed_in_words(world, reply, turnout):
    await world.say(world.bo, "not thursday", reply_to=await world.open(TIMES, command="when"))
    await world.say(world.bo, reply, reply_to=last(world))
    assert (await world.votes())[0].turnout == turnout


async def test_a_draft_and_a_receipt_take_the_words_of_their_buttons(world):
    await world.say(world.ann, "/vote Lunch?\nThai\nPizza\nI am buying this time.")
    assert "🗳" in await world.say(world.ann, "open", reply_to=last(world))
    await world.say(world.bo, "Owls", reply_to=await world.open(NAMING))
    await world.say(world.bo, "undo", reply_to=last(world))
    assert (await names(world))["Team name?"] == []


async def test_private_text_is_for_the_vote_that_was_last_shown(world):
    lunch, naming = await world.open(PLACES), await world.open(NAMING)
    await world.join(world.bo, lunch)
    await world.press(world.bo, "Nominate", naming)
    for text in ("Owls", "Larks", "undo"):
        await world.whisper(world.bo, text)
    await world.join(world.bo, lunch)
    for text in ("thai i guess", "undo", "undo", "hmm"):
        assert "ominat" not in await world.whisper(world.bo, text)
    assert (await names(world))["Team name?"] == ["Owls"]


async def test_a_tap_on_an_older_ballot_brings_its_vote_back(world):
    await world.join(world.bo, await world.open(PLACES))
    lunch = world.screen(world.bo)
    await world.join(world.bo, await world.open("Dinner? Tapas, Steak, Soup"))
    assert "Tapas > Steak" in await world.whisper(world.bo, "1 > 2")
    await world.wait(5)
    await world.press(world.bo, "Sushi Go", lunch)
    assert "Thai Garden > Pizza Hut" in await world.whisper(world.bo, "1 > 2")


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        *[(t, "Fine: ") for t in ("both work", "Either is fine!", "beide", "оба", "7pm works")],
        *[(t, "No: ") for t in ("neither", "none of them work for me", "ninguno")],
        *[(t, "/add") for t in ("can we add tacos?", "¿podemos añadir el domingo?")],
        ("sorry, can't make it", "Tap the buttons"),
    ],
)
async def test_words_about_the_options_are_answered_under_the_card(world, text, sign):
    card = await world.open("drinks fri or sat 7pm", command="when")
    assert sign in await world.say(world.bo, text, reply_to=card) + " ".join(last(world).labels)


async def test_a_ranking_typed_before_joining_is_kept(world):
    card = await world.open("Film? Up, Dune, Barbie")
    assert "Tap Vote" in await world.whisper(world.bo, "Dune > Up > Barbie")
    kept = world.screen(world.bo)
    assert "Tap Vote" in (await world.press(world.bo, "Count it now", kept)).answer_text
    await world.join(world.bo, card)
    await world.press(world.bo, "Count it now", kept)
    assert "Dune > Up > Barbie" in world.screen(world.bo).text
    assert (await world.votes())[0].turnout == 1
