"""Settings that bear on each other."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from regretless.rules import fitted_rule
from regretless_bot.limits import MAX_OPTIONS, Refusal
from regretless_bot.reading import times
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.glosses import in_english
from regretless_bot.reading.languages import any_of, meanings, role, spelled
from regretless_bot.reading.repeats import read_repeat
from regretless_bot.reading.terms import is_off, read_count, with_setting
from regretless_bot.votes import clock
from regretless_bot.votes.spec import PROPORTIONAL, RUNOFF, SCOTTISH, Option, Terms
from regretless_bot.wording import openings, series
from regretless_bot.wording.settings import setting_name

_NEED_POINTS = ("threshold", "confidence")
SEATS = rf"(?:seats|{any_of(spelled('values', 'seats'))})"
PICK = rf"(?:pick|choose|elect|select|which|top|we need|{role('pick')})"
_HOW_MANY = re.compile(rf"(?i)\b(?:{PICK} (\w+)(?: \w|\W*$)|(\w+) {SEATS}\b)")
_COUNT = rf"([0-9]{{1,3}}|one|{any_of(spelled('numbers', *meanings('numbers').values()))})\b"
_AT_MOST = rf"(?:max\.?|maximum|up to|at most|cap|limit|{role('at most')}\.?)"
_PER_HEAD = rf"(?:each|per \w+|a person|{role('each')})\b"
_EACH = re.compile(
    rf"(?:{_AT_MOST} )?\b(?:{role('apiece')} {_COUNT}(?! [^\W\d]|[.:][0-9])|"
    rf"(?:{role('apiece')} )?{_COUNT} (?:[^\W\d]+ )??{_PER_HEAD})"
)
_IN_ALL = re.compile(rf"\b{_AT_MOST}:? ([0-9]{{1,3}})(?: [^\W\d]+)*")


def with_seats_spelled_out(typed: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """`seats: 3` is a goal and a rule."""
    spelled = list(typed)
    for setting in [setting for setting in typed if setting[0] == "seats"]:
        meant = with_setting(Terms(), *setting)
        rules = [with_setting(Terms(), key, value).rule for key, value in typed if key == "rule"]
        spelled.remove(setting)
        spelled.append(("goal", f"top{meant.places}"))
        if meant.places == 1 and rules:
            continue
        if set(rules) - {PROPORTIONAL, SCOTTISH, RUNOFF}:
            raise Refusal(openings.SEATS_HAVE_A_RULE.format(count=meant.places))
        rule = SCOTTISH if SCOTTISH in rules else PROPORTIONAL
        spelled = [*(each for each in spelled if each[0] != "rule"), ("rule", rule)]
    return spelled


def in_agreement(
    terms: Terms, given: Mapping[str, str], options: Sequence[Option], doubts: Doubts
) -> Terms:
    """What was typed must fit the rule. A group's default that does not is left aside."""
    if terms.is_proportional and "rule" in given and "goal" not in given:
        counts = [count for count in (2, 3, 4, 1) if count < (len(options) or MAX_OPTIONS)]
        readings = [(openings.as_setting("seats", str(count)), count) for count in counts]
        terms = with_setting(terms, "goal", f"top{doubts.ask(openings.HOW_MANY_SEATS, *readings)}")
    if terms.rule == RUNOFF and "rule" not in given and terms.places > 1:
        terms = replace(terms, rule=Terms.rule)
    if terms.take_turns and terms.is_proportional:
        if "take turns" in given:
            raise Refusal(series.TURNS_NEED_A_LIST)
        terms = replace(terms, take_turns=False)
    if terms.is_approval:
        biased = any(option.head_start or option.weight != 1 for option in options)
        if terms.goal != Terms.goal or terms.additive or biased or given.keys() & set(_NEED_POINTS):
            raise Refusal(openings.APPROVAL_IS_PLAIN)
        return replace(terms, confidence=None, pairs=False)
    if fitted_rule(terms.rule, ["a", "b"]).has_regret:
        return terms
    if unfit := next((key for key in _NEED_POINTS if key in given and getattr(terms, key)), None):
        raise Refusal(openings.NEEDS_POINTS.format(key=setting_name(unfit)))
    return replace(terms, confidence=None)


def with_nominations(terms: Terms, typed: str, now: float) -> Terms:
    """Such as `3 days`, `until friday, max 10` or `2 days, 1 each`."""
    rest, caps = " ".join(typed.lower().split()), []
    for pattern in (_EACH, _IN_ALL):
        found = pattern.search(rest)
        caps.append((found and read_count(found[found.lastindex or 0])) or 0)
        rest = pattern.sub("", rest, count=1)
    loose_ends = rf"^(?:open )?(?:for )?|(?:[\s,;.()]|\b(?:and|{role('and')})\b)+$"
    rest = re.sub(loose_ends, "", rest.strip(" ,;"))
    rest = "on" if "on" in in_english(rest, "values") else rest
    rest = {"all week": "7 days", "this week": "sunday", "on": "1 day", "": "1 day"}.get(rest, rest)
    length = 0 if is_off(rest) else times.read_deadline(rest, now, terms.time_zone) - now
    if length and 0 < caps[1] <= terms.places:
        raise Refusal(openings.CAP_TOO_LOW.format(count=terms.places))
    return replace(terms, nominations=length, nominations_each=caps[0], most_nominations=caps[1])


def with_repeat(terms: Terms, typed: str, now: float) -> Terms:
    return replace(terms, repeat=read_repeat(typed, now, clock.zone(terms.time_zone)))


def places_in_title(
    title: str, options: int, typed: Sequence[tuple[str, str]], doubts: Doubts
) -> list[tuple[str, str]]:
    """`Pick 2 snacks` would otherwise get one winner."""
    found = _HOW_MANY.search(title)
    count = read_count(found[1] or found[2]) if found else None
    is_said = any(key in ("goal", "seats", "rule") for key, _ in typed)
    if is_said or not count or not 1 < count < (options or MAX_OPTIONS):
        return []
    return doubts.ask(
        openings.HOW_MANY_MEANT,
        (openings.BEST_FEW.format(count=count), [("goal", f"top{count}")]),
        (openings.FAIR_FEW.format(count=count), [("seats", str(count))]),
        (openings.JUST_ONE, []),
        likeliest=[("seats", str(count))] if re.search("(?i)fair|seats|elect", title) else None,
    )
