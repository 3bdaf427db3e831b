"""Which part of a message is the title, which the description, and which the options."""

import re
from dataclasses import dataclass, field

from regretless_bot.limits import Refusal
from regretless_bot.reading import lists
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.languages import role
from regretless_bot.reading.opening.remarks import (
    FULL_STOP,
    Remarks,
    has_marks,
    is_link,
    is_sentence,
)
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.options import (
    read_items,
    read_option,
    without_marks,
)
from regretless_bot.votes.spec import Option
from regretless_bot.wording import openings

_QUESTION = ("?", "？", "؟")
_LIST_HEADING = re.compile(rf"^(?:options|choices|{role('options')})\s*:\s*", re.I)


class NoTitle(Refusal): ...


@dataclass
class Outline:
    doubts: Doubts
    settings: SettingLines
    title: str = ""
    remarks: list[str] = field(default_factory=list)

    def read(self, lines: list[str]) -> list[Option]:
        """Fills in the title and the remarks, and returns the options."""
        options = self._read(lines)
        self.settings.look_within(self.title, self.remarks)
        return options

    def _read(self, lines: list[str]) -> list[Option]:
        first, *body = self._with_greeting(lines)
        body = [rest for line in body if (rest := _LIST_HEADING.sub("", line))]
        if not first.endswith(_QUESTION) and body and all(has_marks([first, *body])):
            raise NoTitle(openings.NO_TITLE)
        self.title, tail = self._split_title(first, is_alone=not body)
        body = self.settings.sift(body, beside=lists.items_of(tail))
        if tail and body:
            tail = self._tail_above_lines(first, tail, body)
        if not tail and not body and len(lists.cut(first, "[,;،、，]")) > 1 and "?" not in first:
            raise NoTitle(openings.NO_TITLE)
        if tail:
            return self._list_among(first, tail, body) if body else self._one_line(tail)
        remarks = Remarks(self.doubts, self.remarks)
        body = remarks.without_remarks(remarks.with_links(body))
        if len(body) == 1:
            return self._one_line(body[0])
        if line := _list_within(body):
            return self._list_among(first, line, body)
        return [read_option(line) for line in without_marks(body)]

    def _with_greeting(self, lines: list[str]) -> list[str]:
        """In `Hi all!⏎Lunch?⏎…`, the title runs to the question."""
        asking = [
            index for index, line in enumerate(lines) if re.search("[?？؟]", lists.masked(line))
        ]
        if len(asking) != 1 or not 0 < (end := asking[0]) < 3 or any(has_marks(lines)[: end + 1]):
            return lines
        joined = [" ".join(lines[: end + 1]), *lines[end + 1 :]]
        if len(joined) < 3 and len(lists.items_of(joined[-1])) < 2:
            return lines
        if lines[end - 1].endswith((".", "!", ",")) or all(has_marks(joined[1:]) or [False]):
            return joined
        return self.doubts.ask(
            openings.what_is(lines[end]),
            (openings.as_title(lines[end]), joined),
            (openings.as_option(lines[end]), lines),
            likeliest=joined if end == 1 else lines,
        )

    def _split_title(self, line: str, *, is_alone: bool) -> tuple[str, str]:
        """The title, and what follows it on its line."""
        quoted = re.match(rf"({lists.QUOTED})[\s,:]*(?=.)", line)
        if quoted and quoted[1][-2] in "?？؟:" and len(lists.items_of(line[quoted.end() :])) > 1:
            return lists.unquoted(quoted[1]), line[quoted.end() :]
        mask = lists.masked(line)
        ends = [found.end() for found in re.finditer(r"[?？؟][?？؟!]*+:?+(?!\s*(?:[,;،]|$))", mask)]
        ends = ends or [found.end() for found in re.finditer(r":(?=\s)|：(?=.)", mask)][:1]
        if not ends and quoted and is_alone and len(lists.items_of(line)) > 2:
            self.doubts.notes.append(openings.taken_as_title(lists.unquoted(quoted[1])))
            ends = [quoted.end()]
        if not ends:
            return line, ""
        # In "Hungry? Where to? Thai, Pizza" the title may end at either mark.
        later = [end for end in ends[1:3] if not re.search("[,;،]", mask[ends[0] : end])]
        end = ends[0]
        if later and len(lists.items_of(line[later[-1] :])) > 1:
            middle = line[end : later[-1]].strip()
            end = self.doubts.ask(
                openings.what_is(middle),
                (openings.as_title(middle), later[-1]),
                (openings.as_in_list(middle), end),
            )
        title = lists.unquoted(line[:end].rstrip(":： ,"))
        return title, _LIST_HEADING.sub("", line[end:].strip())

    def _tail_above_lines(self, first: str, tail: str, body: list[str]) -> str:
        """The tail if it is a list. If not, it joins the title, the settings or `body`."""
        is_question = self.title.endswith(_QUESTION)
        if is_question and not self.settings.sift([tail], beside=body):
            return ""
        has_options = len(body) > 1 or len(lists.items_of(body[0])) > 1
        is_closed = has_options and tail.endswith((*_QUESTION, ":", ")"))
        if len(lists.items_of(tail)) > 1 and not is_closed:
            return tail
        is_option = not has_options or all(has_marks([tail, *body]))
        is_wording = is_closed or tail.endswith(FULL_STOP) or not re.search(r"\w", tail)
        if is_question and not (is_option or is_wording or any(has_marks(body))):
            is_option = self.doubts.ask(
                openings.what_is(tail),
                (openings.as_option(tail), True),
                (openings.as_title(tail), False),
                likeliest=not is_sentence(tail),
            )
        if is_option:
            body.insert(0, tail)
        else:
            self.title = first
        return ""

    def _one_line(self, line: str) -> list[Option]:
        """In `I'm paying. Thai, Pizza. Be nice`, the list stands between two remarks."""
        lead = re.match(r"[^,;]*? [a-z]{3,}[.!:]\s+(?=[^:]*[,;][^:]*$)", lists.masked(line))
        if lead and self._is_remark(line[: lead.end()].strip()):
            line = line[lead.end() :]
        stop = re.search(r"[,;].*?\w{4}[.!?]\s+(?=[^\Wa-z])", lists.masked(line))
        if stop and self._is_remark(line[stop.end() :]):
            line = line[: stop.end()].rstrip(" .!?")
        return read_items(self.settings.sift(lists.split_somehow(line, self.doubts)))

    def _is_remark(self, text: str) -> bool:
        readings = (openings.as_remark(text), True), (openings.as_in_list(text), False)
        is_remark = is_sentence(text) and self.doubts.ask(openings.what_is(text), *readings)
        self.remarks += [text] * is_remark
        return is_remark

    def _list_among(self, first: str, line: str, body: list[str]) -> list[Option]:
        """A line that is a list, with other lines around it."""
        others = [other for other in body if other is not line]
        readings = [
            (openings.as_remark(others[0]), "remarks"),
            (openings.SPLIT_EVERY_LINE, "split"),
        ]
        if line in body or len(body) > 1 or len(lists.items_of(body[0])) > 1:
            readings.append(
                (openings.ONE_A_LINE if line in body else openings.as_title(line), "lines")
            )
        likeliest = "split"
        if all(is_sentence(other) or is_link(other) for other in others):
            likeliest = "remarks"
        elif len(others) > 1 and (line in body or is_sentence(line) or any(has_marks(body))):
            likeliest = "lines"
        reading = self.doubts.ask(openings.list_among_lines(line), *readings, likeliest=likeliest)
        if reading == "remarks":
            self.remarks += others
            return self._one_line(line)
        if reading == "split":
            lines = body if line in body else [line, *body]
            items = [item for each in lines for item in lists.split_list(each, self.doubts)]
            return read_items(self.settings.sift(items))
        self.title = first
        if len(body) == 1:
            return self._one_line(body[0])
        body = Remarks(self.doubts, self.remarks).with_links(body)
        return [read_option(line) for line in without_marks(body)]


def _list_within(lines: list[str]) -> str | None:
    """One of two or three lines that looks like the whole list, and not like one name."""
    if len(lines) > 3 or any(has_marks(lines)) or any("|" in line for line in lines):
        return None
    for line in lines:
        names, others = lists.items_of(line), [other for other in lines if other is not line]
        has_names = len(names) > 1 and all(name[0].isupper() for name in names)
        is_alone = len(others) == 1 or all(len(lists.items_of(other)) < 3 for other in others)
        if "," not in line or not others or (is_sentence(line, words=3) and len(names) < 3):
            continue
        is_odd = len(others) == 1 and (is_sentence(others[0], 4) or "," not in others[0])
        if (len(names) > 2 and is_alone) or (has_names and is_odd):
            return line
    return None
