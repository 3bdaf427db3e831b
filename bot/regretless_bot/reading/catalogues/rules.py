"""Rules as typed: "never: Berlin, cabin" and "cabin needs June or September"."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from regretless import RegretlessError
from regretless_bot.reading.catalogues.vocabulary import Attributes, Vocabulary, in_words, the_one
from regretless_bot.reading.lexicons import role
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import catalogues as wording
from regretless_bot.wording.text import Text, joined

Condition = dict[str, list[str]]
Rule = tuple[Condition, Condition | None]
"""A condition and what it needs; None if it must never hold."""

NEEDS_WORDS = (
    rf"needs?|requires?|depends on|(?:is )?only (?:available )?(?:with|in|if)|{role('needs')}"
)
EXCLUDES_WORDS = (
    r"(?:is )?(?:never|not(?: available| allowed| compatible)?|incompatible|forbidden) (?:with|in)"
    r"|excludes|conflicts with|can(?:no|['’])t (?:be combined|combine|be|go) with"
    rf"|{role('excludes')}"
)
NEVER = re.compile(
    rf"(?:never(?: together)?\b ?:?|(?:not(?: together)?|{role('never')}) ?:) ?", re.IGNORECASE
)
_IF, _THEN = f"(?:if|{role('given')})", f"(?:then|{role('it follows')})"
NEEDS_FIRST = re.compile(rf"(?:needs?|requires?) ?: ?|{_IF} (?=.* {_THEN} )", re.IGNORECASE)
NEEDS = re.compile(rf" (?:{NEEDS_WORDS})\b:? ?| ?(?:[-=]>|→) ?", re.IGNORECASE)
EXCLUDES = re.compile(rf" (?:{EXCLUDES_WORDS}):? ", re.IGNORECASE)
NO_IF = re.compile(
    r"not? (?P<this>[^:]+?),? (?:if|when) (?P<that>[^:]+)"
    r"|(?:if|when) (?P<given>[^:]+?),? (?:then )?(?:no|not|never) (?P<barred>[^:]+)",
    re.IGNORECASE,
)
NO_IN = re.compile(r"no (?P<this>[^:]+?) (?:in|to|at|with|for) (?P<that>[^:]+)", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"^(?:we(?:['’]re)?(?: are)?(?: (?:go|stay|fly|travel|pick)(?:ing)?| take| choose)?"
    r"(?: (?:to|in|at|by|for|with))?|it['’]s|it is)(?: the| an?)? ",
    re.IGNORECASE,
)
_OR, _AND, _WITH = f"or|{role('or')}", f"and|{role('and')}", f"with|in|{role('together with')}"
_JOINT = rf" ?,? (?:{_OR}) | ?[/|] ?| ?,? (?:{_AND}|{_WITH}) | ?[,;+&、،] ?|\. |\.?$"
_JOINT_KINDS = {
    "or": rf"\b(?:{_OR})\b|[/|]",
    ";": "[;.]",
    "and": rf"\b(?:{_AND})\b|&",
    ",": "[,、،]",
    "+": "",
}


class _Term(NamedTuple):
    attribute: str
    value: str
    joint: str
    """Which of `_JOINT_KINDS` follows it."""


_Terms = Sequence[_Term]


def is_worded_as_rule(text: str) -> bool:
    text = re.sub(r"\([^()]*\)", "()", text)  # "tent (cold, needs a car)" is a value.
    starts = NEVER.match(text) or NEEDS_FIRST.match(text) or NO_IF.fullmatch(text)
    return bool(starts or NEEDS.search(text) or EXCLUDES.search(text))


class RuleReader:
    """Values of one attribute are alternatives. Values of different ones hold together."""

    def __init__(self, attributes: Attributes) -> None:
        self._attributes, self._vocabulary = attributes, Vocabulary(attributes, _JOINT)

    def read(self, line: str, *, each: bool = False) -> list[Rule]:
        """With `each`, what follows "never with" is a list, and every entry is ruled out."""
        if several := _several_rules(line):
            return [rule for piece in several for rule in self.read(piece)]
        quoted, start = line[:200], NEVER.match(line)
        body = line[start.end() :] if start else line
        if start:
            terms = self._terms(EXCLUDES.sub(" + ", body), quoted)
            return [(_condition(group), None) for group in self._forbidden(terms, quoted)]
        if halves := _excluding_halves(line):
            sides = self._sides(*halves, quoted)
            return [(_condition(group), None) for group in self._excluded(*sides, quoted, each)]
        return [self._needs(line, quoted)]

    def _forbidden(self, terms: _Terms, line: str) -> list[_Terms]:
        """A joint starts a new rule only if every rule then names a combination."""
        for joint in (";", "or", ","):
            groups = _cut(terms, joint)
            sizes = [len(_condition(group)) for group in groups]
            if len(groups) > 1 and min(sizes) > 1:
                return [rule for group in groups for rule in self._forbidden(group, line)]
            if len(groups) > 1 and joint != "," and len(_condition(terms)) > 1:
                if joint == "or" and max(sizes) > 1:
                    raise _or_across(groups, line)
                raise self._two_readings(line, terms, groups)
        if len(groups := _until_an_attribute_returns(terms)) > 1:
            raise self._two_readings(line, terms, groups)
        return [terms]

    def _excluded(self, this: _Terms, that: _Terms, line: str, each: bool) -> list[_Terms]:
        self._check_one_condition(this, line)
        listed = _cut(that, ";", "or", ",", "and")
        apart = [[*left, *right] for left in _cut(this, ",", "and") for right in listed]
        if len(apart) > len(_cut(that, ";", "or")) and not each:
            raise self._two_readings(line, [*this, *that], apart)
        return list(apart)

    def _needs(self, line: str, quoted: str) -> Rule:
        body = line[start.end() :] if (start := NEEDS_FIRST.match(line)) else line
        verb = NEEDS.search(body) or re.search(f"(?i) {_THEN} ", body)
        if not (joint := verb or re.search(", ?", body)):
            raise RegretlessError(wording.INCOMPLETE_RULE.format(line=quoted))
        left = re.sub(f"(?i)^{_IF} |,$", "", body[: joint.start()])
        this, that = self._sides(left, body[joint.end() :], quoted)
        self._check_one_condition(this, quoted)
        self._check_one_condition(that, quoted)

        def needs(this: _Terms, that: _Terms) -> Text:
            return wording.NEEDS.format(this=self._spelled(this), that=self._spelled(that))

        if not verb and len(needed := _cut(that, ",")) > 1:  # "needs: cabin, June, Lisbon"
            first, second = needs(this, that), needs([*this, *needed[0]], that[len(needed[0]) :])
            raise RegretlessError(wording.TWO_NEEDS.format(line=quoted, first=first, second=second))
        subjects = _cut(this, ",", "and")
        if len(subjects) > 1 and re.fullmatch(r"(?i) (?:need|require):? ?", joint[0]):
            apart = joined("; ", (needs(subject, that) for subject in subjects))
            message = wording.TWO_READINGS.format(line=quoted, together=needs(this, that))
            raise RegretlessError(message.format(apart=apart))
        return _condition(this), _condition(that)

    def _sides(self, left: str, right: str, line: str) -> tuple[_Terms, _Terms]:
        this, that = self._terms(left, line), self._terms(right, line)
        if both := [attribute for attribute in _condition(this) if attribute in _condition(that)]:
            raise RegretlessError(wording.SAME_ATTRIBUTE.format(line=line, attribute=both[0]))
        return this, that

    def _terms(self, text: str, line: str) -> _Terms:
        terms: list[_Term] = []
        for meanings, joint in self._vocabulary.mentions(self._without_lead_in(text), line):
            if terms and terms[-1].joint == "or":
                meanings = [m for m in meanings if m.attribute == terms[-1].attribute] or meanings
            kind = next(kind for kind, marks in _JOINT_KINDS.items() if re.search(marks, joint))
            terms.append(_Term(*the_one(meanings, line), kind))
        if not terms:
            raise RegretlessError(wording.INCOMPLETE_RULE.format(line=line))
        return terms

    def _without_lead_in(self, text: str) -> str:
        """Such as "we go to", unless a value starts that way."""
        values = (value for values in self._attributes.values() for value in values)
        lead_in = _LEAD_IN.match(text)
        if not lead_in or any(fold(value).startswith(fold(lead_in[0])) for value in values):
            return text
        return text[lead_in.end() :]

    @staticmethod
    def _check_one_condition(terms: _Terms, line: str) -> None:
        if len(groups := _cut(terms, "or")) > 1:
            raise _or_across(groups, line)
        several = _cut(terms, ";")[1:] or _until_an_attribute_returns(terms)[1:]
        if several and len(_condition(terms)) > 1:
            raise RegretlessError(wording.SEVERAL_RULES.format(line=line))

    def _two_readings(self, line: str, terms: _Terms, groups: Sequence[_Terms]) -> RegretlessError:
        together, *each = (
            wording.NEVER_LINE.format(values=self._spelled(group)) for group in (terms, *groups[:8])
        )
        apart = joined("; ", each)
        message = wording.TWO_READINGS.format(line=line, together=together, apart=apart)
        return RegretlessError(message)

    def _spelled(self, terms: _Terms) -> Text:
        return in_words(self._attributes, _condition(terms))


def _several_rules(line: str) -> list[str]:
    """Empty unless semicolons or full stops divide it into whole rules."""
    first, *others = [piece for piece in re.split(r" ?[;；] ?|\. ", line) if piece] or [line]
    is_list = others and NEEDS_FIRST.match(first) and "," in others[0]
    if is_list and not any(map(is_worded_as_rule, others)):
        others = [f"needs: {piece}" for piece in others]
    return [first, *others] if others and all(map(is_worded_as_rule, [first, *others])) else []


def _excluding_halves(line: str) -> tuple[str, str] | None:
    if joint := EXCLUDES.search(line):
        return line[: joint.start()], line[joint.end() :]
    # "no breakfast needs hotel" is about a value called "no breakfast".
    if NEEDS.search(line) or not (found := NO_IF.fullmatch(line) or NO_IN.fullmatch(line)):
        return None
    this, that = filter(None, found.groups())
    return this, that


def _condition(terms: _Terms) -> Condition:
    condition: Condition = {}
    for attribute, value in dict.fromkeys(term[:2] for term in terms):
        condition.setdefault(attribute, []).append(value)
    return condition


def _cut(terms: _Terms, *joints: str) -> list[_Terms]:
    """Between two values of one attribute, only a semicolon cuts."""
    groups = [[terms[0]]]
    for term in terms[1:]:
        last = groups[-1][-1]
        if last.joint in joints and (last.joint == ";" or last.attribute != term.attribute):
            groups.append([])
        groups[-1].append(term)
    return list(groups)


def _until_an_attribute_returns(terms: _Terms) -> list[_Terms]:
    groups: list[list[_Term]] = [[]]
    for attribute, run in groupby(terms, key=lambda term: term.attribute):
        if attribute in _condition(groups[-1]):
            groups.append([])
        groups[-1] += run
    return list(groups)


def _or_across(groups: Sequence[_Terms], line: str) -> RegretlessError:
    first, second = groups[0][-1].attribute, groups[1][0].attribute
    return RegretlessError(
        wording.OR_ACROSS_ATTRIBUTES.format(line=line, first=first, second=second)
    )
