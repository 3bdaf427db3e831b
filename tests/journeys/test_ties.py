"""A real tie ends with one decision, and says how."""

import json
from contextlib import AsyncExitStack

import pytest

from regretless_bot.cli import main
from regretless_bot.votes.progress import UNDO_WINDOW
from regretless_bot.wording.openings import BUILD_EXAMPLE
from tests.support.pages import Browser, serve_pages
from tests.support.world import choices

BUTTONS = ["Pick one", "Draw lots", "Runoff"]
BOOKS = "Books?\nEmma\nDune\nKim\nUlysses"
SPLIT = ["Emma > Dune > Kim > Ulysses", "Dune > Emma > Kim > Ulysses"] * 2
FOR_SECOND = ["Kim > Emma > Dune > Ulysses", "Kim > Dune > Emma > Ulysses"] * 2
DATES = "Sync?\nWed 10 Mar 10:00\nTue 9 Mar 10:00\nThu 11 Mar 10:00"
TIES = [
    ("", SPLIT, ""),
    ("rule: copeland", SPLIT, ""),
    ("rule: schulze", SPLIT, ""),
    ("rule: instant-runoff", SPLIT, ""),
    ("goal: ranking", SPLIT, ""),
    ("goal: top2", FOR_SECOND, "Kim"),
    ("seats: 2", FOR_SECOND, "Kim"),
    ("seats: 2\nrule: stv", FOR_SECOND, "Kim"),
]


async def closed(world, text, ballots, command="vote"):
    card = await world.open(text, command=command)
    for user, ballot in zip(world.group.members, ballots, strict=False):
        await world.join(user, card, ballot)
    await world.say(world.ann, "/close")
    return card, world.results()[-1]


def headline(result):
    return result.text.splitlines()[0].removeprefix("🏆 ")


def calendar_files(world):
    files = [message.document for message in world.group.bot_messages if message.document]
    return [file.content.decode() for file in files if file.name == "event.ics"]


def latest_card(world):
    return [message for message in world.group.bot_messages if message.text.startswith("🗳")][-1]


async def tallied(world, tmp_path, capsys, result, *flags):
    await world.say(world.ann, "/export", reply_to=result)
    files = [message.document for message in world.group.bot_messages if message.document]
    (tmp_path / "ballots.csv").write_bytes(files[-2].content)
    assert main(["tally", str(tmp_path / "ballots.csv"), "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("settings", "ballots", "sure"), TIES)
async def test_either_option_can_be_picked_and_tally_repeats_it(
    world, settings, ballots, sure, tmp_path, capsys
):
    for name in ("Emma", "Dune"):
        card, result = await closed(world, f"{BOOKS}\n{settings}", ballots)
        assert headline(result) == (f"{sure}, and a tie" if sure else "Tie") + ": Dune, Emma"
        assert result.labels[:3] == BUTTONS
        await world.press(world.ann, "Pick one", result)
        await world.press(world.ann, name, world.group.bot_messages[-1])
        chosen = [sure, name] if sure else [name]
        assert headline(result) == ", ".join(chosen) and f"Closed: {headline(result)}" in card.text
        assert "The organiser broke a tie between Dune, Emma." in result.text
        assert not set(BUTTONS) & set(result.labels) and not world.group.bot_messages[-1].labels
        tally = await tallied(world, tmp_path, capsys, result)
        assert set(tally["ranking"][: len(chosen)]) == set(chosen) >= set(tally["winners"])


@pytest.mark.parametrize(
    ("text", "ballots", "command"),
    [
        *((f"{BOOKS}\n{settings}", ballots, "vote") for settings, ballots, _ in TIES[::3]),
        ("Books?\nEmma\nDune\nKim\nrule: approval", ["1 2, can't do 3"] * 4, "vote"),
        (DATES, ["1 2, can't do 3"] * 4, "when"),
    ],
)
async def test_every_exported_file_repeats_a_tie_and_its_lot(
    world, text, ballots, command, tmp_path, capsys
):
    _, result = await closed(world, text, ballots, command)
    for is_broken in (False, True):
        if is_broken:
            await world.press(world.ann, "Draw lots", result)
        shown = headline(result).replace("Tie: ", "").replace("and a tie: ", "").split(", ")
        before = len(world.group.bot_messages)
        for words in ("/export", "/export blt"):
            await world.say(world.ann, words, reply_to=result)
        files = [message.document for message in world.group.bot_messages[before:]]
        assert len(files) >= 2
        for file in files:
            (path := tmp_path / file.name).write_bytes(file.content)
            assert main(["tally", str(path), "--json"]) == 0
            assert set(json.loads(capsys.readouterr().out)["winners"]) == set(shown)
            if "seats" in text and not is_broken:
                assert main(["tally", str(path)]) == 0
                assert "Elected: Kim\nTied for the rest: Dune, Emma" in capsys.readouterr().out


async def test_a_lot_is_drawn_once_by_an_organiser_and_outlasts_a_recount(world, tmp_path, capsys):
    _, result = await closed(world, BOOKS, SPLIT)
    lots = result.button("Draw lots")
    assert "admin" in (await world.press(world.bo, "Draw lots", result)).answer_text
    presses = [world.ann.press(result, lots) for _ in range(2)]
    await world.settle()
    winner = headline(result)
    assert winner in ("Dune", "Emma") and "A lot broke a tie" in result.text
    assert "no tie" in presses[1].answer_text
    tally = await tallied(world, tmp_path, capsys, result)
    assert tally["winners"] == [winner] and any("(lot)" in note for note in tally["notes"])
    other = await tallied(world, tmp_path, capsys, result, "--rule", "plurality")
    assert len(other["winners"]) == 2 and any("not applied" in note for note in other["notes"])
    await world.restart()
    await world.say(world.ann, "/remove Ulysses")
    assert headline(world.results()[-1]) == winner


@pytest.mark.parametrize(("settings", "ballots", "sure"), TIES[::3])
async def test_reopening_neither_redraws_a_lot_nor_leaves_two_results(
    world, settings, ballots, sure, tmp_path, capsys
):
    _, first = await closed(world, f"{BOOKS}\n{settings}", ballots)
    assert "ie: Dune, Emma" in world.screen(world.bo).text
    await world.press(world.ann, "Draw lots", first)
    drawn = headline(first)
    assert f"closed: {drawn}" in world.screen(world.bo).text
    for _ in range(2):
        for command in ("/reopen", "/close"):
            await world.say(world.ann, command)
        result = world.result()
        assert headline(result) == drawn and "A lot broke" in result.text
        assert not set(BUTTONS) & set(result.labels)
    assert first.text.startswith("This result no longer stands") and not first.labels
    tally = await tallied(world, tmp_path, capsys, result)
    assert set(tally["winners"]) == set(drawn.split(", "))


async def test_a_vote_and_its_runoff_are_never_open_together(world):
    card, result = await closed(world, BOOKS, SPLIT)
    await world.press(world.ann, "Runoff", result)
    runoff = latest_card(world)
    assert "runoff is deciding" in (await world.press(world.ann, "Reopen", card)).answer_text
    assert "runoff is deciding" in await world.say(world.ann, "/remove Kim", reply_to=card)
    await world.say(world.ann, "/cancel")
    await world.press(world.ann, "Reopen", card)
    assert "no longer decides" in (await world.press(world.ann, "Reopen", runoff)).answer_text
    assert [vote.is_open for vote in await world.votes() if vote.past.runoff_of] == [False]


async def test_two_places_are_filled_one_pick_at_a_time(world):
    level = ["Emma = Dune = Kim > Ulysses"] * 4
    _, result = await closed(world, f"{BOOKS}\ngoal: top2", level)
    await world.press(world.ann, "Pick one", result)
    await world.press(world.ann, "Kim", picker := world.group.bot_messages[-1])
    assert headline(result) == "Kim, and a tie: Dune, Emma" and picker.labels == ["Dune", "Emma"]
    await world.press(world.ann, "Draw lots", result)
    assert headline(result) in ("Kim, Dune", "Kim, Emma")
    assert "The organiser broke" in result.text and "A lot broke" in result.text


async def test_a_runoff_decides_the_last_seat(world):
    card, result = await closed(world, f"{BOOKS}\nseats: 2", FOR_SECOND)
    await world.press(world.ann, "Runoff", result)
    runoff = latest_card(world)
    assert "runoff" in runoff.text and "Kim" not in runoff.text and "Pick one" not in result.labels
    for user, name in zip(world.group.members, ["Emma", "Emma", "Emma", "Dune"], strict=True):
        await world.join(user, runoff, name)
    await world.wait(UNDO_WINDOW)
    final = world.results()[-1]
    assert headline(final) == "Emma" and "Already chosen: Kim." in final.text
    assert headline(result) == "Kim, Emma" and "A runoff broke a tie" in result.text
    assert "Closed: Kim, Emma" in card.text
    await world.press(world.ann, "Reopen", runoff)
    assert "a tie: Dune, Emma" in headline(result) and "A runoff decides" in result.text
    await world.say(world.ann, "/cancel")
    assert result.labels[:3] == BUTTONS


@pytest.mark.parametrize("way", ["Pick one", "Runoff"])
async def test_a_calendar_file_waits_for_one_slot(world, way):
    _, result = await closed(world, DATES, ["1 2, can't do 3"] * 4, "when")
    assert headline(result) == "Tie: Tue 9 Mar 10:00, Wed 10 Mar 10:00"
    assert not calendar_files(world)
    await world.press(world.ann, way, result)
    if way == "Pick one":
        await world.press(world.ann, "Wed 10 Mar 10:00", world.group.bot_messages[-1])
    else:
        for user in world.group.members:
            await world.join(user, latest_card(world))
            await world.press(user, "Wed 10 Mar 10:00")
        await world.wait(UNDO_WINDOW)
    [event] = calendar_files(world)
    assert "DTSTART:20270310T100000Z" in event and headline(result) == "Wed 10 Mar 10:00"


async def test_none_of_the_above_is_in_no_tie_for_a_seat(world):
    ballots = [ballot.replace("Dune", "None of the above") for ballot in FOR_SECOND]
    _, result = await closed(
        world, BOOKS.replace("Dune", "None of the above") + "\ngoal: top2", ballots
    )
    assert headline(result) == "Kim, Emma" and "Pick one" not in result.labels


async def test_a_tie_on_a_shortlist(world):
    card = await world.open(str(BUILD_EXAMPLE), command="build")
    for user in (world.bo, world.cy):
        await world.join(user, card)
        await world.press(user, choices(world.screen(user))[0])
    await world.wait(9 * 3600)
    for user, ranking in ((world.bo, "1 > 2 > rest"), (world.cy, "2 > 1 > rest")):
        await world.whisper(user, ranking)
    await world.say(world.ann, "/close")
    result = world.result()
    assert headline(result).startswith("Tie: ")
    await world.press(world.ann, "Draw lots", result)
    assert headline(result).count(" · ") == 2 and "A lot broke" in result.text


@pytest.mark.parametrize("way", BUTTONS)
async def test_on_the_web_only_the_organiser_breaks_a_tie(world, way):
    async with AsyncExitStack() as stack:
        host, ann, bo = [await stack.enter_async_context(Browser()) for _ in range(3)]
        root = await serve_pages(world, has_token=False)
        links = (await host.create(root, names="Ann\nBo")).links
        await ann.join(links[0], ["Thai", "Pizza", "Sushi", "Tacos"])
        await bo.join(links[1], ["Pizza", "Thai", "Sushi", "Tacos"])
        await world.wait(UNDO_WINDOW)
        assert "🏆 Tie: Pizza, Thai" in await host.go() and way not in await ann.go()
        await host.tap(way)
        if way == "Pick one":
            await host.tap("Thai")
        elif way == "Runoff":
            for guest, link in zip((ann, bo), links, strict=False):
                await guest.join(link, ["Thai", "Pizza"])
            await world.wait(UNDO_WINDOW)
        said = {"Pick one": "The organiser broke", "Draw lots": "A lot broke", "Runoff": "a runoff"}
        page = await ann.go()
        assert said[way] in page and "Tie:" not in page
        assert way == "Draw lots" or "🏆 Thai" in page
