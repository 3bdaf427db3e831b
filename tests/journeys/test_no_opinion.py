"""Standing aside, by the button and typed, as far as the result and its export."""

import pytest

from regretless_bot.notebook import tally_file
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds.ticks import ticked
from regretless_bot.votes.members import Mark

HIRING = "Whom do we hire?\nAbe\nBea\nCal\nDot"


def offered(world, user):
    return [label for label in world.screen(user).labels if label in HIRING.splitlines()]


async def test_marked_options_are_left_out_of_the_questions(world):
    card = await world.open(HIRING)
    await world.press(world.bo, "Vote", card)
    await world.press(world.bo, "No opinion")
    assert "neither for nor against" in world.screen(world.bo).text
    abe = world.screen(world.bo).button("Abe")
    for _ in range(2):  # A double tap is one.
        await world.press(world.bo, abe)
    await world.press(world.bo, "Cal")
    await world.press(world.bo, "Done")
    assert offered(world, world.bo) == ["Bea", "Dot"]

    await world.press(world.bo, "Dot")
    ballot = await world.whisper(world.bo, "/mine")
    assert "Dot > Bea" in ballot
    assert "No opinion: Abe, Cal" in ballot


async def test_someone_who_knows_few_marks_those_and_swaps(world):
    card = await world.open(HIRING)
    await world.press(world.bo, "Vote", card)
    for label in ("No opinion", "Abe", "Bea", "Swap", "Done"):
        await world.press(world.bo, label)
    assert offered(world, world.bo) == ["Abe", "Bea"]


@pytest.mark.parametrize(
    ("typed", "aside"),
    [
        ("no opinion: Abe", "Abe"),
        ("No opinion: abe, cal", "Abe, Cal"),
        ("Bea > Dot, no opinion on Abe", "Abe"),
        ("Bea > Dot\nno opinion: the rest", "Abe, Cal"),
        ("I don't know Cal", "Cal"),
        ("Cal 🤷", "Cal"),
        ("I must not judge Cal", "Cal"),
        ("I shouldn't vote on Cal", "Cal"),
        ("leave me out on Cal", "Cal"),
        ("conflict of interest: Cal", "Cal"),
        ("keine Meinung: Abe", "Abe"),
        ("sin opinión: Abe", "Abe"),
        ("sem opinião: Abe", "Abe"),
        ("нет мнения: Abe", "Abe"),
    ],
)
async def test_it_can_be_typed(world, typed, aside):
    await world.join(world.bo, await world.open(HIRING))
    assert f"No opinion: {aside}\n" in await world.whisper(world.bo, typed)


async def test_ranking_an_option_is_an_opinion_and_undo_takes_that_back(world):
    await world.join(world.bo, await world.open(HIRING))
    await world.whisper(world.bo, "no opinion: Abe")
    await world.whisper(world.bo, "Bea > rest")
    assert "No longer marked “no opinion”: Abe" in await world.whisper(world.bo, "Abe > Dot")
    ballot = await world.whisper(world.bo, "/mine")
    assert "No opinion:" not in ballot
    assert "Bea > Abe" not in ballot  # "The rest" were those that they judged then.
    await world.press(world.bo, "Undo")
    assert "No opinion: Abe" in await world.whisper(world.bo, "/mine")


@pytest.mark.parametrize("setting", ["rule: plurality", "rule: 5, 2, 1"])
async def test_it_is_not_offered_where_it_has_no_meaning(world, setting):
    await world.join(world.bo, await world.open(f"{HIRING}\n{setting}"))
    assert "No opinion…" not in world.screen(world.bo).labels
    for typed in ("no opinion: Abe", "Abe is my cousin, conflict of interest"):
        assert "has no meaning in this vote" in await world.whisper(world.bo, typed)
    assert "🤷" not in await world.whisper(world.bo, "Abe is my cousin")


@pytest.mark.parametrize("rule", ["borda", "schulze"])
async def test_an_option_that_few_know_is_not_put_last(world, rule, tmp_path):
    card = await world.open(f"{HIRING}\nrule: {rule}")
    for user in (world.ann, world.bo):
        await world.join(user, card, "Abe > Cal > Dot, no opinion: Bea")
    for user in (world.cy, world.di):
        await world.join(user, card, "Bea > Abe > Cal > Dot")
    await world.wait(25 * 3600)
    assert "Bea" in world.result().text.splitlines()[0]

    await world.say(world.ann, "/export")
    table = next(m.document for m in world.group.bot_messages if m.document)
    (tmp_path / table.name).write_bytes(table.content)
    recount = tally_file(tmp_path / table.name)
    assert recount.reason == "certain"
    if rule == "borda":
        assert recount.scores == {"Abe": 9, "Bea": 9, "Cal": 5, "Dot": 1}
    else:
        assert recount.count.head_to_head["Bea"] == {"Abe": 2, "Cal": 2, "Dot": 2}
        assert recount.count.head_to_head["Abe"]["Bea"] == 0


async def test_an_option_that_nobody_judged_cannot_win_for_being_unbeaten(world):
    card = await world.open(f"{HIRING}\nrule: schulze")
    for user in (world.ann, world.bo, world.cy, world.di):
        await world.join(user, card, "Dot > Cal > Bea, no opinion: Abe")
    await world.wait(25 * 3600)
    assert world.result().text.startswith("🏆 Dot")
    assert "No ballot has an opinion on Abe" in world.result().text


async def test_a_tap_on_the_card_says_that_it_ends_standing_aside(world):
    card = await world.open(HIRING)
    await world.join(world.bo, card, "Bea > Dot > Cal, no opinion: Abe")
    assert "No longer marked" in (await world.press(world.bo, "Abe", card)).answer_text


@pytest.mark.parametrize(
    ("typed", "place", "reading"),
    [
        ("Abe is my cousin, conflict of interest", 0, "🤷 Abe"),
        ("Abe is my cousin", 2, "🤷 Abe"),
        ("Enthaltung bei Abe, sonst Bea vor Cal", 0, "Bea > Cal · 🤷 Abe"),
        ("no opinion on Abe, otherwise Bea > Cal", 0, "Bea > Cal · 🤷 Abe"),
    ],
)
async def test_own_words_are_offered_as_standing_aside(world, typed, place, reading):
    await world.join(world.bo, await world.open(HIRING))
    await world.whisper(world.bo, typed)
    assert world.screen(world.bo).labels[place] == reading
    await world.press(world.bo, reading)
    assert "No opinion: Abe" in world.screen(world.bo).text


async def test_a_date_poll_leaves_it_unmarked_and_keeps_the_rest(world):
    card = await world.open("Meet?\nThu 10:00\nFri 10:00\nSat 10:00", command="when")
    await world.join(world.bo, card)
    assert "No opinion…" not in world.screen(world.bo).labels

    async def typed(text):
        assert "ranking" not in await world.whisper(world.bo, text)
        if "Never mind" in (labels := world.screen(world.bo).labels):
            await world.press(world.bo, labels[0])
        [vote] = await world.votes()
        return Ballot.of(vote, await world.id_of(world.bo)).marks

    assert await typed("saturday: don't know yet") == {}
    assert await typed("can't do friday, no opinion on thursday") == {1: Mark.NO}
    assert "left unmarked: Thu" in world.screen(world.bo).text
    assert await typed("в субботу не могу") == {1: Mark.NO, 2: Mark.NO}
    assert await typed("thursday if need be, don't know yet about friday") == {
        0: Mark.IF_NEED_BE,
        2: Mark.NO,
    }
    assert await typed("undo") == {1: Mark.NO, 2: Mark.NO}


async def test_a_tick_list_leaves_it_unticked(world):
    card = await world.open("Yard\nBench 60\nPond 60\nTree 30\nbudget: 100", command="fund")
    await world.join(world.bo, card)
    assert "left unmarked: Pond" in await world.whisper(world.bo, "no opinion: Pond")
    assert "0 of 4 voted" in card.text
    await world.whisper(world.bo, "Bench, Pond")
    await world.whisper(world.bo, "no opinion: Pond")
    [vote] = await world.votes()
    assert ticked(Ballot.of(vote, await world.id_of(world.bo))) == [0]


async def test_ending_a_paper_leaves_the_rest_as_unranked_as_those_without_an_opinion(world):
    await world.join(world.bo, await world.open(f"{HIRING}\nseats: 2"))
    await world.whisper(world.bo, "no opinion: Abe")
    for label in ("Dot", "Done: none of the rest"):
        await world.press(world.bo, label)
    assert "No opinion: Abe, Bea, Cal" in await world.whisper(world.bo, "/mine")
