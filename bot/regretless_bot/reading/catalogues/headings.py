"""What a column's heading says that it holds."""

import re

from regretless_bot.reading.catalogues.amounts import BUDGET_LABEL, CURRENCY
from regretless_bot.reading.catalogues.rules import EXCLUDES_WORDS, NEEDS_WORDS
from regretless_bot.votes.spelling import tidy

_PRICE_WORDS = (
    "(?:price|cost|surcharge|fee)s?|preis|kosten|prix|precio|prezzo|preço|prijs|cena|цена"
)
_ROLES = {
    "attribute": r"(?:attribute|component|feature|part|aspect|decision|section)s?|categor(?:y|ies)",
    "value": r"(?:value|option|choice)s?",
    "name": r"name|title|model",
    "budget": BUDGET_LABEL.pattern,
    "price": rf".*(?<![^\W\d])(?:{_PRICE_WORDS})(?![^\W\d]).*|{CURRENCY}",
    "needs": rf"{NEEDS_WORDS}|only|(?:compatible|available) (?:with|in)",
    "never": rf"{EXCLUDES_WORDS}|never|not|incompatible|conflicts|exclusions?",
    "rules": r"(?:rule|constraint|restriction)s?",
    "notes": r"(?:note|remark|comment)s?",
}
_PATTERNS = {role: re.compile(pattern, re.IGNORECASE) for role, pattern in _ROLES.items()}


def role_of(heading: str) -> str | None:
    words = tidy(heading[:100].replace("_", " ")).rstrip(": ")
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(words)), None)
