"""A majority as people say it: `2/3`, `two thirds of all members`, `60%`, `unanimous`."""

import re
from dataclasses import replace
from fractions import Fraction

from regretless_bot.reading.lexicons import role
from regretless_bot.reading.numbers import read_count
from regretless_bot.votes.majorities import Majority
from regretless_bot.votes.spelling import fold

_FILLER = re.compile(r"\b(?:an?|the|by|exactly|majority|plurality|needed|required)\b")
_OF_WHOM = re.compile(
    r"(?:(?P<all>of (?:all(?: members| people)?|members|membership|everyone|group|chat))"
    rf"|of (?:votes?(?: cast)?|those voting)|vote|{role('votes')})$"
)
_NAMED = {
    **dict.fromkeys(("", "simple", "plain", "ordinary", "relative", "off"), Majority()),
    **dict.fromkeys(("50%+1", "half+1", "1/2+1"), Majority()),
    **dict.fromkeys(("unanimous", "unanimously", "unanimity"), Majority(1, 1, False)),
    "absolute": Majority(of_all=True),
}
_PARTS = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5}


def read_majority(text: str) -> Majority | None:
    """In English. Other languages are glossed first."""
    if not (text := fold(text)):
        return None
    text = " ".join(_FILLER.sub(" ", re.sub(r"(?<=\w)-(?=\w)", " ", text)).split())
    of_whom = _OF_WHOM.search(text)
    text = text[: of_whom.start()].strip() if of_whom else text
    found = _NAMED.get(re.sub(r" ?(?:\+|plus) ?(?:1|one)$", "+1", text).replace(" %", "%"))
    bound = re.match(r"(?:(more than|over|>(?!=))|at least|>=|≥)? ?", text)
    assert bound
    if not found and (share := read_fraction(text[bound.end() :])):
        found = Majority(*share, is_strict=bool(bound[1]))
    if not found or not 0 < found.share <= 1 or (found.share == 1 and found.is_strict):
        return None
    if found.share == Fraction(1, 2):
        found = replace(found, part=1, whole=2)
    return replace(found, of_all=True) if of_whom and of_whom["all"] else found


def read_fraction(text: str) -> tuple[int, int] | None:
    """Its two numbers as they were given, so that it stays exact."""
    text = re.sub(" ?per ?cent$", "%", text.replace("⁄", "/"))
    if thirds := re.fullmatch(r"(?:66 ?(2)|33 ?1)/3 ?%", text):
        return (2 if thirds[1] else 1), 3
    if percent := re.fullmatch(r"([0-9]{1,3})(?:[.,]([0-9]{1,4}))? ?%", text):
        decimals = percent[2] or ""
        return int(percent[1] + decimals), 100 * 10 ** len(decimals)
    if fraction := re.fullmatch(r"([0-9]{1,3}) ?/ ?([1-9][0-9]{0,2})(?:rds?|ths?)?", text):
        return int(fraction[1]), int(fraction[2])
    if words := re.fullmatch(rf"(?:(\w+)[ -])?({'|'.join(_PARTS)})s?", text):
        count = read_count(words[1]) if words[1] not in (None, "a") else 1
        return (count, _PARTS[words[2]]) if count else None
    return (1, 2) if text == "half" else None
