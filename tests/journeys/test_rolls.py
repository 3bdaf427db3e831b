"""`voters:`, `votes:`, regulars and receipts, in the chat."""

import csv
import io
import json
import re

import pytest

from regretless_bot.ballotfiles.ballots import read_ballots
from regretless_bot.cli import main
from regretless_bot.votes.progress import UNDO_WINDOW
from tests.journeys.test_sharing import send_to, without_a_group
from tests.support.world import LUNCH

DAY = 24 * 3600
THAI, PIZZA = "Thai > Pizza > Sushi > Tacos", "Pizza > Thai > Sushi > Tacos"
TACOS = "Tacos > Sushi > Pizza > Thai"
CODE = re.compile(r"[A-Z]{4}-[A-Z]{4}-[A-Z]{4}")


def newcomer(world, name, username=""):
    user = world.telegram.add_user(name, username=username)
    world.group.join(user)
    return user


async def tap(world, user, card, label="Thai"):
    """The pop-up."""
    await world.settle()
    return (await world.press(user, label, card)).answer_text


async def answer(world, label):
    """The organiser's, to the newest question. Returns what follows."""
    await world.press(world.ann, label, world.group.bot_messages[-1])
    return world.group.bot_messages[-1].text


async def cast(world, card, rankings):
    for user, ranking in rankings.items():
        await world.join(user, card, ranking)
    await world.wait(UNDO_WINDOW)


async def own_copy(world, user):
    """Their receipt, and the CSV."""
    before = user.private.bot_messages
    await world.press(user, "Check my ballot", world.results()[-1])
    receipt, table, *_ = (m for m in user.private.bot_messages if m not in before)
    assert "prove your vote" in receipt.text
    return CODE.search(receipt.text)[0], table.document.content


def row_of(code, data):
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    header = next(row for row in rows if row[0] == "Ballot")
    [row] = [row for row in rows if code in row]
    return dict(zip(header, row, strict=True))


async def test_only_the_named_vote_and_it_closes_once_they_are_in(world):
    card = await world.open(f"{LUNCH}\nvoters: ann and Bo\nquorum: 100%")
    assert "Only these can vote: ann, Bo" in card.text and "0 of 2 voted" in card.text
    assert "not on this vote's list" in await tap(world, world.cy, card)
    await world.press(world.cy, "Vote", card)
    assert "I know you as “Cy”" in world.screen(world.cy).text
    await world.say(world.cy, THAI, reply_to=card)
    question = world.group.bot_messages[-1]
    assert "not on this vote's list" in await tap(world, world.cy, question, question.labels[0])
    assert "0 of 2 voted" in card.text
    await cast(world, card, {world.ann: THAI, world.bo: THAI})
    assert world.result().text.startswith("🏆 Thai") and "2 of 2 voted" in world.result().text


async def test_usernames_full_names_and_mentions(world):
    lee, roe = newcomer(world, "Ann Lee 🌻"), newcomer(world, "Ann Roe", "roe1")
    other_bo, zoe = newcomer(world, "Bo"), newcomer(world, "Zoë")
    text = f"{LUNCH}\nvoters: Ann Lee, @Roe1, Bo, Zoe"
    card = await world.open(text, mentions=[other_bo])
    for user in (world.bo, world.ann, lee, roe, other_bo, zoe):
        await tap(world, user, card)
    [vote] = await world.votes()
    assert set(vote.members) == {await world.id_of(user) for user in (lee, roe, other_bo, zoe)}


@pytest.mark.parametrize(
    ("answer", "voting"),
    [("Yes, this is Bo", [1]), ("No, but let them vote too", [0, 1]), ("No", [0])],
)
async def test_of_two_with_one_name_the_organiser_says_who_is_meant(world, answer, voting):
    both = world.bo, newcomer(world, "Bo Roe", "roe1")
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo")
    await world.join(world.bo, card, THAI)
    assert "asked the organiser" in await tap(world, both[1], card)
    await tap(world, both[1], card)
    [question] = [m for m in world.group.bot_messages if "Bo Roe (@roe1) could be" in m.text]
    await cast(world, card, {world.ann: THAI})
    assert not world.results()
    await world.press(both[1], answer, question)
    assert question.labels
    await world.press(world.ann, answer, question)
    assert not question.labels
    await world.restart()
    for user in both if card.labels[0] != "Reopen" else ():
        await tap(world, user, card)
    [vote] = await world.votes()
    assert [n for n in (0, 1) if vote.has_member(await world.id_of(both[n]))] == voting
    assert vote.turnout == vote.size == 1 + len(voting)


@pytest.mark.parametrize("is_seen_elsewhere", [False, True])
async def test_taking_a_voters_name_lets_nobody_in(world, is_seen_elsewhere):
    other = await world.open("Drinks?\nTea\nCoffee")
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo")
    await world.wait(1)
    await tap(world, world.cy, *((other, "Tea") if is_seen_elsewhere else (card,)))
    world.cy.name = "Bo"
    await tap(world, world.cy, other, "Tea")
    assert "asked the organiser" in await tap(world, world.cy, card)
    assert any("went by another name" in m.text for m in world.group.bot_messages)
    await tap(world, world.bo, card)
    assert "1 of 2 voted" in card.text


async def test_a_name_that_fits_nobody_is_mended_with_a_command(world):
    card = await world.open(f"{LUNCH}\nvoters: Ann, Robert, Cy")
    await cast(world, card, {world.ann: THAI, world.cy: TACOS})
    assert "admin" in await world.say(world.bo, "/voters Bo")
    assert "not among" in await world.say(world.ann, "/voters without Bert")
    await world.say(world.ann, "/voters without Robert, with Bo")
    assert "Ann, Cy, Bo" in await answer(world, "Yes, take them off")
    await cast(world, card, {world.bo: THAI})
    assert "3 of 3 voted" in world.result().text


async def test_the_chat_as_it_was(world):
    card = await world.open(f"{LUNCH}\nvoters: chat")
    late = newcomer(world, "Eve")
    for user in (late, world.di):
        world.group.leave(user)
        world.group.join(user)
    assert "after this vote opened" in await tap(world, late, card)
    assert "0 of 4 voted" in card.text
    await tap(world, world.di, card)
    await world.say(world.ann, "/close")
    assert "1 of 4 voted" in world.result().text
    later = newcomer(world, "Fay")
    await world.say(world.ann, "/reopen")
    assert "after this vote opened" in await tap(world, later, card)


async def test_a_voter_who_leaves_the_chat_is_not_waited_for(world):
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo, Cy")
    await world.press(world.cy, "Vote", card)
    await cast(world, card, {world.ann: THAI, world.bo: PIZZA})
    world.group.leave(world.cy)
    await world.settle()
    await world.wait(200)
    assert "2 of 2 voted" in world.result().text


async def test_an_edit_that_adds_voters_stops_an_old_screen_and_last_times_ballot(world):
    await cast(world, await world.open(), dict.fromkeys([world.ann, world.bo, world.cy], THAI))
    await world.say(world.ann, "/close")
    message = world.ann.say(world.group, f"/vote {LUNCH}")
    await world.settle()
    card = world.group.bot_messages[-1]
    await world.press(world.cy, "Vote", card)
    assert "Same as last time" in world.screen(world.cy).labels
    world.ann.edit(message, f"/vote {LUNCH}\nvoters: Ann, Bo")
    await world.settle()
    assert not world.screen(world.cy).labels
    await world.whisper(world.cy, THAI)
    assert "0 of 2 voted" in card.text


async def test_a_draft_asks_who_can_vote(world):
    await world.say(world.ann, f"/vote {LUNCH}\nvoters: Bo Cy")
    draft = world.group.bot_messages[-1]
    assert "How many voters is “Bo Cy”" in draft.text
    await world.press(world.ann, "Settings", draft)
    await world.press(world.ann, "Who can vote…", draft)
    await world.say(world.ann, "Bo, Di", reply_to=draft)
    await world.say(world.ann, "votes: Di 3", reply_to=world.group.bot_messages[-1])
    await world.press(world.ann, "Open", world.group.bot_messages[-1])
    [vote] = await world.votes()
    assert [(each.name, each.weight) for each in vote.roll.entries] == [("Bo", 1), ("Di", 3)]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"/vote {LUNCH}\nvoters: Ann, Bo\nvotes: Cy 2", "“Cy” is not among"),
        (f"/vote {LUNCH}\nvoters: Ann Lee, Ann Roe\nvotes: Ann 2", "could be any of"),
        (f"/vote {LUNCH}\nvoters: regulars", "Only a vote that repeats"),
        ("/assign Chores\nDishes\nBins\nvotes: Ann 2", "“votes” doesn't apply"),
        (f"/vote {LUNCH}\nvotes: Ann 0", "above 0"),
        (f"/vote {LUNCH}\nrule: stv\nseats: 2\nvotes: Ann 1.5", "whole numbers"),
        ("/build Trip\nCity: Rome, Oslo\nStay: Tent, Hotel\nvotes: Ann 2", "“votes” doesn't apply"),
    ],
)
async def test_what_cannot_work_is_refused_by_name(world, text, why):
    reply = await world.say(world.ann, text)
    if "Open" in (draft := world.group.bot_messages[-1]).labels:
        await world.press(world.ann, "Settings", draft)
        reply = draft.text
    assert why in reply and not await world.votes()


async def test_a_heavy_voter_is_waited_for_and_stays_hidden(world):
    card = await world.open(f"{LUNCH}\nvotes: Di 4\nstandings: on")
    assert "Votes: Di 4. Everyone else has 1." in card.text and "no figures" in card.text
    await cast(world, card, dict.fromkeys([world.ann, world.bo, world.cy], THAI))
    assert not world.results()
    await world.join(world.di, card, TACOS)
    assert "Leading" not in card.text
    await world.wait(UNDO_WINDOW)
    result = world.result()
    assert result.text.startswith("🏆 Tacos") and "weight would show" in result.text
    assert "Pizza" not in result.text and "Details" not in result.labels
    assert "weight would show" in await world.say(world.ann, "/export")


async def test_open_ballots_show_every_weight(world):
    card = await world.open(f"{LUNCH}\nrule: approval\nvotes: Di 1.5\nnames: on")
    await tap(world, world.di, card, "Tacos")
    for user in (world.di, world.bo):
        await tap(world, user, card, card.labels[4])
    await world.say(world.ann, "/close")
    assert "2.5 of 2.5 votes" in world.result().text


async def test_a_weight_that_nobody_took_is_named(world):
    card = await world.open(f"{LUNCH}\nvotes: Robert 9")
    await cast(world, card, dict.fromkeys([world.ann, world.bo, world.cy, world.di], THAI))
    assert "Nobody came under the name Robert" in world.result().text


@pytest.mark.parametrize("rule", ["borda", "approval"])
async def test_every_voter_finds_their_ballot_in_an_export_that_recounts(world, tmp_path, rule):
    light = [newcomer(world, name) for name in ("Eve", "Fay", "Gus", "Hal")]
    terms = "voters: Bo, Cy, Di, Eve, Fay, Gus, Hal\nvotes: Bo 1.5, Cy 1.5\nvotes: Di 1.5"
    card = await world.open(f"{LUNCH}\n{terms}\nrule: {rule}")
    heavy, ours, theirs = [world.bo, world.cy, world.di], PIZZA, THAI
    if rule == "approval":
        ours, theirs = "Pizza", "Thai"
    for user in (*heavy, *light):
        await world.press(user, "Vote", card)
    for user in (*light, *heavy):
        await world.whisper(user, ours if user in heavy else theirs)
    await world.say(world.ann, "/close")
    assert world.result().text.startswith("🏆 Pizza")
    first = "yes" if rule == "approval" else "1"
    for user, favourite in ((world.bo, "Pizza"), (light[0], "Thai")):
        code, data = await own_copy(world, user)
        assert row_of(code, data)[favourite] == first
    (path := tmp_path / "ballots.csv").write_bytes(data)
    ballots = read_ballots(path)
    assert sorted(ballots.options) == ["Pizza", "Sushi", "Tacos", "Thai"]
    assert (ballots.weights * ballots.counts).sum() == 8.5
    assert not any(message.document for message in world.group.bot_messages)
    assert "in private" in await world.say(world.bo, "/export")
    await world.press(world.ann, "Check my ballot", world.result())
    assert "no ballot" in world.screen(world.ann).text


async def test_a_receipt_outlasts_undo_and_erasing_but_links_no_two_exports(world):
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo, Cy")
    await world.join(world.bo, card, PIZZA)
    [code] = CODE.findall(world.screen(world.bo).text)
    await world.press(world.bo, "Undo")
    await cast(world, card, {world.bo: TACOS, world.ann: THAI, world.cy: THAI})
    again, before = await own_copy(world, world.bo)
    assert again == code and row_of(code, before)["Tacos"] == "1"
    await world.say(world.ann, "/reopen")
    await world.say(world.ann, "/close")
    _, after = await own_copy(world, world.bo)
    codes = set(CODE.findall(after.decode()))
    assert len(codes) == 3 and codes.isdisjoint(CODE.findall(before.decode()))
    await world.forget(world.bo)
    await world.whisper(world.cy, "/export")
    [*_, table, _] = (m.document for m in world.cy.private.bot_messages if m.document)
    assert set(CODE.findall(table.content.decode())) == codes


async def test_a_series_takes_its_regulars_and_a_newcomer_becomes_one(world):
    others = [newcomer(world, f"Lurker {letter}") for letter in "ABCD"]
    regulars = dict.fromkeys([world.ann, world.bo, world.cy], THAI)

    def said(words):
        return [message for message in world.group.bot_messages if words in message.text]

    async def next_card():
        count = len(said("🗳"))
        while len(said("🗳")) == count:
            await world.wait(DAY / 4)
        return said("🗳")[-1]

    card = await world.open(f"{LUNCH}\nrepeat: weekly")
    for _ in range(3):
        assert not said("regulars")
        await cast(world, card, regulars)
        await world.wait(DAY)
        if not said("regulars"):
            card = await next_card()
    [offer] = said("3 regulars, in a chat of 8")
    assert "admin" in (await world.press(world.bo, "Wait only for regulars", offer)).answer_text
    await world.press(world.ann, "Wait only for regulars", offer)

    card = await next_card()
    assert "0 of 3 voted" in card.text
    await cast(world, card, {others[0]: TACOS, world.ann: THAI, world.bo: PIZZA})
    assert "3 of 4 voted" in card.text
    await world.wait(DAY)
    assert len(said("Last call")) == 3
    assert any("Last call" in message.text for message in world.cy.private.bot_messages)

    card = await next_card()
    assert "0 of 4 voted" in card.text
    await cast(world, card, regulars | {others[0]: THAI})
    assert len(world.results()) == 5
    await world.say(world.ann, "/repeat")
    await world.press(world.ann, "Wait for everyone", world.group.bot_messages[-1])
    assert "0 of 8 voted" in (await next_card()).text
    assert len(said("in a chat of")) == 1


async def test_a_shared_card_lets_in_only_the_named(world):
    eve, fay = map(world.telegram.add_user, ["Eve", "Fay"])
    await without_a_group(world, f"{LUNCH}\nvoters: Eve, Bo")
    copy = await send_to(world, eve)
    assert "0 of 2 voted" in copy.text and "Anyone" not in copy.text
    assert "not on this vote's list" in await tap(world, fay, await send_to(world, fay))
    await tap(world, eve, copy)
    assert "1 of 2 voted" in copy.text
    await world.open(f"{LUNCH}\nvoters: chat")
    assert "can't be shared" in await world.say(world.ann, "/share")


async def test_the_next_round_knows_who_a_name_means(world):
    other = newcomer(world, "Bo")
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo\nrepeat: weekly")
    await tap(world, world.bo, card)
    await world.say(world.ann, "/voters Di")
    await world.wait(7 * DAY + 60)
    card = next(m for m in reversed(world.group.bot_messages) if m.text.startswith("🗳"))
    assert "0 of 3 voted" in card.text and "Ann, Bo, Di" in await world.say(world.cy, "/voters")
    assert "asked the organiser" in await tap(world, other, card)
    world.bo.name = "Robert"
    await tap(world, world.bo, card)
    assert "1 of 3 voted" in card.text


async def test_a_weight_moves_to_whom_the_organiser_meant(world):
    other = newcomer(world, "Bo Roe")
    card = await world.open(f"{LUNCH}\nvotes: Bo 2\nnames: on")
    await cast(world, card, {world.bo: THAI, other: TACOS})
    [question] = [m for m in world.group.bot_messages if "could be" in m.text]
    await world.press(world.ann, "Yes, this is Bo", question)
    await world.say(world.ann, "/close")
    assert world.result().text.startswith("🏆 Tacos")


async def test_a_voter_gets_the_minutes_of_a_motion_whose_ballots_are_withheld(world):
    card = await world.open("Buy a boat\nvoters: Ann, Bo, Cy\nvotes: Ann 1.5", command="motion")
    for user, side in ((world.ann, "For"), (world.bo, "Against"), (world.cy, "Abstain")):
        await tap(world, user, card, side)
    await world.wait(200)
    assert "Passed" in world.result().text and "1.5 for" not in world.result().text
    assert "receipt" not in await world.whisper(world.bo, "/export")
    [file] = [message.document for message in world.bo.private.bot_messages if message.document]
    assert file.name.endswith(".txt") and not world.malformed_requests()


async def test_a_budget_is_spent_by_weight_and_its_export_recounts(world, tmp_path, capsys):
    light = [newcomer(world, name) for name in ("Eve", "Fay", "Gus", "Hal")]
    terms = "voters: Bo, Cy, Di, Eve, Fay, Gus, Hal\nvotes: Bo 2, Cy 2, Di 2"
    card = await world.open(f"Yard\nBench 60\nPond 60\nbudget: 100\n{terms}", command="fund")
    for user in (world.bo, world.cy, world.di, *light):
        await world.join(user, card)
        await world.whisper(user, "Pond" if user in light else "Bench")
    await world.say(world.ann, "/close")
    assert "Bench" in world.result().text.splitlines()[0]
    code, data = await own_copy(world, world.bo)
    assert code in data.decode()
    (path := tmp_path / "yard.pb").write_bytes(data)
    main(["tally", str(path), "--json"])
    assert json.loads(capsys.readouterr().out)["winners"] == ["Bench"]


async def test_taking_a_voter_off_is_asked_about_told_and_shown(world):
    eve, _ = newcomer(world, "Eve"), newcomer(world, "Fay")
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo, Cy, Di, Eve, Fay, Gus, Hal, Ivy")
    await cast(world, card, dict.fromkeys([world.ann, world.bo, world.di], THAI))
    assert "fewer than three" in await world.say(world.ann, "/voters without Di")
    assert "fewer than three" in await world.say(
        world.ann, "/voters without Cy, Eve, Fay, Gus, Hal, Ivy, Ann"
    )
    await cast(world, card, {eve: TACOS})
    absent = await world.say(world.ann, "/voters without Cy")
    assert await world.say(world.ann, "/voters without Di") == absent.replace("Cy", "Di")
    assert "4 of 9 voted" in card.text
    await answer(world, "Yes, take them off")
    assert "taken you off the list" in world.screen(world.di).text
    await world.say(world.ann, "/voters Di")
    await world.say(world.ann, "/close")
    assert "after voting began: Di" in world.result().text and "3 of 9" in world.result().text


async def test_a_list_cannot_be_cut_down_to_its_one_voter(world):
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo, Cy, Di")
    await cast(world, card, {world.di: THAI})
    assert "fewer than three" in await world.say(world.ann, "/voters without Ann, Bo, Cy")


@pytest.mark.parametrize(("name", "is_asked"), [("Hal", True), ("Hal Roe", True), ("Jo", False)])
async def test_someone_a_slip_from_a_free_name_is_asked_about(world, name, is_asked):
    user = newcomer(world, name)
    card = await world.open(f"{LUNCH}\nvoters: Bo, Di, Hall")
    assert ("asked the organiser" in await tap(world, user, card)) == is_asked
    if is_asked:
        await answer(world, "Yes, this is Hall")
        await tap(world, user, card)
        assert "1 of 3 voted" in card.text


@pytest.mark.parametrize(
    ("label", "entries"),
    [("Yes, replace it", {"Di": 1, "Hal": 2}), ("No, keep both", {"Di": 1, "Hall": 2, "Hal": 1})],
)
async def test_a_near_twin_may_replace_a_free_name(world, label, entries):
    await world.open(f"{LUNCH}\nvoters: Di, Hall\nvotes: Hall 2")
    assert "replace “Hall”" in await world.say(world.ann, "/voters Hal")
    await answer(world, label)
    [vote] = await world.votes()
    assert {each.name: each.weight for each in vote.roll.entries} == entries


@pytest.mark.parametrize(("terms", "has_receipt"), [("", False), ("names: on", True)])
async def test_no_receipt_is_given_for_an_export_that_a_weight_withholds(world, terms, has_receipt):
    card = await world.open(f"{LUNCH}\nvoters: Ann, Bo, Cy, Di\nvotes: Ann 2\n{terms}")
    await world.join(world.bo, card, THAI)
    assert bool(CODE.search(world.screen(world.bo).text)) == has_receipt


@pytest.mark.parametrize(
    "typed", [None, "only regulars", "Wait only for regulars", "nur Stammgäste"]
)
async def test_regulars_can_be_chosen_under_repeat_at_any_time(world, typed):
    await world.open(f"{LUNCH}\nrepeat: weekly")
    await world.say(world.ann, "/repeat")
    if typed:
        await world.say(world.ann, typed, reply_to=world.group.bot_messages[-1])
    else:
        await answer(world, "Wait only for regulars")
    assert "waits only for the regulars" in world.group.bot_messages[-1].text
    assert "regulars" not in await world.say(world.ann, "/repeat wait for everyone")
