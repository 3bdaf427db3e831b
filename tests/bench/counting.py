"""CPU time of regret, results and possible winners, without question choice.

python -m tests.bench.counting [--rules borda copeland]
"""

import argparse
import time

import numpy as np

from regretless import Vote
from regretless.goals import Goal
from regretless.result import result_of
from regretless.winners import possible_winners

CASES = [
    (20, 10, "pairs"),
    (1_000, 20, "pairs"),
    (10_000, 9, "top few"),
    (5_000, 50, "top few"),
    (5_000, 50, "pairs"),
]


def statements(voters, size, shape):
    """Like-minded voters give their top few, or as many random comparisons as there are options."""
    random = np.random.default_rng(0)
    for voter in range(voters):
        taste = np.argsort(np.arange(size) / size + random.normal(size=size))
        if shape == "top few":
            yield str(voter), list(map(str, taste[: random.integers(2, size)])), "below"
        else:
            for pair in np.sort(random.integers(size, size=(size, 2))):
                if pair[0] != pair[1]:
                    yield str(voter), list(map(str, taste[pair])), "unknown"


def timed(function, *arguments):
    start = time.process_time()
    value = function(*arguments)
    return value, time.process_time() - start


def replay(vote, said):
    for statement in said:
        vote.tell(*statement)
    return vote.max_regret()


def measure(voters, size, shape, rule):
    vote = Vote(map(str, range(size)), map(str, range(voters)), rule)
    said = list(statements(voters, size, shape))
    _, loading = timed(replay, vote, said[:-5])
    update = np.median([timed(replay, vote, [statement])[1] for statement in said[-5:]])
    profile = vote.profile()
    result, counting = timed(result_of, profile, vote.rule, Goal(1))
    winners, searching = timed(possible_winners, profile, vote.rule)
    marks = ["" if exact else " (bound)" for exact in (result.exact, winners.exact)]
    return (
        f"| {voters:,} × {size}, {shape} | {rule} | {loading:.2f} s | {1000 * update:.1f} ms "
        f"| {counting:.2f} s{marks[0]} | {searching:.2f} s{marks[1]} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=["borda", "maximin", "copeland"])
    rules = parser.parse_args().rules
    print("| Voters × options | Rule | Replay | One update | Result | Possible winners |")
    print("|---|---|---|---|---|---|")
    for case in CASES:
        for rule in rules:
            print(measure(*case, rule), flush=True)


if __name__ == "__main__":
    main()
