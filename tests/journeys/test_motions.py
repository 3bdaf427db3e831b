"""A motion, from its message to the minutes."""

import pytest

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.ballots import read_ballots
from regretless_bot.votes.progress import UNDO_WINDOW

FEE = "That we raise the fee to 30"


async def put(world, text=FEE, size=4, **options):
    people = [world.ann, world.bo, world.cy, world.di, *world.add_people(size - 4)]
    if size > 4:
        world.group = world.add_group("Club", people[1:])
    return await world.open(text, command="motion", **options), people


async def cast(world, card, people, votes):
    labels = {"+": "For", "-": "Against", "0": "Abstain"}
    for person, vote in zip(people, votes, strict=False):
        await world.press(person, labels[vote], card)
    await world.wait(UNDO_WINDOW)


def first_line(world):
    return world.results()[-1].text.partition("\n")[0]


async def test_six_to_four_is_recorded_as_six_to_four(world):
    card, people = await put(world, size=10)
    assert card.labels[:3] == ["For", "Against", "Abstain"]
    assert "To pass, it needs more votes for than against." in card.text
    await cast(world, card, people, "++++++---")
    await world.wait(3600)
    assert not world.results() and "Settled" not in card.text
    await cast(world, card, people[9:], "-")
    assert first_line(world) == "🏆 Passed: 6 for, 4 against, 0 abstained"
    assert "Closed: Passed: 6 for, 4 against" in card.text
    assert "Closed because everyone had voted." in await world.details()


@pytest.mark.parametrize(
    ("settings", "votes", "headline", "reason"),
    [
        ("majority: 2/3", "++-0", "Passed: 2 for, 1 against, 1 abstained", "two thirds"),
        ("majority: 2/3 of all members", "++-0", "Failed: 2 for, 1 against", "all members"),
        ("", "++--", "Failed: 2 for, 2 against, 0 abstained", "A tie is not enough"),
        ("majority: unanimous", "0000", "Failed: 0 for, 0 against, 4 abstained", "Everyone"),
        ("", "", "Failed: nobody voted", "0 of 4"),
        ("quorum: 4", "+++", "No decision: the quorum was not met", "the quorum is 4"),
        ("quorum: 75%", "+00", "Passed: 1 for, 0 against, 2 abstained", "quorum of 3 was met"),
        ("", "+0", "Passed", "would give away someone's ballot"),
    ],
)
async def test_the_result_at_the_deadline(world, settings, votes, headline, reason):
    card, people = await put(world, f"{FEE}\n{settings}\ncloses: 20m")
    await cast(world, card, people, votes)
    await world.wait(1200)
    assert first_line(world).startswith(f"🏆 {headline}") and reason in world.result().text
    assert ("abstained" in world.result().text) == ("for," in headline)


async def test_a_second_thought_by_tap_or_by_word(world):
    card, people = await put(world)
    await world.press(world.bo, "For", card)
    press = await world.press(world.bo, "Against", card)
    assert "Your vote: Against." in press.answer_text
    await world.press(world.cy, "Vote", card)
    assert world.screen(world.cy).labels[:3] == ["For", "Against", "Abstain"]
    assert "Your vote: Against." in await world.whisper(world.cy, "no")
    assert "Your vote: For." in await world.whisper(world.cy, "Ja!")
    assert "type yes, no or abstain" in await world.whisper(world.cy, "it depends")
    assert not await world.say(world.di, "What is this for, and why now?", reply_to=card)
    await world.say(world.di, "yes, if it helps", reply_to=card)
    await world.press(world.di, "Vote: For", world.group.bot_messages[-1])
    await cast(world, card, people, "0")
    assert first_line(world) == "🏆 Passed: 2 for, 1 against, 1 abstained"


async def test_a_vote_on_yes_and_no_opens_and_offers_to_be_a_motion(world):
    card = await world.open("Buy a boat? Yes, No")
    offer = world.group.bot_messages[-1]
    await world.press(world.bo, "Make it a motion", offer)
    assert "For" not in card.labels
    await world.press(world.ann, "Make it a motion", offer)
    assert card.labels[:3] == ["For", "Against", "Abstain"] and not offer.labels


async def exported(world):
    await world.say(world.ann, "/export")
    return {m.document.name: m.document.content for m in world.group.bot_messages if m.document}


async def test_the_export_goes_into_the_minutes(world, tmp_path):
    text = f"{FEE}:\n1. from May, for adults;\n2. for two years"
    card, people = await put(world, f"{text}\nmajority: 2/3\nquorum: 3\nnames: on\nvotes: Ann 2")
    await cast(world, card, people, "+-00")
    files = await exported(world)
    assert files["that-we-raise-the-fee-to-30.txt"].decode() == (
        f"Record of a motion\nLunch club\n\n{text}\n\n"
        "Passed: 2 for, 1 against, 2 abstained\n"
        "It needed at least two thirds (2/3) of the votes, not counting abstentions. "
        "The quorum of 3 was met.\n"
        "The counts are of votes, and some members have more than others.\n\n"
        "4 of 4 voted\nFor: Ann (×2)\nAgainst: Bo\nAbstain: Cy, Di\n\n"
        "Opened: 2027-03-02 12:00 UTC\nClosed: 2027-03-02 12:00 UTC\n"
        "Closed because everyone had voted.\n"
    )
    assert len(files) == 2
    for name, content in files.items():
        (path := tmp_path / name).write_bytes(content)
        with pytest.raises(RegretlessError, match="the export of a motion"):
            read_ballots(path)


async def test_counts_are_left_out_where_they_would_give_one_ballot_away(world):
    card, people = await put(world)
    await cast(world, card, people, "++-")
    await world.say(world.ann, "/close")
    await world.say(world.ann, "/reopen")
    await cast(world, card, people[3:], "+")
    await world.say(world.ann, "/close")
    assert (
        first_line(world) == "🏆 Passed" and "The counts are left out" in world.results()[-1].text
    )
    [minutes] = (await exported(world)).values()
    assert b"\nPassed\n" in minutes and b"against," not in minutes
    assert b"voted on by name" in minutes and b"names:" not in minutes


async def test_another_motion_keeps_its_counts_though_one_vote_differs(world):
    for text, votes in ((FEE, "+++-"), ("That we sell the shed", "++--")):
        await cast(world, *await put(world, text), votes)
        assert "abstained" in first_line(world)


async def test_all_members_are_those_on_the_roll(world):
    card, people = await put(world, f"{FEE}\nmajority: absolute\nvoters: Ann, Bo, Cy", size=9)
    await cast(world, card, people, "++0")
    assert first_line(world) == "🏆 Passed: 2 for, 0 against, 1 abstained"


async def test_neither_text_nor_choices_change_under_a_vote(world):
    card, _ = await put(world)
    await world.press(world.bo, "For", card)
    opening = next(m for m in world.group.messages if m.text.startswith("/motion"))
    world.ann.edit(opening, "/motion That we raise the fee to 300")
    await world.settle()
    assert "stays as it is" in world.group.bot_messages[-1].text and "300" not in card.text
    for command in ("/add Maybe", "/remove Abstain"):
        assert "can't be changed" in await world.say(world.ann, command)


async def test_the_guided_draft_asks_for_the_majority_and_the_quorum(world):
    await world.say(world.ann, "/vote")
    await world.press(world.ann, "Put a motion", world.group.bot_messages[-1])
    await world.say(world.ann, FEE, reply_to=world.group.bot_messages[-1])
    for label in ("Two thirds", "Half of the members", "1 hour", "Open"):
        await world.press(world.ann, label, world.group.bot_messages[-1])
    card = next(m for m in world.group.bot_messages if m.text.startswith("🗳"))
    assert "at least two thirds" in card.text and "Quorum: 2 members" in card.text


async def test_a_poll_on_yes_and_no_can_become_a_motion(world):
    poll = world.bo.send_poll(world.group, "Boot kaufen?", ["Ja", "Nein"])
    card = await world.open("closes: 2h", reply_to=poll)
    await world.press(world.ann, "Make it a motion", world.group.bot_messages[-1])
    assert card.labels[:3] == ["For", "Against", "Abstain"] and "14:00" in card.text


async def test_a_vote_that_has_answers_stays_what_it_is(world):
    card = await world.open("Buy a boat? Yes, No")
    offer = world.group.bot_messages[-1]
    await world.press(world.bo, card.labels[0], card)
    press = await world.press(world.ann, "Make it a motion", offer)
    assert "Someone has voted already" in press.answer_text and "For" not in card.labels


async def test_the_minutes_come_by_a_button_or_by_name(world):
    card, people = await put(world)
    await cast(world, card, people, "+++-")
    await world.press(world.ann, "Minutes", world.result())
    for word in ("minutes", "Protokoll", "acta", "ata", "протокол"):
        await world.say(world.ann, f"/export {word}")
    files = [m.document.content for m in world.group.bot_messages if m.document]
    assert len(files) == 6 and all(b"Passed" in each for each in files)
    await world.open()
    await world.say(world.ann, "/close")
    assert "Only a motion has minutes" in await world.say(world.ann, "/export minutes")


@pytest.mark.parametrize(
    "text",
    [
        "/motion Buy a kiln\nmajority: 2/3\nquorum: 3\nIt goes in the shed.",
        "/assign Chores\nDishes (2)\nBins: 3\nFloor",
    ],
)
async def test_the_buttons_of_two_doubts_are_told_apart(world, text):
    reply = await world.say(world.ann, text)
    draft = world.group.bot_messages[-1]
    assert "❓ ① " in reply and "❓ ② " in reply
    assert [label[0] for label in draft.labels[:2]] == ["①", "②"]
    assert len(set(draft.labels)) == len(draft.labels)
