"""Rankings typed as lists, best first: one option a line, or with commas between them."""

import re
from collections import Counter
from dataclasses import dataclass, field

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.faults import Unreadable, listed, quoted
from regretless_bot.ballotfiles.formats.typed import cast_by, has_ranking_sign
from regretless_bot.ballotfiles.option_names import OptionNames, identity
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, tiers_by_place
from regretless_bot.votes.spelling import fold, tidy

_NUMBER = r"#?(\d{1,2})(?:(?:st|nd|rd|th)(?: choice| place)?(?: ?[:.)-])? |[.):](?!\d)| [-–] )"
_MARKED = re.compile(rf"(?:{_NUMBER}|[-*•] )\s*(.+)", re.IGNORECASE)
_BETWEEN = re.compile(r"[,;\t](?![^()]*\))|\s(?=\d{1,2}[.)]\s)|\sthen\s")
_LABELLED = re.compile(r"([^:,;]+)(?::(?!\d\d)|\s[-–]\s)\s*(.+)")


@dataclass
class _List:
    where: str
    label: str = ""
    items: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    """Of the items that are numbered."""

    def add(self, text: str) -> None:
        marked = _MARKED.fullmatch(text)
        self.items.append(marked[2] if marked else text)
        self.places += [int(marked[1])] if marked and marked[1] else []

    def repeats(self) -> bool:
        return len(set(map(identity, self.items))) < len(self.items)


def _lines(text: str) -> list[tuple[str, str, bool]]:
    """Where each stands, its text, and whether an empty or ruled line is above it."""
    lines, apart = [], True
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not fold(line).strip("-=_*,; ") or re.match(r"#(?!\d)", line):
            apart = True
        else:
            lines.append((f"line {number}", line, apart))
            apart = False
    return lines


def _run_across(lines: list[tuple[str, str, bool]]) -> bool:
    return 2 * sum(bool(_BETWEEN.search(line)) for _, line, _ in lines) > len(lines)


def _across(lines: list[tuple[str, str, bool]]) -> list[_List]:
    lists = []
    for where, line, _ in lines:
        labelled = _LABELLED.fullmatch(line)
        lists.append(found := _List(where, tidy(labelled[1]) if labelled else ""))
        for item in filter(fold, _BETWEEN.split(labelled[2] if labelled else line)):
            found.add(item.strip().strip('"') or item)
    return lists


def _down(lines: list[tuple[str, str, bool]]) -> list[_List]:
    """A list begins at a name, after an empty line, or where the numbers begin again."""
    marks = [_MARKED.fullmatch(line) for _, line, _ in lines]
    are_marked = 2 * sum(map(bool, marks)) >= len(lines)
    lists: list[_List] = []
    for (where, line, apart), mark in zip(lines, marks, strict=True):
        if line.endswith(":") or (are_marked and not mark):
            labelled = _LABELLED.fullmatch(line)
            if labelled and _MARKED.fullmatch(labelled[2]):  # "Ann: 1. Soup"
                lists.append(_List(where, tidy(labelled[1])))
                lists[-1].add(labelled[2])
            else:
                lists.append(_List(where, tidy(line.rstrip(":"))))
            continue
        if lists and mark and mark[1]:
            place, places = int(mark[1]), lists[-1].places
            apart = place in places and (apart or place != places[-1])
        if not lists or (apart and lists[-1].items):
            lists.append(_List(where))
        lists[-1].add(line)
    return lists


def _has_title(lists: list[_List]) -> bool:
    if len(lists) < 2 or len(lists[0].items) + bool(lists[0].label) > 1 or lists[0].places:
        return False
    later = {identity(item) for found in lists[1:] for item in found.items}
    return later.isdisjoint(map(identity, lists[0].items))


def _only_first_is_labelled(lists: list[_List]) -> bool:
    return len(lists) > 1 and [found for found in lists if found.label] == lists[:1]


def _reorders(lists: list[_List]) -> bool:
    """Headings do not come again below, and the parts of "Lee, Al" do not change places."""
    first, *others = lists[_has_title(lists) :]
    later = {identity(item) for found in others for item in found.items}
    shared = [item for item in first.items if identity(item) in later]
    placed = {(identity(x), n) for found in lists for n, x in enumerate(found.items)}
    moves = len({name for name, _ in placed}) < len(placed)
    if all(found.label for found in (first, *others)) and len(first.items) > 2:
        moves = True  # Under their names, voters may all agree.
    is_words = all(re.search(r"[^\W\d]", name) for name, _ in placed)
    return moves and is_words and (bool(first.label) or 2 * len(shared) > len(first.items))


def recognises(text: str) -> bool:
    lines = _lines(text)
    if not lines or any(has_ranking_sign(line) for _, line, _ in lines):
        return False
    if _run_across(lines):
        return _reorders(_across(lines))
    lists = _down(lines)
    lists = lists[_has_title(lists) :]
    longer = [found for found in lists if len(found.items) > 1]
    if len(lists) < 2 or not longer:
        return False
    if all(found.label or found.places for found in lists):
        return True
    if any(_BETWEEN.search(line) for _, line, _ in lines) and longer[0].repeats():
        return False
    if 2 * len(longer) <= len(lists) or any(found.repeats() for found in longer):
        raise RegretlessError(
            "the lines stand in groups. If each group is one voter's ranking, say --format lists. "
            "If each line is one voter's only choice, say --format typed."
        )
    return True


def _take_voters(lists: list[_List], parsed: ParsedFile) -> None:
    """A voter's name opens a list, and is found nowhere further down one."""
    bare = [found for found in lists if not found.label and not found.places and found.items]
    further = {identity(item) for found in lists for item in found.items[1:]}
    firsts = Counter(identity(found.items[0]) for found in lists if found.items)
    odd = [found for found in bare if identity(found.items[0]) not in further]
    once = [found for found in odd if firsts[identity(found.items[0])] == 1]
    names = listed([quoted(found.items[0]) for found in once])
    are_numbers = all(found.items[0].isdecimal() for found in odd)
    if odd and are_numbers and not any(map(str.isdecimal, further)):
        raise Unreadable(odd[0].where, "write a count as '3: Soup, Pie', or leave the number out.")
    if len(odd) == len(lists) < 2 * len(once) and len(further) > 1:
        for found in odd:
            found.label = tidy(found.items.pop(0))
        parsed.notes.append(f"Read as voters' names, not as options: {names}.")
    elif once and len(lists) > 1:
        parsed.notes.append(f"Counted as options: {names}. Put a colon after a voter's name.")


def read(text: str) -> ParsedFile:
    lines, names = _lines(text), OptionNames()
    parsed = ParsedFile("lists of options, best first", free_text="lists", has_signs=False)
    lists = _across(lines) if _run_across(lines) else _down(lines)
    if _has_title(lists):
        first = lists.pop(0)
        parsed.title = tidy(first.label or "".join(first.items))
    elif _only_first_is_labelled(lists) and lines[1][2] and lists[0].label == tidy(lines[0][1]):
        parsed.title, lists[0].label = lists[0].label, ""
    if parsed.title:
        parsed.notes.append(f"{lines[0][0]}: {quoted(parsed.title)} is read as a heading.")
    _take_voters(lists, parsed)
    for found in lists:
        if not found.items:
            raise Unreadable(
                found.where,
                f"{quoted(found.label)} is not numbered, and has no list under it. Number an "
                "option, or put # before a comment.",
            )
        if 0 < len(found.places) < len(found.items):
            raise Unreadable(found.where, "number all of a list's options, or none of them.")
        if any(map(has_ranking_sign, found.items)):
            raise Unreadable(found.where, "a list takes no > or =. Give tied options one number.")
        options = [x for (x,) in names.ranking([[item] for item in found.items], found.where)]
        tiers = tiers_by_place(zip(found.places or range(len(options)), options, strict=True))
        parsed.cast.append(cast_by(found.label, CastRanking(found.where, tiers)))
    names.hand_to(parsed)
    return parsed
