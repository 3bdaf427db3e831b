"""The lines of a /build message: attributes, rules and a budget."""

import re
from collections.abc import Sequence
from itertools import pairwise

from regretless import RegretlessError
from regretless_bot.reading.catalogues.amounts import (
    AMOUNT,
    BUDGET,
    SPOKEN_BUDGET,
    is_amount,
    read_amount,
)
from regretless_bot.reading.catalogues.draft import Draft, RuleLine
from regretless_bot.reading.catalogues.rules import (
    EXCLUDES,
    NEEDS,
    NEEDS_FIRST,
    NEVER,
    NO_IF,
    NO_IN,
    is_worded_as_rule,
)
from regretless_bot.reading.catalogues.values import split_values, with_prices
from regretless_bot.reading.lexicons import role
from regretless_bot.votes.spelling import tidy
from regretless_bot.wording import catalogues as wording

_MAX_LINE = 10_000
_BULLET = re.compile(r"[-*+–—] |[•·▪▫◦‣●○☐]\ufe0f? ?|-(?=[^\W\d])")
_NUMBERING = re.compile(r"\d{1,2}[.)] ")
_RULES_HEADING = re.compile(r"(?i)(?:rule|constraint)s? ?: ?")
_NO_BUDGET = re.compile(
    rf"(?i)(?:budget|{role('budget')}) ?: ?(?:none|no limit|unlimited|{role('no limit')})"
)
_COLON = r"(?<!\d):|(?<=[^\W\d]\d):|:(?!\d\d\b)"  # Not the one in 10:30.
_ATTRIBUTE = re.compile(
    rf"(?P<name>[^:=：]+?) ?(?:{_COLON}|[=：]|\?:?(?= .*,)|\?$)(?!//|>) ?(?P<values>.*)"
)


def add_lines(draft: Draft, lines: Sequence[str]) -> None:
    listing, items = None, list[str]()  # An attribute whose values follow, one a line.
    for typed in [*_with_rule_lists_joined(lines), None]:
        line = _bare(typed or "")
        if typed is not None and not re.search(r"[^-_=* ]", line):
            continue
        if listing and line and _is_value(line):
            items += (
                split_values(line)
                if "," in line and line == tidy(typed or "")
                else [line.rstrip(",;")]
            )
            continue
        if listing:
            _add_values(draft, listing, items)
        listing, items = _add_line(draft, line) if line else None, []


def _with_rule_lists_joined(lines: Sequence[str]) -> list[str]:
    """A list of combinations may follow "never:", and any rules may follow "Rules:"."""
    joined: list[str] = []
    in_list = False
    for typed, following in pairwise([*filter(str.strip, lines), ""]):
        line = _bare(typed)
        heading = _RULES_HEADING.match(line)
        if heading and is_worded_as_rule(line[heading.end() :] or _bare(following)):
            typed = line = line[heading.end() :]
        if in_list and line and _is_value(line):
            joined[-1] += f" {line.rstrip(',;')};"
        else:
            joined.append(typed)
            in_list = bool(NEVER.fullmatch(line))
    return joined


def _add_rule_or_budget(draft: Draft, line: str) -> bool:
    """False if the line is neither."""
    if _NO_BUDGET.fullmatch(line):
        return True
    attribute = _ATTRIBUTE.fullmatch(line)
    listed = attribute and len(split_values(attribute["values"])) > 1
    if (limit := SPOKEN_BUDGET.fullmatch(line)) and is_amount(limit["amount"]):
        draft.budgets.append(read_amount(limit["amount"]))
        draft.notes.append(wording.READ_AS_BUDGET.format(text=line[:80]))
        return True
    if (budget := BUDGET.fullmatch(line)) and (
        not listed or re.fullmatch(r"\D*[\d,.]+\D*", budget["amount"])
    ):
        try:
            draft.budgets.append(read_amount(budget["amount"], budget["label"]))
        except RegretlessError as error:
            draft.problems.append(error.cause)
        return True
    joint = NEEDS.search(line) or EXCLUDES.search(line)
    # "Special needs: ramp, lift" and "Stay: tent (needs a car), hotel" are attributes.
    joins_values = joint and (
        not attribute
        or draft.spelling(attribute["name"])
        or draft.lists(line[: joint.start()])
        or joint.end() < attribute.end("name")
    )
    if is_rule := bool(
        NEVER.match(line) or NEEDS_FIRST.match(line) or NO_IF.fullmatch(line) or joins_values
    ):
        draft.add_rule(RuleLine(line))
    return is_rule


def _add_line(draft: Draft, line: str) -> str | None:
    """Returns the attribute's name if its values are still to come."""
    line = _NUMBERING.sub("", line, count=1) if _NUMBERING.match(line) else line
    if _add_rule_or_budget(draft, line):
        return None
    if not (found := _ATTRIBUTE.fullmatch(line)):
        if NO_IN.fullmatch(line):
            draft.add_rule(RuleLine(line))
        else:
            draft.problems.append(wording.UNREADABLE_LINE.format(line=line[:100]))
            draft.needs_example = True
        return None
    attribute = draft.add_attribute(found["name"])
    _add_values(draft, attribute, split_values(found["values"]))
    return None if found["values"] and not line.endswith(",") else attribute


def _add_values(draft: Draft, attribute: str, items: Sequence[str]) -> None:
    if items and all(map(_NUMBERING.match, items)):
        bare = [_NUMBERING.sub("", item, count=1) for item in items]
        counted = all(re.match(rf"{n}\D", item) for n, item in enumerate(items, 1))
        items = bare if counted and len(set(bare)) == len(bare) else items  # Not "1. May, 2. May".
    for value in with_prices(items):
        draft.add_value(attribute, value)


def _is_value(line: str) -> bool:
    if is_worded_as_rule(line) or ((limit := SPOKEN_BUDGET.fullmatch(line)) and limit["verb"]):
        return False
    if (budget := BUDGET.fullmatch(line)) and not re.match(r"\+|[^\W\d]{4}", budget["amount"]):
        return False
    found = _ATTRIBUTE.fullmatch(line)
    if not found or found["name"].count("(") > found["name"].count(")"):
        return True
    # "hotel: +900" is a value with its price.
    alone = len(split_values(found["values"])) == 1
    return bool(alone and AMOUNT.match(found["values"]) and with_prices([line])[0].price)


def _bare(line: str) -> str:
    if len(line) > _MAX_LINE:
        raise RegretlessError(wording.UNREADABLE_LINE.format(line=line[:100]))
    line = tidy(re.sub(r"\*\*|[\u200b\u200e\u200f\ufeff]", "", line))
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
