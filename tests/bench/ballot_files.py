"""CPU time and peak memory of reading ballot files, the best of three fresh processes,
and of reading and counting an election.

python -m tests.bench.ballot_files
"""

import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

READ = """
import resource, sys, time
from regretless_bot.ballotfiles.ballots import read_ballots
start = time.process_time()
try:
    outcome = f"{read_ballots(sys.argv[1]).counts.sum():,} ballots"
except ValueError as error:
    outcome = "refused: " + str(error).partition(": ")[2][:40]
megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(f"{time.process_time() - start:6.2f} s {megabytes:5.0f} MB  {outcome}")
"""
TALLY = """
import resource, sys, time
from regretless_bot.notebook import tally_file
start = time.process_time()
tally_file(sys.argv[1], sys.argv[2])
megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(f"{time.process_time() - start:6.2f} s {megabytes:5.0f} MB", end="")
"""


def files():
    """They have about 100,000 filled cells each."""
    chance = random.Random(0)
    names = [f"o{number}" for number in range(1000)]
    orders = [chance.sample(range(1, 6), 5) for _ in range(20_000)]
    places = [",".join(map(str, order)) for order in orders]
    return {
        "plain.csv": [",".join(names[:5]), *places],
        "wide-numbers.csv": [",".join(names), *["1"] * 99_000],
        "wide-words.csv": [",".join(names), *["x"] * 99_000],
        "wide-places.csv": [",".join(f"Choice {n}" for n in range(1, 1001)), *["x", "y"] * 49_500],
        "wide-nothing.csv": [
            ",".join(f"{name}x" for name in names),
            *"abcdefghijklmnopqrstuvwxy" * 3960,
        ],
        "narrow.csv": ["Choice 1,Choice 2", *["x", "y"] * 49_500],
    }


def election(voters, size, seats):
    """A BLT file with a line for each voter."""
    chance = random.Random(0)
    lines = [f"{size} {seats}"]
    for _ in range(voters):
        order = sorted(range(1, size + 1), key=lambda x: chance.random() * (x + 2))
        lines.append(" ".join(map(str, [1, *order[: chance.randint(1, 12)], 0])))
    return [*lines, "0", *(f'"c{number}"' for number in range(size))]


def main():
    with TemporaryDirectory() as folder:
        for name, lines in files().items():
            (path := Path(folder, name)).write_text("\n".join(lines))
            command = [sys.executable, "-c", READ, path]
            quickest = min(subprocess.check_output(command, text=True) for _ in range(3))
            print(f"{name:<18}{path.stat().st_size // 1000:>6} kB", quickest, end="")
        for voters, size in ((10_000, 12), (100_000, 12), (100_000, 35)):
            (path := Path(folder, "ward.blt")).write_text("\n".join(election(voters, size, 4)))
            for rule in ("stv", "schulze"):
                command = [sys.executable, "-c", TALLY, path, rule]
                figures = subprocess.check_output(command, text=True)
                print(f"{voters:,} x {size}, {rule:<8}", figures)


if __name__ == "__main__":
    main()
