"""The workings of a count, as plain values, so that anyone can follow and repeat it."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Round:
    """The votes at one stage of a count, and what was done about them.

    `votes`: of each option that has not been excluded.
    `exhausted`: votes with no option left to go to, and the fractions lost in cutting.
    `unknown`: the voters whose choice at this stage is not known.
    `elected`: those who reached the quota or a majority here, or were left to fill the last seats.
    `excluded`, `surplus_of`: the option whose papers move next, for one reason or the other.
    `transfers`: what each other option gains by that move.
    `tied`: the options that were level with the one whose papers move.
    `tie_break`: what separated them.
    """

    votes: dict[str, float]
    exhausted: float
    unknown: float
    elected: tuple[str, ...]
    excluded: str | None
    surplus_of: str | None
    transfers: dict[str, float]
    tied: tuple[str, ...]
    tie_break: Literal["earlier round", "listed order"] | None


@dataclass(frozen=True)
class Count:
    """How a rule without scores reached its result. Each rule fills the fields that it has.

    `unknown_as`: "lowest" if the figures rest on unfinished ballots, where options never mentioned
        come last and the others as low as the answers allow. None if nothing unknown entered them.
    `tie_decided`: whether breaking some tie another way changes what is chosen. None if there are
        too many ways to try.
    `ballots`: the voters who prefer some option to another.
    `blank`: the other voters, who have said nothing or tie every option.
    `quota`: the votes that elect an option under STV.
    `has_exact_quota`: the quota is not rounded, and an option must exceed it.
    `rounds`: those of instant-runoff or STV.
    `head_to_head`: under Schulze, at `[a][b]`, the voters who prefer a to b.
    `paths`: under Schulze, at `[a][b]`, the strength of the strongest path from a to b, or 0.
    """

    unknown_as: Literal["lowest"] | None
    tie_decided: bool | None
    ballots: float
    blank: float
    quota: float | None = None
    rounds: tuple[Round, ...] = ()
    head_to_head: dict[str, dict[str, float]] = field(default_factory=dict)
    paths: dict[str, dict[str, float]] = field(default_factory=dict)
    has_exact_quota: bool = False

    def outright(self, this: Round) -> tuple[str, ...]:
        """Returns those that `this` round elects by their votes, and not to fill the last seats."""
        bar = sum(this.votes.values()) / 2 if self.quota is None else self.quota
        may_equal = self.quota is not None and not self.has_exact_quota
        return tuple(
            name
            for name in this.elected
            if this.votes[name] > bar or (may_equal and this.votes[name] == bar)
        )
