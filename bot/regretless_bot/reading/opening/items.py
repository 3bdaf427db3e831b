"""Asks about each item that is unlike the others, and offers its likeliest reading first."""

import re

from regretless_bot.limits import MAX_OPTIONS, Refusal
from regretless_bot.reading import lists
from regretless_bot.reading.opening import asides, shapes
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.opening.shapes import Trait, is_sentence, traits
from regretless_bot.reading.options import is_link, read_option, without_marks
from regretless_bot.wording import openings

_TACKED_ON = re.compile(rf"(?:{shapes.STOP}|,)\s+|\s[-–—]+\s|\s(?=[(\[])")


def options_among(items: list[str], settings: SettingLines, *, is_marked: bool) -> list[str]:
    """Without their marks. The last are tried first, since asides come in runs."""
    check_count(items)
    names = without_marks(items)
    kept = {at: name for at, name in enumerate(names) if name}
    for at in [*list(kept)[:1:-1], *list(kept)[:2]]:
        name, others = names[at], [each for n, each in kept.items() if n != at]
        is_last = at == max(kept)
        if not others:
            break
        if is_marked and is_last:
            is_odd = shapes.speaks_of_the_vote(name, others) or not name.strip(".…?")
            is_odd |= _trails_off(name) and not any(map(_trails_off, others))
        elif is_marked:
            may_be_setting = asides.KEYED.fullmatch(name) and not items[at][0].isdigit()
            is_odd = bool(may_be_setting) and shapes.speaks_of_the_vote(name, others)
        else:
            is_odd = items[at] != name or shapes.is_out_of_place(name, others)
            if is_last or at == min(kept):
                is_odd |= shapes.stands_out(name, others, is_last=is_last)
        if is_odd:
            kept[at] = _option_in(name, others, settings, is_last=is_last)
            kept = {n: each for n, each in kept.items() if each}
    return list(kept.values())


def _option_in(item: str, others: list[str], settings: SettingLines, *, is_last: bool) -> str:
    """As much of it as is an option: all, its beginning, or nothing."""
    words, usual = len(item.split()), max(len(read_option(o).name.split()) for o in others)
    (head, tail), cue = _cut(item), shapes.first_cue(item)
    is_alike = item[0].isupper() == others[0][0].isupper()
    if not tail and is_last and is_alike and shapes.length(item[:cue]):  # "Sushi closes at 6"
        head, tail = item[:cue].strip(), item[cue:]
    if head and tail and not is_sentence(head) and len(head.split()) <= usual + 1:
        is_name = "(" in tail or not (is_sentence(tail) or tail[0].islower())
        return item if is_option(tail, settings, is_name=is_name) else head
    if len(others) < 2:  # Without it there would be no vote.
        return item if asides.is_an_option(item, settings, is_likely=True) else ""
    is_remark = (
        words > max(3, usual + 1)
        or (is_last and words > usual and Trait.TALK in traits(item))
        or (words > 1 and item.endswith((".", "!", ":")))
        or item.startswith("(")
        or asides.KEYED.fullmatch(item)
        or is_link(item)
    )
    return item if is_option(item, settings, is_name=not is_remark) else ""


def is_option(text: str, settings: SettingLines, *, is_name: bool = False) -> bool:
    """Asks. It is likeliest one if it looks like a name, and says nothing about the vote."""
    is_name &= traits(text) & (Trait.LETTERS | Trait.VOTING) == Trait.LETTERS
    is_likely = is_name and not asides.guesses(text, settings)
    return asides.is_an_option(text, settings, is_likely=is_likely)


def check_count(items: list[str]) -> None:
    """Each is compared with all the others. Links, remarks and repeats are allowed for."""
    if len(items) > 3 * MAX_OPTIONS:
        raise Refusal(openings.TOO_MANY_OPTIONS.format(limit=MAX_OPTIONS))


def _cut(item: str) -> tuple[str, str]:
    """A name, and what is tacked on to it."""
    cut = _TACKED_ON.search(lists.masked(item, rf"{lists.LINK}|\|.*"))
    return (item[: cut.start()].strip(), item[cut.end() :]) if cut else (item, "")


def _trails_off(item: str) -> bool:
    """As "Sushi. I'm paying" does. After a comma, a name may go on as it likes."""
    head, tail = _cut(item)
    if item[len(head) :].startswith(",") and Trait.VOTING not in traits(tail):
        return False
    return " " in tail and (is_sentence(tail) or Trait.TIME in traits(tail))
