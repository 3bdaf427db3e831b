"""The long run of the fault harness. Exits with 1 if the promise was broken."""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from tests.support.chaos import run_chaos


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="for each mode")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mode", choices=["polling", "webhook"], help="default: both")
    options = parser.parse_args()
    broken = False
    for mode in [options.mode] if options.mode else ["polling", "webhook"]:
        started = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            report = asyncio.run(
                run_chaos(Path(folder), kills=options.kills, seed=options.seed, modes=[mode])
            )
        print(f"{mode}, seed {options.seed}, {time.monotonic() - started:.0f} s")
        for name, count in [*sorted(report.counts.items()), ("violations", len(report.violations))]:
            print(f"  {name:<36}{count:>6}")
        print(*report.violations, sep="\n", flush=True)
        broken |= bool(report.violations)
    return int(broken)


if __name__ == "__main__":
    raise SystemExit(main())
