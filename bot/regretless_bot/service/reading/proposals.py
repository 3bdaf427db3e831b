"""The message that opens a vote: a title, options and setting lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from regretless_bot.files.catalogues import (
    dump_catalogue,
    parse_catalogue,
    read_catalogue,
    read_option_table,
)
from regretless_bot.service import limits
from regretless_bot.service.limits import Refusal
from regretless_bot.service.model import Option, Terms
from regretless_bot.service.reading import times
from regretless_bot.service.reading.rankings import fold, match_option
from regretless_bot.service.reading.terms import (
    GROUP_ONLY,
    NUMBER,
    split_setting,
    to_number,
    with_setting,
)
from regretless_bot.wording import refusals

_BULLET = re.compile(r"(?:[-*+–—]\s+(?:\[ ?\]\s+)?|[•·▪▫◦‣●○☐]\ufe0f?\s*|-(?=[^\W\d]))")
_NUMBERING = re.compile(
    r"\(?(?:([0-9]{1,2})(?:[.)](?![0-9])|\s?[-:]\s(?![0-9])|\ufe0f?\u20e3)|([a-zA-Z])[.)]\s)\s*"
)
_NOTE = re.compile(r"\s*\|\s*|\s+(?:[-–—]\s+)?(?=https?://)")
# A comma inside brackets or inside a number such as 1,500 separates nothing.
_COMMA = re.compile(r"(?:[;；，、]|(?<![0-9]),|,(?![0-9]{3}\b))(?![^()]*\))")


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes


@dataclass(frozen=True)
class Proposal:
    title: str
    options: tuple[Option, ...]
    terms: Terms
    deadline: float
    catalogue: str | None = None
    repeats: tuple[str, ...] = ()
    """Names that were given more than once and kept once."""


def read_vote(text: str, defaults: Terms, now: float, table: Attachment | None = None) -> Proposal:
    lines, settings = _separate_settings(text.splitlines())
    if not lines:
        raise Refusal(refusals.NO_TITLE)
    title, *lines = lines
    if table:
        rows = read_option_table(table.data, table.name)
        options = [_with_attributes(name, attributes) for name, attributes in rows.items()]
        if lines:
            raise Refusal(refusals.OPTIONS_BESIDE_TABLE.format(line=lines[0]))
    else:
        if not lines:
            title, lines = _split_single_line(title)
        elif len(lines) > 1 and _BULLET.match(title) and _BULLET.match(lines[0]):
            raise Refusal(refusals.NO_TITLE)
        if len(lines) == 1:
            lines, more_settings = _separate_settings(_split_list(lines[0]))
            settings += more_settings
        options = _read_lines(lines)
    options, repeats = _without_repeats(options)
    if len(options) < 2:
        raise Refusal(refusals.TOO_FEW_OPTIONS)
    check_options(options)
    proposal = _proposal(title, options, settings, defaults, now)
    if proposal.terms.additive and not table:
        raise Refusal(refusals.ADDITIVE_NEEDS_TABLE)
    return replace(proposal, repeats=repeats)


def read_build(text: str, defaults: Terms, now: float, table: Attachment | None = None) -> Proposal:
    # In a catalogue, "Weight: light, heavy" and "Goal: relax, hike" are attributes.
    lines, settings = _separate_settings(text.splitlines(), lists_are_settings=False)
    if not lines:
        raise Refusal(refusals.NO_TITLE)
    title, *lines = lines
    if re.fullmatch(r"[^:]+:[^,]+(,[^,]+)+", title):
        raise Refusal(refusals.NO_TITLE)
    catalogue = read_catalogue(table.data, table.name, lines) if table else parse_catalogue(lines)
    if unfit := next((key for key, _ in settings if key in ("head start", "weight", "assume")), ""):
        raise Refusal(refusals.NOT_FOR_BUILD.format(key=unfit))
    proposal = _proposal(title, [], settings, defaults, now)
    return replace(proposal, catalogue=dump_catalogue(catalogue))


def read_options(text: str) -> tuple[Option, ...]:
    """The options after /add: one a line, or several on one line."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) == 1 and "|" not in lines[0]:
        lines = _split_list(lines[0])
    options, _ = _without_repeats(_read_lines(lines))
    if not options:
        raise Refusal(refusals.ADD_WHAT)
    check_options(options)
    return tuple(options)


def check_options(options: Sequence[Option]) -> None:
    if len(options) > limits.MAX_OPTIONS:
        raise Refusal(refusals.TOO_MANY_OPTIONS.format(limit=limits.MAX_OPTIONS))
    for option in options:
        _check_length(option.name, limits.MAX_OPTION_NAME)
        _check_length(option.note, limits.MAX_NOTE)


def _check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise Refusal(refusals.TOO_LONG.format(start=text[:30], limit=limit))


def _separate_settings(
    lines: Sequence[str], *, lists_are_settings: bool = True
) -> tuple[list[str], list[tuple[str, str]]]:
    others, settings = [], []
    for line in filter(None, map(str.strip, lines)):
        setting = split_setting(_without_bullet(line))
        if setting and (lists_are_settings or setting[0] in ("rule", "closes") or "," not in line):
            settings.append(setting)
        else:
            others.append(line)
    return others, settings


def _split_single_line(line: str) -> tuple[str, list[str]]:
    found = re.fullmatch(r"(.*?[?？؟]+)\s*(.+)", line) or re.fullmatch(r"(.*?):\s+(.+)", line)
    if not found:
        raise Refusal(refusals.NO_TITLE if _COMMA.search(line) else refusals.TOO_FEW_OPTIONS)
    return found[1], [found[2]]


def _split_list(line: str) -> list[str]:
    items = [item.strip() for item in _COMMA.split(line) if item.strip()]
    if items and not split_setting(items[-1]) and not _NOTE.search(items[-1]):
        items[-1:] = re.split(r"(?:^|\s)or\s", items[-1].rstrip("?"))  # Thai, Pizza or Sushi?
    return [item.strip() for item in items if item.strip()]


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def _list_mark(line: str, position: int) -> re.Match[str] | None:
    """A number or letter counts only near its place in the list: "J. Smith" is a name."""
    if found := _NUMBERING.match(line):
        count = int(found[1]) if found[1] else ord(found[2].lower()) - ord("a") + 1
        return found if count <= position + 4 else None
    return _BULLET.match(line)


def _read_lines(lines: Sequence[str]) -> list[Option]:
    marks = [_list_mark(line, position) for position, line in enumerate(lines)]
    bare = [line[mark.end() :] if mark else line for line, mark in zip(lines, marks, strict=True)]
    # "1. FC Köln" among plain names, or "1. May" beside "2. May", is not numbering.
    is_list = sum(map(bool, marks)) > max(1, len(lines) / 2) and len(set(bare)) > 1
    lines = bare if is_list else [_without_bullet(line) for line in lines]
    parts = [_NOTE.split(line.rstrip(",;"), maxsplit=1) for line in lines]
    named = [[part.strip() for part in line if part.strip()] for line in parts]
    return [Option(line[0], "".join(line[1:])) for line in named if line]


def _without_repeats(options: Sequence[Option]) -> tuple[list[Option], tuple[str, ...]]:
    kept: dict[str, Option] = {}
    repeats: dict[str, None] = {}
    for option in options:
        first = kept.setdefault(fold(option.name), option)
        if first is not option:
            repeats[first.name] = None
    return list(kept.values()), tuple(repeats)


def _with_attributes(name: str, attributes: dict[str, str | float]) -> Option:
    shown = {
        key: value if isinstance(value, str) else f"{value:.10g}"
        for key, value in attributes.items()
    }
    note = ", ".join(f"{key}: {value}" for key, value in shown.items())
    return Option(name, note[: limits.MAX_NOTE], attributes=attributes)


def _proposal(
    title: str, options: list[Option], settings: list[tuple[str, str]], terms: Terms, now: float
) -> Proposal:
    _check_length(title, limits.MAX_TITLE)
    given: dict[str, str] = {}
    for key, value in settings:
        if key in GROUP_ONLY:
            raise Refusal(refusals.GROUP_SETTING.format(key=key))
        if key in ("head start", "weight"):
            options = _with_bias(options, key, value)
        elif fold(given.setdefault(key, value)) != fold(value):
            raise Refusal(refusals.SET_TWICE.format(key=key))
        elif key != "closes":
            terms = with_setting(terms, key, value)
    if "closes" in given:  # Last, because a later line may name the time zone.
        terms = replace(
            terms, duration=times.read_deadline(given["closes"], now, terms.time_zone) - now
        )
    if isinstance(terms.rule, tuple) and "rule" in given and len(terms.rule) > len(options) > 0:
        raise Refusal(refusals.TOO_MANY_POINTS.format(points=len(terms.rule), options=len(options)))
    return Proposal(title, tuple(options), terms, now + terms.duration)


def _with_bias(options: list[Option], key: str, value: str) -> list[Option]:
    found = re.fullmatch(rf"(.+?)[\s:=]+[+x×*]?\s?(-?(?:{NUMBER}))(?:\s?(?:x|×|points?))?", value)
    if not found:
        raise Refusal(refusals.BAD_SETTING.format(key=key, value=value, hint=refusals.HINTS[key]))
    name, amount = match_option(found[1], [option.name for option in options]), to_number(found[2])

    def biased(option: Option) -> Option:
        return (
            replace(option, weight=amount)
            if key == "weight"
            else replace(option, head_start=amount)
        )

    return [biased(option) if option.name == name else option for option in options]
