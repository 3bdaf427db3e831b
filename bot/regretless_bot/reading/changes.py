"""What follows /again and /repeat: `without Burgers, with Curry`, `pause`, `fridays 11:00`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regretless_bot.limits import Refusal
from regretless_bot.reading import lists, times
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names import letters
from regretless_bot.reading.names.removals import VERB, WITHOUT, read_removal
from regretless_bot.reading.opening.meetings import read_more_times
from regretless_bot.reading.options import read_items
from regretless_bot.reading.prices import budget_in, read_projects
from regretless_bot.reading.terms import PER_OPTION, split_setting, with_setting
from regretless_bot.reading.timed_terms import with_deadline, with_nominations, with_repeat
from regretless_bot.reading.voters import whom_to_wait_for
from regretless_bot.votes.agreement import in_agreement
from regretless_bot.votes.kinds import kind_for
from regretless_bot.votes.series import SeriesAction
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import funding
from regretless_bot.wording import series as wording

_LESS = f"{VERB}|{WITHOUT}|except|{role('except')}(?! (?:{role('article')} )?{lists.WEEKDAY})"
_MORE = f"with|plus|add|adding|{role('with')}"
_BUT = f"and|but|{role('and', 'but')}"
_KEYWORD = re.compile(rf"(?:^|[\s,;]{{1,4}}(?:(?:{_BUT}) )?)(?:({_LESS})|({_MORE}))\s", re.I)
_AND = re.compile(rf"(?:^|\s)(?:and|or|{role('and', 'or')})\s", re.I)
_MOVE = re.compile(
    rf"^(?:(?:move|change|shift|switch|reschedule)(?: it| this)?(?: to)?|{role('move')})\s", re.I
)
_WITHIN_A_NAME = re.compile(rf"\s{role('with')}\s", re.I)
"""As in "Chili con carne"."""


_STEPS = {
    SeriesAction.SKIP: r"skip(?: (?:once|one|it|(?:the )?(?:next|this)(?: \w+)?))?",
    SeriesAction.PAUSE: r"pause|suspend|hold",
    SeriesAction.RESUME: r"resume|unpause|continue|restart|on",
    SeriesAction.END: r"(?:end|stop|cancel|delete)(?: repeating)?(?: (?:it|this))?|off|never",
}


@dataclass(frozen=True)
class Changes:
    removed: tuple[str, ...] = ()
    added: tuple[Option, ...] = ()
    rest: str = ""


def read_step(text: str) -> SeriesAction | None:
    typed = fold(text).rstrip(".!")
    return next(
        (step for step in SeriesAction if re.fullmatch(f"{_STEPS[step]}|{role(step)}", typed)), None
    )


def is_for_a_series(text: str) -> bool:
    """A rhythm alone could start a new one. Nothing else makes sense unless there is one."""
    is_change = _KEYWORD.match(text) or _MOVE.match(text) or split_setting(text)
    return bool(read_step(text) or is_change or whom_to_wait_for(text))


def without_title(text: str, title: str) -> Iterator[str]:
    """What is left of a text that starts or ends with words of the title."""
    words, theirs = text.split(" "), {letters(word) for word in title.split()}
    for ordered, step in ((words, 1), (words[::-1], -1)):
        count = next((n for n, w in enumerate(ordered) if letters(w) not in theirs), len(words))
        rest = " ".join(ordered[count:][::step]).strip(" :,")
        if count and (not rest or is_for_a_series(rest) or count == len(theirs) or step == 1):
            yield rest
            return


def read_changes(text: str, names: Sequence[str], terms: Terms, now: float) -> Changes:
    text = "\n".join(map(tidy, text.strip().splitlines()))
    first = _KEYWORD.search(text)
    rest = [text[: first.start()].strip(" ,;") if first else text]
    removed: list[str] = []
    added: list[Option] = []
    has_slots = kind_for(terms).subject.has_slots
    for is_removal, listed in _clauses(text, names):
        parts = [listed] if fold(listed) in map(fold, names) else lists.items_of(listed)
        if parts[1:] and not has_slots and _is_deadline(parts[-1], terms, now):
            rest.append(parts.pop())
            listed = listed.rpartition(rest[-1])[0] or ", ".join(parts)
        if is_removal:
            removed += read_removal(listed, names, are_times=has_slots, is_negated=True)
        elif has_slots:
            added += read_more_times(listed, terms, now)[0]
        elif kind_for(terms).has_prices:
            added += read_projects(listed, terms)
        elif doubtful := next((part for part in parts if _AND.search(lists.masked(part))), None):
            raise Refusal(wording.ONE_OR_TWO.format(text=doubtful))
        else:
            added += read_items(parts)
    return Changes(tuple(removed), tuple(added), " ".join(filter(None, rest)))


def _clauses(text: str, names: Sequence[str]) -> Iterator[tuple[bool, str]]:
    """Whether it removes, and its list. A name may hold a keyword, as "Fish with chips" does."""
    whole_names = re.finditer("|".join(map(re.escape, sorted(names, reverse=True))), text, re.I)
    in_a_name = {at for name in whole_names for at in range(name.start() + 1, name.end())}
    keyword = _KEYWORD.search(text)
    while keyword:
        is_removal, start = bool(keyword[1]), keyword.end()
        keyword = _KEYWORD.search(text, start)
        while keyword and (
            keyword.start() in in_a_name if is_removal else _WITHIN_A_NAME.fullmatch(keyword[0])
        ):
            keyword = _KEYWORD.search(text, keyword.end())
        yield is_removal, text[start : keyword.start() if keyword else None]


def read_series_terms(text: str, terms: Terms, anchor: float, now: float) -> Terms:
    """A rhythm or settings, one a line. What a rhythm leaves unsaid is as it was at `anchor`."""
    given = {}
    for line in filter(str.strip, text.splitlines()):
        line = f"voters: {circle}" if (circle := whom_to_wait_for(line)) else line
        key, value = split_setting(line, colon_optional=True) or ("repeat", _MOVE.sub("", line))
        key = "budget" if budget_in(line) else key
        given[key] = value
        if key in (*PER_OPTION, "openers", "assume", "goal", "seats", "majority"):
            raise Refusal(wording.NEEDS_NEW_VOTE.format(key=SETTINGS[key].name))
        if key == "repeat":
            terms = with_repeat(terms, value, anchor)
        elif key == "closes":
            terms = with_deadline(terms, value, now)
        elif key == "nominations":
            terms = with_nominations(terms, value, now)
        elif key == "rule" and not kind_for(terms).offers(key):
            raise Refusal(wording.NEEDS_NEW_VOTE.format(key=SETTINGS[key].name))
        else:
            terms = with_setting(terms, key, value)
    if kind_for(terms).has_prices and not terms.budget:
        raise Refusal(funding.NEEDS_A_BUDGET)
    return in_agreement(terms, given, ())


def _is_deadline(text: str, terms: Terms, now: float) -> bool:
    try:
        return bool(times.read_deadline(text, now, terms.time_zone))
    except Refusal:
        return False
