"""A member's ballot, replayed from their part of the answer log."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, combinations, pairwise, takewhile
from typing import get_args

import numpy as np
from propcache.api import cached_property  # In Python 3.11, functools makes threads queue.

from regretless.orders import Order, OrderConflict, Tiers
from regretless_bot.limits import Refusal
from regretless_bot.votes.members import LogEntry, Mark, Statement
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import ballot_refusals

_COUNTED = get_args(Statement)
_MARKS = "cant", "aside"


def standing_entries(log: Sequence[LogEntry]) -> list[LogEntry]:
    """The entries that no undo or leaving has taken back. The last is the next to be undone."""
    entries: list[LogEntry] = []
    for entry in log[len(log) - steps_taken(log) :]:
        if entry.kind == "undo":
            del entries[-1:]
        else:
            entries.append(entry)
    return entries


def steps_taken(log: Sequence[LogEntry]) -> int:
    """How many entries follow the last leaving that was not undone."""
    following = None
    for count, entry in enumerate(reversed(log)):
        if entry.kind == "leave" and following != "undo":
            return count
        following = entry.kind
    return len(log)


def entries_in_force(log: Sequence[LogEntry]) -> list[LogEntry]:
    entries: list[LogEntry] = []
    cannot: set[int] = set()
    aside: set[int] = set()
    for entry in (each for step in standing_entries(log) for each in _statements(step)):
        if entry.kind == "clear":
            # Comparisons have shaped the shortlist; "Start over" is about ranking it.
            entries, cannot, aside = [old for old in entries if old.configurations], set(), set()
            continue
        if entry.kind == "unmark":
            entries = [_unmarked(e, entry.tiers[0]) if e.kind == "marks" else e for e in entries]
            entries = [e for e in entries if e.kind != "marks" or any(e.tiers)]
            continue
        if entry.kind == "aside":
            aside.update(entry.tiers[0])
        elif aside and entry.kind != "same":
            # To name an option is to have an opinion on it. "The rest" does not name it.
            aside.difference_update(*entry.tiers)
            entries = [_still_aside(e, aside) if e.kind == "aside" else e for e in entries]
            entries = [e for e in entries if e.kind != "aside" or e.tiers[0]]
            over, under = (tuple(o for o in s if o not in aside) for s in (entry.over, entry.under))
            entry = replace(entry, over=over, under=under)
        if entry.kind == "cant":
            cannot.add(entry.tiers[0][0])
        elif lifted := cannot and cannot & _possible_after(entry, cannot):
            entries = [e for e in entries if e.kind != "cant" or e.tiers[0][0] not in lifted]
            cannot -= lifted
        if entry.kind not in ("can", "judge"):
            entries.append(entry)
    return entries


def numbers_of(vote: VoteState, names: Sequence[str]) -> tuple[int, ...]:
    numbers = {vote.options[option].name: option for option in vote.live}
    if unknown := [name for name in names if name not in numbers]:
        raise Refusal(ballot_refusals.UNKNOWN_OPTION.format(typed=unknown[0]))
    return tuple(numbers[name] for name in names)


def marks_of(entry: LogEntry) -> dict[int, Mark]:
    return {option: mark for mark, tier in zip(Mark, entry.tiers, strict=True) for option in tier}


def _statements(step: LogEntry) -> tuple[LogEntry, ...]:
    return (replace(step, also=()), *step.also) if step.also else (step,)


def _unmarked(entry: LogEntry, options: Sequence[int]) -> LogEntry:
    tiers = tuple(tuple(option for option in tier if option not in options) for tier in entry.tiers)
    return replace(entry, tiers=tiers)


def _still_aside(entry: LogEntry, aside: set[int]) -> LogEntry:
    return replace(entry, tiers=(tuple(option for option in entry.tiers[0] if option in aside),))


def _possible_after(entry: LogEntry, cannot: set[int]) -> set[int]:
    """Ranking an option above one that they can do takes back its "can't"."""
    if entry.kind != "ranking":
        return set(entry.tiers[0]) if entry.kind == "can" else set()
    layers = [*entry.tiers, entry.over]
    lowest = max((place for place, layer in enumerate(layers) if set(layer) - cannot), default=0)
    return {option for layer in layers[:lowest] for option in layer}


@dataclass(frozen=True, eq=False)
class Ballot:
    log: tuple[LogEntry, ...]
    size: int
    """Removed options count: A > B > C still says A > C once B is gone."""
    live: tuple[int, ...]
    levels_cannot: bool = True

    @classmethod
    def of(cls, vote: VoteState, person: int) -> "Ballot":
        levels_cannot = not vote.announced.before_format_4
        return cls(vote.members[person].log, len(vote.options), tuple(vote.live), levels_cannot)

    @cached_property
    def entries(self) -> list[LogEntry]:
        return entries_in_force(self.log)

    @cached_property
    def counts(self) -> bool:
        return any(entry.kind in _COUNTED for entry in self.entries)

    @cached_property
    def cannot(self) -> frozenset[int]:
        return frozenset(e.tiers[0][0] for e in self.entries if e.kind == "cant") - self.aside

    @cached_property
    def aside(self) -> frozenset[int]:
        """The options on which they have no opinion."""
        return frozenset(chain(*(e.tiers[0] for e in self.entries if e.kind == "aside")))

    @property
    def judged(self) -> list[int]:
        return [option for option in self.live if option not in self.aside]

    @cached_property
    def marks(self) -> dict[int, Mark]:
        return {
            option: mark
            for entry in self.entries
            if entry.kind == "marks"
            for option, mark in marks_of(entry).items()
            if option in self.live
        }

    @property
    def unmarked(self) -> tuple[int, ...]:
        return tuple(option for option in self.live if option not in self.marks)

    @cached_property
    def skipped(self) -> list[frozenset[int]]:
        return [frozenset(e.shown) for e in self.entries if e.kind == "skip" and e.shown]

    @property
    def skips_in_a_row(self) -> int:
        return len(list(takewhile(lambda entry: entry.kind == "skip", reversed(self.entries))))

    @property
    def ranking_taps(self) -> int:
        return sum(bool(e.tiers or e.shown) for e in self.entries if e.kind not in _MARKS)

    @property
    def comparisons(self) -> list[LogEntry]:
        """Answered or skipped."""
        return [entry for entry in self.entries if entry.configurations]

    @cached_property
    def order(self) -> Order:
        """Over the live options. Where statements clash, the newest wins, pair by pair."""
        order = Order.empty(self.size)
        for entry in reversed(self.entries):
            if entry.kind in ("marks", "aside"):
                continue
            if entry.kind == "cant":  # Says nothing about the order among the "can't"s.
                entry = replace(entry, under=tuple(set(entry.under) - self.cannot))
            if entry.kind == "same":
                order = _with_each(order, ([pair] for tie in entry.tiers for pair in pairwise(tie)))
                entry = replace(entry, tiers=())
            try:
                order = _extended(order, entry.tiers, entry.over, entry.under)
            except OrderConflict:
                order = _with_each(order, _open_pairs(order, entry))
            order = _with_each(order, ([[upper], [lower]] for upper, lower in entry.kept))
        if self.levels_cannot:  # Nobody is asked to choose between options that they can't do.
            order = _with_each(order, ([pair] for pair in combinations(sorted(self.cannot), 2)))
        return order.without(sorted(self.aside)).among(self.live)

    @cached_property
    def placed(self) -> int:
        """How many options have a known place, counted from the top."""
        return sum(map(len, self.order.top()))

    def as_finished(self) -> tuple[tuple[int, ...], ...]:
        """Its tiers if nothing more is said: options that beat nothing tie in last place."""
        tiers, left = [], np.array([option not in self.aside for option in self.live])
        while left.any():
            lowest = left & ~self.order.above[:, left].any(axis=1)
            tiers.append(tuple(self.live[row] for row in np.flatnonzero(lowest)))
            left &= ~lowest
        return tuple(reversed(tiers))

    @property
    def left_out(self) -> list[int]:
        """The options of which it says nothing, such as one that was added since."""
        rows = np.flatnonzero(self.order.unknown.sum(axis=1) == max(len(self.judged) - 1, 1))
        return [self.live[row] for row in rows]

    @property
    def leaves_out_an_option(self) -> bool:
        return bool(self.left_out)

    def are_unordered(self, options: Sequence[int]) -> bool:
        if len(options) < 2 or not set(options) <= set(self.live):
            return False
        rows = [self.live.index(option) for option in options]
        return int(self.order.at_least[np.ix_(rows, rows)].sum()) == len(rows)

    def contenders(self) -> Iterator[list[int]]:
        """From the top down, the options that compete for the best place still open.

        Those with the fewest wins come first, which keeps a knock-out among many options short.
        """
        for layer in self.order.layers():
            if len(layer) > 1:
                yield [self.live[row] for row in sorted(layer, key=self.order.wins)]

    def unskipped(self, options: Sequence[int]) -> tuple[int, ...] | None:
        """This question, or one pair from it if it resembles a question that was skipped."""
        shown = frozenset(options)
        if not any(skipped <= shown or shown <= skipped for skipped in self.skipped):
            return tuple(sorted(options))
        pairs = (pair for pair in combinations(options, 2) if frozenset(pair) not in self.skipped)
        return next((tuple(sorted(pair)) for pair in pairs), None)

    def outlasting(self, ranking: LogEntry) -> tuple[tuple[int, int], ...]:
        """The pairs to keep if this ranking clashes, so that no option that it leaves out rises.

        After Sushi > Ramen > Thai, "Thai > Sushi" costs one of two pairs. They are kept from the
        top down, so Sushi stays above Ramen. What follows from a "can't" stays with that mark.
        """
        tiers = [[self.live.index(option) for option in tier] for tier in ranking.tiers]
        over = [self.live.index(option) for option in ranking.over]
        with suppress(OrderConflict):
            self.order.with_ranking(tiers, over=over)
            return ()
        can = np.array([option not in self.cannot for option in self.live])
        above = self.order.above & can & can[:, None]
        superiors = above.sum(axis=0)
        pairs = sorted(np.argwhere(above).tolist(), key=lambda pair: superiors[pair[0]])
        stated = Order.empty(len(self.live)).with_ranking(tiers, over=over)
        merged = _with_each(stated, ([[a], [b]] for a, b in pairs)).above
        needed = merged & ~(merged @ merged) & ~stated.above
        return tuple((self.live[a], self.live[b]) for a, b in np.argwhere(needed))

    def dropped_from(self, earlier: "Ballot") -> list[tuple[int, int, bool]]:
        """What `earlier` held and this ballot does not: two options, and whether they were tied."""
        lost = earlier.order.above & ~self.order.above
        # Their place came from the mark, and a second mark does not clash with the first.
        untied = np.triu(earlier.order.tied & ~self.order.tied)
        marked = [option in earlier.cannot for option in self.live]
        lost[:, marked] = untied[:, marked] = False
        pairs = np.argwhere(lost | untied)
        dropped = [(self.live[a], self.live[b], bool(untied[a, b])) for a, b in pairs]
        return [each for each in dropped if (self.aside | earlier.aside).isdisjoint(each[:2])]


def _extended(
    order: Order, tiers: Tiers, over: Sequence[int] = (), under: Sequence[int] = ()
) -> Order:
    """The same object if nothing is new, since it caches its matrix."""
    extended = order.with_ranking(tiers, over=over, under=under)
    return order if extended == order else extended


def _with_each(order: Order, pairs: Iterable[Tiers]) -> Order:
    """Add each pair about which nothing is known by then."""
    for pair in pairs:
        a, b = pair[0][0], pair[-1][-1]
        if not (order.rows[a] >> b & 1 or order.rows[b] >> a & 1):
            order = order.with_ranking(pair)
    return order


def _open_pairs(order: Order, entry: LogEntry) -> Iterator[Tiers]:
    """What the entry states and the order leaves open.

    Ties and neighbours come first, so that what was said outright outlasts what follows from it.
    """
    layers = [entry.under, *entry.tiers, entry.over]
    options = [option for layer in layers for option in layer]
    levels = np.repeat(np.arange(len(layers)), [len(layer) for layer in layers])
    known = order.at_least[options][:, options]
    first, second = np.nonzero(~(known | known.T))
    upper, lower = levels[first], levels[second]
    is_stated = (first < second) & (lower > 0) & (upper < len(layers) - 1)
    for pair in np.lexsort((lower, upper, np.minimum(lower - upper, 2))):
        if is_stated[pair]:
            a, b = options[first[pair]], options[second[pair]]
            yield [[a, b]] if upper[pair] == lower[pair] else [[a], [b]]
