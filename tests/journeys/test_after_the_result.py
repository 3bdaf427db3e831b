"""The chart, details, camps and export."""

import json

from regretless_bot.cli import main
from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.world import LUNCH


async def test_details_and_their_chart_are_posted_once(world):
    card = await world.open()
    for user in (world.bo, world.cy, world.di):
        await world.join(user, card, "Thai > Pizza")
    await world.say(world.ann, "/close")
    result = world.group.bot_messages[-1]
    for user in (world.bo, world.cy):
        await world.press(user, "Details", result)
    [chart] = [message.photo for message in world.group.bot_messages if message.photo]
    assert chart.content.startswith(b"\x89PNG")
    [details] = [m.text for m in world.group.bot_messages if m.text.startswith("Details")]
    for part in (
        "Closed by the organiser",
        "minimax regret is",
        "Worst case for Thai",
        "head to head",
    ):
        assert part in details


async def test_real_camps_are_named(world):
    group = world.add_group("Ten", world.add_people(9))
    card = await world.open(f"{LUNCH}\nRamen\nCurry", group)
    for number, user in enumerate(group.members):
        await world.join(user, card, "1 3 4 5 6 2" if number < 6 else "2 6 5 4 3 1")
    await world.wait(UNDO_WINDOW)
    assert "6 lean Thai, 4 lean Pizza" in await world.details(group)


async def test_tallying_the_export_reproduces_the_result(world, tmp_path, capsys):
    text = "Lunch?\n=SUM(A1)\nPizza, cheap\nSushi\nTacos\nRamen\nrule: 5, 2, 1"
    card = await world.open(text)
    assert "still open" in await world.say(world.ann, "/export")
    rankings = {world.ann: ["1 > 2", "3 > 2", "4 = 5"], world.bo: ["3"], world.cy: ["5 > 1 > 4"]}
    for user, typed in rankings.items():
        for ranking in typed:
            await world.join(user, card, ranking)
    await world.say(world.ann, "/close")
    await world.say(world.ann, "/export")
    files = {m.document.name: m.document.content for m in world.group.bot_messages if m.document}
    [csv] = [name for name in files if name.endswith(".csv")]
    assert len(files) == 2
    (tmp_path / csv).write_bytes(files[csv])
    assert main(["tally", str(tmp_path / csv), "--json"]) == 0
    tally = json.loads(capsys.readouterr().out)
    details = await world.details()
    for place, name in enumerate(tally["ranking"], 1):
        assert f"{place}. {name} · ~{tally['scores'][name]:.1f}" in details
