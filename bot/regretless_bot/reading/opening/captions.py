"""Pictures among a vote's options. A caption names one, or says which listed option it shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile
from pathlib import PurePath

from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.options import read_option, without_marks
from regretless_bot.votes.spec import Option
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import pictures as wording
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import Text, clip, worded

_LONGEST_NAME = 60
"""A longer first line is cut for the name, and kept whole in the note."""
_NAMED_BY_A_DEVICE = re.compile(
    r"(?i)^\W*(img|image|photo|picture|dsc\w?|pxl)?[\W\d_]*$|\d{5}|\d{4}-\d\d-\d\d|[\da-f-]{20}"
    r"|^(img|dsc\w?|p)\W?_?\d{4}"
)


@dataclass(frozen=True)
class Captioned:
    picture: str
    caption: str = ""
    file_name: str = ""
    after: int = 0
    """How many replies had changed the list when it was sent."""
    line: int | None = None
    """The listed option that it shows, where a form has said so."""


def with_pictures(
    listed: Sequence[Option],
    pictures: Sequence[Captioned],
    doubts: Doubts,
    language: str,
    earlier: int = 0,
) -> list[Option]:
    """Those without a name are numbered on from the `earlier` ones."""
    options, further, nameless = list(listed), [], []
    for each in pictures:
        if each.line is not None and each.line < len(options):
            options[each.line] = replace(options[each.line], picture=each.picture)
    pictures = [each for each in pictures if each.line is None]
    for number, each in enumerate(_with_album_captions(_distinct(pictures), doubts), earlier + 1):
        named = _option(each.caption or _name_in(each.file_name), each.picture)
        if each.picture in (held := [option.picture for option in options]):  # Sent again.
            at = held.index(each.picture)
            if each.caption and fold(named.name):
                options[at] = _apart(named, options[:at] + options[at + 1 :])
            continue
        bare = [fold(option.name) if not option.picture else None for option in options]
        if fold(named.name) in bare:
            shown = options[at := bare.index(fold(named.name))]
            note = " ".join(filter(None, [shown.note, named.note]))
            options[at] = replace(shown, picture=each.picture, note=note)
            continue
        if not (each.caption and fold(named.name)):
            nameless.append(each.picture)
        name = worded(wording.NAME.format(number=number), translation(language))
        further.append(named if fold(named.name) else replace(named, name=name))
    lacking = [at for at, option in enumerate(options) if not option.picture]
    way: Text = wording.IN_ORDER
    if lacking and nameless and len(lacking) != len(nameless):
        ways = [(each, each) for each in (wording.OWN_OPTIONS, wording.IN_ORDER, wording.LEAVE_OUT)]
        # One alone may just illustrate the question.
        likeliest = wording.LEAVE_OUT if len(pictures) + earlier == 1 else wording.OWN_OPTIONS
        way = doubts.ask(wording.WITHOUT_CAPTIONS, *ways, likeliest=likeliest)
    paired = dict(zip(nameless, lacking, strict=False)) if way == wording.IN_ORDER else {}
    for option in further:
        if option.picture in paired:
            at = paired[option.picture]
            options[at] = replace(options[at], picture=option.picture)
        elif way != wording.LEAVE_OUT or option.picture not in nameless:
            options.append(_apart(option, options))
    return options


def _distinct(pictures: Sequence[Captioned]) -> list[Captioned]:
    """One that is sent again takes its new place, and its new caption if it has one."""
    found: dict[str, Captioned] = {}
    for each in pictures:
        before = found.pop(each.picture, each)
        found[each.picture] = replace(each, caption=each.caption or before.caption)
    return list(found.values())


def _with_album_captions(pictures: list[Captioned], doubts: Doubts) -> Iterator[Captioned]:
    """An app puts an album's caption on its first picture, and it may name them all."""
    while pictures:
        first, *rest = pictures
        album = [first, *takewhile(lambda each: not each.caption, rest)]
        pictures, names = pictures[len(album) :], without_marks(_lines(first.caption))
        names = names[0].split(",") if len(names) == 1 else names
        question = wording.WHOSE_CAPTION.format(caption=clip(" ".join(first.caption.split()), 40))
        readings = (wording.NAME_EACH, True), (wording.ALL_FOR_ONE, False)
        if len(names) == len(album) > 1 and doubts.ask(question, *readings):
            album = [replace(each, caption=name) for each, name in zip(album, names, strict=True)]
        yield from album


def _option(caption: str, picture: str) -> Option:
    first, *more = _lines(caption) or [""]
    option = read_option(first)
    name = clip(option.name, _LONGEST_NAME)
    note = [option.name if name != option.name else "", option.note, *more]
    return Option(name, " ".join(filter(None, note)), picture=picture)


def _name_in(file_name: str) -> str:
    """Empty for one like IMG_2041.jpg."""
    stem = PurePath(file_name).stem
    return "" if _NAMED_BY_A_DEVICE.search(stem) else stem.replace("_", " ")


def _apart(option: Option, others: Sequence[Option]) -> Option:
    """Two pictures are two options, even under one name."""
    taken = {fold(other.name) for other in others}
    names = (f"{option.name} ({number})" if number > 1 else option.name for number in count(1))
    return replace(option, name=next(name for name in names if fold(name) not in taken))


def _lines(text: str) -> list[str]:
    return [tidy(line) for line in text.splitlines() if line.strip()]
