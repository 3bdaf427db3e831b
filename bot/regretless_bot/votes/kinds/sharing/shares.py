"""Who gets what. It holds no place and no sum: beside the names, those would tell rankings."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from random import Random

from pydantic import BaseModel

from regretless_bot.limits import Refusal
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.events import RedrawResult
from regretless_bot.votes.kinds.sharing.engine import tally
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.reports import Report, Row, Section
from regretless_bot.votes.spelling import fold
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import naming, results
from regretless_bot.wording import shares as words
from regretless_bot.wording.text import Text, isolated, joined, lines, listed


class Share(BaseModel):
    person: int | None
    """None for someone on a roll who never came."""
    name: str
    """Empty once it is erased."""
    option: str | None
    has_answered: bool = True
    is_taken: bool = False
    """From what the result had left."""

    @property
    def mark(self) -> str:
        return "" if self.has_answered else "†" if self.is_taken else "*"


class Shares(BaseModel):
    """A stored result."""

    shares: list[Share]
    free: dict[str, int]
    unnamed: int
    """Did not answer, and cannot be named."""

    @classmethod
    def of(cls, vote: VoteState) -> "Shares":
        assert vote.outcome is not None
        return cls.model_validate_json(vote.outcome.own)


def share_out(vote: VoteState, analysis: Analysis) -> tuple[Shares, float]:
    """And its regret. Those who answered choose first."""
    voters, result = analysis.voters(vote), tally(vote, analysis).result()
    shares = [
        Share(person=p, name=vote.members[p].name, option=result.assignment.get(str(p)))
        for p in voters
    ]
    lot, taken = Random(vote.seed), Counter(result.assignment.values())
    silent = sorted(_silent(vote, voters), key=lambda each: fold(each[1]))
    lot.shuffle(silent)
    free = Counter(result.free)
    drawn = lot.sample(sorted(free), len(free))
    for person, name in silent:
        # What nobody has yet goes first, so that no chore is left undone beside a doubled one.
        option = min((each for each in drawn if free[each]), key=taken.__getitem__, default=None)
        shares.append(Share(person=person, name=name, option=option, has_answered=False))
        if option is not None:
            free[option] -= 1
            taken[option] += 1
    shares.sort(key=_by_name)
    unnamed = max((vote.absent(len(voters)) or 0) - len(silent), 0)
    return Shares(shares=shares, free=+free, unnamed=unnamed), result.max_regret


def _silent(vote: VoteState, voters: Collection[int]) -> list[tuple[int | None, str]]:
    """Those who did not answer and are known by name: they joined, or are on a roll."""
    here = {p: member for p, member in vote.members.items() if p in voters or not member.left}
    signed = [member.name for member in here.values() if member.seat == Seat.PERSONAL_LINK]
    # The second to come with a name has a number beside it.
    guests = {fold(each) for name in signed for each in (name, re.sub(r" \(\d+\)$", "", name))}
    on_roll = vote.roll.present if vote.roll.is_limited else ()
    return [
        *((p, member.name) for p, member in here.items() if p not in voters and member.name),
        *(
            (entry.person, entry.name)
            for entry in on_roll
            if entry.name and entry.person not in here
        ),
        *((None, name) for name in vote.guests.names if fold(name) not in guests),
    ]


def places_left(vote: VoteState) -> list[str]:
    result = Shares.of(vote) if vote.outcome and vote.outcome.own else None
    return list(result.free) if result and (result.unnamed or vote.guests.is_open) else []


def take_place(transition: Transition, person: int, option: str) -> Text:
    """First come, first served. It moves nobody."""
    vote = transition.vote
    if word := word_to(vote, person):
        return word
    if not (vote.outcome and option in places_left(vote)):
        raise Refusal(words.ALL_TAKEN)
    result, name = Shares.of(vote), vote.members[person].name
    taken = Share(person=person, name=name, option=option, has_answered=False, is_taken=True)
    result = Shares(
        shares=sorted([*result.shares, taken], key=_by_name),
        free=Counter(result.free) - Counter([option]),
        unnamed=max(result.unnamed - (not vote.members[person].is_guest), 0),
    )
    winners = tuple(each for each in vote.names if each in (*vote.chosen, option))
    vote.outcome = replace(vote.outcome, winners=winners, own=result.model_dump_json())
    transition.effects.append(RedrawResult())
    return word_to(vote, person)


def _by_name(share: Share) -> tuple[bool, str]:
    return not share.name, fold(share.name)


def report(vote: VoteState) -> Report | None:
    if not (vote.outcome and vote.outcome.own):
        return None
    result, is_certain = Shares.of(vote), vote.outcome.is_certain
    headline: Text = words.NOTHING_SHARED
    if vote.chosen:
        headline = words.HEADLINE.format(names=listed([*map(isolated, vote.chosen)], 150))
    if not is_certain:
        headline = results.DOUBTED.format(names=headline, doubts=results.NOT_CERTAIN)
    rows = [Row(isolated(option), _holders(result, option)) for option in vote.chosen]
    without = _holders(result, None)
    no_room = words.NO_ROOM_OR_FIT if result.free else words.NO_ROOM
    room = sum(result.free.values())
    sentences = [
        words.IS_BEST if is_certain else words.STANDS,
        no_room.format(names=listed([without], 400)) if without else "",
        words.NO_ROOM_FOR_SOME.format(count=result.unnamed) if result.unnamed and not room else "",
    ]
    marks = {share.mark for share in result.shares}
    key = lines(words.DID_NOT_ANSWER if "*" in marks else "", words.TOOK_IT if "†" in marks else "")
    shortage = words.ROOM_FOR_ONLY.format(count=room) if room < result.unnamed else ""
    free = [Row(isolated(name), words.PEOPLE.format(count=n)) for name, n in result.free.items()]
    left = words.LEFT_FOR.format(count=result.unnamed) if result.unnamed else words.STILL_FREE
    sections = [Section("", rows, footnote=key), Section(left, free, shortage)]
    return Report(headline, sentences, [section for section in sections if section.rows])


def _holders(result: Shares, option: str | None) -> Text:
    names = (
        joined("", [isolated(share.name) or naming.ERASED, share.mark])
        for share in result.shares
        if share.option == option
    )
    return joined(", ", names)


def word_to(vote: VoteState, person: int) -> Text:
    return _word(vote, lambda share: share.person == person)


def word_to_guest(vote: VoteState, name: str) -> Text:
    return _word(vote, lambda share: share.person is None and share.name == name)


def _word(vote: VoteState, is_theirs: Callable[[Share], bool]) -> Text:
    shares = Shares.of(vote).shares if vote.outcome and vote.outcome.own else []
    if (share := next(filter(is_theirs, shares), None)) is None:
        return ""
    if share.option is None:
        return words.YOU_GET_NOTHING
    sentence = words.YOU_GET_THE_REST if share.mark == "*" else words.YOU_GET
    return sentence.format(name=isolated(share.option))
