"""How much room the final proof would have, were one voter to stop now or give more places.

A proof is a set of claims, such as "w cannot finish ahead of a". A claim's room is its margin
when all that is unsaid goes against it, in ballots. Rooms are `[depth, claim, draw]`. They steer
the questions, and no guarantee rests on them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regretless.goals import Goal
from regretless.no_opinion import aside_in, levelled
from regretless.orders import Relation, spans, strictly_above
from regretless.profile import Floats, Integers, Profile
from regretless.regret.points import Points
from regretless.regret.scoring import point_ranges

_MOST_LEADERS, _NEAR_RIVALS, _MOST_PAPERS, _MOST_ROUNDS = 8, 3, 32, 12


@dataclass(frozen=True, eq=False)
class Outlook:
    """Each draw is one way in which the voter, and those who are still to come, may rank."""

    goal: Goal
    threshold: float
    gone: Profile
    """Those who will say no more."""
    said: Relation
    weight: float
    places: Integers
    """`[x, draw]`: the voter's full ranking, from 0."""
    depths: Integers
    """How many top places they would have given. The first is how many they have."""
    coming: int
    samples: Integers
    """`[i, x, draw]`: the rankings of those to come, or of some who stand for them."""

    def by_points(self, rule: Points) -> Floats:
        fewest, most = (
            self.gone.total(ends)[:, None] for ends in point_ranges(self.gone.at_least, rule)
        )
        least, best = (ends[0, :, None] for ends in point_ranges(self.said[None], rule))
        later = self._total(rule.points[self.samples])
        aside = aside_in(self.said)
        points = rule.points + (rule.points[1] - rule.points[0]) * aside.sum() / 2
        own = points[self.places].clip(least, best)
        is_placed = self.places < self.depths[:, None, None]
        unplaced = np.where(aside[:, None], best, np.minimum(best, points[self.depths, None, None]))
        low = fewest + later + self.weight * np.where(is_placed, own, least)
        high = most + later + self.weight * np.where(is_placed, own, unplaced)
        low, high = (rule.scores(ends.swapaxes(1, 2)).swapaxes(1, 2) for ends in (low, high))
        ahead, behind = self._claims(np.argsort(-low[-1] - high[-1], axis=0))
        draws = np.arange(low.shape[2])
        room = low[:, ahead, draws] - high[:, behind, draws] + self.threshold
        return np.asarray(room / (np.ptp(rule.points) * rule.weight.mean()))

    def by_duels(self) -> Floats:
        """The duels of the chosen must be decided, and those of a rival that holds out."""
        size, draws = self.places.shape[0], np.arange(self.places.shape[1])
        known, mass = self.gone.support(), self.gone.mass + self.weight + self.coming
        others = known[:, :, None] + self._total(self.samples[:, :, None] < self.samples[:, None])
        is_neutral = levelled(np.zeros_like(self.said), aside_in(self.said))[:, :, None]
        others += self.weight / 2 * is_neutral
        prefers = (self.places[:, None] < self.places) & ~is_neutral
        support = others + self.weight * prefers
        lead = support - support.swapaxes(0, 1)
        ranking = np.argsort(-np.sign(lead).sum(axis=1) - lead.mean(axis=1) / (2 * mass), axis=0)
        if self.goal.top is None:
            x, y = ranking[:-1], ranking[1:]
        else:
            top = min(self.goal.top, size - 1)
            chosen, rivals = ranking[:top][-_MOST_LEADERS:], ranking[top:]
            near = rivals[:_NEAR_RIVALS]
            holding_out = np.where(lead[chosen[-1], near, draws] <= 0, near, chosen[-1])
            leaders = np.concatenate([chosen, holding_out])
            x, y = np.repeat(leaders, len(rivals), axis=0), np.tile(rivals, (len(leaders), 1))
        x, y = np.concatenate([x, y]), np.concatenate([y, x])
        will_say = prefers[x, y, draws] & (self.places[x, draws] < self.depths[:, None, None])
        counted = others[x, y, draws] + self.weight * (will_say | strictly_above(self.said)[x, y])
        needed = np.minimum(mass / 2, support[x, y, draws] - 0.5) - self.threshold / 2
        return np.where((x != y) & (lead[x, y, draws] >= 0), counted - needed, np.inf)

    def by_runoff(self) -> Floats:
        """In no round may the papers that have run out be enough to put the winner last."""
        size, draws = self.places.shape[0], np.arange(self.places.shape[1])
        gone = self.gone.part(slice(None, None, len(self.gone.counts) // _MOST_PAPERS + 1))
        up, level, down = spans(gone.at_least)
        ranks = np.where(up + level + down == size, up, size)[:, :, None]
        masses = gone.masses * self.gone.mass / (gone.mass or 1)
        luck = np.random.default_rng(0).random(self.places.shape) / 100
        out = np.zeros(self.places.shape, np.intp)
        rounds = []
        for number in range(min(size, _MOST_ROUNDS) - 1):
            votes = np.einsum("i,ixd->xd", masses, _tops(ranks + out, size))
            unknown = self.gone.mass - votes.sum(axis=0)
            votes += self._total(_tops(self.samples + out, size))
            own = _tops((self.places + out)[None], size)[0]
            rounds.append((votes, unknown, own, out == 0))
            # In a long list, all the outsiders go at once.
            leaving = 1 if number else max(size - _MOST_ROUNDS, 0) + 1
            lowest = (votes + self.weight * own + luck + out * 1e9).argsort(axis=0)
            out[lowest[:leaving], draws] = size
        winner, rooms = out.argmin(axis=0), []
        for votes, unknown, own, continuing in rounds:
            is_told = (self.places * own).sum(axis=0) < self.depths[:, None]
            votes = votes + self.weight * own * is_told[:, None]
            behind = np.maximum(votes[:, winner, draws][:, None] - votes, 0) * continuing
            rooms.append((behind.sum(axis=1) - unknown - self.weight * ~is_told) / 2)
        return np.stack(rooms, axis=1)

    def _claims(self, ranking: Integers) -> tuple[Integers, Integers]:
        """`[claim, draw]`: the option that must stay ahead, and the other."""
        if self.goal.top is None:
            return ranking[:-1], ranking[1:]
        top = min(self.goal.top, len(ranking) - 1)
        chosen, others = ranking[:top][-_MOST_LEADERS:], ranking[top:]
        return np.repeat(chosen, len(others), axis=0), np.tile(others, (len(chosen), 1))

    def _total(self, each: NDArray[np.generic]) -> Floats:
        """Over all who are to come. Chance evens out more among them than among the samples."""
        mean: Floats = each.mean(axis=0, dtype=np.float32)
        if self.coming > len(each):
            centre, spread = mean.mean(axis=-1, keepdims=True), mean.var(axis=-1, keepdims=True)
            personal = each[..., ::8].var(axis=0, ddof=1).mean(axis=-1, keepdims=True)
            excess = personal * (1 / len(each) - 1 / self.coming) / (spread + 1e-9)
            mean = centre + (mean - centre) * np.maximum(1 - excess, len(each) / self.coming) ** 0.5
        return mean * self.coming


def _tops(ranks: Integers, limit: int) -> Relation:
    """`[i, x, draw]`: x is the highest on the paper, among ranks under the limit."""
    return np.asarray((ranks == ranks.min(axis=1, keepdims=True)) & (ranks < limit))
