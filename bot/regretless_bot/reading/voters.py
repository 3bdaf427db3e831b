"""The values of `voters` and `votes`, and what follows /voters."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.lexicons.glosses import in_english
from regretless_bot.reading.names.removals import VERB, WITHOUT
from regretless_bot.reading.numbers import NUMBER, read_count, read_number
from regretless_bot.votes.roll import Circle, Entry, check_weight
from regretless_bot.votes.setting_types import NO
from regretless_bot.votes.spec import Terms, check_length
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import rolls

_BETWEEN = re.compile(
    rf"[;\n，、،]|(?<!\d),|,(?!\d)|\s(?:and|&|\+|{role('and')})(?=\s+[^\s,;])", re.I
)
_BY_HANDLE = re.compile(r"(?:[^@]*[\s(])?(@\w+)\)?")
"""In "Ann @annlee", the username says it all."""
_WEIGHED = re.compile(
    rf"(.+?)(?:\s?[:=]\s?|\s[-–—]\s|\s|(?=[×*(]))\(?[x×*]?\s?(-?{NUMBER}|[^\W\d]+)"
    r"(?:\s?(?:x|×|votes?))?\)?",
    re.I,
)
_CIRCLES = {
    Circle.EVERYONE: re.compile(rf"everyone|everybody|anyone|all|{'|'.join(NO)}"),
    Circle.REGULARS: re.compile(r"(?:only )?(?:the |its |our )?regulars(?: only)?"),
    Circle.PRESENT: re.compile(
        r"(?:(?:only|the|this|all|everyone|those|who|is|are|in|of|as|it|was|at|when|vote)\b ?)*"
        r"(?:chat|group|members|current|present|now|here|today|open(?:ed|ing)|snapshot)"
        r"(?: (?:only|the|this|in|of|as|it|is|was|at|when|vote|right|chat|group|members|now|here"
        r"|today|open(?:ed|s|ing)))*"
    ),
}
_WAITING = re.compile(rf"^(?:(?:wait|for|only|just|{role('only')}) )+")
_ME = {"me", "myself", "i", "ich", "mich", "yo", "eu", "я"}
_ADMINS = re.compile(r"(?:only |the )*admin(?:istrator)?s(?: only)?")
_SIGNED = re.compile(
    rf"(?:([-−–]|(?:{VERB}|{WITHOUT})\s)|\+|(?:add|with|{role('with')})\s)\s*", re.I
)
_BEFORE_A_SIGN = re.compile(r"(?<=[^\s,]) (?=[-+]@?\w|(?:with|without|add|remove) )", re.I)


def read_voters(text: str) -> tuple[tuple[Entry, ...], Circle] | None:
    """Names, or else who in the chat may vote. None for a number, or for nothing."""
    forms = in_english(fold(text).removesuffix("."), "values")
    for circle, words in _CIRCLES.items():
        if any(map(words.fullmatch, forms)):
            return (), circle
    names = _items(re.sub(r"(?i)^only | only$", "", text))
    if not names or any(map(_ADMINS.fullmatch, forms)) or any(map(str.isdigit, names)):
        return None
    return _entries([Entry(name) for name in names]), Circle.EVERYONE


def whom_to_wait_for(text: str) -> Circle | None:
    """From "only regulars", "wait for everyone" and the like."""
    whom = _WAITING.sub("", fold(text).rstrip(".!"))
    for form in in_english(whom, "values"):
        if _CIRCLES[Circle.REGULARS].fullmatch(form):
            return Circle.REGULARS
        if form in ("everyone", "everybody"):
            return Circle.EVERYONE
    return None


def read_votes(text: str) -> tuple[Entry, ...] | None:
    if any(form in NO for form in in_english(fold(text), "values")):
        return ()
    entries = []
    for item in _items(text):
        found = _WEIGHED.fullmatch(item)
        weight = found and (read_count(found[2]) if found[2].isalpha() else read_number(found[2]))
        if not found or weight is None or re.search(r"\s[\d.,]+\s+[^\W\d]", found[1]):
            return None
        check_weight(found[1], weight)
        entries.append(Entry(found[1], weight=weight))
    return _entries(entries) or None


def read_change(text: str, mentions: Sequence[Entry]) -> tuple[tuple[Entry, ...], ...]:
    """Those to add and those to remove. A word such as "without" holds until the next."""
    lists: tuple[list[Entry], list[Entry]] = [], []
    is_removal = False
    for item in _items(_BEFORE_A_SIGN.sub(", ", text)):
        if sign := _SIGNED.match(item):
            is_removal, item = bool(sign[1]), item[sign.end() :]
        lists[is_removal].extend(map(Entry, filter(None, [item])))
    return tuple(_with_people(_entries(each), mentions) for each in lists)


def made_out(terms: Terms, mentions: Sequence[Entry], doubts: Doubts) -> Terms:
    """With the people whom the author picked from the chat, and with each name meant once."""
    voters, votes = _with_people(terms.voters, mentions), _with_people(terms.votes, mentions)
    if len(voters) == 1 and not voters[0].person and len(words := voters[0].name.split()) > 1:
        voters = doubts.ask(
            rolls.ONE_OR_SEVERAL.format(text=voters[0].name),
            (rolls.people(len(words)), tuple(map(Entry, words))),
            (rolls.people(1), voters),
        )
    kept: list[Entry] = []
    for entry in voters:
        twins = [each for each in kept if _are_alike(each, entry)]
        if not twins or (not entry.person and entry.name[0] != "@" and _are_two(entry, doubts)):
            kept.append(entry)
    for index, entry in enumerate(votes):
        if any(_are_alike(entry, other) for other in votes[:index]):
            raise Refusal(rolls.LISTED_ALREADY.format(name=entry.name))
    return replace(terms, voters=tuple(kept), votes=votes)


def _are_alike(one: Entry, other: Entry) -> bool:
    return one.person == other.person and bool(one.person or fold(one.name) == fold(other.name))


def _are_two(entry: Entry, doubts: Doubts) -> bool:
    question = rolls.NAMED_TWICE.format(name=entry.name)
    return doubts.ask(question, (rolls.people(2), True), (rolls.people(1), False))


def _items(text: str) -> list[str]:
    parts = _BETWEEN.split(re.sub(r"(@\w+(?: [\d.,]*\d)?) (?=@)", r"\1, ", text))
    return list(filter(None, (tidy(part).strip('.“”" ') for part in parts)))


def _entries(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    if len(entries) > limits.MAX_VOTERS:
        raise Refusal(rolls.TOO_MANY.format(limit=limits.MAX_VOTERS))
    for entry in entries:
        check_length(entry.name, limits.MAX_GUEST_NAME)
        if fold(entry.name) in _ME:
            raise Refusal(rolls.OWN_NAME.format(word=entry.name))
        if re.search(r"\S@\S+\.\w", entry.name):
            raise Refusal(rolls.AN_ADDRESS.format(name=entry.name))
    found = ((entry, _BY_HANDLE.fullmatch(entry.name)) for entry in entries)
    return tuple(replace(entry, name=handle[1]) if handle else entry for entry, handle in found)


def _with_people(entries: Sequence[Entry], mentions: Sequence[Entry]) -> tuple[Entry, ...]:
    """Each mention is used once, in order. Mentions need no commas between them."""
    unused, found = list(dict.fromkeys(mentions)), []
    for entry in entries:
        rest, people = f"{entry.name} ", []
        for mention in unused:
            if rest.startswith(name := f"{tidy(mention.name)} "):
                rest = rest.removeprefix(name)
                people.append(mention)
        if rest:
            found.append(entry)
        else:
            found += [replace(each, name=tidy(each.name), weight=entry.weight) for each in people]
            unused = [each for each in unused if each not in people]
    return tuple(found)
