"""Things that go wrong in real group votes, each played through the chat."""

from itertools import combinations

import pytest

from regretless_bot.votes.progress import ANSWER_WINDOW, UNDO_WINDOW
from regretless_bot.wording.text import isolated
from tests.support.world import LUNCH, choices

FULL = "Thai > Pizza > Sushi > Tacos"
HOUR = 3600


async def split_vote(world, text=LUNCH):
    """Bo and Cy have named different favourites and left; one of them has just been pinged."""
    card = await world.open(text)
    await world.join(world.bo, card, "Thai")
    await world.join(world.cy, card, "Pizza")
    await world.wait(61)
    await world.say(world.ann, "/go", reply_to=card)
    return card


async def call_off_deciding(world):
    """The calling back goes on, until the deadline."""
    await world.say(world.ann, "/extend 1m")


def pinged_and_other(world):
    [pinged] = [user for user in (world.bo, world.cy) if world.pings(user)]
    return pinged, world.cy if pinged is world.bo else world.bo


async def test_questions_show_progress_and_never_ask_what_is_implied(world):
    await world.join(world.bo, await world.open(LUNCH + "\nRamen\nquestions: pairs"))
    taste, known = ["Sushi", "Thai", "Ramen", "Tacos", "Pizza"], set()
    while len(known) < 10:
        if not choices(world.screen(world.bo)):
            await world.press(world.bo, "Rank more")
        assert "Question " in world.screen(world.bo).text
        better, worse = sorted(choices(world.screen(world.bo)), key=taste.index)
        assert (better, worse) not in known
        await world.press(world.bo, better)
        uppers = {better} | {a for a, b in known if b == better}
        known |= {(a, c) for a in uppers for c in {worse} | {c for b, c in known if b == worse}}
    assert known == set(combinations(taste, 2))
    assert "ranked everything" in world.screen(world.bo).text


async def test_the_first_full_ballot_does_not_end_the_vote(world):
    group = world.add_group("Eight", world.add_people(7))
    card = await world.open(chat=group)
    await world.join(world.ann, card, FULL)
    await world.wait(23 * HOUR)
    assert not world.results(group) and "1 of 8 voted" in card.text


async def test_opening_the_ballot_is_not_voting(world):
    card = await world.open()
    await world.join(world.bo, card)
    await world.join(world.cy, card, FULL)
    await world.say(world.ann, "/go")
    await world.wait(ANSWER_WINDOW)
    assert "1 of 4 voted" in world.result().text and "🏆 Thai\n" in world.result().text


async def test_two_quick_taps_are_one_answer(world):
    await world.join(world.bo, await world.open())
    question = world.screen(world.bo)
    world.bo.press(question, "Thai")
    second = world.bo.press(question, "Pizza")
    await world.settle()
    assert "already" in second.answer_text
    assert choices(question) == ["Pizza", "Sushi", "Tacos"]


async def test_undo_removes_the_answer_and_what_followed_from_it(world):
    await world.join(world.bo, await world.open(), "Pizza > Sushi")
    asked = choices(world.screen(world.bo))
    await world.press(world.bo, "Thai")
    await world.press(world.bo, "Undo")
    assert choices(world.screen(world.bo)) == asked
    ballot = await world.whisper(world.bo, "/mine")
    assert "best first:\nPizza > Sushi\nNot placed yet: Thai, Tacos\n\n" in ballot


async def test_the_deciding_answer_can_be_undone(world):
    card = await world.open("Lunch?\nThai\nPizza")
    for user, favourite in ((world.ann, "Thai"), (world.bo, "Thai"), (world.cy, "Pizza")):
        await world.join(user, card, favourite)
    await world.join(world.di, card)
    await world.press(world.di, "Pizza")
    await world.wait(UNDO_WINDOW - 1)
    await world.press(world.di, "Undo")
    await world.wait(30)
    assert not world.results()
    await world.press(world.di, "Thai")
    await world.wait(UNDO_WINDOW)
    assert world.result().text.startswith("🏆 Thai\n")


async def test_an_answer_after_a_skip_is_kept_and_the_skipped_question_stays_away(world):
    card = await world.open()
    await world.join(world.bo, card)
    skipped = choices(world.screen(world.bo))
    await world.press(world.bo, "Skip")
    assert "0 of 4" in card.text
    await world.press(world.bo, "Pizza")
    assert "1 of 4" in card.text
    while offered := choices(world.screen(world.bo)):
        assert offered != skipped
        await world.press(world.bo, offered[0])
    assert "Pizza > " in await world.whisper(world.bo, "/mine")


async def test_the_newest_statement_wins_and_the_member_is_told(world):
    await world.join(world.bo, await world.open())
    await world.press(world.bo, "Thai")
    reply = await world.whisper(world.bo, "/rank pizza > thai")
    assert "Read as: Pizza > Thai" in reply and "I dropped: Thai > Pizza." in reply
    assert "Pizza > Thai > the rest" in await world.whisper(world.bo, "/mine")


@pytest.mark.parametrize("way", ["command", "group", "forget"])
async def test_a_leaver_no_longer_counts(world, way):
    card = await world.open()
    await world.join(world.bo, card, "Pizza > Sushi > Tacos > Thai")
    for user in (world.ann, world.cy, world.di):
        await world.join(user, card, FULL)
    old = world.screen(world.bo).button("Undo")
    if way == "group":
        world.group.leave(world.bo)
    elif way == "command":
        await world.whisper(world.bo, "/leave")
    else:
        await world.forget(world.bo)
    await world.settle()
    press = world.bo.forge_press(world.screen(world.bo), old.data)
    await world.settle()
    assert "not in an open vote" in press.answer_text
    await world.say(world.ann, "/close")
    assert "1. Thai · 9 ✓\n2. Pizza · 6 ✓" in await world.details()


async def test_a_member_who_blocks_the_bot_is_passed_over_but_still_counts(world):
    card = await world.open()
    await world.join(world.bo, card, "Thai")
    await world.join(world.cy, card, "Pizza")
    world.bo.block()
    await world.wait(61)
    await world.say(world.ann, "/go")
    assert world.pings(world.cy) and not world.pings(world.bo)
    result = await world.finish({world.cy: ["Pizza", "Sushi", "Thai", "Tacos"]})
    assert "2 of 4 voted" in result.text and "Not certain" in result.text
    assert (await world.votes())[0].outcome.reason == "nobody left"


async def test_a_silent_member_is_reminded_once_and_the_vote_still_ends(world):
    await split_vote(world)
    await call_off_deciding(world)
    silent, other = pinged_and_other(world)
    await world.wait(HOUR / 2)
    assert world.pings(other)
    await world.wait(24 * HOUR)
    assert [("only reminder" in ping) for ping in world.pings(silent)] == [False, True]
    assert (
        "not certain" in world.result().text
        and (await world.votes())[0].outcome.reason == "deadline"
    )


async def test_an_old_question_stays_answerable(world):
    await split_vote(world)
    await call_off_deciding(world)
    silent, _ = pinged_and_other(world)
    question = world.screen(silent)
    await world.wait(12 * HOUR)
    assert world.screen(silent) is not question
    pick = choices(question)[0]
    await world.press(silent, pick, question)
    assert f"Noted: {pick}" in question.text


async def test_pings_name_their_vote_and_are_paced_across_votes(world):
    cards = {}
    for title in ("Monday lunch?", "Tuesday lunch?", "Friday lunch?"):
        cards[title] = await world.open(f"{title} Thai, Pizza, Sushi")
        await world.join(world.cy, cards[title], "Pizza > Thai > Sushi")
        await world.join(world.bo, cards[title], "Thai > Sushi")
    await world.wait(61)
    for card in cards.values():
        world.ann.say(world.group, "/go", reply_to=card)
    await world.settle()
    counts = [len(world.pings(world.bo))]
    for _ in range(2):
        await world.wait(121)
        counts.append(len(world.pings(world.bo)))
    assert counts == [1, 2, 3]
    assert {tuple(ping.splitlines()[:2]) for ping in world.pings(world.bo)} == {
        (title, "Lunch club") for title in cards
    }


@pytest.mark.parametrize(("closes", "pings_at_night"), [("12:00", 0), ("06:00", 1)])
async def test_quiet_hours_hold_pings_unless_the_deadline_is_inside(world, closes, pings_at_night):
    await world.say(world.ann, "/settings time zone: tokyo\nquiet hours: 10pm - 8am")
    await world.wait(6 * HOUR)  # 3 a.m. in Tokyo.
    await split_vote(world, f"{LUNCH}\ncloses: {closes}")
    assert len(world.pings(world.bo) + world.pings(world.cy)) == pings_at_night
    if not pings_at_night:
        await call_off_deciding(world)
        await world.wait(5 * HOUR - 120)
        assert not world.pings(world.bo) + world.pings(world.cy)
        await world.wait(120)
        assert world.pings(world.bo) + world.pings(world.cy)


async def test_an_added_option_is_unknown_not_last(world):
    card = await world.open()
    await world.join(world.bo, card, "Thai > Pizza > Sushi > rest")
    await world.say(world.ann, "/add Ramen")
    assert "5. Ramen" in card.text
    await world.say(world.ann, "/go")
    assert "Ramen" in choices(world.screen(world.bo))
    result = await world.finish({world.bo: ["Ramen", "Thai", "Pizza", "Sushi", "Tacos"]})
    assert result.text.startswith("🏆 Ramen")


async def test_removing_the_winner_recounts_from_the_same_answers(world):
    card = await world.open()
    for user in (world.bo, world.cy):
        await world.join(user, card, FULL)
    await world.say(world.ann, "/close")
    first = world.result()
    await world.say(world.ann, "/remove thai")
    assert "no longer stands" in first.text and "🏆 Thai" in first.text
    assert world.result().text.startswith("🏆 Pizza")
    assert "Recounted" in world.result().text and "Closed: Pizza" in card.text


async def test_a_tie_is_reported_and_survives_a_restart(world):
    card = await world.open()
    await world.join(world.bo, card, "Pizza > Thai > Sushi > Tacos")
    await world.join(world.cy, card, FULL)
    await world.join(world.di, card, "Pizza = Thai > Sushi > Tacos")
    await world.say(world.ann, "/close")
    first = world.result().text
    await world.restart()
    await world.say(world.ann, "/reopen")
    await world.say(world.ann, "/close")
    assert first.startswith("🏆 Tie: Pizza, Thai\n") and first == world.result().text
    assert "1= Thai" in first and "1= Pizza" in first


async def test_nobody_votes(world):
    await world.open()
    await world.wait(25 * HOUR)
    assert not world.results() and "nobody voted" in world.group.bot_messages[-1].text


async def test_details_own_up_to_a_head_to_head_loss(world):
    group = world.add_group("Five", world.add_people(4))
    card = await world.open("Lunch? Thai, Pizza, Sushi", group)
    rankings = ["Thai > Pizza > Sushi"] * 3 + ["Pizza > Sushi > Thai"] * 2
    for user, ranking in zip(group.members, rankings, strict=True):
        await world.join(user, card, ranking)
    await world.wait(UNDO_WINDOW)
    result = world.result(group)
    assert result.text.startswith("🏆 Pizza")
    details = await world.details(group)
    assert "Borda count" in details
    assert "2 – 3 against Thai" in details and "More members prefer Thai to Pizza" in details
    assert "plurality: Thai" in details and "Copeland: Thai" in details


async def test_cant_is_counted_apart_from_last_place(world):
    card = await world.open("Which day? Monday, Tuesday, Wednesday")
    for user, button in ((world.bo, "Can't do"), (world.cy, "Least favourite")):
        await world.join(user, card, "Monday")
        await world.whisper(user, "/mine")
        await world.press(user, button)
        await world.press(user, "Tuesday")
        ending = "\nCan't do: Tuesday" if user is world.bo else " > Tuesday"
        assert f"Monday > Wednesday{ending}" in world.screen(user).text
    await world.join(world.di, card, "Monday > Wednesday > Tuesday")
    await world.say(world.ann, "/close")
    assert "3. Tuesday · 1 can't" in world.result().text


async def test_the_card_keeps_the_order_of_the_options(world):
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
    card = await world.open("\n".join(["Which day?", *days]))
    await world.join(world.bo, card)
    assert choices(world.screen(world.bo)) == days
    await world.press(world.bo, "Friday")
    assert [line[3:] for line in card.text.splitlines()[2:7]] == days


@pytest.mark.parametrize("text", ["C*_[x] <b>R&D 🎉", "שלום עולם", "'; DROP TABLE votes; {x} %s"])
async def test_text_is_shown_as_typed(world, text):
    group = world.add_group(text, [world.bo])
    card = await world.open(f"{text}\n- {text}\n- Other\n- Third", group)
    assert card.text.startswith(f"🗳 {text}\n\n1. {isolated(text)}\n")
    await world.join(world.bo, card)
    assert world.screen(world.bo).text.startswith(f"{text}\n{text}\n")
    assert text in choices(world.screen(world.bo))
    assert f"Read as: {isolated(text)} > Third > Other" in await world.whisper(
        world.bo, f"{text} > 3 > other"
    )
    await world.say(world.ann, "/close", group)
    assert world.result(group).text.startswith(f"🏆 {isolated(text)}\n{text}\n")


async def test_a_pasted_list_is_read_as_meant_and_a_repeat_is_named(world):
    reply = await world.say(world.ann, "/vote Lunch?\n\n• Thai\n- Pizza\n\n3) Sushi\n4. thai \n")
    assert "1. Thai\n2. Pizza\n3. Sushi\n\n" in reply and "Thai came up more than once" in reply


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("25m", "Tue 2 Mar, 13:25"),
        ("1h30", "Tue 2 Mar, 14:30"),
        ("18:00", "Tue 2 Mar, 18:00"),
        ("friday 5pm", "Fri 5 Mar, 17:00"),
    ],
)
async def test_deadlines_are_echoed_with_their_time_zone(world, typed, echo):
    await world.say(world.ann, "/settings timezone berlin")
    assert f"Closes {echo} (Europe/Berlin)" in (await world.open(f"{LUNCH}\ncloses: {typed}")).text


async def test_reopening_keeps_every_answer(world):
    card = await split_vote(world)
    await world.say(world.ann, "/close")
    assert "Not certain" in world.result().text
    await world.press(world.ann, "Reopen", card)
    assert "2 of 4 voted" in card.text and "Closes" in card.text
    await world.answer(world.bo, ["Thai", "Pizza", "Sushi", "Tacos"])
    assert "Thai > " in await world.whisper(world.bo, "/mine")


async def test_again_copies_a_vote_and_old_buttons_cannot_touch_the_copy(world):
    old_card = await world.open(LUNCH + "\nrule: veto\ncloses: 1h")
    await world.join(world.bo, old_card)
    question, close = world.screen(world.bo), await world.folded(old_card, "Close")
    thai = question.button("Thai")
    await world.wait(24 * HOUR)
    await world.say(world.ann, "/again")
    card = world.group.bot_messages[-1]
    assert "4. Tacos" in card.text and "veto" in card.text and "Wed 3 Mar, 13:00" in card.text
    await world.press(world.bo, thai, question)
    assert "has ended" in (await world.press(world.ann, close, old_card)).answer_text
    assert "0 of 4 voted" in card.text and "Tap Vote" in card.text


async def test_a_deadline_that_passes_while_the_bot_is_down(world):
    card = await world.open()
    await world.join(world.bo, card, "Pizza")
    await world.stop()
    world.now += 23 * HOUR
    world.bo.say(world.bo.private, "Sushi")
    world.now += 2 * HOUR
    await world.start()
    await world.restart()
    await world.restart()
    assert world.result().text.startswith("🏆 Sushi")


async def test_an_anonymous_admin_is_obeyed_and_a_channel_is_not(world):
    channel = world.telegram.add_group("Bo's blog", world.bo, kind="channel")
    assert "behind a channel" in await world.say(world.bo, f"/vote {LUNCH}", as_channel=channel)
    card = await world.open(anonymous=True)
    await world.say(world.bo, "/cancel", as_channel=channel)
    assert "Tap Vote" in card.text
    await world.say(world.ann, "/cancel", anonymous=True)
    assert "Cancelled" in card.text


async def test_a_group_becomes_a_supergroup(world):
    group = world.add_group("Small", [world.bo, world.cy], kind="group")
    await world.say(world.ann, "/settings rule: veto", group)
    await world.join(world.bo, await world.open(chat=group), FULL)
    group.migrate()
    await world.settle()
    card = group.bot_messages[-1]
    await world.join(world.cy, card, FULL)
    await world.press(world.ann, "Close", card)
    assert "2 of 3 voted" in world.result(group).text
    assert "rule: veto" in await world.say(world.bo, "/settings", group)


async def test_editing_the_command_opens_no_second_vote(world):
    command = world.ann.say(world.group, f"/vote {LUNCH}")
    await world.settle()
    world.ann.edit(command, f"/vote {LUNCH}\nRamen")
    await world.settle()
    assert sum(message.text.startswith("🗳") for message in world.group.bot_messages) == 1


@pytest.mark.parametrize("trigger", ["answer", "status"])
async def test_a_deleted_card_comes_back(world, trigger):
    card = await world.open()
    await world.join(world.bo, card)
    world.ann.delete(card)
    await (world.press(world.bo, "Thai") if trigger == "answer" else world.say(world.cy, "/status"))
    assert sum(message.text.startswith("🗳") for message in world.group.bot_messages) == 1


@pytest.mark.parametrize("hidden_members", [False, True])
async def test_an_outsider_with_the_link_can_neither_vote_nor_read(world, hidden_members):
    world.group.hide_members = hidden_members
    card = await world.open()
    outsider = world.telegram.add_user("Eve")
    outsider.open_link(card.button("Vote").url)
    await world.settle()
    for text in ("Thai", "/status", "/mine", "/add Soup"):
        await world.whisper(outsider, text)
    seen = " ".join(m.text + " ".join(m.labels) for m in outsider.private.bot_messages)
    assert "Pizza" not in seen and "eat" not in seen and "0 of 4" in card.text
    await world.join(world.bo, card, FULL)
    assert "1 of 4" in card.text


async def test_nothing_in_the_group_ties_a_name_to_a_ballot(world):
    people = [world.telegram.add_user(f"Zebedee{n}", username=f"zeb{n}") for n in range(3)]
    group = world.add_group("Three", people)
    card = await world.open(chat=group)
    for user in people:
        await world.join(user, card, "Thai > Pizza")
    for command in ("/go", "/status", "/close", "/export", "/history"):
        await world.say(world.ann, command, group)
    await world.press(world.ann, "Details", world.result(group))
    files = [m.document.content.decode() for m in group.bot_messages if m.document]
    seen = " ".join([m.html for m in group.bot_messages] + files).lower()
    assert files and "zeb" not in seen and not any(str(user.id) in seen for user in people)
