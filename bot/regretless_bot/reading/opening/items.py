"""Asks about the items that are unlike the others. One stays as typed unless it surely is none."""

import re

from regretless_bot.limits import MAX_OPTIONS, Refusal
from regretless_bot.reading import lists
from regretless_bot.reading.capacities import without_capacity
from regretless_bot.reading.opening import asides, shapes
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.opening.shapes import Sign
from regretless_bot.reading.options import without_marks
from regretless_bot.wording import openings

_TACKED_ON = re.compile(rf"(?:{shapes.STOP}|,)\s+|\s[-–—]+\s|\s(?=[(\[])")


def options_among(items: list[str], settings: SettingLines, *, is_marked: bool) -> list[str]:
    """Without their marks. From the last upwards, since asides come in runs."""
    check_count(items)
    above = [pair for pair in zip(without_marks(items), items, strict=True) if pair[0]]
    below, is_last = list[str](), True
    while above:
        item, typed = above.pop()
        if not (others := [name for name, _ in above] + below):
            return [item]
        own = shapes.own_signs(item, others)
        if is_marked:
            is_odd = is_last and (bool(own & {Sign.SETTING, Sign.VOTE}) or _trails(item, others))
        elif is_last and above:
            is_odd = item != typed or shapes.stands_out(item, others)
        else:
            is_odd = bool(own & {Sign.SETTING, Sign.NO_NAME}) or _is_said(item, others, not above)
        is_last &= is_odd and not is_marked
        if kept := _option_in(item, others, settings) if is_odd else item:
            below.insert(0, kept)
    return below


def _trails(item: str, others: list[str]) -> bool:
    """As "Sushi. I'm paying" does."""
    tail = _cut(without_capacity(item))[1]
    is_said = shapes.is_sentence(tail) or Sign.CLOCK in shapes.signs(tail)
    is_usual = any(_cut(other)[1] for other in others)
    return (" " in tail and is_said and not is_usual) or not item.strip(".…?")


def _is_said(item: str, others: list[str], is_first: bool) -> bool:
    """A sentence among names. The first item may also lead in to them."""
    own, usual = shapes.own_signs(item, others), max(len(other.split()) for other in others)
    if Sign.TALK in own and len(item.split()) > (usual if is_first else max(3, 2 * usual)):
        return True
    return is_first and (bool(own & {Sign.VOTE, Sign.END}) or shapes.is_longer(item, others, 4))


def _option_in(item: str, others: list[str], settings: SettingLines) -> str:
    """As much of it as is an option: all, its beginning, or nothing."""
    (head, tail), at = _cut(item), shapes.aside_within(item)
    if at > 2 and not tail and item[0].isupper() == others[0][0].isupper():  # "Sushi closes at 6"
        head, tail = item[:at], item[at + 1 :]
    is_name = not (shapes.is_sentence(head) or shapes.is_longer(head, others, 2))
    if head and tail and (is_name or not shapes.is_sentence(item)):
        is_aside = at or shapes.is_about_the_vote(tail) or asides.guesses(tail, settings)
        is_kept = asides.is_an_option(tail, settings, is_likely=not is_aside, is_a_part=True)
        return item if is_kept else head
    meant = [each for each in asides.guesses(item, settings) if each != ("closes", item)]
    is_aside = meant or shapes.is_surely_a_remark(item, others)  # "30 minutes" alone is a name.
    is_likely = len(others) < 2 or not is_aside  # Without it there may be no vote.
    return item if asides.is_an_option(item, settings, is_likely=is_likely) else ""


def check_count(items: list[str]) -> None:
    """Each is compared with all the others. Links, remarks and repeats are allowed for."""
    if len(items) > 3 * MAX_OPTIONS:
        raise Refusal(openings.TOO_MANY_OPTIONS.format(limit=MAX_OPTIONS))


def _cut(item: str) -> tuple[str, str]:
    """A name, and what is tacked on to it."""
    cut = _TACKED_ON.search(lists.masked(item, rf"{lists.LINK}|\|.*"))
    return (item[: cut.start()].strip(), item[cut.end() :]) if cut else (item, "")
