"""A roll without a header: a person on each line, or several in a row."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regretless_bot.reading.lexicons import role
from regretless_bot.reading.options import without_marks
from regretless_bot.reading.rolls.people import (
    ADDRESS,
    BadRoll,
    People,
    addresses_in,
    name_in,
    number_in,
)
from regretless_bot.wording import roll_reading as wording
from regretless_bot.wording.text import clip

_TO = re.compile(rf"(?i)\s*(?:to|b?cc|{role('mail to')}) ?: *")
_WHOLE = r'"[^"]{0,200}"|“[^”]{0,200}”|<[^<>]{0,300}>|\([^()]{0,200}\)'
_DECIMAL_COMMA = r"(?<=[ ×])\d{1,6},\d{1,4}(?!\S)"
_COMMAS = ",，、،"
_AND = re.compile(rf"(?i)({_WHOLE})|\s(?:and|&|{role('and')})\s")
_PHONE = re.compile(r"\+?(?:[ ()/-]*\d){7,}")
_TIMES = re.compile(r"(.+) ([x×] ?[\d.,]+)")
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]@]{1,30})[)\]]")
_AFTER_DASH = re.compile(r"(?: [-–—]|:) ([^-–—:@]{1,30})$")
_SAMPLE = 21


def first_cells(lines: Sequence[str]) -> list[list[str]]:
    """Enough to find a header by."""
    return [_cut(line[:2000], "\t;|,") for line in lines[:_SAMPLE]]


def read_lines(lines: Sequence[str], people: People, in_chat: bool) -> None:
    start = len(people.found)
    if lines and _TO.match(lines[0]):  # A mail's header is folded wherever it has a space.
        lines = [_TO.sub("", line, 1) for line in re.split(r"\n(?![ \t])", "\n".join(lines))]
        lines = [" ".join(line.split()) for line in lines]
    if len(lines) > 1 and "@" not in lines[0] and all("@" in line for line in lines[1:]):
        first, second = map(len, first_cells(lines[:2]))
        if first == second > 1 and not any(map(str.isdigit, lines[0])):
            people.ignore(lines[0])  # Headings that are not known.
            lines = lines[1:]
        elif len(lines) > 2 and not lines[0].rstrip().endswith(":"):
            people.note(wording.ONE_PERSON.format(text=clip(lines[0].strip(" \t,;"), 60)))
    for line in without_marks([line.strip() for line in lines]):
        count = len(addresses_in(line))
        if line.endswith(":") and not count:
            people.ignore(line)
        elif "\t" in line:
            read_row(_cut(line, "\t"), people)
        elif count > 1 or (in_chat and (len(lines) == 1 or not count)):
            _read_list(line, people, in_chat)
        elif len(lines) == 1 and not count and _is_a_list(line):
            people.note(wording.SEVERAL_ON_A_LINE)
            _read_list(line, people, in_chat)
        else:
            if not count and len(_cut(line, _COMMAS)) > 2 and _is_a_list(line):
                people.note(wording.ONE_PERSON.format(text=clip(line, 60)))
            _read_person(_cells(line), people)
    if not in_chat:
        _pair_up(people, start)


def read_row(cells: Sequence[str], people: People) -> None:
    """Of a sheet. One that holds only addresses is a list."""
    if len(cells) == 1 or all(map(addresses_in, cells)):
        for cell in cells:
            if len(addresses_in(cell)) > 1:
                _read_list(cell, people, in_chat=False)
            else:
                _read_person([cell], people)
    else:
        _read_person(cells, people)


def _cut(line: str, signs: str) -> list[str]:
    pieces = re.findall(rf"(?:{_WHOLE}|{_DECIMAL_COMMA}|[^{signs}])++", line)
    return list(filter(None, map(str.strip, pieces)))


def _is_a_list(line: str) -> bool:
    pieces = _cut(line, f";{_COMMAS}")
    return (len(pieces) > 2 or len(_cut(line, ";")) > 1) and not any(map(number_in, pieces))


def _cells(line: str) -> list[str]:
    """Commas part a name from an address or a number, and not `Smith` from `John`."""
    if len(cells := _cut(line, ";|")) > 1:
        return cells
    joined: list[str] = []
    was_name = False
    for cell in _cut(line.rstrip(";"), ","):
        is_name = not (ADDRESS.fullmatch(cell) or _PHONE.fullmatch(cell))
        is_name = is_name and number_in(cell) is None
        goes_on = is_name and was_name and (" " + cell in line or "@" in cell)
        joined.append(f"{joined.pop()}, {cell}" if goes_on else cell)
        was_name = is_name and "@" not in cell
    return joined


def _read_list(line: str, people: People, in_chat: bool) -> None:
    if in_chat:
        line = _AND.sub(lambda found: found[1] or ",", line)
    # Where semicolons part the addresses, a comma is part of a name.
    parts = _cut(line, ";")
    for part in parts:
        is_one = len(parts) > 1 and len(addresses_in(part) or ([] if in_chat else [part])) == 1
        pieces = [part] if is_one else _cut(part, _COMMAS)
        has_address = [bool(addresses_in(piece)) for piece in pieces]
        if not in_chat and len(set(has_address)) > 1:
            people.note(wording.SEVERAL_ON_A_LINE)
            if has_address == [False, True] * (len(pieces) // 2):
                pieces = list(map(", ".join, zip(pieces[::2], pieces[1::2], strict=True)))
        for piece in pieces:
            is_several = len(addresses_in(piece)) > 1
            for each in ADDRESS.sub(r"\g<0>\n", piece).splitlines() if is_several else [piece]:
                _read_person(_cells(each), people)


def _read_person(cells: Sequence[str], people: People) -> None:
    """A name comes before its weight, and what follows an address is no part of a name."""
    whole = " ".join(cells)
    if len(cells) == 1 and (times := _TIMES.fullmatch(whole)):
        cells = times.groups()
    cells = [part for cell in cells for part in _weight_apart(cell)]
    names: list[str] = []
    weights: list[float] = []
    has_address = False
    for cell in cells:
        name_in(cell)  # Refuses what is nearly an address.
        found = list(ADDRESS.finditer(cell)) if "@" in cell else []
        parts = [cell[: found[-1].end()], cell[found[-1].end() :]] if found else [cell]
        for part in parts:
            text = name_in(part if part is parts[0] else part.strip(" \"'.,:-–—"))
            is_alone = len(cells) == 1 and not found
            if not text:
                pass
            elif is_alone or "@" in part:
                names.append(text)
            elif _PHONE.fullmatch(text):
                people.ignore(text)
            elif (weight := number_in(cell if text == cell else text)) is not None:
                if names or has_address:
                    weights.append(weight)
                else:
                    people.ignore(text)
            elif names and (has_address or weights):
                people.ignore(text)
            else:
                names.append(text)
            has_address |= "@" in part and bool(found)
    if len(weights) > 1:
        raise BadRoll(wording.TWO_NUMBERS.format(text=clip(whole, 80)))
    if weights and not re.search(r"[x×>] ?[\d.,]+$", whole):
        people.note(wording.NUMBERS_ARE_WEIGHTS)
    if len(names) > 1:
        people.note(wording.NAMES_JOINED)
    if names or has_address:
        people.add(" ".join(names), addresses_in(whole), *weights)
    else:
        people.ignore(whole)


def _weight_apart(cell: str) -> list[str]:
    """`Ann (2 votes)` and `Ann - 2 votes`. `Ann (2)` may be the second Ann."""
    for found in (*_BRACKETS.finditer(cell), *_AFTER_DASH.finditer(cell)):
        if any(map(str.isalpha, found[1])) and number_in(found[1]) is not None:
            return [cell[: found.start()] + cell[found.end() :], found[1]]
    return [cell]


def _pair_up(people: People, start: int) -> None:
    """A name on one line and its address on the next, all the way down."""
    names, addresses = people.found[start::2], people.found[start + 1 :: 2]
    if len(names) != len(addresses) or len(names) < 2:
        return
    if not any(each.address for each in names) and not any(each.name for each in addresses):
        people.found[start:] = [
            replace(named, address=other.address)
            for named, other in zip(names, addresses, strict=True)
        ]
        people.note(wording.PAIRED)
