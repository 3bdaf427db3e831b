"""Who can be elected as the lot falls, where a count has ties that no earlier round breaks."""

from dataclasses import replace

import numpy as np

from regretless.counting.stages import CountStage, Elimination

_MOST_STAGES = 2000


def lots_of(count: Elimination) -> dict[frozenset[int], list[int]] | None:
    """For each outcome, a listed order of the options that gives it. None if there are too many.

    The papers must be finished. An option that a lot has moved is in no later tie, so every
    series of lots agrees with one order: surpluses from its start, exclusions from its end.
    """
    start = count.first_stage()
    start = replace(start, below=np.ones_like(start.below))
    waiting: list[tuple[CountStage, list[int], list[int]]] = [(start, [], [])]
    seen: set[object] = set()
    found: dict[frozenset[int], list[int]] = {}
    while waiting:
        stage, first, last = waiting.pop()
        if not stage.continuing.any():
            others = [x for x in range(len(stage.continuing)) if x not in first + last]
            found.setdefault(stage.elected, first + others + last)
        elif (state := _state(stage)) not in seen:
            seen.add(state)
            if len(seen) > _MOST_STAGES:
                return None
            for move in count.moves(count.tally(stage)):
                moved = [] if move.surplus_of is None else [move.surplus_of]
                out = [] if move.excluded is None else [move.excluded]
                waiting.append((move.after, first + moved, out + last))
    return found


def _state(stage: CountStage) -> object:
    """All that the rest of the count depends on."""
    live = [*np.flatnonzero(stage.continuing).tolist(), *sorted(stage.held)]
    held = tuple(stage.held[option].tobytes() for option in sorted(stage.held))
    return stage.key, stage.values.tobytes(), held, stage.below[np.ix_(live, live)].tobytes()
