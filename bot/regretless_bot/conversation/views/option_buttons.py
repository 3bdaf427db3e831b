"""Options as rows of buttons that fit a phone, with a line for whatever a button cannot tell."""

from collections.abc import Callable, Sequence

from regretless_bot.conversation.views.values import Button, Space, View, note_of, option_line
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.layout import OPTION_ROWS, PHONE_COLUMNS, fits_half_a_row, in_own_order
from regretless_bot.votes.model import VoteState
from regretless_bot.wording.text import clip_apart, columns, isolated, lines

_MOST_ON_OWN_ROWS = 4


def option_rows(vote: VoteState, person: int, options: Sequence[int]) -> list[list[int]]:
    """Short names go two to a row where there are many."""
    ordered = in_own_order(vote, person, options)
    if len(ordered) <= _MOST_ON_OWN_ROWS:
        return [[option] for option in ordered]
    rows = _paired(vote, ordered)
    if len(rows) > OPTION_ROWS:  # With the short names together, none is left alone in a row.
        rows = _paired(vote, sorted(ordered, key=lambda option: not _is_short(vote, option)))
    return rows


def _is_short(vote: VoteState, option: int) -> bool:
    return fits_half_a_row(vote, option, kind_of(vote).sign_columns)


def _paired(vote: VoteState, options: Sequence[int]) -> list[list[int]]:
    rows: list[list[int]] = []
    for option in options:
        last = rows[-1] if rows else []
        if len(last) == 1 and _is_short(vote, last[0]) and _is_short(vote, option):
            last.append(option)
        else:
            rows.append([option])
    return rows


def keyboard(
    vote: VoteState, rows: list[list[int]], space: Space, button: Callable[[int, str], Button]
) -> View:
    """A number is always the card's. It ties a cut name to its line, and undoes a shuffle."""
    names = {option: vote.options[option].name for row in rows for option in row}
    width = PHONE_COLUMNS - len("12. ") * vote.terms.shuffle
    long = {option: name for option, name in names.items() if columns(name) > width}
    length = min(((PHONE_COLUMNS - 4) * len(n) // columns(n) for n in long.values()), default=0)
    names |= dict(zip(long, clip_apart(list(long.values()), length), strict=True))
    notes = []
    for option, name in names.items():
        number = vote.live.index(option) + 1 if vote.terms.shuffle or option in long else None
        names[option] = f"{number}. {isolated(name)}" if number else name
        if option in long or note_of(vote.options[option]):
            room = space.for_list // len(names)
            notes.append(option_line(vote, number, vote.options[option], room))
    return View(lines(*notes), [[button(option, names[option]) for option in row] for row in rows])
