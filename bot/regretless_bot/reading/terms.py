"""Setting lines such as `rule: plurality`, for one vote or as a group's defaults."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from babel import Locale

from regretless.errors import RegretlessError
from regretless.funding.result import EQUAL_SHARES, GREEDY
from regretless.rules.scoring import checked_points
from regretless_bot.limits import MAX_MEMBERS, Refusal
from regretless_bot.reading import lexicons, times
from regretless_bot.reading.guests import read_guests
from regretless_bot.reading.lexicons.glosses import in_english
from regretless_bot.reading.majorities import read_fraction, read_majority
from regretless_bot.reading.numbers import read_count, read_number, read_share
from regretless_bot.reading.prices import read_budget, value_of
from regretless_bot.reading.voters import read_voters, read_votes
from regretless_bot.votes.kinds import kind_for
from regretless_bot.votes.majorities import Majority
from regretless_bot.votes.setting_types import NO, YES, Scope, Switch, Type
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import APPROVAL, PROPORTIONAL, RUNOFF, SCOTTISH, Terms
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import funding, languages, openings

KEYS = {
    name: key
    for key, setting in SETTINGS.items()
    for name in filter(None, (key, *setting.also.split(", ")))
    if not setting.is_a_common_word
}
_SPELLINGS = {
    **{each: key for name, key in KEYS.items() for each in lexicons.spelled("settings", name)},
    **KEYS,
}
NAMES = lexicons.any_of(_SPELLINGS)
KEY_BY_NAME = {lexicons.bare(name): key for name, key in _SPELLINGS.items()}
PER_OPTION = [key for key, setting in SETTINGS.items() if setting.scope == Scope.OPTION]
OF_PEOPLE = Type.GUESTS, Type.VOTERS, Type.WEIGHTS
_RULE_SPELLINGS = {
    RUNOFF: "instant runoff, instant run off, runoff, run off, irv, rcv, ranked choice, "
    "alternative vote",
    SCOTTISH: "stv, scottish stv, single transferable vote",
    EQUAL_SHARES: "equal shares, equalshares, method of equal shares, mes",
    GREEDY: "greedy",
    "schulze": "schulze, condorcet, beatpath",
    **{n: n for n in ("borda", "plurality", "veto", "maximin", "copeland", APPROVAL, PROPORTIONAL)},
}
_RULE_NAMES = {name: rule for rule, names in _RULE_SPELLINGS.items() for name in names.split(", ")}


def split_setting(line: str, *, colon_optional: bool = False) -> tuple[str, str] | None:
    """The setting's key and its value, or None for a line such as `Note: bring cash`."""
    separator = r"\s*[:=：]|\s" if colon_optional else r"\s*[:=：]"
    found = re.match(rf"\s*({NAMES})(?:{separator})(.*)", line, re.I)
    key = found and key_of(found[1])
    return (key, found[2].strip()) if found and key else None


def key_of(name: str) -> str:
    """Empty if no setting has this name, in any language."""
    return KEY_BY_NAME.get(re.sub("[_-]", " ", lexicons.bare(name)), "")


def with_setting(terms: Terms, key: str, value: str) -> Terms:
    """For any setting that needs neither the time nor the options."""
    setting, plain = SETTINGS[key], " ".join(value.lower().split()).removesuffix(".")
    for english in (
        [value]
        if setting.type in OF_PEOPLE or setting.type == Type.MONEY
        else in_english(plain, "values")
    ):
        if not isinstance(setting.type, Switch):
            changes = _READERS[setting.type](english)
        elif english in setting.type.on + setting.type.off:
            changes = {setting.field: english in setting.type.on}
        else:
            continue
        if changes:
            return replace(terms, **changes)
    raise Refusal(setting.unreadable(value))


def read_group_settings(text: str, terms: Terms) -> Terms:
    for line in filter(str.strip, text.splitlines()):
        setting = split_setting(line, colon_optional=True)
        if setting is None or Scope.GROUP not in SETTINGS[setting[0]].scope:
            raise Refusal(openings.NOT_A_GROUP_SETTING.format(line=line.strip()))
        terms = with_setting(terms, *setting)
    if kind_for(terms).has_prices:
        raise Refusal(funding.NEEDS_A_BUDGET)
    return terms


def is_off(value: str) -> bool:
    return any(word in NO for word in in_english(value.lower(), "values"))


Changes = dict[str, Any] | None


def _duration(value: str) -> Changes:
    seconds = times.read_duration(value)
    return None if seconds is None else {"duration": seconds}


def _rule(value: str) -> Changes:
    value = value.removesuffix(" count")
    if name := _RULE_NAMES.get(re.sub(r" (?:voting|method)$", "", re.sub("[-–_]", " ", value))):
        return {"rule": name}
    if approval := re.fullmatch(r"([1-9][0-9]{0,2})[ –-]?approval", value):
        return {"rule": f"{approval[1]}-approval"}
    entries = re.split(r"[ ,;]+|(?<=[0-9])-", value.strip("[]() "))
    points = [read_number(entry, has_decimals=True) for entry in entries]
    if len(points) < 2 or None in points:
        return None
    try:
        return {"rule": checked_points([each or 0.0 for each in points])}
    except RegretlessError as error:
        raise Refusal(error.cause) from None


def _goal(value: str) -> Changes:
    if top := re.fullmatch(r"top[ -]?([1-9][0-9]{0,2})", value):
        return {"goal": "winner" if int(top[1]) == 1 else f"top{int(top[1])}"}
    if top := re.fullmatch(r"(?:the )?([0-9]+) top", value):  # "los 3 mejores"
        return _goal(f"top{top[1]}")
    value = value.removeprefix("full ")
    return {"goal": value} if value in ("winner", "ranking") else None


def _seats(value: str) -> Changes:
    goal = _goal(f"top{read_count(re.sub(' seats?$', '', value))}")
    return goal and goal | {"rule": PROPORTIONAL}


def _margin(value: str) -> Changes:
    share = None if "/" in value else read_share(value)  # 2/3 can only mean a majority.
    amount = read_number(re.sub(" ?(?:points?|pts?)$", "", value)) if share is None else share
    if amount is None or amount < 0 or (share or 0) >= 1:
        return None
    return {"threshold": amount, "threshold_is_share": share is not None}


def _level(value: str) -> Changes:
    if value in NO:
        return {"confidence": None}
    number = read_number(value, has_decimals=True) or 0
    level = read_share(value) or (number / 100 if number > 1 else number)
    return {"confidence": level} if 0.5 <= level < 1 else None


def _majority(value: str) -> Changes:
    majority = read_majority(value)
    return {"majority": majority} if majority else None


def _money(value: str) -> Changes:
    if not (amount := read_budget(value)) or not (budget := value_of(amount)):
        return None
    return {"budget": budget} | ({"currency": amount.currency} if amount.currency else {})


def _turnout(value: str) -> Changes:
    value = "1" if value in NO else value.removeprefix("at least ")
    value = re.sub(" of (?:all|the)(?: members| chat| group)?$", "", value)
    if read_majority(value) == Majority():  # Just over half, in a chat of any size.
        value = "50.0001%"
    fraction = read_fraction(value)
    if (share := fraction[0] / fraction[1] if fraction else read_share(value)) is not None:
        return {"minimum_turnout": 1, "turnout_share": share} if 0 <= share <= 1 else None
    count = read_count(re.sub(" (?:members?|people|voters?)$", "", value))
    if count is not None and count <= MAX_MEMBERS:
        return {"minimum_turnout": max(1, count), "turnout_share": 0}
    return None


def _rounds(value: str) -> Changes:
    value = "1" if value in YES else "0" if value in NO else value.removeprefix("for ")
    count = read_count(re.sub(" (?:rounds?|times?|weeks?)$", "", value))
    return {"rest_winners": count} if count is not None and count <= 10 else None


def _language(value: str) -> Changes:
    for code in languages.NAMES:
        names = [code, *(Locale(own).languages[code] for own in languages.NAMES)]
        if fold(re.sub(r"[-_]\w\w$", "", value)) in map(fold, names):
            return {"language": code, "has_own_language": True}
    return None


def _guests(value: str) -> Changes:
    found = read_guests(value)
    return found and {"guests": found[0].entries, "open_link": found[1]}


def _voters(value: str) -> Changes:
    found = read_voters(value)
    return found and {"voters": found[0], "circle": found[1]}


def _weights(value: str) -> Changes:
    return None if (found := read_votes(value)) is None else {"votes": found}


_READERS: dict[Type, Callable[[str], Changes]] = {
    Type.DEADLINE: _duration,
    Type.RULE: _rule,
    Type.GOAL: _goal,
    Type.SEATS: _seats,
    Type.MARGIN: _margin,
    Type.LEVEL: _level,
    Type.MAJORITY: _majority,
    Type.MONEY: _money,
    Type.TURNOUT: _turnout,
    Type.ROUNDS: _rounds,
    Type.LANGUAGE: _language,
    Type.GUESTS: _guests,
    Type.VOTERS: _voters,
    Type.WEIGHTS: _weights,
    Type.ZONE: lambda value: {"time_zone": times.read_time_zone(value), "is_zone_chosen": True},
    Type.HOURS: lambda value: {"quiet_hours": times.read_quiet_hours(value)},
}
