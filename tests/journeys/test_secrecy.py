"""No two sets of figures differ by one person's ballot."""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from regretless_bot.limits import Refusal
from regretless_bot.reading.model import Option, Terms
from regretless_bot.votes import events, lifecycle, member_events, outcomes
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.model import Place, VoteState
from tests.support.world import choices

NAMES = list("ABCDE")
RANKINGS = ["Thai > Sushi > Pizza > Tacos", "Pizza > Tacos > Sushi > Thai", "Sushi > Thai > rest"]


async def closed_and_exported(world):
    card = await world.open()
    for user, ranking in zip([world.bo, world.cy, world.di], RANKINGS, strict=True):
        await world.join(user, card, ranking)
    await world.say(world.ann, "/close")
    await world.say(world.ann, "/export")
    return card


def files(world):
    return [message.document.content for message in world.group.bot_messages if message.document]


@pytest.mark.parametrize("change", ["removed", "joins", "changes"])
async def test_a_second_result_gives_no_ballot_away(world, change):
    card = await closed_and_exported(world)
    if change == "removed":
        world.group.kick(world.cy)
    await world.say(world.ann, "/reopen")
    if change != "removed":
        await world.join(world.ann if change == "joins" else world.bo, card, "Tacos > Thai > rest")
    await world.say(world.ann, "/close")
    result = world.group.bot_messages[-1]  # No chart follows it.
    assert result.text.startswith("🏆") and " · " not in result.text
    assert "give away" in await world.say(world.ann, "/export") and len(files(world)) == 2
    assert "give away" in (await world.press(world.bo, "Details", result)).answer_text
    assert " · " not in (await world.say(world.ann, "/remove Sushi")).partition("“")[0]


async def test_reopening_alone_costs_no_figures(world):
    await closed_and_exported(world)
    for command in ("/reopen", "/close", "/export"):
        await world.say(world.ann, command)
    assert len(files(world)) == 4


async def test_forgetting_costs_the_group_no_export_and_shows_no_difference(world):
    await closed_and_exported(world)
    person = await world.id_of(world.cy)
    await world.forget(world.cy)
    await world.say(world.ann, "/export")
    before, after = (sorted(file.splitlines()) for file in files(world)[1::2])
    assert before == after and person not in (await world.votes())[0].members
    assert "3 of 4 voted" in await world.say(world.ann, "/remove Sushi")
    await world.say(world.ann, "/reopen")
    assert "2 of 4 voted" in await world.say(world.ann, "/close")
    assert "give away" in await world.say(world.ann, "/export")


async def test_a_removed_member_cannot_vote_from_the_old_card(world):
    card = await world.open()
    with world.telegram.faults.refuse(400, "Bad Request", method="getChatMember", times=None):
        for user in (world.bo, world.bo, world.cy):  # Now a press on the card is the proof.
            await world.press(user, "Vote", card)
        world.group.kick(world.cy)
        await world.settle()
        world.group.seat(world.cy, "member")  # Or the stand-in would not let them press.
        assert "You have left" in (await world.press(world.cy, "Vote", card)).answer_text
        assert not choices(world.screen(world.cy))
        await world.say(world.cy, "/status")
        await world.press(world.cy, "Vote", card)
    assert choices(world.screen(world.cy))


def random_events(random, vote, now):
    person, name = random.randrange(1, 9), random.choice(NAMES)
    ranked = [
        event
        for each in random.sample(range(1, 19), random.choice([1, 2, 3, 4, 6]))
        for event in (
            member_events.Join(each),
            member_events.Rank(each, tuple((n,) for n in random.sample(vote.names, 2)), True),
        )
    ]
    return random.choice(
        [ranked] * 4
        + [[events.Close()], [events.Reopen(now + 9000)]] * 3
        + [
            [events.Cancel()],
            [events.Moved(vote.place, leaver=person)],
            [member_events.Leave(person)],
            [events.Forget(person)],
            [events.RemoveOptions((name,))],
            [events.AddOptions((Option(name),))],
        ]
    )


def ballots_among(profile, names):
    rows = [profile.options.index(name) for name in names]
    orders = (order[rows][:, rows].tobytes() for order in profile.at_least)
    return Counter(
        each for order, n in zip(orders, profile.counts, strict=True) for each in [order] * n
    )


def test_random_sequences_never_show_figures_that_differ_by_one_or_two_people():
    differing = withheld = 0
    for seed in range(60):
        random, analysis, shown = Random(seed), Analysis(), []
        options = tuple(map(Option, NAMES[:4]))
        vote = VoteState("id", Place(1, "Group", size=20), "Title", options, Terms(), 0, 9000, 3000)
        vote, _ = lifecycle.handle(vote, events.Opened(), 0, analysis)
        for now in range(1, 25):
            for event in random_events(random, vote, now):
                with suppress(Refusal):
                    vote, effects = lifecycle.handle(vote, event, now, analysis)
                    if any(isinstance(effect, events.Announce) for effect in effects):
                        withheld += vote.outcome.withheld
                        profile = outcomes.counted(vote, analysis).profile()
                        people = {p: b.order for p, b in analysis.voters(vote).items()}
                        shown.append((profile, people, vote.names))
        for (old, before, names), (new, after, later_names) in combinations(shown, 2):
            assert new.voters - old.voters not in (-2, -1, 1, 2)
            common = [name for name in old.options if name in new.options]
            if ballots_among(old, common) != ballots_among(new, common):
                differing += 1
                moved = [p for p in after if names != later_names or before.get(p) != after[p]]
                assert len(moved) >= 3 and new.voters >= old.voters
    assert differing > 2 and withheld > 20
