"""Lines among the options that are no options: links, notes, and remarks for the description."""

import re
from dataclasses import dataclass

from regretless_bot.reading import lists
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.languages import role
from regretless_bot.reading.options import read_option, with_notes, without_marks
from regretless_bot.wording import openings
from regretless_bot.wording.text import Text

FULL_STOP = (".", "!", ":", "…", "。", "！", "：")
REPLY = r"(?:please )?(?:let (?:me|us) know|tell (?:me|us)|answers?|reply|respond|decide|vote|rsvp)"
UNTIL = role("until")
CALL = rf"\b(?:{REPLY} (?:by|before|until)|{role('reply')},?(?: {role('please')},?)? {UNTIL}) "
_ASIDE = re.compile(rf"(?:please|pls|thanks|thank you|p\.?s|btw|fyi|{role('please')})\b", re.I)


@dataclass
class Remarks:
    doubts: Doubts
    found: list[str]

    def with_links(self, lines: list[str]) -> list[str]:
        """A link on a line of its own belongs to the name above it."""
        links = [is_link(line) for line in lines]
        if all(links) or not any(links):
            return lines
        above = links.index(False)
        noted = with_notes(lines[above:], links[above:])
        readings: list[tuple[Text, tuple[list[str], list[str]]]]
        readings = [(openings.LINKS_ARE_NOTES, (lines[:above], noted))]
        if not any(has_marks(noted)) and (above or len(noted) < 2 or sum(links) < 2):
            link, names = lines[links.index(True)], [x for x in lines if not is_link(x)]
            readings = readings * (len(noted) > 1 and sum(links) > above)
            if sum(links) == 1:
                readings.append((openings.as_remark(link), ([link], names)))
            readings.append((openings.LINKS_ARE_OPTIONS, ([], lines)))
        remarks, lines = self.doubts.ask(openings.WHOSE_LINK, *readings)
        self.found += remarks
        return lines

    def without_remarks(self, lines: list[str]) -> list[str]:
        """Sentences above and below the list, and lines that lack the bullet of the others."""
        marked = has_marks(lines)
        if sum(marked) < 2:
            for edge in (0, -1):
                while len(lines) > 1 and self._is_remark(lines[edge], lines):
                    self.found.append(lines.pop(edge))
            return lines
        start, end = marked.index(True), len(marked) - marked[::-1].index(True)
        if not all(marked[start:end]):
            return self._with_lines_between(lines, marked)
        if start and all(is_sentence(line, words=3) for line in lines[:start]):
            self.found += lines[:start]
            lines, start, end = lines[start:], 0, end - start
        if not (loose := lines[:start] + lines[end:]):
            return lines
        readings = [
            (openings.as_option(loose[0]), (list[str](), lines)),
            (openings.as_remark(loose[0]), (loose, lines[start:end])),
        ]
        is_remark = any(map(is_sentence, loose))
        remarks, lines = self.doubts.ask(
            openings.without_bullet(loose[0]), *readings, likeliest=readings[is_remark][1]
        )
        self.found += remarks
        return lines

    def _with_lines_between(self, lines: list[str], marked: list[bool]) -> list[str]:
        start = marked.index(True)
        loose = lines[marked.index(False, start)]
        below = with_notes(lines[start:], [not mark for mark in marked[start:]])
        readings = [
            (openings.as_option(loose), (list[str](), lines)),
            (openings.as_note(loose), (lines[:start], below)),
        ]
        if start:
            readings.append(
                (openings.BULLETS_ARE_NOTES, ([], with_notes(without_marks(lines), marked)))
            )
        is_note = is_sentence(loose) or loose[0].islower()
        remarks, lines = self.doubts.ask(
            openings.without_bullet(loose), *readings, likeliest=readings[is_note][1]
        )
        self.found += remarks
        return lines

    def _is_remark(self, line: str, lines: list[str]) -> bool:
        """Among lines without bullets, only one that stands out from the rest may be."""
        others = [read_option(other).name for other in lines if other is not line]
        if line.endswith(":") and line is lines[0] and not any(o.endswith(":") for o in others):
            return True
        if len(others) < 2 or read_option(line).note:
            return False
        usual = sorted(len(other.split()) for other in others)[len(others) // 2]
        stops = sum(other.endswith(FULL_STOP) for other in others)
        is_aside = _ASIDE.match(line) or re.search(CALL, line, re.I)
        stands_out = is_aside or (
            is_sentence(line, words=3)
            and len(line.split()) > usual
            and (
                len(line.split()) > max(3 if line is lines[0] else 4, 2 * usual + 1)
                or (line.endswith(FULL_STOP) and 2 * stops < len(others))
            )
        )
        return bool(stands_out) and self.doubts.ask(
            openings.what_is(line),
            (openings.as_remark(line), True),
            (openings.as_option(line), False),
        )


def has_marks(lines: list[str]) -> list[bool]:
    return [bare != line for bare, line in zip(without_marks(lines), lines, strict=True)]


def is_link(line: str) -> bool:
    return bool(re.fullmatch(lists.LINK, line))


def is_sentence(line: str, words: int = 2) -> bool:
    """Not a name such as `The Lord of the Rings`."""
    _, *later = line.split()
    is_running_text = 2 * sum(word[0].islower() for word in later) > len(later) >= words - 1
    is_uncased = len(later) > 3 and line.lower() == line.upper()
    return is_running_text or is_uncased or line.endswith(FULL_STOP) or bool(_ASIDE.match(line))
