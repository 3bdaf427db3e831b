"""What a voting rule answers for. Each rule is a file in `regretless.rules`.

There are two kinds. A scored rule gives every option a score, and so has a regret. A counted rule
only follows a procedure, and is settled or not yet.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from regretless.errors import RegretlessError
from regretless.goals import Goal
from regretless.orders import Relation
from regretless.profile import Floats, Profile
from regretless.sentences import _
from regretless.solver import Program

if TYPE_CHECKING:
    from regretless.counting.partial_count import PartialCount
    from regretless.outlook import Outlook
    from regretless.programs.blocks import Block
    from regretless.regret.bounds import Regrets
    from regretless.regret.ledger import Ledger

RuleSpec = str | Sequence[float]


@dataclass(frozen=True)
class RuleTerms:
    """What a caller asked for. A name is in lower case, and the mappings are by option."""

    spec: RuleSpec
    options: Sequence[str]
    head_start: Mapping[str, float]
    weight: Mapping[str, float]


class Rule(ABC):
    name: str
    SPELLINGS: ClassVar[str]
    """How a caller asks for it."""
    has_regret: ClassVar[bool] = False
    stake: ClassVar[float] = 1
    """Above 1 if its `rooms` are known to understate the risk to the proof."""

    @classmethod
    def fitted(cls, terms: RuleTerms) -> Self | None:
        """The rule for these options, however few. None if the terms name another rule."""
        if not isinstance(terms.spec, str) or terms.spec.replace(" ", "-") != cls.SPELLINGS:
            return None
        if terms.head_start or terms.weight:
            raise RegretlessError(
                _("A head start or weight needs a rule with points, not {rule}.").format(
                    rule=cls.SPELLINGS
                )
            )
        return cls()

    @property
    def is_plain(self) -> bool:
        """Whether it treats all options alike."""
        return True

    @property
    def no_opinion(self) -> Literal["neutral", "unranked"] | None:
        """What it makes of an option on which a voter stands aside. None if that has no meaning."""
        return "neutral"

    def check_new(self, terms: RuleTerms) -> None:  # noqa: B027
        """Refuse terms that would have to be fitted from the start."""

    def check_goal(self, goal: Goal) -> None:  # noqa: B027
        """Refuse a goal that the rule does not define."""

    def rooms(self, outlook: "Outlook") -> Floats | None:
        """For the claims that would prove its result. None asks every voter for everything."""
        return None

    def scored(self) -> "ScoredRule":
        """For work that is about scores."""
        raise RegretlessError(f"The rule {self.name} has no scores, and so no regret.")


class CountedRule(Rule):
    @abstractmethod
    def standing(self, profile: Profile, goal: Goal) -> "PartialCount":
        """Who wins, whether that is settled, and which unknown preferences could matter."""


class ScoredRule(Rule):
    """Scores follow from totals, to which each voter adds on their own. The highest wins."""

    has_regret = True

    def scored(self) -> Self:
        return self

    @abstractmethod
    def totals(self, above: Relation, masses: Floats) -> Floats:
        """Of full rankings: `above[a, b, i]` if the one that weighs `masses[i]` puts a over b."""

    @abstractmethod
    def scores(self, totals: Floats, mass: float) -> Floats:
        """`mass` is the weight of all voters."""

    @abstractmethod
    def rounded(self, scores: Floats, mass: float) -> Floats:
        """Without floating-point noise, so that 0.1 + 0.2 draws level with 0.3."""

    @abstractmethod
    def expected_scores(self, profile: Profile) -> Floats:
        """Means over all completions: exact where they can be counted, else a fixed estimate."""

    @abstractmethod
    def score_ranges(self, profile: Profile) -> tuple[Floats, Floats]:
        """Each option's lowest and highest possible score. Both are reached in some completion."""

    @abstractmethod
    def regrets(self, profile: Profile) -> "Regrets": ...

    @abstractmethod
    def ledger(self, profile: Profile) -> "Ledger":
        """Keeps the regrets of a vote that starts from this profile, without voters."""

    def is_crowded_out(self, profile: Profile, option: int, strength: Floats) -> bool:
        """A quick proof that the option cannot win, if the rule has one."""
        return False

    @abstractmethod
    def block_cost(self, block: "Block") -> tuple[bool, int]:
        """Whether its voters can share variables without loss, and how many terms those take."""

    @abstractmethod
    def require_win(
        self, program: Program, profile: Profile, blocks: "list[Block]", option: int
    ) -> Callable[[Floats], Floats]:
        """Allow only the completions in which the option wins. Returns a solution's totals."""
