"""The library's `Vote`, kept in step with some of a vote's ballots."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from regretless import AdditiveVote, Question, Vote
from regretless.errors import RegretlessError
from regretless_bot.limits import Refusal
from regretless_bot.votes.analysis import Analysis, Ask
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.layout import most_choices
from regretless_bot.votes.model import VoteState

_VISITOR = "visitor"


class Engine:
    def __init__(self, vote: VoteState) -> None:
        self.tally = _new_tally(vote)
        self._rows = [vote.live.index(option) for option in vote.lot_order]
        self._visitors_weight: float | None = None
        self._usual_places = 0

    def remove(self, person: int) -> None:
        self.tally.remove_voter(str(person))

    def tell(self, vote: VoteState, person: int, ballot: Ballot, before: Ballot | None) -> None:
        if before is None:
            self.tally.add_voter(str(person), vote.members[person].weight)
        if before is None or before.order != ballot.order:
            self.tally.set_ballot(str(person), ballot.order.among(self._rows))

    def usual_places(self, vote: VoteState) -> int:
        """How many a visit asks for, before anything is known."""
        self._usual_places = self._usual_places or _new_tally(vote).opening_places()
        return self._usual_places

    def visitors_question(
        self, vote: VoteState, ballot: Ballot, weight: float, expected: int, comeback: float
    ) -> tuple[int, ...] | None:
        """For someone whose ballot it does not hold. They all use one seat, which costs less."""
        if weight != self._visitors_weight:
            if self._visitors_weight is not None:
                self.tally.remove_voter(_VISITOR)
            self.tally.add_voter(_VISITOR, weight)
            self._visitors_weight = weight
        self.tally.set_ballot(_VISITOR, ballot.order.among(self._rows))
        if vote.terms.threshold_is_share:
            growth = 1 + expected / len(self.tally.voters)
            self.tally.threshold = vote.terms.threshold * (self.tally.widest_gap or 0) * growth
        question = self.tally.next_question(
            voter=_VISITOR,
            skipped={_VISITOR: skipped_pairs(vote, ballot)},
            last_visit=True,
            expected=expected,
            comeback=comeback,
        )
        return shown_of(vote, ballot, question.options) if question else None


def tally(vote: VoteState, analysis: Analysis) -> Vote:
    engine = analysis.in_step(vote, Engine).tally
    if vote.terms.threshold_is_share:
        engine.threshold = vote.terms.threshold * (engine.widest_gap or 0)
    return engine


def question(
    vote: VoteState, analysis: Analysis, among: Collection[int], only: int | None
) -> Ask | None:
    asked = {str(person): pings for person in among if (pings := vote.members[person].pings)}
    next_question = partial(tally(vote, analysis).next_question, asked=asked, ties=True)
    return next_ask(next_question, vote, analysis, among, only)


def next_ask(
    next_question: Callable[..., Question | None],
    vote: VoteState,
    analysis: Analysis,
    among: Collection[int],
    only: int | None,
) -> Ask | None:
    voters = analysis.voters(vote)
    found = next_question(
        voter=None if only is None else str(only),
        exclude=[str(person) for person in voters.keys() - set(among)],
        skipped={str(p): skipped_pairs(vote, voters[p]) for p in among if voters[p].skipped},
    )
    if found is None:
        return None
    options = shown_of(vote, voters[int(found.voter)], found.options)
    return Ask(int(found.voter), options) if options else None


def absent_matter(engine: Vote, absent: int) -> bool:
    if engine.stop_reason(absent=absent) != "certain":
        return True
    if not engine.rule.has_regret:
        return False
    gaps = engine.rule.scored().regrets(engine.profile().with_absent(absent))
    return bool((gaps.upper[gaps.minimax(engine.goal)[0].claims] >= 0).any())


def shown_of(vote: VoteState, ballot: Ballot, names: Collection[str]) -> tuple[int, ...] | None:
    return ballot.unskipped([option for option in vote.live if vote.options[option].name in names])


def skipped_pairs(vote: VoteState, ballot: Ballot) -> list[frozenset[str]]:
    """A skipped list is narrowed to pairs. Only a skipped pair is ruled out for good."""
    pairs = (pair for pair in ballot.skipped if len(pair) == 2 and pair <= set(ballot.live))
    return [frozenset(vote.names_of(pair)) for pair in pairs]


def _new_tally(vote: VoteState) -> Vote:
    terms, options = vote.terms, [vote.options[index] for index in vote.lot_order]
    keywords: dict[str, Any] = {
        "rule": terms.rule,
        "goal": terms.goal,
        "fit": True,
        "threshold": 0 if terms.threshold_is_share else terms.threshold,
        "confidence": terms.confidence,
        "max_choices": most_choices(vote),
        "seed": vote.seed,
        "head_start": {o.name: o.head_start for o in options if o.head_start} or None,
        "weight": {o.name: o.weight for o in options if o.weight != 1} or None,
    }
    try:
        if terms.additive:
            return AdditiveVote({option.name: option.attributes for option in options}, **keywords)
        return Vote([option.name for option in options], **keywords)
    except RegretlessError as error:
        raise Refusal(error.cause) from None
