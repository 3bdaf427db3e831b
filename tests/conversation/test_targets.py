"""A command does what was meant, to the vote that was meant."""

import pytest

from regretless_bot.conversation.choices import SECONDS_TO_CHOOSE

LUNCH, DINNER = "Lunch? Thai, Pizza, Pizza Hut, Sushi", "Friday dinner? Pizza, Tapas, Steak, Soup"


async def two_votes(world, *, closed=False):
    cards = [await world.open(LUNCH), await world.open(DINNER)]
    for card in cards:
        await world.join(world.bo, card, "1 > 2")
        if closed:
            for user in (world.cy, world.di):  # Fewer than three ballots are not exported.
                await world.join(user, card, "1 > 2")
            await world.wait(60)
            await world.say(world.ann, "/close", reply_to=card)
    return cards


def last(world):
    return world.group.bot_messages[-1]


@pytest.mark.parametrize(
    ("command", "sign"),
    [
        ("/add Lunch: Curry", "5. Curry"),
        ("/add Curry to lunch", "5. Curry"),
        ("/add LUNCH? Curry", "5. Curry"),
        ("/remove Pizza from Lunch", "2. Pizza Hut"),
        ("/remove lunch pizza", "2. Pizza Hut"),
        ("/remove Sushi, thai", "1. Pizza\n2. Pizza Hut\n\n"),
        ("/extend Lunch 1h", "13:00"),
        ("/extend 1h lunch", "13:00"),
        ("/extend lunch", "Thu 4 Mar"),
        ("/cancel lun", "Cancelled"),
    ],
)
async def test_every_command_takes_a_title_and_its_reply_names_the_vote(world, command, sign):
    lunch, dinner = await two_votes(world)
    untouched = dinner.text
    assert "Lunch?" in await world.say(world.ann, command)
    assert sign in lunch.text and dinner.text == untouched


@pytest.mark.parametrize("command", ["/add Curry", "/add Lunch box", "/remove Pizza", "/close tea"])
async def test_a_command_that_fits_several_votes_asks(world, command):
    cards = await two_votes(world)
    before = [card.text for card in cards]
    assert "Only admins" in await world.say(world.cy, command)
    assert "Which vote" in await world.say(world.ann, command)
    question = last(world)
    assert len(set(question.labels)) == len(question.labels) > 2
    await world.press(world.ann, "Never mind", question)
    assert [card.text for card in cards] == before and not question.labels


async def test_ended_votes_are_found_by_title_and_never_by_accident(world):
    lunch, dinner = await two_votes(world, closed=True)
    assert "“Lunch?”" in await world.say(world.ann, "/export Lunch")
    assert "can't find a vote called “Brunch”" in await world.say(world.ann, "/export Brunch")
    await world.say(world.ann, "/export lunch blt")
    assert last(world).document.name == "lunch.blt"
    assert "Friday dinner?" in await world.say(world.ann, "/reopen")
    assert "Which vote" in await world.say(world.ann, "/reopen")
    assert "Closed" in lunch.text and "Closes" in dinner.text
    assert "still open" in await world.say(world.ann, "/reopen dinner")


async def test_a_reply_to_an_old_message_does_not_change_a_newer_vote(world):
    lunch = await world.open(LUNCH)
    for user in (world.bo, world.cy, world.di):  # Fewer ballots are not recounted.
        await world.join(user, lunch, "1 > 2")
    await world.say(world.ann, "/add Curry")
    answer, remark = last(world), world.bo.say(world.group, "Pizza is closed on Mondays")
    await world.say(world.ann, "/close")
    await world.wait(4 * 24 * 3600)
    dinner = await world.open(DINNER)
    assert "Which vote" in await world.say(world.ann, "/remove Pizza", reply_to=remark)
    assert "Recounted" in await world.say(world.ann, "/remove Pizza", reply_to=answer)
    assert "1. Pizza" in dinner.text
    assert "Which vote" in await world.say(world.ann, "/close Lunch", reply_to=dinner)


@pytest.mark.parametrize(
    "title", ["Lunch?", "The autumn offsite: {} of the rooms that we could book?"]
)
async def test_buttons_that_choose_a_vote_differ(world, title):
    for number in range(3):
        await world.open(f"{title.format(number)}\nTea {number}\nBeer")
    for command in ("/close", "/status"):
        await world.say(world.ann, command)
        assert len(set(last(world).labels)) == len(last(world).labels) >= 3


@pytest.mark.parametrize("why", ["closed", "late"])
async def test_an_old_question_changes_nothing(world, why):
    lunch, _ = await two_votes(world)
    await world.say(world.ann, "/remove Pizza")
    question = last(world)
    if why == "closed":
        await world.say(world.ann, "/close lunch")
    else:
        await world.wait(SECONDS_TO_CHOOSE + 1)
    await world.press(world.ann, "Lunch?", question)
    assert "expired" in question.text and "2. Pizza\n" in lunch.text


async def test_a_button_tells_the_group_and_acts_once(world):
    card = await world.open(f"{LUNCH}\ncloses: 1h")
    for _ in range(2):
        await world.press(world.ann, "More time", card)
    assert "13:30" in card.text and "Lunch?" in last(world).text and "13:30" in last(world).text
    await world.press(world.ann, "Close", card)
    await world.press(world.ann, "Reopen", card)
    assert "Lunch?" in last(world).text and "Reopened" in last(world).text


@pytest.mark.parametrize("typed", ["Pizza", "pizza", "2", "2. Pizza"])
async def test_removing_twice_removes_one_option(world, typed):
    card = await world.open(LUNCH)
    for _ in range(2):
        await world.say(world.ann, f"/remove {typed}")
    assert "1. Thai\n2. Pizza Hut\n3. Sushi" in card.text


async def test_a_command_from_the_menu_takes_the_rest_as_a_reply(world):
    lunch, _ = await two_votes(world)
    await world.say(world.ann, "/add")
    await world.press(world.ann, "Lunch?", last(world))
    await world.say(world.ann, "Curry", reply_to=last(world))
    await world.say(world.ann, "/remove lunch")
    await world.say(world.ann, "thai", reply_to=last(world))
    await world.say(world.ann, "/remove", reply_to=lunch)
    await world.press(world.ann, "Sushi", last(world))
    assert "1. Pizza\n2. Pizza Hut\n3. Curry" in lunch.text
    await world.say(world.ann, "/settings")
    assert "Saved" in await world.say(world.ann, "rule: veto", reply_to=last(world))


async def test_add_takes_the_cards_own_forms_and_asks_about_a_list(world):
    card = await world.open(LUNCH)
    for text in ("5. Burgers", "Curry | cash only", "Fish and chips"):
        await world.say(world.ann, f"/add {text}")
    await world.press(world.ann, "Fish and chips", last(world))
    assert "5. Burgers\n6. Curry – cash only\n7. Fish and chips\n" in card.text


@pytest.mark.parametrize(("typed", "time"), [("to 22:00", "22:00"), ("10 more minutes", "13:10")])
async def test_extend_takes_everyday_words(world, typed, time):
    card = await world.open(f"{LUNCH}\ncloses: 1h")
    assert time in await world.say(world.ann, f"/extend {typed}") and time in card.text


FRIDAYS = ["Where do we all eat our Friday lunch this week? Thai, Pizza", DINNER]


async def test_a_title_is_found_in_everyday_words(world):
    lunch, _ = await two_votes(world)
    saturday = await world.open("¿Cena el sábado? Tapas, Paella")
    await world.say(world.ann, "/cancel sabado")
    await world.say(world.ann, "/remove pizza from the lunch one")
    assert "Cancelled" in saturday.text and "2. Pizza Hut" in lunch.text


async def test_a_text_that_cannot_be_read_is_refused_under_the_vote_it_names(world):
    await two_votes(world, closed=True)
    answer = await world.say(world.ann, "/again lunch some day")
    assert "Lunch?" in answer and "“some day”" in answer and "dinner" not in answer


async def test_one_question_settles_the_vote_and_what_the_words_mean(world):
    lunch, dinner = [await world.open(text) for text in FRIDAYS]
    await world.say(world.ann, "/add lunch Kebab")
    assert "our Friday lunch this week?" in last(world).text
    texts = [label.partition(": ")[2] for label in last(world).labels]
    assert texts == ["Kebab", "lunch Kebab", "lunch Kebab", ""]
    await world.press(world.ann, last(world).buttons[0], last(world))
    assert "3. Kebab\n" in lunch.text
    await world.say(world.ann, "/extend friday")
    await world.press(world.ann, "Friday dinner?: friday", last(world))
    assert "Fri 5 Mar" in dinner.text and "Fri 5 Mar" not in lunch.text


async def test_a_day_that_is_also_in_the_titles_of_ended_votes_is_asked_about(world):
    cards = [await world.open(text) for text in FRIDAYS]
    for card in cards:
        await world.join(world.bo, card, "1 > 2")
        await world.wait(60)
        await world.say(world.ann, "/close", reply_to=card)
    assert "Which vote" in await world.say(world.ann, "/reopen friday")
    await world.press(world.ann, "Where do we", last(world))
    assert "Closes" in cards[0].text and "Closed" in cards[1].text


async def test_a_sentence_goes_to_the_vote_that_has_its_options_and_counts_after_a_tap(world):
    await two_votes(world)
    answer = await world.whisper(world.bo, "I'd love sushi. can't do pizza hut or pizza, allergic")
    assert "Which vote" not in answer and "Lunch?" in answer and "“allergic”" in answer
    await world.press(world.bo, "👍 Sushi")
    ballot = await world.whisper(world.bo, "/mine lunch")
    assert "Pizza Hut" in ballot.partition("an't do")[2]
    assert "Lunch?" in await world.whisper(world.bo, "I vote pizza")  # It was shown last.


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("Thai\nSushi", ["Pizza", "Pizza Hut"]),
        ("Thai e Sushi", ["Pizza", "Pizza Hut"]),
        ("Thai or Sushi", ["Thai", "Pizza", "Pizza Hut", "Sushi"]),
    ],
)
async def test_remove_takes_a_list_but_not_alternatives(world, typed, left):
    await world.open(LUNCH)
    await world.say(world.ann, f"/remove {typed}")
    assert (await world.votes())[0].names == left


@pytest.mark.parametrize("title", ["Dinner?", "Friday dinner?"])
@pytest.mark.parametrize("text", ["dinner: Paella", "dinner Paella", "Paella dinner"])
async def test_nothing_meant_for_an_ended_vote_goes_to_another(world, title, text):
    dinner = await world.open(f"{title} Tapas, Steak")
    await world.say(world.ann, "/cancel", reply_to=dinner)
    lunch = await world.open(LUNCH)
    answer = await world.say(world.ann, f"/add {text}")
    if "Which vote" in answer:
        answer = (await world.press(world.ann, title, last(world))).answer_text
    assert "ended" in answer and title in answer
    assert "Paella" not in lunch.text


@pytest.mark.parametrize(
    ("title", "command"),
    [
        ("¿Comida?", "/add Curry a la comida"),
        ("¿La comida?", "/add Curry a la comida"),
        ("Mittagessen?", "/add Curry zum Mittagessen"),
        ("Almoço?", "/add Curry ao almoço"),
        ("Обед?", "/add Curry в обед"),
    ],
)
async def test_the_words_that_lead_to_a_title_go_with_it(world, title, command):
    card = await world.open(f"{title} Thai, Pizza")
    await world.say(world.ann, command)
    assert "3. Curry\n" in card.text


async def test_part_of_a_title_after_such_words_is_asked_about(world):
    card = await world.open("¿Comida del viernes? Thai, Pizza")
    assert "“a la comida” only" in await world.say(world.ann, "/add Curry a la comida")
    await world.press(world.ann, "Yes", last(world))
    assert "3. Curry\n" in card.text


@pytest.mark.parametrize("command", ["/extend lunch until friday", "/extend lunch friday"])
async def test_a_day_after_the_title_is_the_deadline_though_the_title_has_it(world, command):
    card = await world.open("Friday lunch? Thai, Pizza\ncloses: 2h")
    await world.say(world.ann, command)
    assert "Fri 5 Mar" in card.text
