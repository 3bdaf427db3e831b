"""`names: on`: who is told, who is named, and what stays secret beside it."""

import sqlite3
from contextlib import closing

import pytest

from regretless_bot.votes.progress import UNDO_WINDOW
from tests.journeys.test_sharing import send_to, share
from tests.support.world import LUNCH

DATES = "Sync?\nTue 9 Mar 10:00, 15:00\nWed 10 Mar 10:00"
SLOTS = ["Tue 9 Mar 10:00", "Tue 9 Mar 15:00", "Wed 10 Mar 10:00"]
NAMED, WARNING, FINE = "\nnames: on", "Not secret", "The rest are fine"
ORDERS = [
    "Thai > Pizza > Sushi > Tacos",
    "Tacos > Sushi > Pizza > Thai",
    "Pizza > Tacos > Thai > Sushi",
]


def is_stored(world, name):
    with closing(sqlite3.connect(world.database)) as database:
        return name in "\n".join(database.iterdump())


def exported(world):
    files = [message.document for message in world.group.bot_messages if message.document]
    return [file.content.decode("utf-8-sig") for file in files if file.name != "event.ics"]


async def tap(world, user, card, *labels):
    for label in labels:
        world.now += 2
        press = await world.press(user, label, card)
    return press.answer_text


async def hold(world, text, orders=ORDERS):
    card = await world.open(text)
    for user, order in zip((world.bo, world.cy, world.di), orders, strict=False):
        await world.join(user, card, order)
    await world.say(world.ann, "/close")
    return world.results()[-1]


async def test_a_date_poll_says_who_cannot_come_on_the_card_and_in_the_result(world):
    card = await world.open(DATES + NAMED, command="when")
    assert WARNING in card.text and "Only the totals" not in card.text
    await tap(world, world.ann, card, FINE)
    await tap(world, world.bo, card, *SLOTS, FINE)
    assert "👥 Ann, Bo\nTue 9 Mar 10:00: ✅ 1 · 🚫 Bo" in card.text
    await tap(world, world.cy, card, *SLOTS[:2], SLOTS[2], SLOTS[2], FINE)
    await tap(world, world.di, card, SLOTS[0], FINE)
    await world.wait(UNDO_WINDOW)
    text = world.result().text
    assert "3 of 4 can come, 1 of them if need be\n🚫 Can't come: Bo\n🤔 If need be: Cy\n" in text
    assert "Can come: Ann, Di" in text and "Tue 9 Mar 10:00: ✅ 1 · 🚫 Bo, Cy, Di" in text
    await world.say(world.ann, "/export")
    assert any("no,no,if need be" in row and "Cy" in row for row in exported(world)[0].split("\n"))


async def test_one_named_ranking_has_its_figures_and_waits_for_the_result(world):
    card = await world.open(LUNCH + NAMED)
    await world.join(world.bo, card)
    assert WARNING in world.screen(world.bo).text and "shown as Bo" in world.screen(world.bo).text
    await world.whisper(world.bo, ORDERS[0])
    assert "Bo" not in card.text
    await world.say(world.ann, "/close")
    assert f"Bo: {ORDERS[0]}" in world.result().text and "Details" in world.result().labels
    await world.say(world.ann, "/export")
    assert "Bo" in exported(world)[0]


async def test_a_typed_vote_is_secret_and_keeps_no_name_unless_the_group_says_so(world):
    zelda = world.telegram.add_user("Zelda")
    group = world.add_group("Choir", [zelda, world.bo])
    card = await world.open(DATES, group, command="when")
    await tap(world, zelda, card, FINE)
    assert "Only the totals are shown" in card.text and not is_stored(world, "Zelda")
    await world.say(world.ann, "/settings names: on", group)
    await tap(world, zelda, card, SLOTS[0])
    assert WARNING not in card.text and not is_stored(world, "Zelda")
    assert WARNING in (await world.open(LUNCH, group)).text


@pytest.mark.parametrize("is_kept", [True, False])
async def test_the_guided_draft_for_dates_starts_with_names(world, is_kept):
    await world.say(world.ann, "/when")
    await world.say(world.ann, DATES, reply_to=world.group.bot_messages[-1])
    draft = world.group.bot_messages[-1]
    assert "☑ Show who said what" in draft.labels
    if not is_kept:
        await world.press(world.ann, "☑ Show who said what", draft)
    await world.press(world.ann, "Open", draft)
    assert (await world.votes())[0].terms.names == is_kept


async def test_an_edit_opens_ballots_only_before_any_answer_and_warns_first(world):
    message = world.ann.say(world.group, f"/vote {LUNCH}")
    await world.settle()
    card = world.group.bot_messages[-1]
    await world.join(world.cy, card)
    world.ann.edit(message, f"/vote {LUNCH}{NAMED}")
    await world.settle()
    assert WARNING in card.text and WARNING in world.screen(world.cy).text
    assert WARNING in await tap(world, world.bo, card, "Thai")
    assert WARNING in await world.whisper(world.cy, ORDERS[0])
    assert (await world.votes())[0].turnout == 0
    assert "favourite" in await tap(world, world.bo, card, "Thai")


async def test_no_path_opens_ballots_that_were_cast_in_secret(world):
    message = world.ann.say(world.group, f"/vote {LUNCH}\nrepeat: fridays 10:00")
    await world.settle()
    if "Open" in (card := world.group.bot_messages[-1]).labels:
        await world.press(world.ann, "Open", card)
    card = next(m for m in world.group.bot_messages if m.text.startswith("🗳"))
    await tap(world, world.bo, card, "Thai", "Undo")
    world.ann.edit(message, f"/vote {LUNCH}{NAMED}")
    for text in (
        "/settings names: on",
        "/repeat names: on",
        "/close",
        "/reopen names: on",
        "/reopen",
    ):
        await world.say(world.ann, text)
    [vote] = await world.votes()
    assert not vote.terms.names and not any(member.name for member in vote.members.values())


async def test_two_people_with_one_name_are_told_apart(world):
    twins = [world.telegram.add_user("Sam"), world.telegram.add_user("sam")]
    twins.append(world.telegram.add_user("Sam", username="sam_k"))
    card = await world.open(DATES + NAMED, world.add_group("Choir", twins), command="when")
    for user in twins:
        await tap(world, user, card, FINE)
    assert "👥 Sam, sam (2), Sam (sam_k)" in card.text


async def test_forgetting_takes_the_name_off_the_card_the_result_and_the_copies(world):
    zelda, yuri = map(world.telegram.add_user, ["Zelda", "Yuri"])
    card = await world.open(DATES + NAMED, command="when")
    await share(world)
    copy = await send_to(world, zelda)
    assert WARNING in copy.text
    await tap(world, zelda, copy, SLOTS[0], FINE)
    await tap(world, yuri, await send_to(world, yuri), SLOTS[1], FINE)
    assert "Yuri" in card.text and "Yuri" in copy.text
    await world.forget(yuri)
    assert "Yuri" not in card.text + copy.text
    await tap(world, world.bo, card, SLOTS[1], FINE)
    await world.say(world.ann, "/close")
    assert "Zelda" in world.result().text and "Zelda" in copy.text
    await world.forget(zelda)
    assert "Zelda" not in world.result().text + copy.text + card.text
    assert "🚫 (name erased)" in world.result().text and not is_stored(world, "Zelda")


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("motion", "That we buy a piano"),
        ("fund", "Garden\nBench 300\nPond 400\nbudget: 500"),
        ("assign", "Chores\nDishes\nBins"),
    ],
)
async def test_every_kind_names_its_voters_until_they_are_forgotten(world, command, text):
    zelda = world.telegram.add_user("Zelda")
    world.group = world.add_group("Choir", [zelda, world.bo])
    card = await world.open(text + NAMED, command=command)
    assert WARNING in card.text
    await tap(world, zelda, card, card.labels[0])
    await world.say(world.ann, "/close")
    await world.say(world.ann, "/export")
    assert "Zelda" in world.result().text.partition("Who said what")[2]
    assert all("Zelda" in file for file in exported(world)) and exported(world)
    await world.say(world.ann, "/reopen")
    await world.say(world.ann, "/close")
    await world.details()
    await world.forget(zelda)
    assert not any("Zelda" in message.text for message in world.group.bot_messages)
    assert not is_stored(world, "Zelda")


async def test_a_withdrawn_result_keeps_no_name(world):
    result = await hold(world, LUNCH + NAMED)
    await world.say(world.ann, "/reopen")
    assert "Bo:" not in result.text


async def test_a_runoff_is_as_open_as_its_vote(world):
    result = await hold(world, "Tea?\nGreen\nBlack" + NAMED, ["Green > Black", "Black > Green"])
    await world.press(world.ann, next(each for each in result.labels if "unoff" in each), result)
    assert all(vote.terms.names for vote in await world.votes()) and len(await world.votes()) == 2


async def test_secret_ballots_are_neither_offered_to_an_open_vote_nor_exported_beside_it(world):
    secret = await hold(world, LUNCH)
    card = await world.open(LUNCH + NAMED)
    for user, order in zip((world.bo, world.cy), ORDERS, strict=False):
        await world.join(user, card)
        assert "Same as last time" not in world.screen(user).labels
        await world.whisper(user, order)
    await world.say(world.ann, "/close")
    assert "Details" in world.results()[-1].labels
    assert "could be recognised" in await world.say(world.ann, "/export", reply_to=secret)
    assert not exported(world)


async def test_a_secret_result_that_repeats_named_ballots_has_no_figures(world):
    await hold(world, LUNCH + NAMED)
    assert "Details" not in (await hold(world, LUNCH)).labels
    fresh = ["Sushi > Tacos > Pizza > Thai", ORDERS[0], "Sushi > Thai > Tacos > Pizza"]
    assert "Details" in (await hold(world, LUNCH, fresh)).labels


async def test_a_crowd_with_long_names_fits_its_messages(world):
    crowd = [
        world.telegram.add_user(f"{number} {'Wolfeschlegelstein' * 3}") for number in range(25)
    ]
    group = world.add_group("Choir", crowd)
    card = await world.open(f"Sync? Mon–Fri next week, 10:00 and 15:00{NAMED}", group, "when")
    for number, user in enumerate(crowd):
        await tap(world, user, card, card.labels[number % 10], FINE)
    await world.say(world.ann, "/close", group)
    text = world.result(group).text
    assert text.count("✅ 2") == 10 and "25 of 26 voted" in text and not world.malformed_requests()
