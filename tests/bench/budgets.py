"""Equal Shares with the raising of shares, beside pabutools, and for rich clubs and a city.

python -m tests.bench.budgets [BALLOTS]
"""

import sys
from time import process_time

from tests.support.budgets import by_pabutools, ours, town


def timed(count, *arguments):
    start = process_time()
    return count(*arguments), process_time() - start


def result(prices, total, ballots):
    return ours(prices, total, ballots).result()


def main(voters=6000):
    print("| Ballots | Projects | Budget | Raises | Regretless | pabutools |\n" + "|---" * 6 + "|")
    for size, projects, total in [
        (8, 30, 1_000_000),
        (40, 30, 1_000_000),
        (200, 50, 100_000),
        (voters, 60, voters * 150),
    ]:
        prices, ballots = town(1, size, projects, total)
        found, seconds = timed(result, prices, total, ballots)
        row = f"| {size:,} | {projects} | {total:,} | {found.share - total / size:,.0f} "
        print(f"{row}| {seconds:.2f} s |", end=" ", flush=True)
        if size == voters:
            theirs, seconds = timed(by_pabutools, prices, total, ballots)
            assert theirs == set(found.funded)
            sooner = timed(by_pabutools, prices, total, ballots, True)[1]
            print(f"{seconds:.1f} s, or {sooner:.1f} s with its own earlier stop", end=" ")
        print("|")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
