"""Finding a catalogue's values in a line of text."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from regretless import RegretlessError
from regretless_bot.reading.lexicons import stem
from regretless_bot.reading.names import candidates, closest, letters
from regretless_bot.votes.catalogues import spelled
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import catalogues as wording
from regretless_bot.wording.text import Text, joined

Attributes = Mapping[str, Sequence[str]]
_LONGEST_PHRASE = 6


class Pick(NamedTuple):
    attribute: str
    value: str


class Mention(NamedTuple):
    meanings: list[Pick]
    joint: str
    """What stands between this one and the next."""


class Vocabulary:
    """Matches the longest name first, so "bed and breakfast" stays one value."""

    def __init__(self, attributes: Attributes, joint: str) -> None:
        self._meanings: dict[str, list[Pick]] = {}
        short: dict[str, list[Pick]] = {}
        for attribute, values in attributes.items():
            for value in values:
                self._meanings.setdefault(fold(value), []).append(Pick(attribute, value))
                # "hotel" will do for "hotel (breakfast included)".
                if head := re.split(r" ?[(\[]| - ", fold(value))[0]:
                    short.setdefault(head, []).append(Pick(attribute, value))
        self._meanings = short | self._meanings
        self._attributes = {fold(attribute): attribute for attribute in attributes}
        self._joint = joint
        self._term = re.compile(
            rf"(?:(?P<attribute>{_any_of(self._attributes)})(?: ?[:=] ?| is | ))??"
            rf'"?(?P<value>{_any_of(self._meanings)})"?(?P<joint>{joint})'
        )

    def mentions(self, text: str, line: str) -> Iterator[Mention]:
        """All of `text` must be values and joints. A refusal quotes `line`."""
        rest = fold(text)
        while rest:
            term = self._term.match(rest) or self._respelled(rest, line)
            meanings = self._meanings[term["value"]]
            if named := self._attributes.get(term["attribute"]):
                typed = f"{named} {meanings[0].value}"
                if not (meanings := [pick for pick in meanings if pick.attribute == named]):
                    raise RegretlessError(wording.UNKNOWN_VALUE.format(line=line, value=typed))
            yield Mention(meanings, term["joint"].strip())
            rest = term.string[term.end() :]

    def _respelled(self, rest: str, line: str) -> re.Match[str]:
        """Forgive accents, endings, spaces and emoji in the first name, but no typo."""
        name = re.split(self._joint, rest, maxsplit=1)[0] or rest
        alike = [known for known in self._meanings if _is_same(name, known)]
        alike = alike or [known for known in self._meanings if stem(known) == stem(name)]
        if len(alike) == 1 and (term := self._term.match(alike[0] + rest[len(name) :])):
            return term
        typed = re.search(re.escape(name[:80]), line, re.IGNORECASE)
        message = wording.UNKNOWN_VALUE.format(line=line, value=typed[0] if typed else name[:80])
        begun = candidates(name, list(self._meanings))
        if close := begun[0] if begun else closest(name, self._meanings):
            value = self._meanings[close][0].value
            message = wording.DID_YOU_MEAN.format(problem=message, value=value)
        raise RegretlessError(message)


def the_one(meanings: Sequence[Pick], line: str) -> Pick:
    if len(meanings) == 1:
        return meanings[0]
    first, second, *_ = meanings
    either = wording.EITHER.format(first=" ".join(first), second=" ".join(second))
    value = first.value if first.attribute != second.attribute else first.attribute
    raise RegretlessError(wording.WHICH_ATTRIBUTE.format(line=line, value=value, spellings=either))


def in_words(attributes: Attributes, condition: Attributes) -> Text:
    """As a rule may be typed."""
    parts = (
        wording.any_of([spelled(attributes, attribute, value) for value in values])
        for attribute, values in condition.items()
    )
    return joined(" + ", parts)


def phrase(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


def phrases_within(text: str, known: Container[str]) -> set[str]:
    """The known phrases among the words of `text`, other than the whole of it."""
    words = phrase(text).split()
    lengths = range(1, min(_LONGEST_PHRASE + 1, len(words)))
    runs = (" ".join(words[i : i + n]) for n in lengths for i in range(len(words) - n + 1))
    return {run for run in runs if run in known}


def _is_same(typed: str, name: str) -> bool:
    """Signs and points count, since 1.5 is not 15 and C is not C++."""
    signs = [re.findall(r"[.+#-]", each) for each in (typed, name)]
    return bool(letters(typed)) and letters(typed) == letters(name) and signs[0] == signs[1]


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
