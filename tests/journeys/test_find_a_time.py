"""/when and `rule: approval`: marks, the fewest "no", and the calendar file."""

from random import Random

import pytest
from icalendar import Calendar

from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.world import NOON

WEEK = "Team sync? Mon–Fri next week, 10:00 and 15:00"
TWO_DAYS = "Sync?\nTue 9 Mar 10:00, 15:00\nWed 10 Mar 10:00, 15:00"
SLOTS = ["Tue 9 Mar 10:00", "Tue 9 Mar 15:00", "Wed 10 Mar 10:00", "Wed 10 Mar 15:00"]
HOUR = 3600


def offered(message):
    is_question = message and "if need be." in message.text and message.keyboard
    return [b.label for row in message.keyboard[:-2] for b in row] if is_question else []


async def mark(world, user, no=(), maybe=()):
    """Answers for as long as there are questions. Returns all that they were shown."""
    shown = []
    while labels := offered(world.screen(user)):
        for name in labels:
            for _ in range((name in no) + 2 * (name in maybe)):
                await world.press(user, name)
        shown += labels
        await world.press(user, world.screen(user).keyboard[-2][0])
    return shown


async def test_the_slot_that_all_can_make_wins_and_comes_as_a_calendar_file(world):
    card = await world.open(f"{TWO_DAYS}\ntime zone: Berlin", command="when")
    assert "1. Tue 9 Mar 10:00\n2. Tue 9 Mar 15:00" in card.text
    times = sum(entity["type"] == "date_time" for entity in card.entities)
    assert times == len([*SLOTS, "the deadline"])
    calendars = {
        world.ann: {"no": SLOTS[:1]},
        world.bo: {"no": SLOTS[1:2], "maybe": SLOTS[2:3]},
        world.cy: {"no": SLOTS[3:]},
        world.di: {},
    }
    for user, calendar in calendars.items():
        await world.join(user, card)
        await mark(world, user, **calendar)
    await world.wait(UNDO_WINDOW)
    text = world.result().text
    assert text.startswith("🏆 Wed 10 Mar 10:00\n")
    assert "4 of 4 can come, 1 of them if need be" in text and "regret" not in text
    [file] = [message.document for message in world.group.bot_messages if message.document]
    [event] = Calendar.from_ical(file.content).events
    assert event["summary"] == "Sync?"
    assert event.start.timestamp() == NOON + 8 * 24 * HOUR - 3 * HOUR
    assert (await world.votes())[0].id.encode() not in file.content


@pytest.mark.parametrize("seed", range(2))
async def test_the_winner_is_the_best_of_the_full_grid(world, seed):
    random, card = Random(seed), await world.open(WEEK, command="when")
    [vote] = await world.votes()
    grid = {
        user: {name: random.choices((0, 1, 2), (6, 1, 3))[0] for name in vote.names}
        for user in world.group.members
    }

    async def answer(user):
        no, maybe = ([name for name in grid[user] if grid[user][name] == n] for n in (2, 1))
        return await mark(world, user, no, maybe)

    for user in grid:
        await world.join(user, card)
        assert await answer(user) == vote.names
    await world.wait(UNDO_WINDOW)
    costs = {
        n: [sum(row[n] == mark for row in grid.values()) for mark in (2, 1)] for n in vote.names
    }
    [vote] = await world.votes()
    assert costs[vote.outcome.winners[0]] == min(costs.values()) and vote.outcome.is_certain


async def test_a_list_too_long_for_one_screen_is_shown_whole_and_so_is_an_addition(world):
    card = await world.open("Sync? Mon–Fri next week, 10:00, 11:00, 14:00, 16:00", command="when")
    [vote] = await world.votes()
    for user in (world.ann, world.bo, world.cy):
        await world.join(user, card)
        assert await mark(world, user, no=vote.names[:1]) == vote.names
    await world.say(world.ann, "/add 15 march 10am")
    await world.join(world.bo, card)
    assert await mark(world, world.bo) == ["Mon 15 Mar 10:00"]


async def test_all_fine_is_one_tap_and_the_list_says_nothing_of_others(world):
    card = await world.open(TWO_DAYS, command="when")
    for user in (world.ann, world.cy):
        await world.join(user, card)
        assert await mark(world, user, no=SLOTS[:2]) == SLOTS
    await world.join(world.bo, card)
    assert offered(world.screen(world.bo)) == SLOTS
    await world.press(world.bo, "All fine")
    assert "You're done" in world.screen(world.bo).text and "3 of 4 voted" in card.text


async def test_quick_taps_all_count_and_a_double_tap_is_one(world):
    card = await world.open(TWO_DAYS, command="when")
    await world.join(world.bo, card)
    question = world.screen(world.bo)
    for button in [question.button(name) for name in (SLOTS[0], SLOTS[0], SLOTS[1])]:
        world.bo.press(question, button)
    await world.settle()
    assert offered(question) == [f"🚫 {SLOTS[0]}", f"🚫 {SLOTS[1]}", *SLOTS[2:]]
    await world.press(world.bo, "Undo")
    assert offered(question) == [f"🚫 {SLOTS[0]}", *SLOTS[1:]]
    await world.say(world.ann, "/close")  # They never tapped the last button.
    assert "not certain" in world.result().text and (await world.votes())[0].turnout == 1


async def test_a_mark_can_be_typed_and_corrected(world):
    card = await world.open(TWO_DAYS, command="when")
    await world.join(world.bo, card)
    assert f"No: {SLOTS[2]}" in await world.whisper(world.bo, f"can't do {SLOTS[2]}")
    await world.whisper(world.bo, "/mine")
    for _ in range(2):
        await world.press(world.bo, SLOTS[2])
    assert f"✅ {SLOTS[2]}" in world.screen(world.bo).labels


async def test_a_calendar_of_buttons_needs_no_typing(world):
    await world.say(world.ann, "/vote")
    draft = world.group.bot_messages[-1]
    await world.press(world.ann, "Find a time", draft)
    assert "at least one day" in (await world.press(world.ann, "Next", draft)).answer_text
    for label in ("9", "10", "11", "✓11", "Next", "10:00", "15:00", "Next"):
        await world.press(world.ann, label, draft)
    assert not any(label.startswith("Vote") for label in draft.labels)
    await world.press(world.ann, "Open", draft)
    [vote] = await world.votes()
    assert vote.names == SLOTS and vote.terms.rule == "approval"


async def test_words_that_are_no_time_get_a_draft_and_add_takes_times(world):
    reply = await world.say(world.ann, "/when Sync?\nTue 9 Mar 10:00, 15:00\nor whenever really")
    assert "Draft" in reply and "whenever really" in reply
    await world.press(world.ann, "Open", world.group.bot_messages[-1])
    assert "Added Wed 10 Mar 10:00" in await world.say(world.ann, "/add 10 march 10am")
    assert "as a day or time" in await world.say(world.ann, "/add Pizza")


async def test_it_closes_before_the_first_slot_and_runs_again_a_week_on(world):
    card = await world.open("Call? today 18:00, tomorrow 18:00", command="when")
    assert "Closes Tue 2 Mar, 17:00" in card.text
    await world.wait(7 * HOUR)
    assert "1. Tue 9 Mar 18:00\n2. Wed 10 Mar 18:00" in await world.say(world.ann, "/again")


async def test_approval_of_other_things_has_details_and_an_export(world):
    card = await world.open("Film? Alien, =Brazil, Casablanca\nrule: approval")
    for user in (world.ann, world.bo, world.cy):
        await world.join(user, card)
        await mark(world, user, no=["Alien"], maybe=["Casablanca"])
    await world.say(world.ann, "/go")
    assert world.result().text.startswith("🏆 =Brazil") and "3 of 3 accept" in world.result().text
    assert "Alien" in await world.details()
    await world.say(world.ann, "/export")
    rows = world.group.bot_messages[-1].document.content.decode("utf-8-sig").splitlines()
    assert rows[0] == "Ballot,Alien,'=Brazil,Casablanca" and len(rows) == 4


@pytest.mark.parametrize("setting", ["goal: top2", "threshold: 2", "weight: A 2"])
async def test_what_approval_cannot_honour_is_refused(world, setting):
    assert "finds one winner" in await world.say(
        world.ann, f"/vote Film? A, B, C\nrule: approval\n{setting}"
    )


@pytest.mark.parametrize("reply", ["actually not tuesday", "remove 1 and 2"])
async def test_a_reply_to_a_draft_takes_slots_away(world, reply):
    await world.say(world.ann, f"/when {TWO_DAYS}\nor whenever")
    draft = await world.say(world.ann, reply, reply_to=world.group.bot_messages[-1])
    assert f"1. {SLOTS[2]}\n2. {SLOTS[3]}\n\n" in draft


async def test_if_need_be_after_a_list_is_asked_about(world):
    await world.join(world.bo, await world.open(TWO_DAYS, command="when"))
    asked = await world.whisper(world.bo, "1, 2 if need be")
    assert f"Fine: {SLOTS[0]}; If need be: {SLOTS[1]}" in asked
    await world.press(world.bo, world.screen(world.bo).buttons[1])
    await world.whisper(world.bo, "/mine")
    assert {f"🤔 {SLOTS[0]}", f"🤔 {SLOTS[1]}"} <= set(world.screen(world.bo).labels)


async def test_a_long_reading_is_written_out_and_confirmed_by_one_short_button(world):
    await world.join(world.bo, await world.open(TWO_DAYS, command="when"))
    assert f"No: {SLOTS[0]}, {SLOTS[1]}" in await world.whisper(world.bo, "only wednesday")
    await world.press(world.bo, "Yes, count it")
    await world.whisper(world.bo, "/mine")
    assert {f"🚫 {SLOTS[0]}", f"✅ {SLOTS[3]}"} <= set(world.screen(world.bo).labels)
