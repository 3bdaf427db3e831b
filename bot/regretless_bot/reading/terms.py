"""Setting lines such as `rule: plurality`, for one vote or as a group's defaults."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from babel import Locale

from regretless.errors import RegretlessError
from regretless.rules import checked_points
from regretless_bot.limits import MAX_MEMBERS, Refusal
from regretless_bot.reading import languages, times
from regretless_bot.reading.glosses import in_english
from regretless_bot.reading.guests import read_guests
from regretless_bot.votes.spec import APPROVAL, PROPORTIONAL, RUNOFF, SCOTTISH, Terms
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import drafts, openings
from regretless_bot.wording.languages import NAMES as SPOKEN
from regretless_bot.wording.languages import pick
from regretless_bot.wording.settings import setting_line
from regretless_bot.wording.text import Text, lines

_SPELLINGS = {
    "closes": "closes, close, closes in, closes at, closing, deadline, duration, ends, until",
    "rule": "rule, rules",
    "goal": "goal",
    "seats": "seats, seat",
    "nominations": "nominations, nomination, nominate",
    "repeat": "repeat, repeats, repeating, recurring",
    "rest winners": "rest winners, rest winner, rest recent winners",
    "take turns": "take turns, taking turns",
    "guests": "guests, guest",
    "threshold": "threshold",
    "confidence": "confidence",
    "questions": "questions",
    "pings": "pings",
    "proposals": "proposals",
    "standings": "standings",
    "early": "early, close early, closes early",
    "shuffle": "shuffle, shuffled, random order",
    "turnout": "turnout, minimum turnout, min turnout, quorum",
    "time zone": "time zone, timezone, tz",
    "quiet hours": "quiet hours, quiet",
    "openers": "openers, who may open, who may open votes, who can open",
    "assume": "assume",
    "head start": "head start, headstart",
    "weight": "weight",
    "language": "language",
}
KEYS = {name: key for key, names in _SPELLINGS.items() for name in names.split(", ")}
FOREIGN_KEYS = {
    spelling: key for name, key in KEYS.items() for spelling in languages.spelled("settings", name)
}
NAMES = languages.any_of([*KEYS, *FOREIGN_KEYS])
_BY_BARE_NAME = {languages.bare(name): key for name, key in (FOREIGN_KEYS | KEYS).items()}
_RULE_SPELLINGS = {
    RUNOFF: "instant runoff, instant run off, runoff, run off, irv, rcv, ranked choice, "
    "alternative vote",
    PROPORTIONAL: "proportional",
    SCOTTISH: "stv, scottish stv, single transferable vote",
    "schulze": "schulze, condorcet, beatpath",
    **{name: name for name in ("borda", "plurality", "veto", "maximin", "copeland", APPROVAL)},
}
_RULE_NAMES = {name: rule for rule, names in _RULE_SPELLINGS.items() for name in names.split(", ")}
_COUNT_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_YES = ("on", "yes", "true", "show", "shown", "allow", "allowed")
NO = ("off", "no", "false", "hide", "hidden", "none")
NUMBER = r"[0-9]{1,9}(?:[.,][0-9]{1,6})?|\.[0-9]{1,6}"

GROUP_ONLY = ("openers",)
PER_OPTION = ("head start", "weight")
VOTE_ONLY = (
    *PER_OPTION,
    "assume",
    "guests",
    "goal",
    "seats",
    "threshold",
    "nominations",
    "repeat",
    "rest winners",
)


def split_setting(line: str, *, colon_optional: bool = False) -> tuple[str, str] | None:
    """The setting's key and its value, or None for a line such as `Note: bring cash`."""
    separator = r"\s*[:=：]|\s" if colon_optional else r"\s*[:=：]"
    found = re.match(rf"\s*({NAMES})(?:{separator})(.*)", line, re.I)
    key = found and key_of(found[1])
    return (key, found[2].strip()) if found and key else None


def key_of(name: str) -> str:
    """Empty if no setting has this name, in any language."""
    return _BY_BARE_NAME.get(re.sub("[_-]", " ", languages.bare(name)), "")


def with_setting(terms: Terms, key: str, value: str) -> Terms:
    plain = " ".join(value.lower().split()).removesuffix(".")
    readings = map(_READERS[key], [value] if key == "guests" else in_english(plain, "values"))
    changes = next((each for each in readings if each is not None), None)
    if changes is None:
        raise Refusal(openings.bad_setting(key, value))
    return replace(terms, **changes)


def read_count(text: str) -> int | None:
    for word in in_english(text.strip().lower(), "numbers"):
        if re.fullmatch("[0-9]{1,3}", word):
            return int(word)
        if word in _COUNT_WORDS:
            return _COUNT_WORDS.index(word) + 1
    return None


def is_off(value: str) -> bool:
    return any(word in NO for word in in_english(value.lower(), "values"))


def to_number(text: str) -> float:
    return float(text.replace(",", "."))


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
    if len(entries) < 2 or not all(re.fullmatch(f"-?(?:{NUMBER})", entry) for entry in entries):
        return None
    try:
        return {"rule": checked_points([float(entry) for entry in entries])}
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


def _threshold(value: str) -> Changes:
    if not (found := re.fullmatch(rf"({NUMBER}) ?(%|percent|points?|pts?)?", value)):
        return None
    amount, is_share = to_number(found[1]), found[2] in ("%", "percent")
    if is_share and amount >= 100:
        return None
    return {"threshold": amount / 100 if is_share else amount, "threshold_is_share": is_share}


def _confidence(value: str) -> Changes:
    if value in NO:
        return {"confidence": None}
    if not (found := re.fullmatch(rf"({NUMBER}) ?(%|percent)?", value)):
        return None
    level = to_number(found[1])
    level = level / 100 if found[2] or level > 1 else level
    return {"confidence": level} if 0.5 <= level < 1 else None


def _turnout(value: str) -> Changes:
    value = "1" if value in NO else "50%" if value == "half" else value.removeprefix("at least ")
    if share := re.fullmatch(rf"({NUMBER}) ?(?:%|percent)", value):
        percent = to_number(share[1])
        return {"minimum_turnout": 1, "turnout_share": percent / 100} if percent <= 100 else None
    count = re.fullmatch(r"([0-9]{1,6})(?: (?:members?|people|voters?))?", value)
    if count and int(count[1]) <= MAX_MEMBERS:
        return {"minimum_turnout": max(1, int(count[1])), "turnout_share": 0}
    return None


def _rest(value: str) -> Changes:
    value = "1" if value in _YES else "0" if value in NO else value.removeprefix("for ")
    count = re.fullmatch(r"([0-9]|10)(?: (?:rounds?|times?|weeks?))?", value)
    return count and {"rest_winners": int(count[1])}


def _language(value: str) -> Changes:
    for code in SPOKEN:
        names = [code, *(Locale(own).languages[code] for own in SPOKEN)]
        if fold(re.sub(r"[-_]\w\w$", "", value)) in map(fold, names):
            return {"language": code, "has_own_language": True}
    return None


def _guests(value: str) -> Changes:
    found = read_guests(value)
    return found and {"guests": found[0], "open_link": found[1]}


def _switch(field: str, on: tuple[str, ...], off: tuple[str, ...]) -> Callable[[str], Changes]:
    return lambda value: {field: value in on} if value in on + off else None


_READERS: dict[str, Callable[[str], Changes]] = {
    "closes": _duration,
    "rule": _rule,
    "goal": _goal,
    "seats": _seats,
    # These times are read along with the deadline, once the time zone is known.
    "nominations": lambda value: {},
    "repeat": lambda value: {},
    "rest winners": _rest,
    "guests": _guests,
    "take turns": _switch("take_turns", _YES, NO),
    "threshold": _threshold,
    "confidence": _confidence,
    "turnout": _turnout,
    "questions": _switch("pairs", ("pairs", "pair", "pairwise"), ("lists", "list", "default")),
    "pings": _switch("one_at_a_time", ("one at a time", "one", "strict"), ("auto", "default")),
    "proposals": _switch("proposals", _YES, NO),
    "standings": _switch("standings", _YES, NO),
    "early": _switch("early", _YES, NO),
    "language": _language,
    "shuffle": _switch("shuffle", _YES, NO),
    "openers": _switch("anyone_opens", ("everyone", "anyone", "all", "members"), ("admins",)),
    "assume": _switch("additive", ("additive", "additive tastes"), ("nothing", *NO)),
    "time zone": lambda value: {"time_zone": times.read_time_zone(value)},
    "quiet hours": lambda value: {"quiet_hours": times.read_quiet_hours(value)},
}


def read_group_settings(text: str, terms: Terms) -> Terms:
    for line in filter(str.strip, text.splitlines()):
        setting = split_setting(line, colon_optional=True)
        if setting is None or setting[0] in VOTE_ONLY:
            raise Refusal(openings.NOT_A_GROUP_SETTING.format(line=line.strip()))
        terms = with_setting(terms, *setting)
    return terms


def write_group_settings(terms: Terms) -> Text:
    """In the form that `read_group_settings` takes."""
    quiet = "-".join(f"{minute // 60:02}:{minute % 60:02}" for minute in terms.quiet_hours or ())
    rule, share = terms.rule, terms.turnout_share
    values: dict[str, Text] = {
        "rule": rule if isinstance(rule, str) else ", ".join(f"{points:g}" for points in rule),
        "duration": drafts.length(terms.duration),
        "language": SPOKEN[pick([terms.language])],
        "time zone": terms.time_zone,
        "quiet hours": quiet or "off",
        "minimum turnout": f"{100 * share:.6g}%" if share else str(terms.minimum_turnout),
        "early": "on" if terms.early else "off",
        "take turns": "on" if terms.take_turns else "off",
        "shuffle": "on" if terms.shuffle else "off",
        "openers": "everyone" if terms.anyone_opens else "admins",
        "standings": "on" if terms.standings else "off",
        "proposals": "on" if terms.proposals else "off",
        "pings": "one at a time" if terms.one_at_a_time else "auto",
        "questions": "pairs" if terms.pairs else "lists",
        "confidence": f"{100 * terms.confidence:.6g}%" if terms.confidence else "off",
    }
    return lines(*(setting_line(key, value) for key, value in values.items()))
