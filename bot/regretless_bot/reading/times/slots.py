"""What an organiser types after /when: a title, and slots as lists and ranges."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from itertools import groupby

from regretless.sentences import Sentence
from regretless_bot.limits import MAX_DRAFT, MAX_NOTE, MAX_OPTIONS, Refusal
from regretless_bot.reading.lexicons.glosses import Gloss
from regretless_bot.reading.lexicons.time_words import DAY, OF_THE_EVENING
from regretless_bot.reading.times.numerals import with_numerals_read
from regretless_bot.reading.times.phrases import Phrase, phrases_of
from regretless_bot.reading.times.slot_days import Calendar
from regretless_bot.reading.times.slot_groups import STOPS, end_of_title
from regretless_bot.reading.times.slot_hours import on_one_dial
from regretless_bot.reading.times.slot_maker import SlotMaker, at_most
from regretless_bot.reading.times.tokens import (
    GLUE,
    Token,
    glosses_of,
    tidied,
    tokens_of,
    without_bullets,
)
from regretless_bot.votes.slots import slot_name
from regretless_bot.votes.spec import Slot
from regretless_bot.wording import openings
from regretless_bot.wording import slots as wording
from regretless_bot.wording.text import Text, listed


@dataclass(frozen=True)
class SlotList:
    title: str
    slots: tuple[Slot, ...]
    unread: tuple[str, ...]
    doubts: tuple[Text, ...]

    @property
    def is_plain(self) -> bool:
        """Every word was used, and nothing was guessed."""
        return bool(self.slots) and not self.unread and not self.doubts


def read_slots(text: str, now: float, zone: tzinfo, days: Sequence[date] = ()) -> SlotList:
    """Refuses only what is past a limit. Whatever cannot be read is in `unread`.

    With `days` from a calendar, the text has the times for each of them, or none for whole days.
    """
    at_most(MAX_OPTIONS, days)
    plain, *foreign = glosses_of(tidied(_within(text, MAX_DRAFT)))
    readings: list[tuple[Gloss, SlotList]] = []
    refusals = []
    for gloss in sorted((*foreign, plain), key=lambda gloss: not gloss.is_sure):
        try:
            readings.append((gloss, _read(without_bullets(gloss), now, zone, days)))
        except Refusal as refusal:
            refusals.append(refusal)
    best = min((r for _, r in readings), key=lambda r: (_faults(r), len(r.title)), default=None)
    if not best or (refusals and any(_faults(best))):
        raise refusals[0]
    # A language that knows only some of the same words leaves the others in the title.
    rivals = [
        reading
        for gloss, reading in readings
        if _faults(reading) == _faults(best)
        and (gloss is plain or len(reading.title) <= len(best.title))
    ]
    if any(rival.slots != best.slots for rival in rivals):
        return replace(best, doubts=(*best.doubts, wording.TWO_LANGUAGES))
    return min(rivals, key=lambda reading: (len(reading.doubts), bool(reading.title)))


def _faults(reading: SlotList) -> tuple[bool, int, bool]:
    """Signs of the wrong language. Days that were not known end up in the title."""
    lacks_day = any(
        isinstance(doubt, Sentence) and doubt.message == wording.NO_DAY.message
        for doubt in reading.doubts
    )
    return not reading.slots, len(" ".join(reading.unread).split()), lacks_day


def _read(gloss: Gloss, now: float, zone: tzinfo, days: Sequence[date]) -> SlotList:
    text = gloss.typed
    doubts: list[Text] = []
    calendar = Calendar(datetime.fromtimestamp(now, zone).date(), doubts)
    tokens = tokens_of(gloss)
    is_evening = any(word in OF_THE_EVENING for word in re.findall(r"\w+", gloss.text.lower()))
    picked = [Token("d", (day.year, day.month, day.day), 0, 0, "") for day in days]
    words = with_numerals_read(picked + tokens, text, calendar.today, doubts)
    phrases = phrases_of(words if is_evening else on_one_dial(words), text)
    at_most(6 * MAX_OPTIONS, [phrase for phrase in phrases if phrase.kind in "DTp!"])
    count = end_of_title(phrases)
    head, body = phrases[:count], phrases[count:]
    start = 0 if not head else body[0].start if body else len(text)
    title = _title(text, tokens, start)
    doubts += _about_the_title(title, head, body)
    doubts += [wording.AS_NOTE.format(text=p.typed) for p in body if _is_note_on_times(p)]

    lengths = [phrase for phrase in head if phrase.kind == "l"]
    maker = SlotMaker(lengths + body, calendar, now, zone, is_evening, is_whole_vote=bool(title))
    slots = _distinct(_still_ahead(maker.slots(), now, zone, doubts), now, zone, doubts)
    loose = {phrase.start for phrase in _loose_ranges(body)}
    tokens = [replace(t, kind="?") if t.start in loose else t for t in tokens if t.start >= start]
    unread = _unread(text, tokens, maker.used)
    return SlotList(title, slots, unread, tuple({str(doubt): doubt for doubt in doubts}.values()))


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(openings.TOO_LONG.format(start=text[:20], limit=limit))
    return text


def _title(text: str, tokens: Sequence[Token], end: int) -> str:
    """Without the "on" of "Lunch on Friday"."""
    for token in reversed([token for token in tokens if token.start <= end]):
        if token.typed in STOPS:
            return text[: token.end].rstrip("\n: ")
        is_letter = len(token.typed) == 1 and token.typed.isupper() and token.start  # "Plan A"
        if token.start < end and (token.kind not in GLUE or is_letter):
            break
        end = token.start
    return text[:end].rstrip("([ ")


def _about_the_title(title: str, head: Sequence[Phrase], body: Sequence[Phrase]) -> Iterator[Text]:
    """Words of time in a title may bear on the slots, and without a stop its end is a guess."""
    is_dated = all(phrase.is_dated for phrase in body if phrase.kind == "D")
    has_stop = any(phrase.typed in STOPS for phrase in (*head, *body[:1]))
    for phrase in head:
        is_relative = phrase.kind == "D" or (phrase.kind == "u" and phrase.value > DAY)
        is_clock = phrase.kind == "T" and not phrase.typed.isdigit()
        if phrase.is_dated or phrase.kind == "z" or is_clock or (is_relative and not is_dated):
            yield wording.IN_TITLE.format(text=phrase.typed)
            return
    kinds = "".join(phrase.kind for phrase in head)
    if body and not has_stop and re.search(r"[DTn!]|\|[,@e]*$", kinds):
        yield wording.IN_TITLE.format(text=title)


def _is_note_on_times(phrase: Phrase) -> bool:
    """Such as "(reply by tomorrow)"."""
    if not (isinstance(phrase.meaning, Token) and phrase.kind == "("):
        return False
    inside = phrase.meaning.glossed[1:-1]
    return any(token.kind in "wrcd" for token in tokens_of(Gloss.of(inside, inside)))


def _loose_ranges(body: Sequence[Phrase]) -> Iterator[Phrase]:
    """The "until" of "Fri until 18:00" and the dash of "today - Friday" join nothing."""
    kinds = f" {''.join(phrase.kind for phrase in body)}  "
    for at, phrase in enumerate(body):
        is_range = phrase.typed.isalpha() or kinds[at : at + 3] == "D-D"
        if phrase.kind == "-" and is_range and kinds[at : at + 4] != "T-DT":
            yield phrase


def _unread(text: str, tokens: Sequence[Token], used: Sequence[Phrase]) -> tuple[str, ...]:
    taken = {at for phrase in set(used) for at in range(phrase.start, phrase.end)}
    pieces = []
    for is_read, run in groupby(tokens, lambda token: token.start in taken or token.kind == ";"):
        words = [token for token in run if token.kind not in "-|,"]
        while words and words[-1].kind in GLUE:
            words.pop()
        if words and not is_read:
            pieces.append(text[words[0].start : words[-1].end])
    return tuple(pieces)


def _still_ahead(slots: list[Slot], now: float, zone: tzinfo, doubts: list[Text]) -> list[Slot]:
    past = [slot for slot in slots if ((slot.is_all_day and slot.end) or slot.start) <= now]
    if past:
        names = listed([slot_name(slot, zone, now) for slot in past], 120)
        doubts.append(wording.in_the_past(len(past), names))
    return [slot for slot in slots if slot not in past]


def _distinct(slots: list[Slot], now: float, zone: tzinfo, doubts: list[Text]) -> tuple[Slot, ...]:
    notes: dict[Slot, list[str]] = {}
    for slot in sorted(slots, key=lambda slot: (slot.start, slot.end or 0, slot.is_all_day)):
        notes.setdefault(replace(slot, note=""), []).append(slot.note)
    at_most(MAX_OPTIONS, notes)
    if twice := [slot_name(slot, zone, now) for slot in notes if notes[slot][1:]]:
        doubts.append(wording.TWICE.format(slots=listed(twice, 120)))
    return tuple(
        replace(slot, note=_within("; ".join(filter(None, dict.fromkeys(typed))), MAX_NOTE))
        for slot, typed in notes.items()
    )
