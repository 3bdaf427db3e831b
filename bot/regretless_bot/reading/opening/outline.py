"""Which part of a message is the title, and which the options.

The plain forms are a title and then lines with bullets, one line with separators, or bare lines.
What stands beside the list is asked about, and so is an item that is unlike the others.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from regretless_bot.reading import lists
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.opening import asides, shapes, titles
from regretless_bot.reading.opening.items import check_count, options_among
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.opening.shapes import is_sentence
from regretless_bot.reading.options import (
    PICTURE,
    has_marks,
    is_link,
    read_items,
    read_option,
    with_notes,
    with_usual_marks,
    without_marks,
)
from regretless_bot.votes.spec import Option
from regretless_bot.wording import openings

_HEADING = re.compile(rf"^(?:options|choices|{role('options')})\s*:\s*", re.I)
_SENTENCE_END = rf"(?:{shapes.STOP}|^[^,;]*[^\W\d]{{3}}:(?=[^:]*$))\s+"
_ONE_NAME = r"\||^[^,]*, ?[0-9][^, ]*(?: [^, ]+){0,2}$"
"""A comma in a note, or before a house number or decimals."""
_MOST_SENTENCES = 12


@dataclass
class Outline:
    settings: SettingLines
    title: str = ""
    """Empty if the message has none."""
    is_english: bool = False

    def read(self, lines: list[str], *, is_titled: bool, starts_below: bool) -> list[Option]:
        check_count(lines)
        first, *body = titles.with_greeting(lines, self.settings.doubts)
        self.title, tail = titles.split_title(first)
        tail, *body = [_HEADING.sub("", line) for line in (tail, *body)]
        body = with_usual_marks(self._with_links(list(filter(None, body))))
        if not body and len(lists.split_somehow(tail, Doubts())) < 2:
            return [] if is_titled else read_items(self._in_prose(first))
        if tail and body and not self._starts_the_list(tail, body):
            self.title, tail = first, ""
        if self.title == first and not is_titled:
            self.title = titles.if_a_title(first, body, self.settings, starts_below)
            tail = "" if self.title else first
        body = [tail, *body] if tail else body
        if sum(has_marks(body)) > 1:
            return [read_option(line) for line in self._marked(body)]
        if listing := self._only_list(body, tail):
            items = self._one_line(listing)
            items += [line for line in body if line != listing and self._belongs(line, items)]
            return read_items(items)
        return [read_option(line) for line in self._bare(body)]

    def _starts_the_list(self, tail: str, body: list[str]) -> bool:
        """Or else what follows the title on its line is more of the title."""
        if _is_list(tail) or not (body[1:] or _is_list(body[0])) or has_marks([tail, *body])[0]:
            return not tail.endswith(":")
        if tail.endswith((*titles.QUESTION, ":", ")")) or not re.search(r"\w", tail):
            return False
        is_odd = any(has_marks(body)) or len(body) == 1 or shapes.stands_out(tail, body)
        if is_odd and not self.title.endswith(titles.QUESTION):
            return False
        readings = (openings.as_option(tail), True), (openings.as_title(tail), False)
        return self.settings.doubts.ask(openings.what_is(tail), *readings, likeliest=not is_odd)

    def _with_links(self, lines: list[str]) -> list[str]:
        """A link on a line of its own belongs to the name above it."""
        links = [is_link(line) for line in lines]
        noted = with_notes(lines, links)
        is_lone = sum(links) == 1 and links[-1] and not any(has_marks(noted))
        return lines if is_lone or len(noted) < 2 or (links[0] and links[1]) else noted

    def _belongs(self, text: str, names: list[str]) -> bool:
        """Asks about text beside the list. It likelier does if it is like the list's items."""
        is_alike = not is_sentence(text) and (text.isalpha() or not shapes.stands_out(text, names))
        return asides.is_an_option(text, self.settings, is_likely=is_alike)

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
            if at < start and (is_sentence(line) or len(line.split()) > 2 or is_link(line)):
                self.settings.remarks.append(line)
                asides.look_within(line, asides.guesses(line, self.settings), self.settings)
            elif start < at < end and not marks[at]:
                kept = with_notes([*kept, line], [False] * len(kept) + [self._is_note(line)])
            elif marks[at] or self._belongs(line, names):
                kept.append(line)
        return options_among(kept, self.settings, is_marked=True)

    def _is_note(self, line: str) -> bool:
        readings = (openings.as_note(line), True), (openings.as_option(line), False)
        is_likely = is_sentence(line) or line[0].islower()
        question = openings.without_bullet(line)
        return self.settings.doubts.ask(question, *readings, likeliest=is_likely)

    def _only_list(self, lines: list[str], tail: str) -> str:
        """The line that holds the options, if one does. Else each line is one, commas and all."""
        if len(lines) == 1:
            return lines[0]
        found = [line for line in lines if _is_list(line) and not re.search(_ONE_NAME, line)]
        if (
            not found
            or any(map(shapes.is_answer, found))
            or (len(found) > 1 and tail != found[0] and len(lines) > 2)
        ):
            return ""
        line = max(found, key=lambda each: len(lists.items_of(each)))
        pieces, others = lists.items_of(line), [other for other in lines if other != line]
        is_likely = line == tail or all(map(is_sentence, others))
        is_likely |= len(lines) == 2 and len(found) == 1 and line.count(",") > 1
        if not is_likely and line != lines[-1] and others[1:] and not pieces[3:]:
            return ""
        readings = (openings.as_several(pieces), line), (openings.as_one(line), "")
        question = openings.one_or_several(line)
        return self.settings.doubts.ask(question, *readings, likeliest=line if is_likely else "")

    def _one_line(self, line: str) -> list[str]:
        """In `I'm paying. Thai, Pizza. Be nice`, the list stands between two remarks."""
        lead, _, rest = _around_list(line)
        if lead and not asides.is_an_option(lead, self.settings, is_a_part=True):
            line = line.removeprefix(lead).strip()
        if rest and not asides.is_an_option(rest, self.settings, is_a_part=True):
            line = line.removesuffix(rest).rstrip(".!… ")
        items = lists.split_somehow(line, self.settings.doubts, is_english=self.is_english)
        if [": " in item for item in items] == [True] + [False] * len(items[1:]):
            label, _, name = items[0].partition(": ")
            is_kept = asides.is_an_option(label, self.settings, is_likely=True, is_a_part=True)
            items[0] = items[0] if is_kept else name
        return options_among(items, self.settings, is_marked=all(has_marks(items)))

    def _in_prose(self, line: str) -> list[str]:
        """`Shall we get pizza or sushi? I'm starving` is the title, and holds the options."""
        lead, listing, rest = _around_list(line)
        items = lists.items_of(listing.rstrip(".!?… "))
        check_count(items)
        while len(items) > 2 and is_sentence(items[0]) and f"{items[0]}," in listing:
            lead = items.pop(0)
        if len(items) < 2 or not (items[2:] or _is_list(listing) or re.search(lists.OR, listing)):
            return []
        self.settings.doubts.notes.append(openings.NO_QUESTION)
        words, usual = items[0].split(), max(len(item.split()) for item in items[1:])
        if len(words) > usual + (not items[-1][0].isdigit()):
            lead, items[0] = items[0], " ".join(words[-usual:])
        self.title = line if lead or rest or line.endswith(titles.QUESTION) else ""
        return options_among(items, self.settings, is_marked=True)

    def _bare(self, lines: list[str]) -> list[str]:
        gaps = [at for at, line in enumerate(lines) if at and line in self.settings.after_gap]
        if len(gaps) == 1 and len(lines) > 2:  # A paragraph of its own.
            loose = min(lines[gaps[0] :], lines[: gaps[0]], key=len)
            is_likely = len(loose) > 1 and not any(map(is_sentence, loose))
            lines = [
                line
                for line in lines
                if line not in loose
                or asides.is_an_option(line, self.settings, is_likely=is_likely)
            ]
        is_marked = all(re.match(PICTURE, line) for line in lines)
        return options_among(lines, self.settings, is_marked=is_marked)


def _is_list(line: str, least: int = 2) -> bool:
    """Not a sentence that happens to have a comma."""
    return sum(not is_sentence(item) for item in lists.items_of(line)) >= least


def _around_list(line: str) -> tuple[str, str, str]:
    """The part that is most like a list, and the sentences before and after it.

    A full stop between two names, as in `Prof. Almeida, Profa. Célia`, ends no sentence.
    """
    ends = [found.end() for found in re.finditer(_SENTENCE_END, lists.masked(line))]
    edges = [0, *ends[:_MOST_SENTENCES], len(line)]
    parts = [line[start:end].strip() for start, end in pairwise(edges)]
    at = max(range(len(parts)), key=lambda n: sum(_is_list(parts[n], k) for k in (2, 3)))
    lead, rest = " ".join(parts[:at]), " ".join(parts[at + 1 :])
    lead = lead if is_sentence(lead) and not _is_list(lead, 3) else ""
    is_said = is_sentence(rest.partition(",")[0]) or (parts[at][-1:] in "?!" and " " in rest)
    rest = rest if is_said and not _is_list(rest, 3) else ""
    listing = line.removeprefix(lead).removesuffix(rest).strip()
    return (lead, listing, rest) if len(lists.items_of(listing)) > 1 else ("", line, "")
