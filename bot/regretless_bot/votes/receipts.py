"""The code by which a voter on a roll finds their ballot in the export."""

import hmac

from regretless_bot.votes import electorate
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""They spell no word, and no spreadsheet takes them for a number or a date."""


def are_given(vote: VoteState) -> bool:
    return bool(vote.receipt_key) and kind_of(vote).shows_ballots and electorate.is_on_roll(vote)


def are_promised(vote: VoteState) -> bool:
    """While it is open. Not if, with everyone voting, a rare weight would withhold the export."""
    return are_given(vote) and (vote.terms.names or not electorate.has_rare_weight(vote))


def code(vote: VoteState, person: int) -> str:
    """Each set of figures has its own codes, so that they cannot link two exports."""
    if kept := vote.members[person].receipt:
        return kept
    ticket = f"{person} {len(vote.announced.showings)}"
    digest = hmac.digest(vote.receipt_key.encode(), ticket.encode(), "sha256")
    number = int.from_bytes(digest)
    letters = "".join(_LETTERS[number // 20**place % 20] for place in range(12))
    return f"{letters[:4]}-{letters[4:8]}-{letters[8:]}"
