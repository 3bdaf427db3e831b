"""Options as rows of buttons that fit a phone, with a line for whatever a button cannot tell."""

from collections.abc import Callable, Sequence

from regretless_bot.conversation import intents
from regretless_bot.conversation.views.values import Button, Space, View, note_of, option_line
from regretless_bot.votes.card_taps import key_of
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.layout import OPTION_ROWS, PHONE_COLUMNS, fits_half_a_row, in_own_order
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import labels
from regretless_bot.wording.text import clip_apart, columns, isolated, lines

_MOST_ON_OWN_ROWS = 4


def card_rows(vote: VoteState) -> list[list[Button]]:
    """With the card's numbers, so that no option passes for another button."""
    if kind_of(vote).is_about_its_text:
        taps = [intents.Tap(vote.id, Action.PICK, key_of(option)) for option in vote.options]
        return [list(map(Button, labels(vote, vote.live), taps))]
    sign = kind_of(vote).tap_sign
    before = columns(f"{sign}12. ")
    names = dict(zip(vote.live, clip_apart(vote.names, PHONE_COLUMNS - before), strict=True))

    def button(option: int) -> Button:
        tap = intents.Tap(vote.id, Action.PICK, key_of(vote.options[option]))
        return Button(f"{sign}{vote.live.index(option) + 1}. {isolated(names[option])}", tap)

    return [list(map(button, row)) for row in _paired(vote, vote.live, before)]


def option_rows(vote: VoteState, person: int, options: Sequence[int]) -> list[list[int]]:
    """Short names go two to a row where there are many."""
    ordered, signs = in_own_order(vote, person, options), kind_of(vote).sign_columns
    if len(ordered) <= _MOST_ON_OWN_ROWS:
        return [[option] for option in ordered]
    rows = _paired(vote, ordered, signs)
    if len(rows) > OPTION_ROWS:  # With the short names together, none is left alone in a row.
        ordered.sort(key=lambda option: not fits_half_a_row(vote, option, signs))
        rows = _paired(vote, ordered, signs)
    return rows


def _paired(vote: VoteState, options: Sequence[int], signs: int) -> list[list[int]]:
    rows: list[list[int]] = []
    for option in options:
        last = rows[-1] if rows else []
        if len(last) == 1 and all(fits_half_a_row(vote, each, signs) for each in (*last, option)):
            last.append(option)
        else:
            rows.append([option])
    return rows


def keyboard(
    vote: VoteState,
    rows: list[list[int]],
    space: Space,
    button: Callable[[int, str], Button],
    taken: int = 0,
) -> View:
    """A number is always the card's. It ties a cut name to its line, and undoes a shuffle.

    `taken` is how many columns each button needs before the name.
    """
    names = {option: vote.options[option].name for row in rows for option in row}
    free = max(PHONE_COLUMNS - taken, PHONE_COLUMNS // 2)
    width = free - len("12. ") * vote.terms.shuffle
    long = {option: name for option, name in names.items() if columns(name) > width}
    length = min(((free - 4) * len(n) // columns(n) for n in long.values()), default=0)
    names |= dict(zip(long, clip_apart(list(long.values()), length), strict=True))
    notes = []
    for option, name in names.items():
        number = vote.live.index(option) + 1 if vote.terms.shuffle or option in long else None
        names[option] = f"{number}. {isolated(name)}" if number else name
        if option in long or note_of(vote.options[option]):
            room = space.for_list // len(names)
            notes.append(option_line(vote, number, vote.options[option], room))
    return View(lines(*notes), [[button(option, names[option]) for option in row] for row in rows])
