"""Which columns of small numbers form a ranking, when all of them together do not.

Each row holds one ballot's places, with 0 for none.
"""

from collections.abc import Sequence

_Rows = Sequence[Sequence[int]]


def strict_share(rows: _Rows) -> float:
    """The share of ballots whose places run 1, 2, 3 without a tie or a gap."""
    ballots = [row for row in rows if any(row)]
    return sum(map(_is_strict, ballots)) / len(ballots) if ballots else 0


def ranking_runs(rows: _Rows) -> list[list[int]]:
    """The groups of columns that are each a ranking. None if there is no one way to choose them."""
    if len(rows) < 3 or strict_share(rows) >= 0.5:
        return []
    columns = list(range(len(rows[0])))
    but_one = [columns[:gone] + columns[gone + 1 :] for gone in columns]
    if fitting := [kept for kept in but_one if _is_ranking(rows, kept)]:
        return fitting if len(fitting) == 1 else []
    runs, start = [], 0
    while start < len(columns):
        ends = range(len(columns), start + 1, -1)
        end = next((end for end in ends if _is_ranking(rows, columns[start:end])), start + 1)
        runs += [columns[start:end]] if end > start + 1 else []
        start = end
    return runs


def _is_ranking(rows: _Rows, columns: Sequence[int]) -> bool:
    """One ballot in ten may be spoiled, and most must compare two options."""
    spoiled = compared = 0
    for row in rows:
        places = [row[column] for column in columns]
        spoiled += not _is_strict(places)
        compared += 2 in places
        if 10 * spoiled > len(rows):
            return False
    return 2 * compared > len(rows)


def _is_strict(row: Sequence[int]) -> bool:
    places = sorted(filter(None, row))
    return places == list(range(1, len(places) + 1))
