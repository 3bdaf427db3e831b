"""Projects that are added to a budget vote, or nominated for it."""

import re
from collections.abc import Sequence

from regretless_bot.limits import Refusal
from regretless_bot.reading.catalogues.amounts import (
    read_amount,
)
from regretless_bot.reading.opening import shapes
from regretless_bot.reading.prices import (
    MONEY,
    read_projects,
)
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Option, check_options
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import funding
from regretless_bot.wording.catalogues import money

_SMALL_CHANGE = 0.05
"""Of the budget. A bare number below it may well be a size, or a time."""


def read_more_projects(text: str, vote: VoteState) -> tuple[Option, ...]:
    options = {fold(option.name): option for option in read_projects(text, vote.terms)}
    for old in () if vote.is_nominating else vote.options:
        if old.removed and options.get(fold(old.name), old).cost != old.cost:
            price = money(old.cost or 0, old.currency)
            raise Refusal(funding.TICKED_AT.format(name=old.name, price=price))
    check_options(list(options.values()))
    return tuple(options.values())


def is_plainly_a_project(text: str, read: Sequence[Option], budget: float) -> bool:
    """Unlike `I think $450 is a lot`, and `Monitor 27` where there are thousands to spend."""
    if "\n" in text or "|" in text:
        return True
    has_currency = any(read_amount(each).currency for each in MONEY.findall(text))
    return not re.search("[?？]", text) and all(
        (has_currency or (each.cost or 0) >= _SMALL_CHANGE * budget)
        and not shapes.signs(each.name) & shapes.SPEECH
        and (not each.note or re.search(r"[(,;]| [-–—] |https?:", text))
        for each in read
    )
