"""Offers a budget vote for a priced list that came after another command."""

from collections.abc import Callable
from dataclasses import replace

from regretless.errors import RegretlessError
from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.verdicts import are_yes_and_no
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.opening.budgets import (
    OF_SPENDING,
    budget_proposal,
    read_fund,
    written_amount,
)
from regretless_bot.reading.opening.proposals import Answers, Attachment, Proposal
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.votes.catalogues import catalogue_of
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.wording import funding

Reader = Callable[[str, Terms, float, Attachment | None, Answers], Proposal]


def read_or_offer_fund(
    read: Reader, text: str, defaults: Terms, now: float, table: Attachment | None, answers: Answers
) -> Proposal:
    try:
        is_priced = table or OF_SPENDING.search(text)
        fund = read_fund(text, defaults, now, table, answers) if is_priced else None
    except RegretlessError:
        fund = None
    usual = None
    if not (fund and _buys_some_but_not_all(fund)):
        usual = read(text, defaults, now, table, answers)
        fund = _from_extras(usual, defaults, now, answers)
    if not (fund and _buys_some_but_not_all(fund)):
        assert usual
        return usual
    doubts = Doubts(answers.picks)
    if not doubts.ask(funding.OFFER, (funding.AS_FUND, True), (funding.AS_TYPED, False)):
        fund = usual or read(text, defaults, now, table, answers)
    return replace(fund, doubts=(*doubts.asked.values(), *fund.doubts))


def _buys_some_but_not_all(fund: Proposal) -> bool:
    """`Stay: hotel +70` is a part of a catalogue."""
    costs = sorted(option.cost or 0 for option in fund.options)
    if any(":" in option.name for option in fund.options):
        return False
    return (
        len(costs) > 2 and len(fund.notes) < 3 and sum(costs[:2]) <= fund.terms.budget < sum(costs)
    )


def _from_extras(built: Proposal, defaults: Terms, now: float, answers: Answers) -> Proposal | None:
    """A catalogue whose every part is like `Bench: yes +300, no`."""
    if kind_of(built).has_options:
        return None
    assert built.catalogue is not None
    catalogue = catalogue_of(built.catalogue)
    if not catalogue.budget or catalogue.never or catalogue.needs:
        return None
    options = []
    for part, values in catalogue.attributes.items():
        prices = [price for price in catalogue.prices.get(part, {}).values() if price]
        if not are_yes_and_no(values) or len(prices) != 1 or not 0 < prices[0] <= catalogue.budget:
            return None
        options.append(Option(part, cost=prices[0], currency=catalogue.currency))
    stated = [
        *built.settings.items(),
        ("budget", written_amount(catalogue.budget, catalogue.currency)),
    ]
    try:
        settings = SettingLines(Doubts(answers.picks), now, stated)
        return budget_proposal(built.title, options, settings, defaults, answers)
    except Refusal:
        return None  # It has a setting that only a catalogue takes.
