"""Viappiani's two clustering experiments on the Dublin West ballots.

python -m tests.bench.dublin_clusters DATA
"""

import argparse
import time
from pathlib import Path

import numpy as np

from regretless.aggregation import Positional, Rankings, cluster, distances
from tests.bench.prediction import complete_ballots

CAMPS = 3
PARTIAL = ("exact", "expected-ranks", "sampled", "ranked-only")


def rand_index(first, second):
    """The share of pairs of voters that both clusterings put together, or both apart."""
    table = np.zeros((max(first) + 1, max(second) + 1))
    np.add.at(table, (list(first), list(second)), 1)
    split = (table.sum(axis=0) ** 2).sum() + (table.sum(axis=1) ** 2).sum() - 2 * (table**2).sum()
    return 1 - split / (len(first) * (len(first) - 1))


def steepness(rankings):
    borda = cluster(rankings, CAMPS).labels
    plurality = cluster(rankings, CAMPS, Positional("plurality")).labels
    print(f"Plurality's largest cluster: {plurality.count(0) / len(rankings):.0%}")
    print("gamma, Rand index with Borda's clusters, with plurality's, largest cluster")
    for gamma in (1, 1.2, 1.4, 1.6, 1.8, 2, 3, 5, 10, 100):
        found = cluster(rankings, CAMPS, Positional.steep(len(rankings.options), gamma))
        print(
            f"{gamma:5} {rand_index(found.labels, borda):.3f} "
            f"{rand_index(found.labels, plurality):.3f} {found.camps[0].size / len(rankings):.0%}"
        )


def partial_ballots(rankings, full):
    rng, options = np.random.default_rng(0), rankings.options
    whole = cluster(rankings, CAMPS)
    print("Rand index with the full ballots' clusters; excess distance to the full ballots; time")
    for length in (3, 5, 7):
        kept = [np.sort(rng.permutation(len(options))[:length]) for _ in full]
        subsets = [[b[place] for place in places] for b, places in zip(full, kept, strict=True)]
        cuts = {
            "random": Rankings(options, subsets, "unknown"),
            "top": Rankings(options, [ballot[:length] for ballot in full]),
        }
        for kind, cut in cuts.items():
            cells = []
            for partial in PARTIAL:
                start = time.process_time()
                found = cluster(cut, CAMPS, partial=partial)
                seconds = time.process_time() - start
                table = np.array([distances(rankings, camp.ranking) for camp in found.camps])
                excess = table[list(found.labels), np.arange(len(full))].sum() / whole.distance - 1
                agreement = rand_index(found.labels, whole.labels)
                cells.append(f"{partial} {agreement:.3f} {excess:+.0%} {seconds:.2f} s")
            print(f"{kind:6} {length}:", " | ".join(cells))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds dublin-west.soi")
    options, full = complete_ballots(parser.parse_args().data / "dublin-west.soi")
    print(f"{len(full):,} complete ballots, k = {CAMPS}")
    rankings = Rankings(options, full)
    steepness(rankings)
    partial_ballots(rankings, full)


if __name__ == "__main__":
    main()
