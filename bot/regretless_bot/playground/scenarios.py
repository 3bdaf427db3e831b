"""A vote to hold, and the opinions of the members who hold it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from regretless.errors import RegretlessError
from regretless.orders import Order
from regretless.profile import Profile
from regretless_bot import limits
from regretless_bot.ballotfiles.ballots import BallotFile
from regretless_bot.ballotfiles.faults import listed, quoted
from regretless_bot.platforms.telegram.markup import SPACE
from regretless_bot.playground import examples, tastes
from regretless_bot.playground.opinions import Opinion
from regretless_bot.reading.terms import split_setting
from regretless_bot.votes.spelling import fold
from regretless_bot.wording.text import clip

MADE_UP_MEMBERS = 8
LARGEST_WHOLE_FILE = 100
SAMPLE_SIZE = 50
_LONGEST_TITLE = 100
_DISAGREEMENT = 0.8


@dataclass(frozen=True)
class Scenario:
    summary: str
    command: str
    """The message that opens the vote."""
    opinions: Sequence[Opinion]
    notes: Sequence[str] = ()
    whole_file: Profile | None = None
    """Every ballot, if the members are only a sample."""


def lunch(size: int | None, seed: int) -> Scenario:
    options = examples.LUNCH_OPTIONS
    rankings = tastes.mallows(options, size or MADE_UP_MEMBERS, Random(seed), _DISAGREEMENT)
    orders = [
        Order.empty(len(options)).with_ranking([[options.index(name)] for name in ranking])
        for ranking in rankings
    ]
    return Scenario(
        f"Their tastes are made up (seed {seed}).",
        f"/vote {examples.LUNCH_TITLE} {', '.join(options)}",
        [Opinion(seed, member, options, order) for member, order in enumerate(orders)],
    )


def offsite(size: int | None, seed: int) -> Scenario:
    return Scenario(
        f"Each gives every part a made-up worth and adds them up (seed {seed}).",
        examples.OFFSITE,
        [Opinion(seed, member) for member in range(size or MADE_UP_MEMBERS)],
    )


def from_ballots(ballots: BallotFile, unranked: str, size: int | None, seed: int) -> Scenario:
    if len(ballots.options) > limits.MAX_OPTIONS:
        raise RegretlessError(
            f"a vote in the chat takes up to {limits.MAX_OPTIONS} options, and this file has "
            f"{len(ballots.options)}. `regretless tally` can rank it."
        )
    total = int(ballots.counts.sum())
    if size and size > total:
        raise RegretlessError(f"{size} members need as many ballots, and this file has {total}.")
    size = size or (total if total <= LARGEST_WHOLE_FILE else SAMPLE_SIZE)
    drawn = sorted(Random(seed).sample(range(total), size))
    orders = [
        Order.of(ballots.at_least[row])
        for row in ballots.counts.cumsum().searchsorted(drawn, "right")
    ]
    if unranked == "below" and ballots.cast is not None:
        # What a ballot leaves off is all the same to its voter.
        orders = [Order.of(order.at_least | order.unknown) for order in orders]
    names = _chat_names(ballots.options)
    lines = [f"{number}. {name}" for number, name in enumerate(names, 1)]
    is_sample = size < total
    return Scenario(
        f"They hold a random sample (seed {seed}) of the file's {total:,} ballots."
        if is_sample
        else "Each holds one ballot of the file.",
        "\n".join([f"/vote {_chat_title(ballots.title)}", *lines]),
        [Opinion(seed, member, names, order) for member, order in enumerate(orders)],
        _notes(ballots, names),
        Profile(tuple(names), ballots.at_least, ballots.counts) if is_sample else None,
    )


def _notes(ballots: BallotFile, names: Sequence[str]) -> list[str]:
    notes = list(ballots.notes)
    if changed := [quoted(b) for a, b in zip(ballots.options, names, strict=True) if a != b]:
        notes.append(f"Respelled to fit a /vote message: {listed(changed, 3)}.")
    if ballots.terms != type(ballots.terms)():
        notes.append("The demo finds the Borda winner. `regretless tally` uses the file's terms.")
    return notes


def _chat_title(title: str) -> str:
    """Without what would make a setting of it, as in "Goal: best design"."""
    return clip(re.sub(r"\s*[:=：]", " –", _one_line(title)), _LONGEST_TITLE) or "Ballots"


def _chat_names(options: Sequence[str]) -> list[str]:
    """Distinct names that /vote takes as they are and that the card has room for."""
    room = min(limits.MAX_OPTION_NAME, SPACE.for_list // len(options) - 4)
    names: dict[str, str] = {}
    for number, option in enumerate(options, 1):
        # A bar or an address would start a note.
        bare = _one_line(re.sub(r"https?://", "", option.replace("|", "¦"))).rstrip(",; ")
        if number == len(options) and split_setting(bare):  # There it would be asked about.
            bare = re.sub(r"\s*[:=：]", " –", bare)
        name = clip(bare, room)
        while not name or fold(name) in names:
            name = f"{clip(bare, room - 6)} ({number})".lstrip()
            number += len(options)
        names[fold(name)] = name
    return list(names.values())


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
