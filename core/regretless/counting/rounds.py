"""The count of the ballots as they stand, written down round by round."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from regretless.counting.papers import Papers
from regretless.counting.records import Round
from regretless.counting.stages import UNIT, Elimination, Move, Tally

Path = list[tuple[Tally, Move]]


def path_of(count: Elimination) -> Path:
    """The papers must be finished, so that each stage has one move."""
    path, stage = [], count.first_stage()
    while stage.continuing.any():
        tally = count.tally(stage)
        (move,) = count.moves(tally)
        path.append((tally, move))
        stage = move.after
    return path


def ranking_of(path: Path) -> list[int]:
    """The elected as listed, since the order of election is not proved. Then the last out first."""
    ranking = sorted(path[-1][1].after.elected)
    for tally, _ in reversed(path):
        left = tally.stage.continuing
        by_votes = np.argsort(tally.below[:, left].sum(axis=1), kind="stable").tolist()
        ranking += [x for x in by_votes if left[x] and x not in ranking]
    return ranking


def rounds_of(
    path: Path, count: Elimination, said: Papers, options: Sequence[str]
) -> tuple[Round, ...]:
    """`said`: the count's papers before they were finished."""
    people = count.people
    votes = np.array([tally.votes[0] for tally, _ in path])
    for row, (tally, _) in zip(votes, path, strict=True):
        for option in tally.stage.elected - tally.stage.held.keys():
            assert count.quota is not None
            row[option] = count.quota[0]
    ballots, _ = count.papers.valid(count.masses)

    rounds = []
    for number, (tally, move) in enumerate(path):
        stage, row = tally.stage, votes[number]
        standing = [x for x in range(len(options)) if stage.continuing[x] or x in stage.elected]
        moved = move.surplus_of if move.excluded is None else move.excluded
        gains = votes[min(number + 1, len(path) - 1)] - row
        rivals = move.after.held if move.excluded is None else np.flatnonzero(stage.continuing)
        tied = [x for x in sorted(rivals) if moved not in (None, x) and row[x] == row[moved]]
        tie_break: Literal["earlier round", "listed order"] | None = None
        if tied:
            always = any((votes[:number, x] == votes[:number, moved]).all() for x in tied)
            tie_break = "listed order" if always else "earlier round"
        elected = sorted(move.after.elected - stage.elected, key=lambda x: (-row[x], x))
        tops, known = said.tops(stage.continuing)
        known &= np.equal(*said.reach_last_place(tops))
        rounds.append(
            Round(
                votes={options[x]: people(row[x]) for x in standing},
                exhausted=people(ballots * UNIT - row.sum(), noisier=100),
                unknown=people(count.masses @ (~known & (stage.values[0] > 0)) * UNIT),
                elected=tuple(options[x] for x in elected),
                excluded=None if move.excluded is None else options[move.excluded],
                surplus_of=None if move.surplus_of is None else options[move.surplus_of],
                transfers={
                    options[x]: people(gains[x]) for x in standing if x != moved and gains[x]
                },
                tied=tuple(options[x] for x in tied),
                tie_break=tie_break,
            )
        )
    return tuple(rounds)
