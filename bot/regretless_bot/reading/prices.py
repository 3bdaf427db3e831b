"""Projects with their prices, as people type them: `Bench 300`, `$300 bench`, `Pond - 2k`."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from regretless_bot.limits import MAX_OPTIONS, Refusal
from regretless_bot.reading import lists
from regretless_bot.reading.catalogues.amounts import (
    BUDGET_LABEL,
    CURRENCY,
    PER_PERSON,
    THOUSANDS,
    Amount,
    Notation,
    one_currency,
    read_amount,
)
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.numbers import NUMBER, AmbiguousNumber
from regretless_bot.reading.options import without_marks
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.votes.spelling import tidy
from regretless_bot.wording import funding, openings
from regretless_bot.wording.text import clip, spaced

_FIGURE = rf"{NUMBER}(?:{THOUSANDS})?(?:[.,]-)?"
_MONEY = rf"(?:{CURRENCY} ?{_FIGURE}|{_FIGURE}(?: ?{CURRENCY})?)"
MONEY = re.compile(rf"(?<![\w#№/])(?<![0-9][.,:]){_MONEY}(?![\w%°/]|[.,:][0-9])")
_ROUGHLY = r"(?:(?i:about|around|roughly|approx\.?|ca\.?|etwa|unos|cerca de|около) |[~≈] ?)?"
_SIGNS = " :=,;|@+-–—→"
_FOR = rf"(?i:for|at|costs?|price|{role('costs')})"
_BEFORE_A_PRICE = re.compile(rf"(?:(?<!\w){_FOR}:? )?{_ROUGHLY}$")
_BEFORE_A_NAME = re.compile(rf"^{_FOR} ")
_BEFORE_A_NOTE = re.compile(r"[.!]*$| ?[(|,;]| [-–—] |\. | (?:https?:|www\.)")
_NO_ONE_PRICE = re.compile(rf"{_MONEY} ?[-–x×*] ?{CURRENCY}? ?[0-9]|{_MONEY}(?=.){PER_PERSON}$")
_MAY_BE_A_NAME = re.compile(r"(?i)^euro |pound|pfund|libra|фунт")
_BETWEEN = r"[;；•·]|(?<![0-9]),|,(?![0-9-])| [/|] "
_AT_HAND = (
    rf"(?i:{BUDGET_LABEL.pattern}|we(?: only)? have|got|spend|max(?:imum)?|limit|available|left"
    rf"|{role('spend', 'at hand')})"
)
_AROUND = (
    r"(?i:we(?:['’]ve)?|have|only|can|to|up|is|of|the|our|total|in all|there(?:['’]s)?"
    rf"|{role('around a budget')})"
)
_BUDGET_WORD = re.compile(rf"(?<!\w)(?:(?P<cue>{_AT_HAND})|{_AROUND})(?!\w)")
_LONGEST_ITEM = 700
_FAR_APART = 30
"""About halfway, in ratio, between the two readings of 1.500."""
SPACED_THOUSANDS = re.compile(r"[0-9] 0[0-9][0-9](?![0-9])")


class NoPrice(Refusal): ...


class Priced(NamedTuple):
    name: str
    note: str = ""
    amount: Amount | None = None
    is_plain: bool = False
    """Its number ends it or has a currency, unlike that of `2 benches`."""


def budget_in(text: str) -> Amount | None:
    """One amount, among words that all speak of a budget. So `Budget hotel 300` is none."""
    found = list(MONEY.finditer(text)) if len(text) <= _LONGEST_ITEM else []
    if len(found) != 1:
        return None
    before, after = text[: found[0].start()], text[found[0].end() :]
    words = f"{re.sub(f'{_ROUGHLY}$', '', before)} {after}"
    cues = [each["cue"] for each in _BUDGET_WORD.finditer(words) if each["cue"]]
    if not cues or re.search(r"[\w?]", _BUDGET_WORD.sub("", words)):
        return None
    return read_amount(found[0][0], " ".join(cues))


def read_budget(text: str) -> Amount | None:
    """With or without a word for it."""
    text = text.strip()
    return budget_in(text) or budget_in(f"budget {text}")


def value_of(amount: Amount) -> float:
    return Notation([amount], money=True).value(amount)


def value_among(
    amount: Amount, prices: Sequence[Amount], doubts: Doubts, *, is_budget: bool = False
) -> float:
    """Beside 12.50, 1.500 is asked about, unless it would be absurd as one and a half."""
    try:
        return Notation([amount, *prices], money=True).value(amount)
    except AmbiguousNumber:
        whole, fraction = value_of(amount), value_of(amount._replace(exact=True))
    others = [value_of(each) for each in prices if each != amount]
    if fraction < (max(others) if is_budget else median(others) / _FAR_APART):
        return whole
    readings = ((f"{value:.10g}", value) for value in (whole, fraction))
    return doubts.ask(funding.HOW_MUCH.format(text=amount.number), *readings)


def read_priced(item: str, doubts: Doubts, *, has_spaced_thousands: bool = False) -> Priced:
    """Without an amount, unless it plainly has one price."""
    item = re.sub(rf"\( ?({_ROUGHLY}{_MONEY}) ?\)", r": \1", item[:_LONGEST_ITEM])
    item = re.sub(r"(?<=[0-9kK])(?:-?ish| or so)\b", "", item)
    found = list(MONEY.finditer(lists.masked(item, lists.LINK)))
    with_currency = [each for each in found if read_amount(each[0]).currency]
    closing = [each for each in found if each.start() and _BEFORE_A_NOTE.match(item, each.end())]
    ending = [
        each
        for each in closing
        if item.count("(", 0, each.start()) == item.count(")", 0, each.start())
    ]
    leading = [each for each in found[:1] if not each.start()]
    set_off = [each for each in ending if item[: each.start()].endswith(" = ")]
    candidates = set_off or with_currency or ending or leading
    words = item[set_off[0].start() if set_off else 0 :].partition("|")[0].rstrip()
    if len(candidates) != 1 or _NO_ONE_PRICE.search(words):
        return Priced(item)
    [price] = candidates
    if (
        not set_off
        and ending
        and ending[-1].start() > price.end()
        and _MAY_BE_A_NAME.search(price[0])
    ):
        either = ((each[0], each) for each in (ending[-1], price))  # "Weights 20 pounds 45"
        price = doubts.ask(funding.WHICH_PRICE.format(text=clip(item, 60)), *either)
    name = _BEFORE_A_PRICE.sub("", item[: price.start()]).rstrip(_SIGNS)
    name = re.sub(r" ?(?:\.{2,}|…+)$", "", name)
    rest, typed = item[price.end() :].lstrip(f"{_SIGNS}.!"), price[0]
    may_end_the_name = not has_spaced_thousands and re.match(r"[0-9]{1,2} [1-9]", typed)
    if not name:
        name, rest = _BEFORE_A_NAME.sub("", rest), ""
    elif item[: price.start()] == f"{name} " and may_end_the_name:
        number, _, smaller = typed.partition(" ")  # "Phase 2 300"
        ways = (name, typed), (f"{name} {number}", smaller)
        question = funding.WHICH_PRICE.format(text=clip(item, 60))
        name, typed = doubts.ask(question, *((f"{clip(a, 20)}: {b}", (a, b)) for a, b in ways))
    name, _, note = name.partition("|")
    note = " ".join(filter(None, [note.strip(), re.sub(r"^\((.*)\)$", r"\1", rest)]))
    return Priced(name.strip(), note, read_amount(typed), bool(with_currency or ending))


def items_in(line: str, doubts: Doubts, *, is_the_list: bool) -> list[str]:
    """Among other lines, `Bench, oak, 300` is one project, so every piece needs its price."""
    if re.fullmatch(rf"[^=]+ = {_MONEY}(?: \|.*)?", line) and not is_the_list:
        return [line]  # As a form gives it.
    pieces: list[str] = []
    is_numbered = is_the_list and re.match(r"1[.)] .* 2[.)] ", line)
    for piece in without_marks(lists.items_of(line)) if is_numbered else lists.cut(line, _BETWEEN):
        if pieces and MONEY.fullmatch(piece):
            pieces[-1] += f": {piece}"
        else:
            pieces += _at_conjunctions(re.sub(rf"^(?:and|{role('and')}) (?=.*[0-9])", "", piece))
    read = [read_priced(piece, Doubts()) for piece in pieces]
    if len(pieces) > 1:
        is_several = all(each.is_plain for each in read) or (is_the_list and "|" not in line)
        if is_several or not read[0].is_plain or "|" in line:
            return pieces if is_several else [line]
        ways = (openings.as_one(line), [line]), (openings.as_several(pieces), pieces)
        return doubts.ask(openings.one_or_several(line), *ways)  # "Swing 500, Shed"
    runs = re.findall(rf"[^\W\d][^\d]*? {_MONEY}(?= |$)", line[:_LONGEST_ITEM])
    if len(runs) > (1 if is_the_list else 2) and " ".join(runs) == line:
        readings = (openings.as_several(runs), runs), (openings.as_one(line), [line])
        return doubts.ask(openings.one_or_several(line), *readings)
    return [line]


def _at_conjunctions(text: str) -> list[str]:
    """`Bench 300 and pond 400` is two, and `Bats and balls 80` is one."""
    pieces = lists.cut(text, lists.AND)
    return pieces if all(read_priced(each, Doubts()).is_plain for each in pieces) else [text]


def as_option(project: Priced, amounts: Sequence[Amount], currency: str, doubts: Doubts) -> Option:
    if not project.amount or (cost := value_among(project.amount, amounts, doubts)) < 0:
        raise Refusal(funding.NO_PRICE.format(names=clip(project.name, 40)))
    return Option(project.name, project.note, cost=cost, currency=currency)


def read_projects(text: str, terms: Terms) -> list[Option]:
    """For a vote that has its budget. Nothing can be asked here, so a doubt is refused."""
    doubts, lines = Doubts(), without_marks([*filter(None, map(tidy, text.splitlines()))])
    items = [item for line in lines for item in items_in(line, Doubts(), is_the_list=False)]
    if len(items) > MAX_OPTIONS:
        raise Refusal(openings.TOO_MANY_OPTIONS.format(limit=MAX_OPTIONS))
    is_spaced = bool(SPACED_THOUSANDS.search(text))
    projects = [read_priced(item, doubts, has_spaced_thousands=is_spaced) for item in items]
    for doubt in doubts.asked.values():
        raise Refusal(spaced(doubt.question, funding.WITH_A_COLON))
    for item, project in zip(items, projects, strict=True):
        if not (project.name and project.is_plain):
            raise NoPrice(funding.NO_PRICE.format(names=clip(item, 60)))
    amounts = [each.amount for each in projects if each.amount]
    if terms.currency:
        one_currency([Amount("0", 1, terms.currency), *amounts])
    options = [as_option(each, amounts, terms.currency, doubts) for each in projects]
    for doubt in doubts.asked.values():
        raise Refusal(spaced(doubt.question, funding.WITHOUT_SEPARATOR))
    for option in options:
        if (cost := option.cost or 0) > terms.budget:
            raise Refusal(funding.too_dear(option.name, cost, terms.budget, terms.currency))
    return options
