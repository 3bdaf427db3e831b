"""Who gets what, from whatever is known so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from regretless.assignment.choosing import recommended
from regretless.assignment.places import Places, picked
from regretless.display import figure, html_table, plain_fields


@dataclass(frozen=True)
class AssignmentResult:
    """Who gets what, from what was known when `Assignment.result` was called.

    `assignment`: the option of each voter who gets one.
    `max_regret`: the most by which another assignment's sum of places may be less. Always exact.
    `reason`: as `Assignment.stop_reason`.
    `is_minimax`: whether it is proved that no other assignment has a lower `max_regret`.
    `unassigned`: the voters who get nothing.
    `free`: how much room is left in each option that has some.
    `places`: the best and the worst place that each assigned voter's option may have for them.
    """

    assignment: dict[str, str]
    max_regret: float
    reason: Literal["certain"] | None
    is_minimax: bool
    unassigned: tuple[str, ...]
    free: dict[str, int]
    places: dict[str, tuple[float, float]]

    def to_dict(self) -> dict[str, Any]:
        """Returns every field by name, with lists for tuples, ready for `json.dumps`."""
        return plain_fields(self)

    def _repr_html_(self) -> str:
        rows = [
            (voter, option, " to ".join(map(figure, dict.fromkeys(self.places[voter]))))
            for voter, option in self.assignment.items()
        ]
        rows += [(voter, "", "") for voter in self.unassigned]
        verdict = "No assignment is better." if self.reason else "Not decided yet."
        return html_table(verdict, ("Voter", "Gets", "Their place for it"), rows)


def result_of(voters: Sequence[str], options: Sequence[str], places: Places) -> AssignmentResult:
    share_out, regret, is_minimax = recommended(places)
    given = {voter: x for voter, x in zip(voters, share_out, strict=True) if x < len(options)}
    left = places.capacity - np.bincount(share_out, minlength=len(options))[: len(options)]
    best, worst = (picked(table, share_out).tolist() for table in (places.best, places.worst))
    return AssignmentResult(
        assignment={voter: options[x] for voter, x in given.items()},
        max_regret=regret,
        reason="certain" if voters and not regret else None,
        is_minimax=is_minimax,
        unassigned=tuple(voter for voter in voters if voter not in given),
        free={name: room for name, room in zip(options, left.tolist(), strict=True) if room},
        places={voter: (best[i], worst[i]) for i, voter in enumerate(voters) if voter in given},
    )
