"""What each kind of decision costs a member in the chat, through the real life cycle.

For seats, times and builds, members come once and ignore every ping, and the tap on Vote counts.

python -m tests.bench.chat_kinds --data FOLDER [--groups N]
    [--only seats|times|builds|weeks|turns]
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from regretless import Vote
from regretless_bot.playground.tastes import near
from regretless_bot.votes import credits, events, memory
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.catalogues import dump_catalogue
from regretless_bot.votes.lifecycle import handle
from regretless_bot.votes.member_events import Action, Join, Press
from regretless_bot.votes.members import Mark
from regretless_bot.votes.spec import Terms
from tests.bench.life_cycle import Habits, favourite, new_vote, run_to_the_end, sources
from tests.bench.question_counts import table
from tests.bench.shoppers import Shopper, draw_weights, grid

WEEKS = {
    "Nothing changes": (0, False),
    "A quarter want something else first": (0.25, False),
    "The same, and one option of eight is replaced": (0.25, True),
}
MENU = 8


def real_groups(options, members):
    draws = [draw for name, draw in sources(options.data, members).items() if "." in name]
    return [draw(Random(seed)) for draw in draws for seed in range(options.groups)]


def respond_by(rankings):
    def respond(user, vote, screen):
        if screen.offer:
            places = [rankings[user].index(option.name) for option in vote.options]
            if all(places[better] < places[worse] for better, worse in screen.offer.kept):
                pair = screen.newcomer
                return Action.AS_LAST_TIME, 1 + (places[pair[0]] > places[pair[1]]) if pair else 0
        return favourite(rankings[user], vote, screen)

    return respond


def come_once(vote, members, respond):
    """Members come ten minutes apart. Returns the closed vote, and the taps of each who came."""
    analysis, taps = Analysis(), 0
    vote, _ = handle(vote, events.Opened(), 0, analysis)
    for user in range(members + 1):
        now = 600 * (user + 1) if user < members else vote.deadline
        while vote.is_open and vote.wake_at <= now:
            vote, _ = handle(vote, events.Tick(), vote.wake_at, analysis)
        event = Join(user)
        while vote.is_open and event:
            vote, _ = handle(vote, event, now, analysis)
            taps, now, screen = taps + 1, now + 5, vote.members[user].screen
            event = screen.asks and Press(user, screen.serial, *respond(user, vote, screen))
    return vote, taps / vote.turnout


def one_election(rankings, depth, random):
    def respond(user, vote, screen):
        is_finished = Ballot.of(vote, user).placed >= depth
        return (Action.FINISH, 0) if is_finished else favourite(rankings[user], vote, screen)

    names, terms = sorted(rankings[0]), Terms(rule="proportional", goal="top3")
    vote, taps = come_once(new_vote(names, len(rankings), terms, random), len(rankings), respond)
    meant = Vote(names, map(str, range(len(rankings))), terms.rule, terms.goal)
    for user, ranking in enumerate(rankings):
        meant.tell(str(user), [*ranking[:depth], *filter(None, [set(ranking[depth:])])])
    result = meant.result()
    is_right = set(vote.chosen) == set(result.winners)
    return taps, vote.outcome.is_certain, None if result.count.tie_decided else is_right


def seats(options):
    rows = []
    for members, depth in ((11, 10), (11, 4), (70, 4)):
        groups = real_groups(options, members) if members == 11 else resampled(options, members)
        runs = [one_election(group, depth, Random(seed)) for seed, group in enumerate(groups)]
        taps, certain, right = zip(*runs, strict=True)
        untied = [each for each in right if each is not None]
        rows.append([str(members), str(depth), f"{fmean(taps):.2f}", share(certain), share(untied)])
    return table(["Members", "Places ranked", "Taps", "Certain", "Right, where not tied"], rows)


def resampled(options, members):
    """Larger groups than the files hold."""
    groups = enumerate(real_groups(options, 30))
    return [Random(seed).choices(group, k=members) for seed, group in groups]


def share(flags):
    return f"{sum(flags)} of {len(flags)}"


def one_build(seed, members):
    """Half of each member's taste is the group's. Returns where the winner truly stands."""
    rng, catalogue = np.random.default_rng(seed), grid(4)
    common, *own = (draw_weights(catalogue, "uniform", rng) for _ in range(members + 1))
    shoppers = [Shopper(catalogue, (common + weights) / 2, rng) for weights in own]

    def respond(user, vote, screen):
        shown = screen.configurations or [vote.options[o].attributes for o in screen.options]
        best = int(np.argmax([shoppers[user].utility(each) for each in shown]))
        return Action.PICK, screen.options[best] if screen.options else best

    vote = replace(
        new_vote([], members, Terms(), Random(seed)), catalogue=dump_catalogue(catalogue)
    )
    vote, taps = come_once(vote, members, respond)
    worth = {o.name: sum(each.utility(o.attributes) for each in shoppers) for o in vote.options}
    places = [sorted(worth, key=worth.get, reverse=True).index(name) + 1 for name in vote.chosen]
    return taps, bool(places), places[0] if places else len(worth)


def builds(options):
    rows = []
    for members in (4, 10):
        runs = [one_build(seed, members) for seed in range(2 * options.groups)]
        taps, has_winner, places = zip(*runs, strict=True)
        rows.append([str(members), f"{fmean(taps):.2f}", share(has_winner), f"{fmean(places):.2f}"])
    return table(["Members", "Taps", "Has a winner", "Its true place among 8"], rows)


def one_poll(random, members, slots):
    """Each slot has its own share of people who are busy, and each person theirs of slots."""
    clashes = [random.uniform(0.05, 0.55) for _ in range(slots)]
    grid = [
        [
            random.choices(list(Mark), (max(0.85 - busy * clash, 0), 0.15, busy * clash))[0]
            for clash in clashes
        ]
        for busy in (random.uniform(0.5, 1.5) for _ in range(members))
    ]

    def respond(user, vote, screen):
        said = Ballot.of(vote, user).marks
        for option in screen.options:
            if (mark := said.get(option, Mark.YES)) != grid[user][option]:
                return Action.MARK, option * len(Mark) + (Mark.IF_NEED_BE if mark else Mark.NO)
        return Action.MARK_REST, Mark.YES

    vote = new_vote([f"Slot {n}" for n in range(slots)], members, Terms(rule="approval"), random)
    vote, taps = come_once(vote, members, respond)
    costs = [
        (marks.count(Mark.NO), marks.count(Mark.IF_NEED_BE)) for marks in zip(*grid, strict=True)
    ]
    is_best = costs[vote.names.index(vote.outcome.winners[0])] == min(costs)
    return taps, vote.outcome.is_certain, is_best


def times(options):
    rows = []
    for members, slots in ((9, 10), (5, 6), (20, 15)):
        runs = [one_poll(Random(seed), members, slots) for seed in range(10 * options.groups)]
        taps, certain, best = zip(*runs, strict=True)
        rows.append([f"{members} × {slots}", f"{fmean(taps):.2f}", share(certain), share(best)])
    return table(["Members × slots", "Taps", "Certain", "Best slot"], rows)


def hold_weeks(group, weeks, seed, terms, cravings=0, replaces=False):
    """Yields taps and pings a member, and the winner's place for each."""
    random, everything = Random(seed), Random(seed).sample(sorted(group[0]), len(group[0]))
    menu, spare = {name: name for name in everything[:MENU]}, everything[MENU:]
    earlier, owed = [], {}
    for week in range(weeks):
        rankings = [sorted(menu, key=lambda name: taste.index(menu[name])) for taste in group]
        for ranking in rankings:
            if random.random() < cravings:
                ranking.insert(0, ranking.pop(random.randint(1, 3)))
        vote = new_vote(list(menu), len(group), terms, random)
        vote.past = replace(
            vote.past, surplus_weight=credits.surplus(map(credits.weight_for, owed.values()))
        )
        joins = [
            Join(
                user,
                tuple(memory.remembered(vote, old, old.members[user].log) for old in earlier),
                credits.weight_for(owed.get(user)),
            )
            for user in range(len(group))
        ]
        vote, _, taps, pings = run_to_the_end(vote, joins, respond_by(rankings), Habits(), random)
        places = [ranking.index(vote.outcome.winners[0]) + 1 for ranking in rankings]
        yield taps / len(group), pings / len(group), places
        earlier += [vote] * (vote.turnout == len(group))
        owed = credits.after(vote, owed) if terms.take_turns else {}
        if replaces:
            spare.append(menu.pop(random.choice(list(menu))))
            menu[f"{spare[0]} {week}"] = spare[0]
            del spare[0]


def weeks(options):
    rows = []
    for label, habits in WEEKS.items():
        runs = [
            list(hold_weeks(group, 8, seed, Terms(), *habits))
            for seed, group in enumerate(real_groups(options, 10))
        ]
        later = [week for run in runs for week in run[2:]]
        cells = [run[0][0] for run in runs], [w[0] for w in later], [w[1] for w in later]
        rows.append([label, *(f"{fmean(cell):.2f}" for cell in cells)])
    return table(["Each week", "Taps, week 1", "Taps, weeks 3 to 8", "Pings"], rows)


def turns(options):
    names, rows = list("ABCDEFGH"), []
    camps = [
        [near(centre, 0.2, random) for centre in [names] * 8 + [names[::-1]] * 4]
        for random in map(Random, range(options.groups))
    ]
    for take_turns in (False, True):
        terms = replace(Terms(), take_turns=take_turns)
        opposed, real = (
            [
                list(zip(*(week[2] for week in hold_weeks(group, 12, seed, terms)), strict=True))
                for seed, group in enumerate(groups)
            ]
            for groups in (camps, real_groups(options, 10))
        )
        won = fmean(sum(p <= 2 for p in places) for group in opposed for places in group[8:])
        never = fmean(min(places) > 2 for group in real for places in group)
        price = fmean(fmean(places) for group in real for places in group)
        rows.append(["on" if take_turns else "off", f"{won:.1f}", f"{never:.0%}", f"{price:.2f}"])
    return table(
        ["Turns", "Weeks for the 4", "Never in their top two", "Winner's mean place"], rows
    )


def main():
    parts = {part.__name__: part for part in (seats, times, builds, weeks, turns)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder with PrefLib .soc files")
    parser.add_argument("--groups", type=int, default=10, help="from each file")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    for name, part in parts.items():
        if options.only in (None, name):
            print(part(options), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
