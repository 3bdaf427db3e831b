"""Which words are the title, and which times go with which days."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from regretless_bot.reading.times.phrases import Dates, Hours, Phrase, Weekdays

STOPS = ("\n", "?", ":", "!")
"""Each ends a title."""


@dataclass
class Group:
    """Every one of its days at every one of its times."""

    phrases: list[Phrase] = field(default_factory=list)
    is_left_out: bool = False
    ends_previous: bool = False
    """The second half of "Fri 18:00 to Sun 14:00"."""

    def of(self, kinds: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.kind in kinds]

    @property
    def roles(self) -> str:
        return _roles(self.of("DTpa")).replace("P", "")


def _roles(phrases: Sequence[Phrase]) -> str:
    """A part of the day stands where a time does. A period, P, may stand anywhere."""
    return "".join(
        "P" if phrase.is_period else "T" if phrase.kind in "pa" else phrase.kind
        for phrase in phrases
    )


def end_of_title(phrases: Sequence[Phrase]) -> int:
    """How many phrases the title takes. "Friday drinks" and "Sprint 12" are titles."""
    kinds = "".join(phrase.kind for phrase in phrases)
    stops = (i for i, phrase in enumerate(phrases) if phrase.typed in STOPS)
    head = next(stops, len(phrases))
    if re.fullmatch(r"(?:D[^;?]*\?[^;]*(?:;|$)){2,}", kinds):  # "Mon online", "Tue office"
        return 0
    for run in re.finditer("[^?]+", kinds[:head]):
        named = [i for i in range(*run.span()) if kinds[i] == "D" or _is_plain_time(phrases[i])]
        if not named:
            continue
        is_list = len(re.findall("[DTp]", kinds[named[0] : run.end()])) > 1
        is_all = not re.search("[DT]", kinds[run.end() :])
        opens_with_date = named[0] == 0 and phrases[0].is_dated
        is_heading = run.end() == head and not (run.start() and _is_above_dates(phrases, named[0]))
        if is_list or is_all or opens_with_date or is_heading:
            return named[0] if run.start() else 0
    return head if "?" in kinds[:head] else 0


def _is_above_dates(phrases: Sequence[Phrase], at: int) -> bool:
    """Above dates, the weekdays of "Hen weekend" and "Quiz Friday" belong to the title."""
    below = [phrase for phrase in phrases[at + 1 :] if phrase.kind == "D"]
    is_dated = bool(below) and all(phrase.is_dated and not _is_long(phrase) for phrase in below)
    return is_dated and isinstance(phrases[at].meaning, Weekdays)


def _is_long(phrase: Phrase) -> bool:
    """Weekdays may pick their days from a range that is longer than a long weekend."""
    if not (isinstance(dates := phrase.meaning, Dates) and dates.last):
        return False
    days = dates.last.day - dates.first.day
    return not (0 < days <= 3 if dates.last.month == dates.first.month else days <= -27)


def _is_plain_time(phrase: Phrase) -> bool:
    return isinstance(phrase.meaning, Hours) and not phrase.typed.isdigit()


def groups_of(phrases: Sequence[Phrase]) -> list[Group]:
    """One in "Mon, Tue 10, 11", and two in "Mon 10, Tue 11". Times may come first instead."""
    groups = [Group()]
    for is_break, run in groupby(phrases, lambda phrase: phrase.kind == ";"):
        if is_break:
            continue
        line = list(run)
        roles = _roles(line)
        if ("D" in roles and "T" in roles and "!" not in roles[:1]) or groups[-1].is_left_out:
            groups.append(Group())
        _add_line(groups, line, roles)
    return [group for group in groups if group.phrases]


def _add_line(groups: list[Group], line: Sequence[Phrase], roles: str) -> None:
    for at, phrase in enumerate(line):
        group, role = groups[-1], roles[at]
        so_far = group.roles
        if role == "!" and re.match("[,@e]*[DPT]", roles[at + 1 : at + 4]):
            groups.append(Group([phrase], is_left_out=True))
        elif role == "T" and group.is_left_out and so_far[:1] == "D" and _lacks_times(groups):
            # In "Mon-Fri except Wed, 10:00", the time is for the days that are kept.
            groups.append(groups.pop(max(i for i, g in enumerate(groups) if not g.is_left_out)))
        elif role == "P" and "T" in so_far and "P" in _roles(group.phrases[:1]):
            groups.append(Group())
        elif role in "DT" and _starts_group(so_far, roles, at):
            is_end = roles[max(at - 2, 0) : at + 2] == "T-DT" and so_far == "DT"
            is_end = is_end and roles.count("-") == roles.count("T-DT") <= roles.count("D") / 2
            groups.append(Group(ends_previous=is_end))
        if phrase.kind in "DTpalsz(":
            groups[-1].phrases.append(phrase)


def _lacks_times(groups: Sequence[Group]) -> bool:
    kept = [group for group in groups if not group.is_left_out]
    return "T" not in kept[-1].roles


def _starts_group(so_far: str, roles: str, at: int) -> bool:
    if len(set(so_far)) < 2:
        return False
    opens_item = at > 0 and roles[at - 1] in ",|"
    return roles[at] == so_far[0] or (opens_item and roles[at : at + 2] in ("DT", "TD"))
