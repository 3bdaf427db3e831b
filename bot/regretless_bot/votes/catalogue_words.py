"""A catalogue in plain words, so that a misreading shows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate

from regretless import Catalogue
from regretless.sentences import Sentence
from regretless_bot.votes.catalogues import spelled
from regretless_bot.votes.unusable_values import implied_removals, unusable_values
from regretless_bot.wording import catalogues as wording
from regretless_bot.wording.text import Text, isolated, joined, spaced

_VALUES_A_LINE = 6

Condition = Mapping[str, Sequence[str]]


def describe_catalogue(catalogue: Catalogue, room: int | None = None) -> list[Sentence]:
    """A sentence a line: the parts with every price, every rule, what they remove, the budget.

    The largest catalogue fills many messages. With `room`, the lines take about that many
    characters at most: the budget stays, and a line says how many were left out.
    """
    lines = [
        *(line for attribute in catalogue.attributes for line in _part(catalogue, attribute)),
        *(describe_rule(catalogue, this) for this in catalogue.never),
        *(describe_rule(catalogue, this, that) for this, that in catalogue.needs),
    ]
    removed = unusable_values(catalogue)
    if implied := implied_removals(catalogue, removed):
        lines.append(wording.NEVER_ALONE.format(values=wording.some_of(implied)))
    budget = []
    if catalogue.budget is not None:
        if dear := [v for v in unusable_values(catalogue, catalogue.budget) if v not in removed]:
            lines.append(wording.BUDGET_REMOVES.format(values=wording.some_of(dear)))
        budget = [wording.BUDGET.format(amount=wording.money(catalogue.budget, catalogue.currency))]
    if room is not None and sum(map(_length, lines + budget)) > room:
        room -= sum(map(_length, [*budget, wording.more_lines(len(lines))]))
        fitting = sum(used <= room for used in accumulate(map(_length, lines)))
        lines[fitting:] = [wording.more_lines(len(lines) - fitting)]
    return lines + budget


def describe_rule(catalogue: Catalogue, this: Condition, that: Condition | None = None) -> Sentence:
    """That `this` needs `that`, or without `that` that it must never hold."""
    if that is not None:
        return wording.NEEDS.format(this=_words(catalogue, this), that=_words(catalogue, that))
    never = wording.NEVER_TOGETHER if len(this) > 1 else wording.NEVER_ALONE
    return never.format(values=_words(catalogue, this))


def _part(catalogue: Catalogue, attribute: str) -> Iterator[Sentence]:
    values = catalogue.attributes[attribute]
    part = wording.PART.format(attribute=isolated(attribute))
    if prices := catalogue.prices.get(attribute):
        priced = [
            spaced(isolated(v), wording.surcharge(prices.get(v, 0), catalogue.currency))
            for v in values
        ]
        for start in range(0, len(priced), _VALUES_A_LINE):
            yield part.format(values=wording.some_of(priced[start : start + _VALUES_A_LINE]))
    else:
        yield part.format(values=wording.some_of(list(map(isolated, values)), 2 * _VALUES_A_LINE))


def _words(catalogue: Catalogue, condition: Condition) -> Text:
    name = partial(spelled, catalogue.attributes)
    parts = [
        wording.any_of([isolated(name(a, v)) for v in values]) for a, values in condition.items()
    ]
    if len(parts) > 1:
        parts = [p if isinstance(p, str) else wording.BRACKETED.format(words=p) for p in parts]
    return joined(" + ", parts)


def _length(line: Sentence) -> int:
    return len(str(line)) + 1
