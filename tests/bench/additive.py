"""Questions saved by assuming additive tastes: 30 made-up laptops, 10 voters, zero Borda regret.

python -m tests.bench.additive [--groups 20] [--choices 2]
"""

import argparse
import time

import numpy as np

from regretless import AdditiveVote, Vote
from tests.bench.catalogues import mean_and_error


def laptops(rng):
    """The table, and each laptop's features for the simulated voters."""
    maker, screen = rng.integers(4, size=30), rng.integers(3, size=30)
    memory, weight = rng.choice([8, 16, 32], 30), rng.uniform(0.9, 2.5, 30).round(2)
    price = (500 + 25 * memory + 150 * screen + rng.uniform(0, 700, 30)).round()
    table = {
        f"laptop {n}": {
            "maker": "ABCD"[maker[n]],
            "screen": ("small", "medium", "large")[screen[n]],
            "memory": float(memory[n]),
            "kg": weight[n],
            "price": price[n],
        }
        for n in range(30)
    }
    numbers = np.column_stack([memory, -weight, -price])
    return table, np.hstack(
        [np.eye(4)[maker], np.eye(3)[screen], numbers / np.ptp(numbers, axis=0)]
    )


def main(options):
    questions, times, right = ({"plain": [], "additive": []} for _ in range(3))
    for seed in range(options.groups):
        rng = np.random.default_rng(seed)
        table, features = laptops(rng)
        worth = {
            str(v): dict(zip(table, features @ rng.random(10), strict=True)) for v in range(10)
        }
        full = Vote(list(table), worth)
        for voter, own in worth.items():
            full.tell(voter, sorted(own, key=own.get, reverse=True))
        terms = {"max_choices": options.choices, "seed": seed}
        votes = Vote(list(table), worth, **terms), AdditiveVote(table, worth, **terms)
        for kind, vote in zip(questions, votes, strict=True):
            count, start = 0, time.process_time()
            while question := vote.next_question():
                vote.answer(question, max(question.options, key=worth[question.voter].get))
                vote.max_regret()
                count, now = count + 1, time.process_time()
                times[kind].append(now - start)
                start = now
            questions[kind].append(count / 10)
            right[kind].append(vote.result().winner in full.necessary_winners())
    for kind in questions:
        print(
            f"{kind} | {mean_and_error(questions[kind])} questions a voter",
            f"| right in {sum(right[kind])} of {options.groups}",
            f"| CPU: median {np.median(times[kind]):.3f} s, most {max(times[kind]):.2f} s",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=20)
    parser.add_argument("--choices", type=int, help="most options in a question")
    main(parser.parse_args())
