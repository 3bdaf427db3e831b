"""/fund in a chat."""

import json
import re

import pytest

from regretless_bot.cli import main
from regretless_bot.votes.progress import UNDO_WINDOW
from regretless_bot.votes.serving import ANSWER_WINDOW

GARDEN = "Garden?\nBench €500\nPond 450\nSwing 250\nFlag 700\nbudget: 1000"


async def tick(world, user, card, *labels):
    for label in labels:
        press = await world.press(user, label, card)
    return press.answer_text


async def everyone_votes(world, card):
    for user in (world.ann, world.bo, world.cy):
        await tick(world, user, card, "Bench", "Pond", "Done")
    await tick(world, world.di, card, "Swing", "Done")
    await world.wait(UNDO_WINDOW)
    return world.result().text


async def recount(world, tmp_path, capsys):
    await world.say(world.ann, "/export")
    file = world.group.bot_messages[-1].document
    (tmp_path / file.name).write_bytes(file.content)
    assert main(["tally", str(tmp_path / file.name), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


async def test_a_minority_directs_its_share(world, tmp_path, capsys):
    card = await world.open(GARDEN, command="fund")
    assert "1. Bench (€500)\n2. Pond (€450)" in card.text and "Budget: €1,000" in card.text
    result = await everyone_votes(world, card)
    assert result.startswith("🏆 Pond, Swing\n")
    assert "€700 of €1,000, and leaves €300" in result and "did not vote" not in result
    assert "Bench had more votes than Swing, but each voter directs only a share" in result
    details = await world.details()
    assert re.search(r"started with €250\. .* allowed, to €[3-9]", details)
    assert "Bench · €500 · 3 votes · Its supporters held" in details and "such as Pond" in details
    assert "Flag · €700 · 0 votes · Nobody ticked it" in details
    facts = await recount(world, tmp_path, capsys)
    assert (facts["winners"], facts["as_declared"]) == (["Pond", "Swing"], True)


@pytest.mark.parametrize(
    ("line", "funded"), [("rule: greedy", "Bench, Pond"), ("names: on", "Pond, Swing")]
)
async def test_settings_reach_the_count_and_the_export(world, tmp_path, capsys, line, funded):
    card = await world.open(f"{GARDEN}\n{line}", command="fund")
    assert (await everyone_votes(world, card)).startswith(f"🏆 {funded}\n")
    assert sorted((await recount(world, tmp_path, capsys))["winners"]) == funded.split(", ")


async def test_a_name_is_no_formula_in_the_export_and_is_read_back(world, tmp_path, capsys):
    card = await world.open(
        GARDEN.replace("Pond", "=Pond").replace("Swing", "'t Swing"), command="fund"
    )
    await everyone_votes(world, card)
    assert (await recount(world, tmp_path, capsys))["winners"] == ["=Pond", "'t Swing"]
    assert b";'=Pond;" in world.group.bot_messages[-1].document.content


async def test_in_private_typed_and_halfway(world):
    card = await world.open(GARDEN, command="fund")
    await world.press(world.bo, "Vote", card)
    assert world.screen(world.bo).labels[:2] == ["⬜ €500 · Bench", "⬜ €450 · Pond"]
    await world.press(world.bo, "Swing")
    assert "✅ €250 · Swing" in world.screen(world.bo).labels
    await world.press(world.cy, "Vote", card)
    assert "Bench, Swing" in await world.whisper(world.cy, "swing, bench")
    await tick(world, world.ann, card, "Bench", "Done")
    await world.wait(3600)
    assert not world.results()
    await tick(world, world.di, card, "Bench")
    await world.wait(ANSWER_WINDOW / 2)
    assert not world.results(), "The last one may still be ticking."
    await world.wait(ANSWER_WINDOW)
    assert world.result().text.startswith("🏆 Bench, Swing\n")


async def test_a_typed_list_is_the_ballot_and_other_words_change_it(world):
    await world.press(world.bo, "Vote", await world.open(GARDEN, command="fund"))
    for typed, ticked in [
        ("Bench 500, Pond (€450)", "Bench, Pond"),
        ("also the swing", "Bench, Pond, Swing"),
        ("4 > 1", "Bench, Flag"),
        ("alles außer Pond", "Bench, Swing, Flag"),
    ]:
        assert f"You ticked: {ticked}\n" in await world.whisper(world.bo, typed)
    await world.whisper(world.bo, "I really like the pond")
    await world.press(world.bo, world.screen(world.bo).labels[0])
    assert "You ticked: Bench, Pond, Swing, Flag" in world.screen(world.bo).text


async def test_weights_direct_more_money(world, tmp_path, capsys):
    await world.say(world.di, "Hello")
    card = await world.open(f"{GARDEN}\nvotes: Di 6\nnames: on", command="fund")
    for user in (world.ann, world.bo, world.cy):
        await tick(world, user, card, "Bench", "Pond", "Done")
    await tick(world, world.di, card, "Flag", "Done")
    await world.wait(UNDO_WINDOW)
    assert world.result().text.startswith("🏆 Flag\n") and "6 votes" in world.result().text
    assert (await recount(world, tmp_path, capsys))["support"]["Flag"] == 6


async def test_the_longest_list_fits_every_message(world):
    names = [f"{'Long name ' * 9}{a}{b}" for a in "ABCDE" for b in "FGHIJKLMNO"]
    listing = "\n".join(f"{name}: €{1000 + n},50" for n, name in enumerate(names))
    await world.say(
        world.ann, "/fund Plans?\nbudget: 30k", document=("plans.txt", listing.encode())
    )
    card = world.group.bot_messages[-1]
    for at, user in enumerate(world.group.members):
        await world.press(user, "Vote", card)
        await world.whisper(user, ", ".join(map(str, range(1 + 5 * at, 36 + 5 * at))))
    await world.wait(UNDO_WINDOW)
    assert "leaves" in world.result().text and "supporters" in await world.details()
    assert not world.malformed_requests()


async def test_two_ballots_show_only_what_is_funded(world):
    card = await world.open(GARDEN, command="fund")
    await tick(world, world.bo, card, "Bench", "Flag", "Done")
    await tick(world, world.cy, card, "Bench", "Done")
    await world.wait(24 * 3600)
    result = world.result()
    assert result.text.startswith("🏆 Bench\n") and "might have changed it" in result.text
    assert "Flag" not in result.text and "Details" not in result.labels


async def test_a_project_that_is_added_calls_voters_back(world):
    card = await world.open(GARDEN, command="fund")
    for user in world.group.members[1:]:
        await world.join(user, card)
        await world.press(user, "Bench")
        await world.press(user, "Done")
    assert "one price for: Hedge" in await world.say(world.ann, "/add Hedge")
    assert "whole budget" in await world.say(world.ann, "/add Hedge 2k")
    assert "$" in await world.say(world.ann, "/add Hedge $20")
    await world.say(world.ann, "/add Hedge 200")
    await tick(world, world.ann, card, "Hedge", "Done")
    await world.wait(1800)
    assert world.pings(world.bo) and not world.results()
    await world.wait(24 * 3600)
    assert "not certain" in world.result().text.partition("\n")[0]


async def test_nominations_come_with_their_prices(world):
    card = await world.open("Garden?\nbudget: €600\nnominations: 1h", command="fund")
    assert "one price" in await world.say(world.bo, "Bench", reply_to=card)
    await world.say(world.bo, "Oak Bench 300", reply_to=card)
    await world.say(world.cy, "/add Pond: €400")
    await world.wait(3600)
    assert "1. Oak Bench (€300)\n2. Pond (€400)" in card.text
    assert "Pond" in await tick(world, world.di, card, "Pond")


async def test_a_price_tells_a_nomination_from_talk(world):
    card = await world.open("Team budget $1,000\nnominations", command="fund")
    for text in ("Coffee machine $450", "standing desk 300", "how about a big plant for $20?"):
        assert "Did you mean" not in await world.say(world.ann, text, reply_to=card)
    for text in ("I think $450 is a lot", "see you at 5", "Monitor 27"):
        assert "Did you mean" in await world.say(world.bo, text, reply_to=card)
    assert world.group.bot_messages[-1].labels[0] == "Nominate “Monitor: 27”"
    assert "Give its price too" in await world.say(world.cy, "comfy sofa", reply_to=card)
    assert "Nominate" not in str(world.group.bot_messages[-1].labels)
    await world.say(world.cy, "comfy sofa 200", reply_to=world.group.bot_messages[-1])
    await world.wait(60)
    prices = re.findall(r"\(\$(\d+)\)", card.text)
    assert prices == ["450", "300", "20", "200"]


async def test_a_guided_draft_and_a_forgotten_budget(world):
    for text in ("/fund", "Garden?", "Bench 300, Pond 400", "500"):
        reply_to = None if text == "/fund" else world.group.bot_messages[-1]
        await world.say(world.ann, text, reply_to=reply_to)
    for label in ("The most ticked first", "1 day", "Open"):
        await world.press(world.ann, label, world.group.bot_messages[-1])
    assert "Budget: 500. The most ticked" in world.group.bot_messages[-1].text
    assert "How much is there" in await world.say(world.ann, "/fund Kit?\nBalls 30\nNets 40")
    assert "/fund" in await world.say(world.ann, "/settings rule: greedy")


@pytest.mark.parametrize(
    ("command", "words"), [("fund", "money"), ("motion", "motion"), ("assign", "sharing out")]
)
async def test_a_bare_command_asks_in_its_own_words(world, command, words):
    asked = await world.say(world.ann, f"/{command}")
    assert words in asked and "Where do we eat" not in asked


async def test_a_doubtful_number_keeps_the_guided_list(world):
    await world.say(world.ann, "/fund")
    for text in ("Garden money, 1.000 €", "Hose 12.50\nSeeds 1.250\nPots 19,99\nPond 0.2k"):
        await world.say(world.ann, text, reply_to=world.group.bot_messages[-1])
    for label in ("An equal share", "1 day", "1.25"):
        await world.press(world.ann, label, world.group.bot_messages[-1])
    draft = world.group.bot_messages[-1].text
    assert "Seeds (€1.25)" in draft and "Pond (€200)" in draft and "Budget: €1,000" in draft


async def test_another_round_keeps_the_prices(world):
    await everyone_votes(world, await world.open(GARDEN, command="fund"))
    again = await world.say(world.ann, "/again with Hedge 200")
    assert "Bench (€500)" in again and "Hedge (€200)" in again and "Budget: €1,000" in again


async def test_a_series_rests_what_it_has_funded(world):
    card = await world.open(f"{GARDEN}\nrepeat: daily 10:00\nrest winners: 1", command="fund")
    await everyone_votes(world, card)
    await world.say(world.ann, "/repeat budget: 800")
    await world.wait(23 * 3600)
    following = [m.text for m in world.group.bot_messages if m.text.startswith("🗳")][-1]
    assert "1. Bench (€500)\n2. Flag (€700)\n\n" in following and "Budget: €800" in following


async def test_a_funded_project_that_falls_through_frees_its_money(world):
    await everyone_votes(world, await world.open(GARDEN, command="fund"))
    await world.say(world.ann, "/remove Pond", reply_to=world.result())
    assert world.results()[-1].text.startswith("🏆 Bench, Swing\n")
    await world.forget(world.bo)
    assert "Bench, Swing" in await world.say(world.ann, "/history")


async def test_a_lot_between_equals_is_said_and_exported(world, tmp_path, capsys):
    card = await world.open("Kit?\nBalls 60\nNets 60\nbudget: 100", command="fund")
    for user in world.group.members:
        await tick(world, user, card, "Balls", "Nets")
    await world.wait(ANSWER_WINDOW)
    [winner] = (await recount(world, tmp_path, capsys))["winners"]
    assert world.result().text.startswith(f"🏆 {winner}\n") and "A lot" in world.result().text
