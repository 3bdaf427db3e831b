"""Taps under the rules without scores, the cost of an availability poll, and a large count.

    python -m tests.bench.rules FOLDER [--groups N]

The folder holds the PrefLib files named below. Every simulated vote is checked against the count
of its full ballots.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from regretless import Availability
from regretless.goals import Goal
from regretless.result import result_of
from regretless.rules import parse_rule
from regretless.simulation import OUR_PAIRS, OURS, full_ballot_effort, trial
from regretless_bot.ballotfiles.ballots import read_ballots
from tests.bench.question_counts import FILES, among, real_groups, table

TERMS = [("instant-runoff", "winner"), ("schulze", "winner"), ("stv", "top3")]
ELECTIONS = [
    ("dublin-west.soi", "stv", ["Burton", "Higgins", "Lenihan"]),
    ("burlington-2009.toi", "instant-runoff", ["Kiss"]),
    ("burlington-2009.toi", "schulze", ["Montroll"]),
    ("debian-2007.soi", "schulze", ["Hocevar"]),
]
STV_OPTIONS = 10
SHARE_OF_MAYBE = 0.15


def taps_table(folder, count, voters=11, method=OURS):
    rows = []
    for name in FILES:
        groups = real_groups(folder / name, voters, count)
        rows.append([name, len(groups[0][0])])
        for rule, goal in TERMS:
            most = STV_OPTIONS if rule == "stv" else None
            trials = [trial(method, *among(most, *group), rule=rule, goal=goal) for group in groups]
            assert all(held.right for held in trials)
            rows[-1].append(f"{np.mean([held.effort.taps for held in trials]):.2f}")
        full = [full_ballot_effort(dict(enumerate(group))).taps for _, group in groups]
        rows[-1].append(f"{np.mean(full):.2f}")
    return table(["File", "Options", *(" ".join(terms) for terms in TERMS), "Full ballot"], rows)


def even(share):
    return lambda random, people, slots: np.full((people, slots), share)


def popular(random, people, slots):
    """Some slots suit more people, and some people are busier."""
    return 1 / (1 + np.exp(-random.normal(-0.7, 0.9, slots) - random.normal(0, 0.7, (people, 1))))


def whole_days(random, people, slots):
    """Two slots a day, and a fifth of each person's days are lost."""
    return np.where(np.repeat(random.random((people, slots // 2)) < 0.2, 2, axis=1), 1, 0.15)


CALENDARS = [
    ("15% no", even(0.15), 9, 10),
    ("30% no", even(0.3), 9, 10),
    ("45% no", even(0.45), 9, 10),
    ("popular slots", popular, 9, 10),
    ("whole days", whole_days, 9, 10),
    ("popular slots", popular, 5, 10),
    ("popular slots", popular, 25, 10),
    ("30% no", even(0.3), 9, 20),
]


def hold_poll(chance_of_no, random):
    draws = random.random(chance_of_no.shape)
    no, maybe = draws < chance_of_no, (draws >= chance_of_no) & (draws > 1 - SHARE_OF_MAYBE)
    poll = Availability(*(map(str, range(size)) for size in reversed(no.shape)))
    sizes = []
    while question := poll.next_question():
        row, shown = int(question.voter), question.options
        poll.answer(question, *([x for x in shown if mark[row, int(x)]] for mark in (no, maybe)))
        sizes.append(len(shown))
    costs = list(zip(no.sum(axis=0), maybe.sum(axis=0), strict=True))
    assert costs[int(poll.result().winner)] == min(costs)
    return sum(sizes) / no.size, len(sizes) / len(no)


def availability_table(count):
    rows, random = [], np.random.default_rng(7)
    for name, model, people, slots in CALENDARS:
        costs = [hold_poll(model(random, people, slots), random) for _ in range(count)]
        rows.append([name, f"{people} × {slots}", *(f"{x:.2f}" for x in np.mean(costs, axis=0))])
    return table(["Calendars", "People × slots", "Share of the grid", "Questions a member"], rows)


def elections_table(folder):
    rows = []
    for name, rule, expected in ELECTIONS:
        profile = read_ballots(folder / name).profile().with_rest_tied()
        started = time.process_time()
        result = result_of(profile, parse_rule(rule, profile.options), Goal(len(expected)))
        took, elected = time.process_time() - started, ", ".join(result.winners)
        assert result.reason == "certain" and len(result.winners) == len(expected)
        assert all(surname in elected for surname in expected)
        rows.append([name, rule, elected, f"{1000 * took:.0f}"])
    return table(["File", "Rule", "Elected", "CPU ms"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--groups", type=int, default=50)
    parser.add_argument("--pairs", action="store_true", help="ask two options at a time")
    options = parser.parse_args()
    method = OUR_PAIRS if options.pairs else OURS
    print(taps_table(options.folder, options.groups, method=method), end="\n\n")
    print(availability_table(options.groups), end="\n\n")
    print(elections_table(options.folder))


if __name__ == "__main__":
    main()
