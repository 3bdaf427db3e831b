"""The settings that a message states in so many words: `rule: veto`, `closes in 20m`."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from regretless_bot.limits import Refusal
from regretless_bot.reading import lists, terms, times
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.guests import read_guests
from regretless_bot.reading.lexicons import any_of, role, spelled
from regretless_bot.reading.lexicons.glosses import DAY_FIRST
from regretless_bot.reading.options import without_bullet
from regretless_bot.reading.rolls import BadRoll
from regretless_bot.reading.timed_terms import TIMED
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Terms
from regretless_bot.votes.spelling import tidy
from regretless_bot.wording import openings
from regretless_bot.wording.text import Text

Stated = tuple[str, str]
"""A setting's key, and its value as typed."""

CLOSES = (
    r"closes|deadline(?: is)?|(?:please )?(?:voting|vote|poll) (?:closes|ends|by)"
    rf"|{role('closes')}"
)
_NAMED = re.compile(rf"(?i)(?:({terms.NAMES}) ?[:=：]|({CLOSES})(?: [-–—]|:)? )(.*)")
_START = re.compile(rf"(?i)(?<![^\s,;?.])(?:{terms.NAMES} ?[:=]|(?:{CLOSES})[: ])")
_NUMBERED = re.compile(r"\(?[0-9]{1,2}[.)] ")
_BLANK = re.compile(r"\s*(?:[-_=*—]{3,}\s*)?")
_DECORATION = re.compile(r"^[\W_]+|(?<![*_)\],;!])[*_)\],;!]++$")
_FOREIGN_DURATION = any_of(spelled("settings", "duration"))
_CLOCK_OR_LENGTH = re.compile(
    r"(?!(?:[7-9]|1[0-2]) hours)([7-9]|1[0-9]|2[0-3]) ?h(?:ours|rs)?([0-5][0-9])?(?:min)?"
)
_ALSO_NAMES = ("early", "shuffle", "guests", "guest")
"""`Early: 7am` is a likely option, so these need a value that fits."""


@dataclass
class SettingLines:
    doubts: Doubts
    now: float
    found: list[Stated] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    after_gap: set[str] = field(default_factory=set)
    """The lines that follow a blank one."""

    def take(self, text: str, *, is_catalogue: bool = False) -> list[str]:
        """Keeps the settings, and returns the other lines."""
        typed = [tidy(line) for line in ["", *text.splitlines()]]
        self.after_gap = {b for a, b in pairwise(typed) if _BLANK.fullmatch(a)}
        lines = [line for line in typed if not _BLANK.fullmatch(line)]
        labels = Counter(map(_label, lines))
        others: list[str] = []
        for line in lines:
            name, label = without_bullet(line), _label(line)
            if others and terms.key_of(name.rstrip(".!")) == "nominations":
                line = name = "nominations: on"
            is_title = not others and line.endswith("?")
            is_option = _NUMBERED.match(line) or (
                # "Language: Spanish" and "Language: French" are the list itself.
                labels[label] > max(1, (len(lines) - 1) / 2)
                and terms.key_of(label) not in (*terms.PER_OPTION, "votes")
            )
            if is_catalogue and others and self._is_part(name):
                others.append(line)
                continue
            if not is_option and (not others or _START.match(name)):
                line = self._without_trailing(line)
            # "Deadline Friday" may be the title, unless a question follows.
            has_colon = bool(others) or "?" in text or terms.split_setting(name)
            if is_title or is_option or not (has_colon and self._take(without_bullet(line))):
                others.append(line)
        if len(others) == 2 and not is_catalogue and len(lists.items_of(others[1])) > 1:
            others[1] = self._without_trailing(others[1])
        return [line for line in others if line]

    def _is_part(self, line: str) -> bool:
        """In a catalogue, "Weight: light, heavy" and "Срок: 2 дня, 3 дня" are parts."""
        if not re.match(r"(?i)(?!rule|closes|deadline).*(,|:$)", line):
            return False
        key, value = terms.split_setting(line) or ("", "")
        if key in ("guests", "voters", "votes") and not self.fault(key, value):
            readings = (self.label(key, value), False), (openings.as_typed(line), True)
            return self.doubts.ask(openings.what_is(line), *readings)
        return key != "closes" or bool(self.fault(key, value) or times.as_length(value))

    def _without_trailing(self, line: str) -> str:
        """`Lunch? Thai, Pizza, closes in 20m; rule: veto` ends in two settings."""
        if bracketed := re.fullmatch(r"([^(]+?) ?\(([^()]+)\)([?.]?)", line):
            rest = bracketed[1] + bracketed[3]
            # After a list, it may be about the last option.
            if len(lists.items_of(rest)) < 2 and self._take(bracketed[2]):
                line = rest
        starts = list(_START.finditer(lists.masked(line)))
        uses = Counter(found[0].lower() for found in starts)
        for found in reversed(starts):
            before, stated = line[: found.start()].rstrip(), line[found.start() :]
            is_set_off = before.endswith((*",;?.!،؟？-–—",)) and not re.search(r"\s\d\.$", before)
            is_set_off |= "," in before and bool(terms.split_setting(stated))
            is_in_note = "|" in re.split("[,;]", before)[-1]
            if not is_set_off or is_in_note or uses[found[0].lower()] > 1 or stated.endswith("?"):
                continue
            # "closes: 20m, Thai, Pizza": the list may go on after a deadline.
            head, _, after = stated.partition(", ")
            if not (after and self._is_deadline(head)) or self._is_deadline(stated):
                head, after = stated, ""
            if self._take(head):
                line = f"{before} {after}" if after else before.rstrip(" ,;،-–—")
        return line

    def _is_deadline(self, text: str) -> bool:
        named = _NAMED.fullmatch(text)
        is_closes = named and (named[2] or terms.key_of(named[1]) == "closes")
        return bool(named and is_closes and not self.fault("closes", named[3].strip(" .")))

    def _take(self, line: str) -> bool:
        if not (named := _NAMED.fullmatch(_DECORATION.sub("", line))):
            return False
        name, value = (named[1] or named[2]).lower(), named[3].strip()
        key = terms.key_of(name) if named[1] else "closes"
        value = value.rstrip(".") if named[2] else value
        is_english = re.sub("[_-]", " ", name) in terms.KEYS
        if key == "closes" and not is_english and not re.match(_FOREIGN_DURATION, name):
            value = self._as_natives_mean(value)
        # "Ziel: Berlin" and "🏁 Goal: relax" may well be options. A slip in any other is refused.
        is_sure = named[1] and is_english and line[0].isalpha() and name not in _ALSO_NAMES
        if is_taken := bool(is_sure or not self.fault(key, value)):
            self.found.append((key, value))
            if key == "guests" and (invited := read_guests(value)):
                self.doubts.notes += invited[0].notes
        return is_taken

    def _as_natives_mean(self, value: str) -> str:
        """After `prazo`, 04/05 is in May, and 18h may be a time of day."""
        if found := _CLOCK_OR_LENGTH.fullmatch(times.as_length(value)):
            ways = f"{found[1]:0>2}:{found[2] or '00'}", f"+{value}"
            readings = [(self.label("closes", way), way) for way in ways]
            value = self.doubts.ask(openings.WHICH_TIME.format(text=value), *readings)
        return re.sub(DAY_FIRST, r"\1.\2.\3", value)

    @staticmethod
    def label(key: str, value: str) -> Text:
        return openings.as_setting(SETTINGS[key].name, value)

    def fault(self, key: str, value: str) -> Text:
        """Empty if the value is of the kind that this setting takes."""
        try:
            if key in terms.PER_OPTION:
                return "" if re.search(r".\s\S*[0-9]$", value) else SETTINGS[key].unreadable(value)
            if key in TIMED:
                TIMED[key](Terms(), value, self.now)
            else:
                terms.with_setting(Terms(), key, value)
        except BadRoll:  # It is refused, and does not become an option.
            return ""
        except Refusal as refusal:
            is_a_time = key == "closes" or isinstance(refusal, times.Unclear)
            if not is_a_time or isinstance(refusal, times.NotATime):
                return refusal.cause
        return ""


def _label(line: str) -> str:
    return re.split("[:=：]", without_bullet(line))[0].strip().lower()
