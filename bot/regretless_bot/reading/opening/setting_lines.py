"""Finds the settings in an opening message, and asks about what only looks like one."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from rapidfuzz.distance import OSA

from regretless_bot.limits import Refusal
from regretless_bot.reading import languages, lists, terms, times
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.glosses import DAY_FIRST
from regretless_bot.reading.opening.agreement import PICK, SEATS, with_nominations, with_repeat
from regretless_bot.reading.opening.remarks import CALL, REPLY, UNTIL
from regretless_bot.reading.options import without_bullet
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import deadlines, openings
from regretless_bot.wording.text import Text, clip

Setting = tuple[str, str]

_SURELY_CLOSES = (
    r"(?:closes|deadline(?: is)?|(?:please )?(?:voting|vote|poll) (?:closes|ends|by)"
    rf"|{languages.role('closes')})"
)
_MAYBE_CLOSES = (
    rf"closing|close|ends|(?:you have )?until|till|due|by|{REPLY} (?:by|before)"
    rf"|{languages.role('reply')}(?= {UNTIL} )|{UNTIL}"
)
_BEFORE_A_TIME = re.compile(
    rf"\b(?:{_SURELY_CLOSES}|{_MAYBE_CLOSES}|before|within|open for|no later than"
    rf"|{REPLY}):? (?=(.+))",
    re.I,
)
_MOST_TIMES_TRIED, _MOST_TIME_WORDS = 5, 6
_NUMBERED = re.compile(r"\(?[0-9]{1,2}[.)] ")
_WITHOUT_COLON = re.compile(
    rf"(?:({_SURELY_CLOSES})|({_MAYBE_CLOSES})|({terms.NAMES}))(?: [-–—]|:)? (.+)", re.I
)
_START = re.compile(
    rf"(?<![^\s,;?.(])(?:{terms.NAMES} ?[:=]|(?:{_SURELY_CLOSES}|({_MAYBE_CLOSES}))[: ])", re.I
)
_EVERY = re.compile(rf"(?i)(?:every|each|{languages.any_of(languages.spelled('times', 'every'))}) ")
_WITH = re.compile(rf"(?i)(?:with(?: an?)?|{languages.role('with', 'together with')}) (.+)")
_KEYED = re.compile(r"([^\W\d_]+(?:[ _-][^\W\d_]+){0,2}) ?[:=：](?!//) ?(.+)")
_BLANK = re.compile(r"\s*(?:[-_=*—]{3,}\s*)?")
_DECORATION = re.compile(r"^(?:[0-9]{1,2}[.)] )?[\W_]*|[*_)\]]+$")
_WORDS_FOR = {
    "closes": "end, due, expires, time limit, fin",
    "goal": "winners, pick, choose, top",
    "rule": "method, system",
    "": "language, anonymous, multiple",
}
_MEANT = terms.KEYS | {word: key for key, words in _WORDS_FOR.items() for word in words.split(", ")}
_MEANT |= {languages.bare(name): key for name, key in terms.FOREIGN_KEYS.items()}
_FOREIGN_DURATION = languages.any_of(languages.spelled("settings", "duration"))
_CLOCK_OR_LENGTH = re.compile(
    r"(?!(?:[7-9]|1[0-2]) hours)([7-9]|1[0-9]|2[0-3]) ?h(?:ours|rs)?([0-5][0-9])?(?:min)?"
)


@dataclass
class SettingLines:
    doubts: Doubts
    now: float
    found: list[Setting] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    counted: set[str] = field(default_factory=set)
    """Lines that a numbered list holds as options, whatever they look like."""

    def take(self, text: str, *, is_catalogue: bool = False) -> list[str]:
        """Keeps the settings, and returns the other lines."""
        lines = [line.strip() for line in text.splitlines() if not _BLANK.fullmatch(line)]
        # "Until 18:00" and "Until 20:00" are two options, not two deadlines.
        starts = Counter(without_bullet(line).lower().split(" ")[0] for line in lines)
        others: list[str] = []
        self.counted.update(_named_alike(lines))
        numbered = [] if is_catalogue else [line for line in lines if _NUMBERED.match(line)]
        numbered *= len(numbered) > 1
        # Whoever types on at the end of a list gets further numbers from their keyboard.
        while numbered and self._take(
            numbered[-1],
            may_lack_colon=not _starts_alike(numbered),
            is_numbered=True,
        ):
            lines.remove(numbered.pop())
        self.counted.update(
            line for line in numbered if line != numbered[-1] or self._is_setting(line)
        )
        for line in lines:
            if line in self.counted or line in numbered:
                others.append(line)
                continue
            bare = without_bullet(line)
            # In a catalogue, "Weight: light, heavy" and "Goal: relax, hike" are parts.
            is_listing = re.match(r"(?!rule|closes|deadline).*(,|:$)", bare, re.I)
            is_listing = None if self._is_foreign_deadline(bare) else is_listing
            if is_catalogue and others and is_listing:
                guests = terms.split_setting(bare)
                may_invite = guests and guests[0] == "guests" and self._fits(*guests)
                if not (guests and may_invite and self._keep(line, guests, is_sure=False)):
                    others.append(line)
                continue
            if not others or terms.split_setting(bare) or re.match(_SURELY_CLOSES, bare, re.I):
                line = self._without_trailing(line, is_title=not others and len(lines) > 1)
            # "Deadline Friday" may be the title, unless a question follows.
            may_lack_colon = starts[bare.lower().split(" ")[0]] < 2 and bool(others or "?" in text)
            is_title = not others and line.endswith("?")
            if is_title or not self._take(without_bullet(line), may_lack_colon=may_lack_colon):
                others.append(line)
        if len(others) == 2 and not is_catalogue and len(lists.items_of(others[1])) > 1:
            others[1] = self._without_trailing(others[1])
        return [line for line in others if line]

    def _without_trailing(self, line: str, *, is_title: bool = False) -> str:
        """`Lunch? Thai, Pizza, closes in 20m; rule: veto` ends in two settings."""
        if bracketed := re.fullmatch(r"(.+?) ?\(([^()]+)\)([?.]?)", line):
            rest = bracketed[1] + bracketed[3]
            is_sure = len(lists.items_of(rest)) < 2  # Else it may be about the last option.
            if line.count("(") == 1 and self._take(bracketed[2], is_sure=is_sure):
                line = rest
        starts = list(_START.finditer(lists.masked(line)))
        uses = Counter(found[0].lower() for found in starts)
        for found in reversed(starts):
            before, setting = line[: found.start()].rstrip(), line[found.start() :]
            is_set_off = before.endswith((*",;?.!،؟？-–—",))
            is_in_note = "|" in re.split("[,;]", before)[-1]
            is_after_list = re.search("[,;?]", before) or terms.split_setting(before)
            ends_title = is_title and before and re.match(_SURELY_CLOSES, setting, re.I)
            is_counted = re.search(r"\b1[.)] .*\s[0-9]{1,2}[.)]$", before)
            # "nominations: until friday" has a time of its own.
            is_theirs = re.search(r"(?i)\bnominations?\W*(?:open\W*)?$", before) or (
                found[1] and _is_within_a_value(before, setting)
            )
            if is_in_note or is_counted or is_theirs or uses[found[0].lower()] > 1:
                continue
            if not (is_set_off or is_after_list):
                if not ends_title or "," in setting:
                    continue
                setting = re.sub(r"^(\w+):", r"\1", setting)  # So that it is asked about.
            # "closes: 20m, Thai, Pizza": the list may go on after a deadline.
            head, *rest = re.split("[,;] ", setting, maxsplit=1)
            goes_on = (
                rest and self._is_deadline(_value(head)) and not self._is_deadline(_value(setting))
            )
            setting, after = (head, rest[0]) if goes_on else (setting, "")
            if not setting.endswith("?") and self._take(setting, is_sure=is_set_off):
                line = f"{before} {after}" if after else before.rstrip(" ,;،-–—")
        return line

    def look_within(self, title: str, remarks: Sequence[str]) -> None:
        """Asks about a deadline inside a sentence. A title has to call for an answer by then."""
        for sentence in [*remarks, *re.findall(f"{CALL}.*", title, re.I)]:
            if any(key == "closes" for key, _ in self.found):
                return
            if time := self._time_within(sentence):
                self.found += [("closes", time)] * self.doubts.ask(
                    deadlines.IS_IT_THE_DEADLINE.format(text=clip(sentence, 80)),
                    (openings.as_setting("closes", time), True),
                    (deadlines.ONLY_A_REMARK, False),
                )
            elif re.search(rf"{CALL}|\b(?:{_SURELY_CLOSES}|{UNTIL}) ", sentence, re.I):
                self.doubts.notes.append(deadlines.NOT_READ.format(text=clip(sentence, 80)))

    def _time_within(self, sentence: str) -> str:
        for found in islice(_BEFORE_A_TIME.finditer(sentence), _MOST_TIMES_TRIED):
            words = re.split(r"[!?;()]|\.(?: |$)", found[1])[0].split()[:_MOST_TIME_WORDS]
            for length in range(len(words), 0, -1):
                time = _time_after(found[0], " ".join(words[:length]).rstrip(","))
                if self._is_deadline(time):
                    return time
        return ""

    def _is_setting(self, line: str) -> bool:
        return bool(terms.split_setting(_DECORATION.sub("", line)))

    def _take(
        self,
        line: str,
        *,
        may_lack_colon: bool = True,
        is_sure: bool = True,
        is_numbered: bool = False,
    ) -> bool:
        typed = line.rstrip(",;!")
        line = typed if typed[:1].isalpha() else _DECORATION.sub("", typed)
        setting = terms.split_setting(line)
        if setting and _has_foreign_name(line):  # "Ziel: Berlin" may well be an option.
            setting = self._as_natives_mean(line, *setting)
            return self._fits(*setting) and self._keep(line, setting, is_sure=not is_numbered)
        # "🏁 Goal: relax" and "Early: 7am" may well be options.
        if setting and (
            (line == typed and setting[0] not in ("early", "shuffle", "guests"))
            or self._fits(*setting)
        ):
            return self._keep(line, setting, is_sure=not is_numbered)
        reordered = re.sub(rf"(?i)^(\w+) {SEATS}$", r"seats \1", line)
        loose = _WITHOUT_COLON.fullmatch(reordered) if may_lack_colon else None
        if not loose or (_is_foreign(loose[2] or "") and _KEYED.fullmatch(line)):  # See `sift`.
            return False
        setting = terms.key_of(loose[3] or "") or "closes", loose[4].rstrip(".")
        setting = setting[0], _time_after(loose[2] or "", setting[1])
        if re.fullmatch(languages.role("closes"), loose[1] or "", re.I):
            setting = self._as_natives_mean(line, *setting)
        if self._fits(*setting):
            return self._keep(line, setting, is_sure=bool(loose[1]) and is_sure and not is_numbered)
        if is_numbered or not (is_sure and _is_foreign(loose[2] or "")):
            return False
        readings = (openings.as_remark(line), True), (openings.as_typed(line), False)
        is_remark = self.doubts.ask(openings.not_a_setting(line), *readings)
        self.remarks += [line] * is_remark
        return is_remark

    def _as_natives_mean(self, line: str, key: str, value: str) -> Setting:
        """After `prazo`, 04/05 is in May, and 18h may be a time of day."""
        if key != "closes" or re.match(_FOREIGN_DURATION, line, re.I):
            return key, value
        if found := _CLOCK_OR_LENGTH.fullmatch(times.as_length(value)):
            ways = f"{found[1]:0>2}:{found[2] or '00'}", f"+{value}"
            readings = [(openings.as_setting(key, way), way) for way in ways]
            value = self.doubts.ask(openings.WHICH_TIME.format(text=value), *readings)
        return key, re.sub(DAY_FIRST, r"\1.\2.\3", value)

    def _is_foreign_deadline(self, line: str) -> bool:
        setting = _has_foreign_name(line) and terms.split_setting(line)
        if not setting or setting[0] != "closes" or not self._is_deadline(setting[1]):
            return False
        return not times.as_length(setting[1])  # "Срок: 2 дня, 3 дня" is a part.

    def _keep(self, line: str, setting: Setting, *, is_sure: bool) -> bool:
        is_setting = is_sure or self.doubts.ask(
            openings.what_is(line),
            (openings.as_setting(*setting), True),
            (openings.as_typed(line), False),
        )
        self.found += [setting] * is_setting
        return is_setting

    def sift(self, lines: Sequence[str], beside: Sequence[str] = ()) -> list[str]:
        """The lines that are options, after asking about each that looks like a setting."""
        self.counted.update([line for line in lines if _NUMBERED.match(line)][:-1])
        names = [line for line in [*lines, *beside] if not _KEYED.fullmatch(line)]
        is_odd = len(names) > 1 or any(len(lists.items_of(name)) > 1 for name in names)
        worded = {line: self.in_words(line) for line in lines if line not in self.counted}
        keys = Counter(setting[0] for setting in worded.values() if setting)
        # Two lines such as "every Friday" are the options of a vote on how often.
        taken = [
            line
            for line, setting in worded.items()
            if setting and keys[setting[0]] == 1 and len(lines) > 2
            if self._keep(line, setting, is_sure=False)
        ]
        return [
            line for line in lines if line not in taken and self._is_option(line, is_odd=is_odd)
        ]

    def in_words(self, line: str) -> Setting | None:
        """A setting without its name: `every Friday at 10`, `with a runoff`, `pick two`."""
        said = without_bullet(line)
        if _EVERY.match(said) and self._fits("repeat", said):
            return "repeat", said
        if (rule := _WITH.fullmatch(said)) and self._fits("rule", rule[1]):
            return "rule", rule[1]
        picked = re.fullmatch(rf"(?i)(?:we )?{PICK} (\w+)", said)
        count = picked and terms.read_count(picked[1])
        return ("goal", f"top{count}") if count else None

    def sift_catalogue(self, lines: Sequence[str]) -> list[str]:
        """Every part has a colon, but none has a single word after it."""
        return [
            line
            for line in lines
            if not re.fullmatch(r"[^:]+: ?[^\s,;/]+", line) or self._is_option(line, is_odd=False)
        ]

    def _is_option(self, line: str, *, is_odd: bool) -> bool:
        """`is_odd`: the options around it have no colon."""
        bare = _DECORATION.sub("", line)
        keyed = _KEYED.fullmatch(bare) or (
            is_odd and re.fullmatch(r"(?i)(closes|deadline) (.+)", bare)
        )
        if (
            not keyed
            or line in self.counted
            or re.search(rf"\||^(?:{lists.QUOTED})|{lists.LINK}", line)
        ):
            return True
        name, value = keyed[1], keyed[2]
        word = _known_word(languages.bare(name))
        key = _MEANT.get(word, "closes" if is_odd and re.search("[0-9]", value) else "")
        meant = f"top{value}" if key == "goal" and value.isdigit() else value
        fits = key and self._fits(key, meant)
        is_known = word and (word == languages.bare(name) or fits or name.islower())
        # "Note: bring cash" and "Dune: Part Two" are names.
        is_terse = re.fullmatch(r"[^\sA-Z]+|[^A-Z].*[0-9].*|[0-9].*|Yes|No|On|Off", value)
        if not (is_known or (is_odd and bare == line and (is_terse or name.islower()))):
            return True
        readings = [
            *[(openings.as_setting(key, meant), "setting")] * bool(fits),
            (openings.leave_out(line), "nothing"),
            (openings.as_option(line), "option"),
            (openings.as_remark(line), "remark"),
        ]
        likeliest = None if is_odd or name.islower() or fits else "option"
        if fits and not (terms.key_of(word) or (word and key == "closes")):
            likeliest = "nothing"
        question = (terms.key_of(name) and self._fault(key, value)) or openings.not_a_setting(line)
        reading = self.doubts.ask(question, *readings, likeliest=likeliest)
        self.found += [(key, meant)] * (reading == "setting")
        self.remarks += [line] * (reading == "remark")
        return reading == "option"

    def _is_deadline(self, value: str) -> bool:
        return self._fits("closes", value)

    def _fits(self, key: str, value: str) -> bool:
        """Whether the value is of the kind that this setting takes."""
        return not self._fault(key, value)

    def _fault(self, key: str, value: str) -> Text:
        try:
            if key == "closes":
                times.read_deadline(value, self.now, "UTC")
            elif key == "nominations":
                with_nominations(Terms(), value, self.now)
            elif key == "repeat":
                with_repeat(Terms(), value, self.now)
            elif key in terms.PER_OPTION:
                fault = openings.bad_setting(key, value)
                return "" if re.search(r".\s\S*[0-9]$", value) else fault
            else:
                terms.with_setting(Terms(), key, value)
        except Refusal as refusal:
            is_a_time = key == "closes" or isinstance(refusal, times.Unclear)
            if not is_a_time or isinstance(refusal, times.NotATime):
                return refusal.cause
        return ""


def _starts_alike(numbered: Sequence[str]) -> bool:
    """As in "1. Until 18:00" and "2. Until 20:00"."""
    *others, last = (line.lower().split()[1] for line in numbered)
    return last in others


def _has_foreign_name(line: str) -> bool:
    name = re.split("[:=：]", line)[0].strip().lower()
    return bool(terms.key_of(name)) and re.sub("[_-]", " ", name) not in terms.KEYS


def _named_alike(lines: Sequence[str]) -> list[str]:
    """As in "Plazo: 6 meses" and "Plazo: 12 meses", which are options."""
    names = {line: re.split("[:=：]", without_bullet(line))[0].strip().lower() for line in lines}
    uses = Counter(names.values())
    return [
        line
        for line, name in names.items()
        if uses[name] > 1 and _has_foreign_name(name) and terms.key_of(name) not in terms.PER_OPTION
    ]


def _is_within_a_value(before: str, rest: str) -> bool:
    """As the "bis" is in "Frist: morgen bis 18 Uhr"."""
    item = re.split("[,;?]", before)[-1]
    start = _START.search(f"{item} {rest}")
    return bool(re.match(f"{UNTIL} ", rest, re.I) and start and start.start() < len(item))


def _is_foreign(cue: str) -> bool:
    return bool(re.fullmatch(UNTIL, cue.rstrip(": "), re.I))


def _time_after(cue: str, text: str) -> str:
    """The cue stays if it is another language's: "до 18 часов" is not 18 hours."""
    return f"{cue.rstrip(': ')} {text}" if _is_foreign(cue) else text


def _known_word(name: str) -> str:
    """Allowing for a slip or two."""
    if name in _MEANT:
        return name
    # A short word of one language is a slip away from too many of another.
    known = [word for word in _MEANT if word in terms.KEYS or len(word) > 4 or not word.isascii()]
    nearest = min(known, key=lambda word: OSA.distance(name, word))
    return nearest if OSA.distance(name, nearest) <= (len(name) > 3) + (len(name) > 7) else ""


def _value(setting: str) -> str:
    found = _WITHOUT_COLON.fullmatch(setting)
    return _time_after(found[2] or "", found[4]) if found and (found[1] or found[2]) else ""
