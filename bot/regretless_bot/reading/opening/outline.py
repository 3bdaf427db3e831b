"""Which part of a message is the title, and which the options.

The plain forms are a title and then one line with commas, lines with bullets, or bare lines.
Whatever is in none of them, or is unlike the other items, is asked about.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from regretless_bot.limits import MAX_OPTION_NAME
from regretless_bot.reading import lists
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.opening import asides, shapes
from regretless_bot.reading.opening.items import check_count, is_option, options_among
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.opening.shapes import TOPIC, Trait, is_sentence, traits
from regretless_bot.reading.opening.titles import QUESTION, split_title, with_greeting
from regretless_bot.reading.options import (
    has_marks,
    is_link,
    read_items,
    read_option,
    with_notes,
    without_marks,
)
from regretless_bot.votes.spec import Option
from regretless_bot.wording import openings

_HEADING = re.compile(rf"^(?:options|choices|{role('options')})\s*:\s*", re.I)
_SENTENCE_END = re.compile(rf"(?:{shapes.STOP}|^[^,;]*[^\W\d]{{3}}:(?=[^:]*$))\s+")
_MOST_SENTENCES = 12


@dataclass
class Outline:
    settings: SettingLines
    title: str = ""
    """Empty if the message has none."""

    def read(self, lines: list[str], *, is_titled: bool, starts_below: bool) -> list[Option]:
        """A text that `starts_below` its command more likely lacks a title."""
        check_count(lines)
        first, *body = with_greeting(lines, self.settings.doubts)
        self.title, tail = split_title(first)
        tail, *body = [_HEADING.sub("", line) for line in (tail, *body)]
        body = _with_usual_marks(self._with_links(list(filter(None, body))))
        has_list = body or len(lists.split_somehow(tail, Doubts())) > 1
        if not (has_list or is_titled) and (found := self._in_prose(first)):
            return read_items(found)
        if tail and body and not self._is_listed(tail, body):
            self.title, tail = first, ""
        if body and self.title == first and not is_titled:
            body = self._if_untitled(first, body, starts_below)
        body = [tail, *body] if tail else body
        if sum(has_marks(body)) > 1:
            return [read_option(line) for line in self._marked(body)]
        if len(body) == 1:
            return read_items(self._one_line(body[0]))
        return [read_option(line) for line in self._bare(body, tail)]

    def _is_listed(self, tail: str, body: list[str]) -> bool:
        """Whether what follows the title on its line starts the list, or is more of the title."""
        has_list = len(body) > 1 or _is_list(body[0])
        if not has_list or all(has_marks([tail, *body])):
            return True
        if tail.endswith((*QUESTION, ":", ")")) or not re.search(r"\w", tail):
            return False
        if _is_list(tail):
            return True
        is_odd = any(has_marks(body)) or len(body) == 1 or shapes.stands_out(tail, body)
        if is_odd and not self.title.endswith(QUESTION):
            return False
        if is_odd and (is_sentence(tail) or asides.KEYED.fullmatch(tail)):
            return not any(has_marks(body)) or Trait.VOTING in traits(tail)
        readings = (openings.as_option(tail), True), (openings.as_title(tail), False)
        return self.settings.doubts.ask(openings.what_is(tail), *readings, likeliest=not is_odd)

    def _if_untitled(self, first: str, body: list[str], starts_below: bool) -> list[str]:
        """The list, with the first line in it if that is no title."""
        is_marked = has_marks([first, *body])[0]
        if not is_marked and (
            re.search(r"[?？؟]|[:：]$", first)
            or len(first) > MAX_OPTION_NAME
            or any(has_marks(body))
            or (len(body) == 1 and not _is_list(first))
            or (not starts_below and len(first.split()) > 2 and not re.search(lists.AND, first))
            or all(Trait.PICTURE in traits(line) & ~traits(first) for line in body)
            or (re.search(TOPIC, first) and not any(re.search(TOPIC, line) for line in body))
        ):
            return body
        is_alike = starts_below and len(first.split()) <= len(body[0].split()) + 1
        readings = (openings.as_title(first), True), (openings.as_option(first), False)
        is_likely = not (is_marked or is_alike or len(body) == 1)
        if self.settings.doubts.ask(openings.what_is(first), *readings, likeliest=is_likely):
            return body
        self.title = ""
        return [first, *body]

    def _with_links(self, lines: list[str]) -> list[str]:
        """A link on a line of its own belongs to the name above it."""
        links = [is_link(line) for line in lines]
        if all(links) or not any(links):
            return lines
        above = links.index(False)
        noted = with_notes(lines[above:], links[above:])
        is_lone = sum(links) == 1 and not any(has_marks(noted)) and (links[0] or links[-1])
        if is_lone or len(noted) < 2:
            return lines  # It stands out, and is asked about.
        self.settings.remarks += lines[:above]
        return noted

    def _marked(self, lines: list[str]) -> list[str]:
        """Bullets say what the options are. Sentences above them are the description."""
        marks = has_marks(lines)
        start, end = marks.index(True), len(marks) - marks[::-1].index(True)
        if start and not all(marks[start:end]):
            readings = (openings.BULLETS_ARE_NOTES, True), (openings.BULLETS_ARE_OPTIONS, False)
            if self.settings.doubts.ask(openings.without_bullet(lines[0]), *readings):
                return with_notes(without_marks(lines), marks)
        names = [name for name, mark in zip(without_marks(lines), marks, strict=True) if mark]
        kept: list[str] = []
        for at, line in enumerate(lines):
            if marks[at]:
                kept.append(line)
            elif at < start and (is_sentence(line) or len(line.split()) > 2):
                self.settings.remarks.append(line)
                asides.look_within(line, asides.guesses(line, self.settings), self.settings)
            elif start < at < end:
                kept = with_notes([*kept, line], [False] * len(kept) + [self._is_note(line)])
            elif is_option(line, self.settings, is_name=not shapes.stands_out(line, names)):
                kept.append(line)
        return options_among(kept, self.settings, is_marked=True)

    def _is_note(self, line: str) -> bool:
        readings = (openings.as_note(line), True), (openings.as_option(line), False)
        is_likely = is_sentence(line) or line[0].islower()
        question = openings.without_bullet(line)
        return self.settings.doubts.ask(question, *readings, likeliest=is_likely)

    def _one_line(self, line: str) -> list[str]:
        """In `I'm paying. Thai, Pizza. Be nice`, the list stands between two remarks."""
        lead, listing, rest = _around_list(line)
        if _is_list(listing) and not _is_list(lead) and not _is_list(rest, 3):
            if lead and not is_option(lead, self.settings):
                line = line.removeprefix(lead).strip()
            if rest and not is_option(rest, self.settings):
                line = line.removesuffix(rest).rstrip(".!… ")
        items = lists.split_somehow(line, self.settings.doubts)
        is_marked = all(has_marks(items)) or bool(re.search(r" \| |;", line))
        if (
            is_marked
            and items
            and len(pieces := items[-1].split(", ", 1)) > 1
            and is_sentence(pieces[1])
        ):
            items[-1] = items[-1] if is_option(pieces[1], self.settings) else pieces[0]
        return options_among(items, self.settings, is_marked=is_marked)

    def _in_prose(self, line: str) -> list[str]:
        """`Shall we get pizza or sushi? I'm starving` is the title, and holds the options."""
        lead, listing, rest = _around_list(line)
        items = lists.items_of(listing.rstrip(".!?… "))
        check_count(items)
        while len(items) > 2 and is_sentence(items[0]) and f"{items[0]}," in listing:
            lead = items.pop(0)
        if len(items) < 2 or not (_is_list(listing) or re.search(lists.OR, listing)):
            return []
        self.settings.doubts.notes.append(openings.NO_QUESTION)
        items = options_among(items, self.settings, is_marked=True)
        words, usual = items[0].split(), max(len(item.split()) for item in items[1:] or items)
        if len(words) > usual + (not re.search(r"^[0-9]", items[-1])):
            lead, items[0] = items[0], " ".join(words[-usual:])
        self.title = line if lead or rest or line.endswith(QUESTION) else ""
        return items

    def _bare(self, lines: list[str], tail: str) -> list[str]:
        """One option a line. A line that is a list itself is in no plain form."""
        items: list[str] = []
        for line in lines:
            others = [other for other in lines if other is not line]
            is_name = line.count(", ") == 1 and line not in (tail, lines[-1]) and others[1:]
            has_note_or_number = re.search(r"\||^[^,]*, ?[0-9][^,]*$", line)
            if is_name or has_note_or_number or shapes.is_answer(line) or not _is_list(line):
                items.append(line)
                continue
            pieces = lists.items_of(line)
            is_likely = line == tail or all(len(lists.items_of(o)) < len(pieces) for o in others)
            is_likely &= line == tail or len(pieces) > 2 or len(others) == 1
            readings = (openings.as_several(pieces), True), (openings.as_one(line), False)
            question = openings.one_or_several(line)
            is_split = self.settings.doubts.ask(question, *readings, likeliest=is_likely)
            items += lists.items_of(line) if is_split else [line]
        gaps = [at for at, item in enumerate(items) if at and item in self.settings.after_gap]
        if len(gaps) == 1 and len(items) > 2:  # A paragraph of its own.
            loose = min(items[gaps[0] :], items[: gaps[0]], key=len)
            beside = [
                text for text in loose if not is_option(text, self.settings, is_name=len(loose) > 1)
            ]
            items = [item for item in items if item not in beside]
        return options_among(items, self.settings, is_marked=False)


def _is_list(line: str, least: int = 2) -> bool:
    """Not a sentence that happens to have a comma."""
    items = lists.items_of(line)
    return len(items) >= least and sum(not is_sentence(item) for item in items) >= least - 1


def _around_list(line: str) -> tuple[str, str, str]:
    """The sentence that is most like a list, and what stands before and after it."""
    ends = [0, *(found.end() for found in _SENTENCE_END.finditer(lists.masked(line)))]
    parts = [line[a:b].strip() for a, b in pairwise([*ends[:_MOST_SENTENCES], len(line)])]
    at = max(range(len(parts)), key=lambda n: sum(_is_list(parts[n], k) for k in (2, 3)))
    return " ".join(parts[:at]), parts[at], " ".join(parts[at + 1 :])


def _with_usual_marks(lines: list[str]) -> list[str]:
    """`⚽ Ann`, `Option A: Ann` and `1 Ann` are marked too, if their fellows are."""
    pictures = {line.partition(" ")[0] for line in lines}
    if len(pictures) == 1 and lines[1:] and Trait.PICTURE in traits(lines[0]) and " " in lines[0]:
        return [f"- {line.partition(' ')[2]}" for line in lines]
    labelled = [line for line in lines if re.match(r"[^\W\d]{4,} (?:[0-9]|[A-Z]): ", line)]
    if labelled[1:]:
        return [f"- {line}" if line in labelled else line for line in lines]
    names = [line.removeprefix(f"{number} ") for number, line in enumerate(lines, 1)]
    is_counted = all(
        name != line and name[0].isalpha() for name, line in zip(names, lines, strict=True)
    )
    is_amount = any(re.match(rf"{shapes.TIME}|\d+ {lists.MONTH}", line) for line in lines)
    if is_counted and not is_amount and len({name[:3].lower() for name in names}) == len(lines) > 2:
        return [f"- {name}" for name in names]  # Unlike "1 night", "2 nights", "3 nights".
    return lines
