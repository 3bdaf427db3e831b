"""Instant-runoff: a majority of the live ballots wins, and otherwise the lowest option is out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from regretless import fitted
from regretless.counting.runoff import Runoff
from regretless.counting.stages import CountStage, Elimination, Move, Tally
from regretless.errors import RegretlessError
from regretless.goals import Goal
from regretless.outlook import Outlook
from regretless.profile import Floats, Profile
from regretless.rule import CountedRule
from regretless.sentences import _


@dataclass(frozen=True)
class InstantRunoff(CountedRule):
    name = SPELLINGS = "instant-runoff"
    stake = fitted.RUNOFF_STAKE
    no_opinion = "unranked"

    def check_goal(self, goal: Goal) -> None:
        if goal.top != 1:
            raise RegretlessError(
                _(
                    "Instant-runoff finds one winner. Choose stv to fill several seats, "
                    "or schulze for a ranking."
                )
            )

    def rooms(self, outlook: Outlook) -> Floats:
        return outlook.by_runoff()

    def standing(self, profile: Profile, goal: Goal) -> Runoff:
        return Runoff(_Count, profile, seats=1)


class _Count(Elimination):
    def share(self, values: Floats, ways: Floats) -> Floats:
        return values / ways

    def elections(self, tally: Tally) -> Iterator[tuple[int, ...]]:
        """A majority that is only possible is no fork: it would also win all later rounds."""
        majority = 2 * tally.votes[0] > tally.most_live + self.noise
        yield tuple(np.flatnonzero(majority).tolist())

    def exclusions(self, tally: Tally, stage: CountStage) -> Iterator[Move]:
        moves = list(super().exclusions(tally, stage))
        if self.reading != "any lot" and len(moves) > 1 and len(doomed := self._doomed(tally)) > 1:
            # The rounds passed over could turn a later tie either way.
            moves = [Move(self.without(replace(stage, below=np.ones_like(stage.below)), doomed))]
        yield from moves

    def _doomed(self, tally: Tally) -> list[int]:
        """The most options that cannot catch any other even together, and so all go first."""
        least, options = tally.votes[0], np.flatnonzero(tally.stage.continuing)
        options = options[np.argsort(least[options], kind="stable")]
        together = tally.most_live - least.sum() + least[options].cumsum()
        behind = np.flatnonzero(together[:-1] + self.noise < least[options[1:]])
        doomed: list[int] = options[: behind.max(initial=-1) + 1].tolist()
        return doomed
