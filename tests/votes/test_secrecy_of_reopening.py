"""No two sets of figures of one vote differ by one or two people."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

from regretless_bot.limits import Refusal
from regretless_bot.votes import events, lifecycle, member_events, outcomes
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.member_states import Membership
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.spec import Option, Terms

NAMES = list("ABCDE")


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


def departed(vote, person):
    """As the database marks someone who leaves the chat after the close."""
    member = vote.members.get(person)
    if not member or member.membership != Membership.IN:
        return vote
    gone = replace(member, membership=Membership.DEPARTED)
    return replace(vote, members=vote.members | {person: gone})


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
        vote = VoteState("id", Place(1, "Group", size=20), "Title", options, Terms(), 0, 9000)
        vote, _ = lifecycle.handle(vote, events.Opened(), 0, analysis)
        for now in range(1, 25):
            for event in random_events(random, vote, now):
                if isinstance(event, events.Moved) and not vote.is_open:
                    vote = departed(vote, event.leaver)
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
