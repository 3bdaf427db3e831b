"""The default method: sample each member's posterior and ask by expected gain."""

import zlib
from collections.abc import Collection, Sequence

import numpy as np

from regretless.configuration.answers import Answers, Comparison, Shown, by_voter
from regretless.configuration.camps import fit_camps
from regretless.configuration.gain import most_useful_question
from regretless.configuration.posterior import Particles, updated
from regretless.configuration.space import Floats, Point, Space

_PARTICLES = 1024
_SKETCH = 32
_MOST_SHARED_ANSWERS = 600


class Sampler:
    """Everything is a function of the seed and the answers; the caches only save time."""

    def __init__(self, space: Space, size: int, seed: int) -> None:
        self._space, self._size, self._seed = space, size, seed
        self._shared: list[tuple[str, Comparison]] = []
        self._prior: Particles | None = None
        self._latest: tuple[str, Answers, Particles] | None = None
        self._sketches: dict[Answers, Floats] = {}

    def share(self, log: Sequence[tuple[str, Comparison]]) -> None:
        """Let members borrow from these answers, given oldest first."""
        # Refitting pays only when the log has grown by a tenth.
        count = 0
        while (grown := count + 1 + count // 10) <= min(len(log), _MOST_SHARED_ANSWERS):
            count = grown
        shared = list(log[:count]) if len({voter for voter, _ in log[:count]}) > 1 else []
        if shared != self._shared:
            self._shared, self._prior, self._latest, self._sketches = shared, None, None, {}

    def question(
        self, voter: str, answers: Answers, seen: Collection[Shown]
    ) -> tuple[Point, ...] | None:
        particles = self._posterior(voter, answers)
        # Members who have said the same get different questions, so the group learns more.
        rng = np.random.default_rng([self._seed, _number(voter), len(seen)])
        particles = particles.take(rng.permutation(_PARTICLES))
        tastes = particles.weights(self._space).T
        return most_useful_question(self._space, tastes, particles.noise, self._size, seen)

    def taste(self, voter: str, answers: Answers) -> Floats:
        return np.asarray(self._posterior(voter, answers).weights(self._space).mean(axis=1))

    def sketch(self, answers: Answers) -> Floats:
        """A few tastes that fit the answers, quickly. Their mean is that of many more."""
        if answers not in self._sketches:
            particles = updated(self._start(), self._space, answers, [self._seed], rough=True)
            tastes = particles.weights(self._space).T
            few = tastes[:: _PARTICLES // _SKETCH]
            few = few - few.mean(axis=0) + tastes.mean(axis=0)
            for block in self._space.blocks:  # Only differences within an attribute mean anything.
                few[:, block] -= few[:, block].mean(axis=1, keepdims=True)
            self._sketches[answers] = few
        return self._sketches[answers]

    def _posterior(self, voter: str, answers: Answers) -> Particles:
        particles, known = self._start(), 0
        if self._latest is not None:
            who, earlier, latest = self._latest
            if who == voter and answers[: len(earlier)] == earlier:
                particles, known = latest, len(earlier)
        seed = [self._seed, _number(voter)]
        particles = updated(particles, self._space, answers, seed, known=known)
        self._latest = voter, answers, particles
        return particles

    def _start(self) -> Particles:
        if self._prior is None:
            rng = np.random.default_rng(self._seed)
            if camps := fit_camps(self._space, list(by_voter(self._shared).values()), rng):
                borrowed, freedom = camps.lend(_PARTICLES, rng)
            else:
                borrowed, freedom = np.zeros((self._space.width, _PARTICLES)), np.ones(_PARTICLES)
            self._prior = Particles.prior(borrowed, freedom, rng)
        return self._prior


def _number(voter: str) -> int:
    return zlib.crc32(ascii(voter).encode())
