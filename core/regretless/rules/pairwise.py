"""What maximin and Copeland share: scores that depend only on the head-to-head counts."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regretless.expectation import expected_duel_scores
from regretless.orders import Relation
from regretless.outlook import Outlook
from regretless.profile import Floats, Profile
from regretless.programs.blocks import Block, Sum
from regretless.programs.duels import support_in
from regretless.regret.bounds import Regrets
from regretless.regret.pairwise import DuelLedger, Duels
from regretless.rule import ScoredRule
from regretless.solver import Program
from regretless.weights import without_noise


@dataclass(frozen=True)
class PairwiseRule(ScoredRule):
    """Its totals are `[..., a, b]`: those who put a over b. No score falls when its row rises.

    `least` and `most` are the ends of each such count, with `mass` on the diagonal.
    """

    @abstractmethod
    def duel_regrets(self, profile: Profile, duels: Duels) -> Regrets: ...

    @abstractmethod
    def require_best(
        self, program: Program, support: list[list[Sum]], option: int, profile: Profile
    ) -> None:
        """Allow only counts under which no option scores more than this one."""

    @abstractmethod
    def open_duels(self, least: Floats, most: Floats, mass: float) -> Relation:
        """`[x, c]`: the score of x still depends on how it does against c."""

    @abstractmethod
    def duel_slopes(
        self, least: Floats, most: Floats, drawn: Floats, mass: float
    ) -> tuple[Floats, Floats]:
        """`[x, c]`: what one more vote for x over c, or for c over x, does to prove the score of x.

        A guess, from the totals `drawn` for likely completions.
        """

    def rooms(self, outlook: Outlook) -> Floats:
        return outlook.by_duels()

    def totals(self, above: Relation, masses: Floats) -> Floats:
        wins = np.einsum("abi,i->ab", above, masses)
        support: Floats = (masses.sum() + wins - wins.T) / 2
        return support

    def rounded(self, scores: Floats, mass: float) -> Floats:
        return without_noise(scores, max(mass, 1e4))

    def expected_scores(self, profile: Profile) -> Floats:
        return expected_duel_scores(profile, self)

    def score_ranges(self, profile: Profile) -> tuple[Floats, Floats]:
        support, mass = profile.support(), profile.mass
        low, high = self.scores(support, mass), self.scores(mass - support.T, mass)
        return self.rounded(low, mass), self.rounded(high, mass)

    def regrets(self, profile: Profile) -> Regrets:
        return self.duel_regrets(profile, Duels.of(profile))

    def ledger(self, profile: Profile) -> DuelLedger:
        return DuelLedger(profile, self.duel_regrets)

    def block_cost(self, block: Block) -> tuple[bool, int]:
        size = len(block.options)
        return len(set(block.leaders.tolist())) <= 3, size**3 // 2 + 2 * size**2

    def require_win(
        self, program: Program, profile: Profile, blocks: list[Block], option: int
    ) -> Callable[[Floats], Floats]:
        support = support_in(program, profile, blocks)
        self.require_best(program, support, option, profile)
        return lambda values: np.array([[duel.value(values) for duel in row] for row in support])
