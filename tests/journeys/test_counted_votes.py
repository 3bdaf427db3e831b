"""Runoffs, Schulze and seats in the chat."""

import json
from random import Random

import pytest

from regretless import Vote
from regretless.counting.runoff import Runoff
from regretless_bot.cli import main
from regretless_bot.limits import Refusal
from regretless_bot.reading.opening.messages import read_vote
from regretless_bot.votes.spec import Terms

BOOKS = list("ABCDEF")
TERMS = {
    "rule: ranked choice": ("instant-runoff", "winner"),
    "rule: schulze": ("schulze", "winner"),
    "seats: 2": ("proportional", "top2"),
    "seats: 2\nrule: stv": ("stv", "top2"),
}


async def hold(world, setting, tastes):
    group = world.add_group("Club", world.add_people(len(tastes) - 1))
    card = await world.open(f"Books? {', '.join(BOOKS)}\n{setting}", group)
    tastes = dict(zip(group.members, tastes, strict=True))
    for user, taste in tastes.items():
        await world.join(user, card)
        await world.answer(user, taste)
    while not world.results(group):
        await world.wait(30)
        for user, taste in tastes.items():
            await world.answer(user, taste)
    return group, card


@pytest.mark.parametrize("setting", TERMS)
async def test_it_ends_as_full_ballots_do_and_the_export_repeats_it(
    world, setting, tmp_path, capsys
):
    random = Random(setting)
    tastes = [random.sample(BOOKS, len(BOOKS)) for _ in range(5)]
    group, _ = await hold(world, setting, tastes)
    full = Vote(BOOKS, map(str, range(5)), *TERMS[setting])
    for voter, taste in enumerate(tastes):
        full.tell(str(voter), taste)
    count, result = full.rule.standing(full.profile(), full.goal), world.result(group)
    lots = count.lots() if isinstance(count, Runoff) else [count.outcome().winners]
    if "Draw lots" in result.labels:
        await world.press(world.ann, "Draw lots", result)
    winners = set(result.text.splitlines()[0].removeprefix("🏆 ").split(", "))
    assert winners in [{BOOKS[option] for option in elected} for elected in lots]
    assert (" lot" in result.text) == (len(lots) > 1)
    said = result.text + await world.details(group)
    assert group.bot_messages[-1].photo
    assert "regret" not in said and "points" not in said and "ot certain" not in result.text
    await world.say(world.ann, "/export", group)
    (path := tmp_path / "ballots.csv").write_bytes(group.bot_messages[-2].document.content)
    main(["tally", str(path), "--json"])
    assert set(json.loads(capsys.readouterr().out)["winners"]) == winners


async def test_a_club_split_sixty_to_forty_shares_three_seats(world):
    group, card = await hold(world, "seats: 3", [BOOKS] * 6 + [BOOKS[::-1]] * 4)
    assert "fair shares" in card.text and world.result(group).text.startswith("🏆 A, F, B\n")


async def test_closed_early_it_says_how_it_counted_the_unknown(world):
    card = await world.open(f"Chair? {', '.join(BOOKS)}\nrule: instant-runoff")
    for user, favourite in zip(world.group.members, "ABC", strict=False):
        await world.join(user, card)
        await world.press(user, favourite)
    await world.say(world.ann, "/close")
    text = world.result().text
    assert (
        "(not certain)" in text
        and "never mentioned" in await world.details()
        and "behind" not in text
    )
    await world.say(world.ann, "/remove A")
    assert not world.results()[-1].text.startswith("🏆 A")


async def test_the_guide_offers_fair_shares_without_a_rules_name(world):
    await world.say(world.ann, "/vote")
    await world.press(world.ann, "Pick several", world.group.bot_messages[-1])
    await world.say(world.ann, "Books? A, B, C, D", reply_to=world.group.bot_messages[-1])
    for label in ("3", "fair shares", "1 day", "Open"):
        assert "stv" not in world.group.bot_messages[-1].text.lower()
        await world.press(world.ann, label, world.group.bot_messages[-1])
    [vote] = await world.votes()
    assert (vote.terms.rule, vote.terms.goal) == ("proportional", "top3")


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        ("seats: 2\nrule: STV", ("stv", "top2")),
        ("rule: ranked choice\nseats: 2", ("proportional", "top2")),
        ("rule: stv\ngoal: top3", ("stv", "top3")),
        ("rule: schulze\nseats: 1", ("schulze", "winner")),
        ("goal: top3", ("borda", "top3")),
        ("rule: borda\nseats: 2", "write “goal: top2”"),
        ("seats: 2\ngoal: top3", "set twice"),
        ("seats: 2\nthreshold: 3", "needs a rule with points"),
    ],
)
def test_seats_and_rules_agree(lines, meant):
    text = f"Books? A, B, C, D\n{lines}"
    if isinstance(meant, str):
        with pytest.raises(Refusal, match=meant):
            read_vote(text, Terms(), 0)
    else:
        proposal = read_vote(text, Terms(confidence=0.9), 0)
        assert (proposal.terms.rule, proposal.terms.goal) == meant and not proposal.doubts
        assert (proposal.terms.confidence is None) == (meant[0] != "borda")


def test_stv_without_seats_asks_how_many():
    proposal = read_vote("Books? A, B, C, D\nrule: stv", Terms(), 0)
    [doubt] = proposal.doubts
    assert proposal.terms.rule == "stv"
    assert "How many seats" in str(doubt.question)


@pytest.mark.parametrize("text", ["pick two snacks fairly: A, B, C", "Snacks?\nA\nB\nC\n2 seats"])
def test_seats_in_other_words_are_asked_about(text):
    proposal = read_vote(text, Terms(), 0)
    assert proposal.doubts and len(proposal.options) == 3
    assert (proposal.terms.rule, proposal.terms.goal) == ("proportional", "top2")


@pytest.mark.parametrize(("setting", "places"), [("", 1), ("goal: top3", 3), ("seats: 3", 3)])
@pytest.mark.parametrize("size", [2, 4, 5])
async def test_a_group_that_agrees_gets_its_own_order(world, setting, places, size):
    group, _ = await hold(world, setting, [BOOKS[::-1]] * size)
    [vote] = await world.votes(group)
    assert set(vote.chosen) == set(BOOKS[-places:]) and vote.outcome.is_certain
