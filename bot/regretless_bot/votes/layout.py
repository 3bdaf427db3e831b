"""How much a question may hold, so that it stays in sight on a phone above its buttons."""

import hashlib
from collections.abc import Iterable

from regretless_bot.limits import MAX_CHOICES
from regretless_bot.votes.model import VoteState
from regretless_bot.wording.text import columns

PHONE_COLUMNS = 35
OPTION_ROWS = 10
"""With two rows of other buttons, they leave room for a few lines of text."""
MOST_ON_A_CARD = 12
_NUMBER_COLUMNS = len("12. ")


def fits_half_a_row(vote: VoteState, option: int, sign_columns: int = 0) -> bool:
    width = columns(vote.options[option].name) + _NUMBER_COLUMNS * vote.terms.shuffle
    return width + sign_columns <= PHONE_COLUMNS // 2


def most_choices(vote: VoteState, sign_columns: int = 0) -> int:
    """The most options in one question, even if it holds all the long names."""
    if vote.terms.pairs:
        return 2
    long = sum(not fits_half_a_row(vote, option, sign_columns) for option in vote.live)
    return min(max(2 * OPTION_ROWS - long, OPTION_ROWS), MAX_CHOICES)


def in_own_order(vote: VoteState, person: int, options: Iterable[int]) -> list[int]:
    """The card's order, or in a shuffled vote one that stays the same for this member."""
    if not vote.terms.shuffle:
        return sorted(options)
    return sorted(
        options, key=lambda o: hashlib.sha256(f"{vote.id} {person} {o}".encode()).digest()
    )
