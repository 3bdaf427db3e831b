"""What a motion needs in order to pass. Stored as JSON, so a new field needs a default."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Majority:
    """A share as it was given: 60% is 60 in 100. The default is more for than against."""

    part: int = 1
    whole: int = 2
    is_strict: bool = True
    """The share itself is not enough."""
    of_all: bool = False
    """Of all members' votes, and not only of those for and against."""

    @property
    def share(self) -> Fraction:
        return Fraction(self.part, self.whole)

    def is_met(self, in_favour: Fraction, out_of: Fraction) -> bool:
        line = self.share * out_of
        return in_favour > line or (in_favour == line > 0 and not self.is_strict)
