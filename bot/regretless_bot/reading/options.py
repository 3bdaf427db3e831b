"""Options, one a line: their bullets, numbers and notes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.reading import lists
from regretless_bot.votes.spec import Option, check_options
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import openings, refusals
from regretless_bot.wording.text import Text

_BULLET = re.compile(r"(?:[-*+–—]\s+(?:\[ ?\]\s+)?|[•·▪▫◦‣●○☐]\ufe0f?\s*|-(?=[^\W\d]))")
_RANGE = r"[-–—/]?[0-9]|\s?(?:[-–—/&+]|to|bis|and|und)\s?[0-9]{1,2}\.(?![0-9])"  # 2.-4. April
_NUMBERING = re.compile(
    rf"\(?(?:([0-9]{{1,2}})(?:\.(?!{_RANGE})|\)|\s?[-:]\s(?![0-9])|\ufe0f?\u20e3)|([a-zA-Z])[.)]\s)\s*"
)
PICTURE = r"[^\w\s\x00-\u20cf]"
_NOTE = re.compile(r"\s*\|\s*|(?<=.):?\s+(?:[-–—]\s+)?(?=https?://|www\.)")


def without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def without_marks(lines: Sequence[str]) -> list[str]:
    """Numbers go only if they count the lines: `1. FC Köln`, `J. Smith` and `2. May` are names."""
    marks = {index: found for index, line in enumerate(lines) if (found := _NUMBERING.match(line))}
    bare = [
        line[marks[index].end() :] if index in marks else without_bullet(line)
        for index, line in enumerate(lines)
    ]
    marked = [index for index, line in enumerate(lines) if bare[index] != line]
    numbers = [int(m[1]) if m[1] else ord(m[2].lower()) - ord("a") + 1 for m in marks.values()]
    places = [marked.index(index) + 1 for index in marks]
    names = [fold(bare[index]) for index in marked]
    is_distinct = len(set(names)) == len(names)
    if any(re.match(lists.MONTH, bare[index]) for index in marks):
        is_counting = numbers == places and is_distinct
    elif numbers == places:
        is_counting = len(set(names)) > 1
    else:  # With a slip, or copied from further down a card.
        is_counting = is_distinct and all(mark[1] for mark in marks.values())
        is_alike = len({name.partition(" ")[0] for name in names}) == 1
        is_counting &= len(set(numbers)) == len(numbers) or (
            len(marked) == len(lines) and not is_alike
        )
    return bare if is_counting and len(marked) > 1 else [without_bullet(line) for line in lines]


def read_option(line: str) -> Option:
    line = re.sub(r" \((https?://\S+)\)$", r" \1", line)
    name, *note = _NOTE.split(line.rstrip(",;").strip("| "), maxsplit=1)
    return Option(name, "".join(note))


def read_items(items: Sequence[str]) -> list[Option]:
    """The items of a list on one line, where quotation marks only hold a name together."""
    options = map(read_option, without_marks(items))
    return [replace(option, name=lists.unquoted(option.name)) for option in options]


def without_repeats(options: Sequence[Option]) -> tuple[list[Option], tuple[str, ...]]:
    """And the names that were repeated. `Friday | 18:00` does not repeat `Friday | 20:00`."""
    kept: dict[tuple[str, str], Option] = {}
    repeats: dict[str, None] = {}
    for option in options:
        if fold(option.name):
            first = kept.setdefault((fold(option.name), fold(option.note)), option)
            repeats |= {} if first is option else {first.name: None}
    uses = Counter(name for name, _ in kept)
    named = [
        _named_by_note(option, number) if uses[name] > 1 and note else option
        for number, ((name, note), option) in enumerate(kept.items(), 1)
    ]
    distinct = {fold(option.name): option for option in named}
    return list(distinct.values()), tuple(repeats)


def _named_by_note(option: Option, number: int) -> Option:
    name = f"{option.name} – {option.note}"
    if len(name) > limits.MAX_OPTION_NAME or re.search(lists.LINK, option.note):
        return replace(option, name=f"{option.name} ({number})")
    return replace(option, name=name, note="")


def ways_to_add(line: str) -> list[list[str]]:
    """What one line after /add may list, the likeliest first."""
    items, mark = lists.items_of(line), _NUMBERING.match(line)
    is_one_entry = not any(map(_NUMBERING.match, items[1:]))
    if mark and mark[1] and is_one_entry and not re.match(lists.MONTH, line[mark.end() :]):
        as_on_card = line[mark.end() :].replace(" – ", " | ", 1)
        if int(mark[1]) > 1:
            return [[as_on_card]]
        return [[line]] if line.endswith("|") else [[line], [as_on_card]]  # 1. FC Köln
    if "|" in line:
        return [[line]]
    pieces = [piece for item in items for piece in lists.cut(item, lists.AND)]
    has_commas = len(lists.cut(line, "[,，、،]")) > 1
    if re.search(f"[;；؛]|^(?:{lists.QUOTED})", line) or not (has_commas or " " in line):
        return [items]
    ways = [items, pieces, [line]] if has_commas or mark else [[line], pieces]
    return [way for index, way in enumerate(ways) if way not in ways[:index]]


def with_notes(lines: Sequence[str], is_note: Sequence[bool]) -> list[str]:
    """Each note joins the line above it."""
    joined: list[str] = []
    for line, belongs_above in zip(lines, is_note, strict=True):
        if belongs_above and joined:
            joined[-1] += f" {line}" if read_option(joined[-1]).note else f" | {line}"
        else:
            joined.append(line)
    return joined


def has_marks(lines: list[str]) -> list[bool]:
    return [bare != line for bare, line in zip(without_marks(lines), lines, strict=True)]


def with_usual_marks(lines: list[str]) -> list[str]:
    """`⚽ Ann`, `Option A: Ann` and `1 Ann` are marked too, if their fellows are."""
    labelled = [line for line in lines if re.match(r"[^\W\d]{4,} (?:[0-9]|[A-Z]): ", line)]
    if labelled[1:]:
        return [f"- {line}" if line in labelled else line for line in lines]
    marks, names = ([line.partition(" ")[side] for line in lines] for side in (0, 2))
    is_pictured = len(set(marks)) == 1 < len(lines) and re.match(PICTURE, marks[0]) and all(names)
    is_counted = marks == [str(number + 1) for number in range(len(lines))]
    # Unlike "1 night", "2 nights", "3 nights".
    is_counted &= len({name[:3].lower() for name in names if name[:1].isalpha()}) == len(lines) > 2
    is_counted &= not any(re.match(f"{lists.MONTH}|{lists.UNIT}", name) for name in names)
    return [f"- {name}" for name in names] if is_pictured or is_counted else lines


def is_link(line: str) -> bool:
    return bool(re.fullmatch(lists.LINK, line))


def read_options(text: str) -> tuple[Option, ...]:
    """The options after /add, in the likeliest of their `option_readings`."""
    lines = [tidy(line) for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        options = read_items(ways_to_add(lines[0])[0])
    else:
        links = [is_link(line) for line in lines]
        noted = lines if all(links[:1]) else with_notes(lines, links)
        options = [read_option(line) for line in without_marks(noted)]
    options, _ = without_repeats(options)
    if not options:
        raise Refusal(refusals.ADD_WHAT)
    check_options(options)
    return tuple(options)


def option_readings(text: str) -> list[tuple[Text, str]]:
    """Empty if /add's text is plain. Else each reading's label, and a plain text that means it."""
    ways = ways_to_add(tidy(text)) if len(text.strip().splitlines()) == 1 else []
    readings = [
        (openings.as_several(way), "\n".join(way))
        if len(way) > 1
        else (openings.as_one(way[0]), f"{way[0]} |")
        for way in ways
        if way
    ]
    return readings if len(readings) > 1 else []
