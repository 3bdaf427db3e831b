"""k-means with a ranking as each centre."""

from dataclasses import dataclass

import numpy as np

from regretless.aggregation.metrics import Metric
from regretless.profile import Floats, Integers

_MOST_ROUNDS = 100
_MEDIAN_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Partition:
    centres: Integers
    """One ranking a row."""
    labels: Integers
    """Each order's nearest centre."""
    cost: float


class KMeans:
    def __init__(self, metric: Metric, positions: Floats, counts: Integers) -> None:
        """`positions[i]` holds the mean places in order i, which `counts[i]` voters share."""
        self._metric, self._positions = metric, positions
        self._counts = counts.astype(np.float64)
        self._weighted = metric.features * self._counts[:, None]
        self._lengths = (positions**2).sum(axis=1)

    def best(self, k: int, restarts: int, rng: np.random.Generator) -> Partition:
        """The best of several runs. Only the best one pays for exact medians."""
        runs = (self._settled(self._seeds(k, rng), exact=False) for _ in range(restarts))
        return self._settled(min(runs, key=lambda run: run.cost).centres, exact=True)

    def _seeds(self, k: int, rng: np.random.Generator) -> Integers:
        """k-means++: ballots far from those already drawn are likelier. Fewer if none is left."""
        drawn: list[Floats] = []
        nearest = np.ones(len(self._counts))
        while len(drawn) < k and nearest.max() > 1e-6:
            odds = (nearest * self._counts).cumsum()
            seed = self._positions[np.searchsorted(odds, rng.random() * odds[-1], side="right")]
            apart = np.maximum(self._lengths - 2 * (self._positions @ seed) + seed @ seed, 0)
            nearest = np.minimum(nearest, apart) if drawn else apart
            drawn.append(seed)
        seeds: Integers = np.lexsort((rng.random(np.shape(drawn)), np.array(drawn).round(9)))
        return seeds

    def _settled(self, centres: Integers, *, exact: bool) -> Partition:
        # Ties, and the distance on ranked options only, can send the centres round in a circle.
        seen: set[bytes] = set()
        best = current = self._assigned(centres)
        while current.centres.tobytes() not in seen and len(seen) < _MOST_ROUNDS:
            seen.add(current.centres.tobytes())
            centres = self._recentred(current, exact=exact)
            if not np.array_equal(centres, current.centres):
                current = self._assigned(centres)
            if current.cost <= best.cost or len(seen) == 1:
                best = current
        return best

    def _assigned(self, centres: Integers) -> Partition:
        table = self._metric.distances(centres)
        labels, least = np.zeros(table.shape[1], dtype=np.intp), table[0]
        for label in range(1, len(table)):  # Several times faster than argmin down the columns.
            np.maximum(labels, label * (table[label] < least - 1e-9), out=labels)
            np.minimum(least, table[label], out=least)
        return Partition(centres, labels, float(least @ self._counts))

    def _recentred(self, partition: Partition, *, exact: bool) -> Integers:
        members = partition.labels == np.arange(len(partition.centres))[:, None]
        totals = members.astype(np.float64) @ self._weighted
        centres = partition.centres.copy()
        for label, centre in enumerate(partition.centres):
            if not members[label].any():
                centres[label] = self._worst_served(partition)
            elif exact:
                centres[label] = self._metric.median(totals[label], centre, _MEDIAN_SECONDS)[0]
            else:
                centres[label] = self._metric.centre(totals[label], centre)
        return centres

    def _worst_served(self, partition: Partition) -> Integers:
        """A new start for a centre that has lost all its ballots."""
        places = partition.centres.argsort(axis=1)[partition.labels]
        farthest = ((self._positions - places) ** 2).sum(axis=1).argmax()
        return np.argsort(self._positions[farthest], kind="stable")
