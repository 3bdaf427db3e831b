"""A list of values as typed: "hotel +1,200, hostel (€400) or tent"."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from regretless import RegretlessError
from regretless.sentences import Sentence
from regretless_bot.reading.catalogues.amounts import AMOUNT, CURRENCY, PER_PERSON, Amount
from regretless_bot.reading.numbers import NUMBER
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import catalogues as wording

_LONGEST = 200
_PRICE_WITHIN = re.compile(
    rf"(?:(?<![\d.,+])(?<!\d[-–])|(?= )){AMOUNT.pattern}(?(after)(?! ?\d)){PER_PERSON}"
    rf"(?![\w%]|[.,:]\d|[-–]{CURRENCY}?\d)"
)
_QUALIFIER = re.compile(r"(?i)(?:\b(?:from|about|under|over|to|\d* ?x)|[×<>]| \*) ?$")
_LEAD_IN = re.compile(r"(?i)(?<=\S) (?:from|about|costs?|for|at) ?$")
_QUOTED = r'["“][^"“”]+["”]'
_BRACKETS = r'\([^()]*\)|(?<![^ ,;])(?:"[^"]*"|“[^”]*”)'  # Not the inches in 13", 15".
# In "+1,200" the comma is part of the price. In "128,256,512" it is not.
_PRICE = rf"(?:\+ ?| -|{CURRENCY} ?)\d+(?:,\d+)+|(?<= )\d+(?:,\d+)+(?=(?:\.\d+)? ?{CURRENCY})"


class Value(NamedTuple):
    name: str
    price: Amount | None = None
    doubt: Sentence | None = None
    """How it was read, if the price might mean something else."""


def split_values(text: str) -> list[str]:
    text = text.rstrip(".?") if text.count(".") <= 1 else text
    spaced = re.search(r", ", text)
    whole = rf"{_BRACKETS}|(?<=\d),-(?!\d)|" + (r"\d+(?:,\d+)+" if spaced else _PRICE)
    masked = re.sub(whole, lambda found: "x" * len(found[0]), text)
    for separator in ("[;；]", "[,，、،](?: or )?", r"\|", " / ", " or ", "/"):
        if re.search(separator, masked.rstrip(",; ")):
            break
    cuts = [found.span() for found in re.finditer(separator, masked)]
    # "Lisbon, Berlin or Krakow"
    if cuts and (last := re.compile(" or ").search(masked, cuts[-1][1])):
        cuts.append(last.span())
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    items = (text[start:end].strip(" ,;") for start, end in zip(starts, ends, strict=True))
    return [item for item in items if item]


def with_prices(items: Sequence[str]) -> list[Value]:
    """Take the prices off the names, unless they are all that tells "UTC+1" from "UTC+2"."""
    values = [_priced(item) for item in items]
    names = Counter(fold(value.name) for value in values)

    def told_apart(item: str, value: Value) -> Value:
        if names[fold(value.name)] == 1 or f"{value.name} " in item or not value.price:
            return value
        return value._replace(name=item) if value.price.currency else Value(item)  # "€20 voucher"

    return list(map(told_apart, items, values))


def _priced(item: str) -> Value:
    """A number is a price only with a sign or a currency: "iPhone 15" has none."""
    quoted = re.match(_QUOTED, item)
    numbers = _PRICE_WITHIN.finditer(item[: _LONGEST + 1], quoted.end() if quoted else 0)
    prices = [(found, price) for found in numbers if (price := _as_price(found))]
    if not prices or len(item) > _LONGEST:
        if not quoted and re.search(rf" \+ ?(?:{CURRENCY} ?)?{NUMBER}(?! ?[^\W\d]\w)", item):
            raise RegretlessError(wording.UNREADABLE_PRICE.format(text=item[:60]))
        return Value(_unquoted(item))
    *others, (found, price) = prices
    before, after = item[: found.start()], item[found.end() :]
    # In "€50 voucher +45" the sign says which one is the price.
    if others and (after or found["sign"] != "+" or any(other["sign"] for other, _ in others)):
        raise RegretlessError(wording.TWO_PRICES.format(text=item[:80]))
    name = _unquoted(_rejoined(before, after)) or item
    doubt = wording.READ_AS_PRICE.format(text=item, name=name, price=found[0].strip())
    return Value(name, price, doubt if others or _is_qualified(before, found, after) else None)


def _is_qualified(before: str, price: re.Match[str], after: str) -> bool:
    is_bare = not (price["sign"] or price["before"])
    return bool(
        _QUALIFIER.search(before)
        or re.search(r"\([^)]*\w ?$", before)  # "hotel (breakfast €20)"
        or (before.strip() and re.match(r"[*+]|[^-–—,;(\[]*\w", after))  # "€90 a night"
        or (before and is_bare and " " in price["number"])  # "Room 2 450 €"
    )


def _as_price(found: re.Match[str]) -> Amount | None:
    price, before = Amount.of(found), found.string[: found.start()]
    after = found.string[found.end() :]
    apart, tight = before.endswith((" ", "(")), found[0][1:2] != " "
    minus = price.factor < 0 and bool(found["late_sign"] or (apart and tight))
    if price.currency:  # The dash in "hotel - €900" is no minus.
        return price if minus else price._replace(factor=abs(price.factor))
    if not before.strip(" :=-–—(") or not (minus or found["sign"] == "+"):
        return None
    if after in ("", ")") or (apart and after.lstrip().startswith(("(", ")", ","))):
        return price
    return price if apart and tight and not minus else None  # Not "soup + 2 rolls".


def _rejoined(before: str, after: str) -> str:
    before = _LEAD_IN.sub("", before.rstrip(" :=-–—~≈@"))
    name = f"{before} {after.lstrip('.!*+')}"
    name = re.sub(r"([(\[])[ ,;:–—-]*", r"\1", re.sub(r"[ ,;]+([)\]])", r"\1", name))
    return tidy(re.sub(r"\(\)|\[\]|\($|(?<=\))[.!]$", "", name)).strip(" :=-–—")


def _unquoted(name: str) -> str:
    return name[1:-1].strip() or name if re.fullmatch(_QUOTED, name) else name
