"""A list on one line: `Thai, Pizza or Sushi`."""

import re
from collections.abc import Collection
from itertools import count

from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import NOT_A_LIST, any_of, role, spelled, time_words
from regretless_bot.wording import openings

LINK = r"(?:https?://|www\.|\b[a-z0-9-]{1,63}\.(?!js)[a-z]{2,}/)(?:(?![,;]http)\S)*[^\s,;?،]"
QUOTED = r"""(?<!\w)(?:["“”„][^"“”„]+["“”]|«[^«»]+»|['‘][^'‘’]+['’](?!\w))|「[^「」]+」"""


def _in_any_language(english: Collection[str]) -> str:
    return rf"(?i:{any_of([*english, *spelled('times', *english)])})\b"


MONTH = _in_any_language(time_words.MONTHS)
UNIT = _in_any_language([unit for unit in time_words.UNITS if len(unit) > 1])
_WHOLE = rf"{LINK}|{QUOTED}|\([^()]*\)|\[[^][]*\]|（[^（）]*）"
WEEKDAY = rf"\b{_in_any_language(time_words.WEEKDAYS)}\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|\.)?"
_DATE = rf"(?:{MONTH}\.? {_DAY}|{_DAY} (?:of |de )?{MONTH})"
_CLOCK = r"[0-9]{1,2}(?::[0-9]{2}| ?(?i:[ap]m)\b)"
_COMMA, _SEMICOLON = r"[,，、،](?!0[0-9]{2}\b)", "[;；؛]"
# Dates and numbers with a comma of their own.
_WITH_COMMA = (
    rf"(?:{WEEKDAY}, )?{_DATE}(?:, 20[0-9]{{2}}\b)?(?:, {_CLOCK})?"
    rf"|{WEEKDAY}, (?=[0-9]|the [0-9])"
    r"|\b[0-9],[0-9]{3}(?=,[0-9],[0-9]{3}\b)|(?<=,[0-9]{3},)[0-9],[0-9]{3}\b"
    r"|(?<![0-9])(?<![0-9],)(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+,[0-9]{1,2})(?!,?[0-9])"
)
_SURELY_AN_AMOUNT = r"[$€£¥₹]|\b[0-9],[0-9]{3}\b|,0[0-9]{2}\b"
_FOREIGN = rf"{role('and', 'or')}\s"
OR = rf"\s(?:or|OR|{role('or')})\s"
AND = rf"\s(?:(?:and|or|&)\s|{_FOREIGN})"
_FILLER = re.compile(rf"[a-zа-я]{{2}}{OR}")
_PLAIN_SEPARATOR = r"\s(?:/|vs\.?|versus)\s|[•·]"
_LAST_RESORTS = (r"\|", "/", " x ", r"(?:^|\s)[-–—*]\s", r"[?？؟]", AND, r"(?<=_)\s+(?=_)")


def masked(line: str, whole: str = _WHOLE) -> str:
    """The line with links, quotations and brackets blanked out: nothing in them separates."""
    return re.sub(whole, lambda found: "_" * len(found[0]), line)


def cut(line: str, separator: str, whole: str = _WHOLE) -> list[str]:
    spans = (found.span() for found in re.finditer(separator, masked(line, whole)))
    edges = [0, *(edge for span in spans for edge in span), len(line)]
    pieces = (line[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [piece for piece in pieces if piece]


def unquoted(name: str) -> str:
    return name[1:-1].strip() or name if re.fullmatch(QUOTED, name) else name


def items_of(line: str) -> list[str]:
    """The likeliest reading, to tell whether a line is a list at all."""
    return split_list(line, Doubts())


def split_list(line: str, doubts: Doubts, *, is_english: bool = False) -> list[str]:
    """The items keep their numbers and quotation marks."""
    if re.fullmatch(r"(?:[\s,;，、،.?]|or|and)*", re.sub(QUOTED, "", line)):
        return re.findall(QUOTED, line)
    if len(items := _numbered(line)) > 1:
        return items
    if len(items := cut(line, _SEMICOLON)) > 1:
        return _with_bare_last(items, doubts)
    if len(items := _at_commas(line.rstrip(";"), doubts)) == 1:
        items = cut(items[0], _PLAIN_SEPARATOR)
    items = items and _with_bare_last(items, doubts)
    return [
        piece
        for at, item in enumerate(items, 1)
        for piece in _maybe_several(item, doubts, at == len(items), len(items) > 1, is_english)
    ]


def split_somehow(line: str, doubts: Doubts, *, is_english: bool = False) -> list[str]:
    """For a line that has to be a list."""
    if len(items := split_list(line, doubts, is_english=is_english)) == 1:
        if " | " in line or re.fullmatch(r"[^\W\d]+(?:/[^\W\d]+)+", line):  # yes/no
            return cut(line, r" \| " if " | " in line else "/")
        if len(pieces := cut(line, " [-–—] ")) > 2:
            return pieces
        is_names = len(line.split()) > 2 and not any(word[0].islower() for word in line.split())
        for separator in (*_LAST_RESORTS, *([r"\s"] if is_names else [])):
            if len(pieces := cut(line, separator)) > 1:
                doubts.notes.append(openings.no_commas(line))
                return pieces
    return items


def _numbered(line: str) -> list[str]:
    """`1. Falcon 2. Heron`, or `a) Falcon b) Heron`."""
    mask, starts = masked(line, f"{LINK}|{QUOTED}"), list[int]()
    for number in count(1):
        letter = f"|{chr(96 + number)}\\)" if number <= 26 else ""
        mark = rf"(?<![^\s,;])\(?(?:{number}(?:\)|\.(?![-–/0-9])|\ufe0f?\u20e3){letter})(?=.)"
        found = re.compile(mark, re.I).search(mask, starts[-1] + 1 if starts else 0)
        if not found or (not starts and found.start()):
            break
        starts.append(found.start())
    ends = [*starts[1:], len(line)]
    items = [line[start:end].strip(" ,;") for start, end in zip(starts, ends, strict=False)]
    # "1. May, 2. May, 9. May" goes on where the counting stops.
    return [] if items and re.search(r"[,;] [0-9]+\.", items[-1]) else items


def _at_commas(line: str, doubts: Doubts) -> list[str]:
    apart, joined = cut(line, _COMMA), cut(line, _COMMA, f"{_WHOLE}|{_WITH_COMMA}")
    if len(joined) == 1 and not re.search(f"{WEEKDAY}|{MONTH}", line):  # 50,100,200
        return joined if re.fullmatch(r"\D*[0-9],[0-9]{3}\D*", line) else apart
    if joined != apart:
        changed = [item for item in joined if item not in apart]
        if all("," in item for item in joined) or all(
            re.search(f"{_SURELY_AN_AMOUNT}|{_DATE}, 20", item) for item in changed
        ):
            return joined
    elif len(re.findall(r"(?:^|, )[A-Z][^,]*, [a-z]", masked(line))) > 1:  # Yes, gladly, No, sorry
        joined = cut(line, r",(?! [a-z])")
    item = next((item for item in joined if item not in apart), "")
    return doubts.ask(
        openings.one_or_several(item),
        (openings.as_one(item), joined),
        (openings.as_several(cut(item, _COMMA)), apart),
    )


def _with_bare_last(items: list[str], doubts: Doubts) -> list[str]:
    """Without the "and" before it, or the full stop after it."""
    *others, last = items
    if others and not any(item.endswith((".", "?")) for item in others):
        last = re.sub(r"(?<=[^\W\d]{3})\.$|(?<=.)[?？؟]$", "", last)
    if others and (bare := re.sub(rf"^{_FOREIGN}+", "", last)) != last:
        readings = (openings.as_option(bare), bare), (openings.as_typed(last), last)
        last = doubts.ask(openings.what_is(last), *readings)
    return [*others, re.sub(r"^(?:and|or|&)\s+(?=\S)", "", last) if others else last]


def _maybe_several(
    item: str, doubts: Doubts, is_last: bool, has_fellows: bool, is_english: bool
) -> list[str]:
    """An "or" separates. So may an "and" in the last item, unless it is `Fish and chips`."""
    if re.search(r"\||:\s", masked(item)):
        return [item]
    either, pieces = cut(item, OR), cut(item, AND)
    is_doubtful = re.search(NOT_A_LIST, item)  # "Ver o filme" is not "Ver" or "filme".
    if is_last and either[1:] and not (is_doubtful or (has_fellows and _FILLER.match(item))):
        return [*either[:-1], either[-1].rstrip("?") or "?"]
    if not (has_fellows and pieces[1:] and (is_last or either[1:])):
        return [item]
    is_name = pieces[0][0].isupper() and pieces[-1][0].islower() and not either[1:]
    is_name |= is_last and bool(re.search(" [&ye] " if is_english else " & ", item))  # "Pen y Fan"
    return doubts.ask(
        openings.one_or_several(item),
        (openings.as_several(pieces), pieces),
        (openings.as_one(item), [item]),
        likeliest=[item] if is_name else pieces,
    )
