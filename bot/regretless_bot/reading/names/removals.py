"""Which options are to go: after /remove, after `without`, and in a reply to a draft."""

import re
from collections.abc import Sequence

from regretless_bot.limits import MAX_OPTIONS, Refusal
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names import Ambiguous, candidates, match_option, on_the_card
from regretless_bot.reading.names.mentions import slots_on
from regretless_bot.votes.spec import Option
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import ballot_refusals, openings, refusals

VERB = f"remove|delete|drop|scrap|{role('remove')}"
WITHOUT = f"without|w/o|minus|but not|no|{role('without')}"
_REMOVAL = re.compile(
    r"(?:(?:actually|oh|oops|sorry|wait|and|please)\W{1,3}){0,3}"
    rf"(?:({VERB})|{WITHOUT}|not|except|{role('except', 'not')}):?\s(.+)",
    re.I | re.S,
)
_AND, _OR = f"and|&|{role('and')}", f"or|nor|{role('or')}"
_ARTICLE = re.compile(rf"^(?:the|{role('article')}) ", re.I)
_CARD_LINE = re.compile(r"(?:[0-9]{1,2}[.)] |[-•*] )?(.+?)(?: [–|] .*)?")
_RUN = r"(?<![^\s,])([0-9]{1,2}) ?[-–] ?([0-9]{1,2})(?=,|\s*$| and )"
_LONGEST_NAME = 6
"""In pieces, as "Fish, chips and peas" has three."""


def read_removal(
    text: str,
    names: Sequence[str],
    *,
    are_times: bool = False,
    removed: Sequence[str] = (),
    is_negated: bool = False,
) -> tuple[str, ...]:
    """Names, numbers or lines of the card, with commas, line breaks or "and" between them.

    Among times, "Sunday" is every slot on that day. Options `removed` earlier are matched too,
    so that a repeat does not take the next best name. After "not", an "or" means both.
    """
    if not are_times and not any(re.search(_RUN, name) for name in names):
        text = re.sub(_RUN, lambda run: _counted_out(run, len(names)), text)
    pieces = _pieces(text, [*removed, *names], f"{_AND}|{_OR}" if is_negated else _AND)
    try:
        named = [name for piece in pieces for name in _named(piece, names, removed, are_times)]
    except Ambiguous as doubt:
        if pieces[1:]:  # Its buttons would lose the other names.
            raise Refusal(refusals.NAME_IN_FULL.format(typed=doubt.typed)) from None
        raise
    return tuple(dict.fromkeys(named))


def without_named(
    reply: str, options: Sequence[Option], doubts: Doubts | None = None
) -> list[Option] | None:
    """None if the reply is no removal. With `doubts`, "No pizza" may be an option too."""
    if not (found := _REMOVAL.fullmatch(reply.strip())):
        return None
    names, are_times = [option.name for option in options], any(o.slot for o in options)
    may_be_option = not found[1] and doubts is not None
    try:
        gone = read_removal(found[2], names, are_times=are_times, is_negated=not found[1])
    except Refusal as refusal:
        if may_be_option and not isinstance(refusal, Ambiguous):
            return None
        raise
    readings = (openings.leave_out(found[2]), True), (openings.as_option(reply), False)
    if doubts and may_be_option and not doubts.ask(openings.what_is(reply), *readings):
        return None
    return [option for option in options if option.name not in gone]


def _counted_out(run: re.Match[str], last: int) -> str:
    """`4-6` is options 4, 5 and 6."""
    numbers = range(int(run[1]), int(run[2]) + 1)
    return ", ".join(map(str, numbers)) if numbers and numbers[-1] <= last else run[0]


def _pieces(text: str, names: Sequence[str], joining: str) -> list[str]:
    """A name keeps the commas and the "and" that it holds, and a line of the card its note."""
    between = re.compile(rf"( ?[,;] ?(?:(?:{joining}) )?| (?:{joining}) )", re.I)
    pieces: list[str] = []
    for line in filter(None, map(tidy, text.splitlines())):
        head = "".join(_CARD_LINE.findall(line)) if re.search(" [–|] ", line) else line
        is_card_line = fold(head) in map(fold, names) and fold(line) not in map(fold, names)
        parts = between.split(head if is_card_line else line)
        while parts and len(pieces) <= MAX_OPTIONS:
            sizes = range(min(len(parts), 2 * _LONGEST_NAME - 1), 1, -2)
            size = next((n for n in sizes if _is_one_name(parts[:n], names)), 1)
            pieces += filter(None, ["".join(parts[:size])])
            del parts[: size + 1]
    if not 0 < len(pieces) <= MAX_OPTIONS:
        raise Refusal(ballot_refusals.UNKNOWN_OPTION.format(typed=tidy(text)[:80]))
    return pieces


def _is_one_name(parts: Sequence[str], names: Sequence[str]) -> bool:
    """The letters of "1, 2" are those of the number 12."""
    text = "".join(parts)
    if fold(text) in map(fold, names):
        return True
    is_spelt = all(parts) and not any(on_the_card(part, names) for part in parts)
    return is_spelt and bool(candidates(_bare(text, names), names))


def _named(typed: str, names: Sequence[str], removed: Sequence[str], are_times: bool) -> list[str]:
    ever = list({fold(name): name for name in (*removed, *names)}.values())
    if exact := [name for name in ever if fold(name) == fold(typed)]:
        return exact
    number = _ARTICLE.sub("", typed).rstrip("!")
    if numbered := on_the_card(number, names):
        name = numbered if are_times else match_option(number, names)
        if removed:  # The card has been renumbered.
            raise Ambiguous(typed, [name])
        return [name]
    typed = _bare(typed, ever)
    if are_times and (slots := slots_on(typed, names)):
        return slots
    return [match_option(typed, names if on_the_card(typed, ever) else ever)]


def _bare(typed: str, names: Sequence[str]) -> str:
    """Without the number, quotation marks or article around a name."""
    name = "".join(_CARD_LINE.findall(typed)).rstrip(".!").strip('"“”„«»') or typed
    ways = typed, name, _ARTICLE.sub("", name)
    return next((way for way in ways if fold(way) in map(fold, names)), None) or next(
        (way for way in ways if candidates(way, names)), name
    )
