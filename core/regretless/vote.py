"""A vote in progress: the library's front door."""

from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any, Self

import numpy as np

from regretless.ballots import Ballots, Ranking
from regretless.choice.chooser import Question, QuestionLimits, check_question
from regretless.choice.visits import Visit
from regretless.elicitors import elicitor_for
from regretless.elicitors.base import Elicitor
from regretless.errors import RegretlessError
from regretless.goals import Goal, parse_goal
from regretless.memory import Offer, offer_from
from regretless.names import (
    MAX_OPTIONS,
    checked_choices,
    checked_exclusions,
    checked_number,
    checked_seed,
    checked_skips,
)
from regretless.no_opinion import sunk
from regretless.orders import Order, aside_of, matrices_of
from regretless.profile import Profile
from regretless.result import Reason, Result
from regretless.rule import Rule, RuleSpec, ScoredRule
from regretless.rules import fitted_rule, parse_rule
from regretless.sentences import _
from regretless.state import State
from regretless.weights import check_visit, checked_absent
from regretless.winners import Winners


class Vote:
    """Collects partial rankings, picks the next question, and says what is already decided.

    A completion gives every voter a full ranking that agrees with what they said. An answer's
    regret is the most points by which it is wrong in any completion, and the vote recommends the
    answer of least regret (Lu and Boutilier, IJCAI 2011).

    `options`: 2 to `MAX_OPTIONS` names. Their order breaks ties.
    `voters`: up to `MAX_VOTERS` names.
    `rule`: "borda", "plurality", "veto", "2-approval" (or another number), "maximin", "copeland",
        or a list of points by place. Or one without scores, which has no regret and takes no
        threshold or confidence: "instant-runoff", "schulze", or with its seats as the goal
        "proportional" (STV with the exact quota) or "stv" (with Scotland's).
    `goal`: "winner", "ranking", or a shortlist such as "top3".
    `threshold`: the regret, in the rule's points, at which the vote may stop.
    `confidence`: such as 0.95, to stop also once the answer is estimated to be that likely.
    `max_choices`: the most options in one question; 15 if None.
    `seed`: affects only the questions and the estimated chances.
    `head_start`, `weight`: by option name. A score is head start + weight × points.
    `voter_weight`: by voter name, how many times their ballot counts. Otherwise it counts once.
    `fit`: whether a rule or goal that needs more options is fitted to these, as `remove_option`
        would leave it, instead of being refused.

    A call that raises `RegretlessError` has changed nothing. Not safe to share between threads.
    """

    _KIND = "Vote"

    def __init__(
        self,
        options: Iterable[str],
        voters: Iterable[str] = (),
        rule: RuleSpec = "borda",
        goal: str = "winner",
        threshold: float = 0,
        confidence: float | None = None,
        max_choices: int | None = None,
        seed: int = 0,
        *,
        head_start: Mapping[str, float] | None = None,
        weight: Mapping[str, float] | None = None,
        voter_weight: Mapping[str, float] | None = None,
        fit: bool = False,
    ) -> None:
        self._ballots = Ballots(options, voters, voter_weight)
        self.rule: Rule = (fitted_rule if fit else parse_rule)(
            rule, self.options, head_start, weight
        )
        self.goal: Goal = parse_goal(goal, MAX_OPTIONS if fit else len(self.options))
        self.rule.check_goal(self.goal)
        self.threshold = threshold
        if confidence is not None and not 0 < checked_number(confidence, "confidence") < 1:
            raise RegretlessError(
                f"confidence must lie between 0 and 1, such as 0.95. Got {confidence!r}."
            )
        if confidence is not None:
            self._check_stops_early()
        self.confidence = confidence
        self._first_options, self._fit = self.options, bool(fit)
        self._rule_spec = rule if isinstance(rule, str) else tuple(map(float, rule))
        self._head_start = {name: float(points) for name, points in (head_start or {}).items()}
        self._weight = {name: float(factor) for name, factor in (weight or {}).items()}
        self._max_choices = checked_choices(max_choices)
        self._seed = checked_seed(seed)
        self._changed: dict[str, None] = {}
        self._start_afresh()

    @property
    def options(self) -> tuple[str, ...]:
        """The names of the options, in listed order."""
        return self._ballots.options

    @property
    def voters(self) -> tuple[str, ...]:
        """The names of the voters, in the order in which they joined."""
        return tuple(self._ballots.orders)

    @property
    def threshold(self) -> float:
        """The regret, in the rule's points, at which the vote may stop."""
        return self._threshold

    @threshold.setter
    def threshold(self, points: float) -> None:
        if checked_number(points, "threshold") < 0:
            raise RegretlessError(f"threshold must not be negative. Got {points!r}.")
        if points:
            self._check_stops_early()
        self._threshold = float(points)

    @property
    def widest_gap(self) -> float | None:
        """The regret if nothing were known about these voters. None if the rule has no regret."""
        return self._caught_up().widest_gap()

    def tell(self, voter: str, ranking: Ranking, rest: str = "unknown") -> None:
        """Add to what `voter` has said a `ranking`: a list of some options, best first.

        A set in the list is a tie. `rest` says whether the options left out are "unknown", "below"
        all of it or "above" all of it. Raises `Contradiction` if the voter has said otherwise.
        """
        self._ballots.tell(voter, ranking, rest)
        self._changed[voter] = None

    def answer(self, question: Question, favourite: str | Set[str]) -> None:
        """Put `favourite` above the other options of `question`, for its voter.

        A set is several equal favourites. Raises `StaleQuestion` if the answer is already known, or
        the voter or an option has left.
        """
        check_question(question)
        self._ballots.answer(question.voter, question.options, favourite)
        self._changed[question.voter] = None

    def abstain(self, voter: str, options: Iterable[str]) -> None:
        """Record that `voter` has no opinion on `options`, as one statement.

        Each then counts for neither side of any pair, or in a runoff as unranked, and is not asked
        about. It replaces what they said of it, and what that implied stays. Refused under points
        other than Borda's, where it has no meaning.
        """
        self._check_no_opinion()
        self._ballots.abstain(voter, options)
        self._changed[voter] = None

    def offer(self, voter: str, earlier: Iterable["Vote"]) -> Offer | None:
        """Recall the next places of `voter` from the `earlier` votes, newest last.

        Voters and options are matched by name. Returns an `Offer` to show beside a question, or
        None if nothing is remembered that would add to their answers. Nothing is recorded.
        """
        votes = list(earlier) if isinstance(earlier, Iterable) else None
        if votes is None or not all(isinstance(vote, Vote) for vote in votes):
            raise RegretlessError("Give the earlier votes as a list of Vote, newest last.")
        now = self.options, self._ballots.order(voter)
        attended = [vote for vote in votes if voter in vote._ballots.orders]
        return offer_from(now, [(vote.options, vote._ballots.orders[voter]) for vote in attended])

    def confirm(self, voter: str, offer: Offer) -> None:
        """Record that `offer` still holds for `voter`, as one statement.

        Raises `Contradiction` if they have said otherwise since it was made.
        """
        if not isinstance(offer, Offer):
            raise RegretlessError(f"Expected an offer from offer(). Got {offer!r}.")
        self._ballots.place(voter, offer.places, offer.over)
        self._changed[voter] = None

    def retract(self, voter: str, statement: int = -1) -> None:
        """Take back one statement of `voter`, such as an answer, and all that followed from it.

        `statement` is its index among those that the voter still has: by default, the last.
        """
        self._ballots.retract(voter, statement)
        self._changed[voter] = None

    def set_ballot(self, voter: str, order: Order) -> None:
        """Make `order` all that `voter` has said, and add them if they are new.

        For a caller with a log of its own: the vote keeps that order and no statements behind it.
        """
        if isinstance(order, Order) and order.aside:
            self._check_no_opinion()
        self._ballots.set_order(voter, order)
        self._changed[voter] = None

    def add_option(self, name: str) -> None:
        """Add the option `name` at the end. It is unknown on every ballot."""
        self._ballots.add_option(name)
        self._options_changed()

    def remove_option(self, name: str) -> None:
        """Remove the option `name`. What it implied stays: without B, A > B > C keeps A > C."""
        self._ballots.remove_option(name)
        self._head_start.pop(name, None)
        self._weight.pop(name, None)
        self._options_changed()

    def add_voter(self, name: str, weight: float = 1) -> None:
        """Add the voter `name`, who counts `weight` times from now on, even if silent."""
        self._ballots.add_voter(name, weight)
        self._changed[name] = None

    def remove_voter(self, name: str) -> None:
        """Remove the voter `name`, with all that they said."""
        self._ballots.remove_voter(name)
        self._changed.pop(name, None)
        self._elicitor.remove(name)

    def next_question(
        self,
        *,
        voter: str | None = None,
        exclude: Collection[str] = (),
        present: str | None = None,
        skipped: Mapping[str, Collection[frozenset[str]]] | None = None,
        asked: Mapping[str, int] | None = None,
        ties: bool = False,
        last_visit: bool = False,
        expected: int = 0,
        comeback: float = 0,
    ) -> Question | None:
        """Choose the question whose answer should bring the proof of the result closest.

        `voter`: ask only this voter.
        `exclude`: voters who cannot be reached.
        `present`: a voter who is already answering, and is favoured.
        `skipped`: by voter, sets of options of which no two are shown to them together again.
        `asked`: counts by voter. Between equally useful voters, the one least asked is chosen.
        `ties`: once the result is certain, go on until it is known whether it is a win or a tie.
        `last_visit`: ask `voter` now for all that the final proof is likely to need of them, since
            nobody who has answered will be asked again. It implies `ties`.
        `expected`: with it, how many more voters should come, those who have said nothing included.
        `comeback`: with it, the chance that this voter would answer a later call after all.

        Returns a `Question`, or None if the vote can stop or nobody allowed can change it. With
        `last_visit`, None means that the voter may go.
        """
        check_visit(voter, last_visit, expected, comeback)
        excluded = checked_exclusions(exclude, self._ballots.orders, voter, present)
        skips = checked_skips(skipped)
        reachable = [name for name in self.voters if name not in excluded]
        allowed = [name for name in reachable if voter in (None, name)]
        if not allowed:
            return None
        still_skipped = {
            name: [shown.intersection(self.options) for shown in questions]
            for name, questions in skips.items()
            if name in self._ballots.orders
        }
        reachable = allowed if last_visit else reachable
        limits = QuestionLimits(allowed, present, still_skipped, asked or {}, reachable)
        elicitor = self._caught_up()
        if last_visit and (coming := elicitor.coming(voter, expected)):
            return elicitor.visit_question(Visit(voter, coming, comeback), limits)
        if not (reason := self.stop_reason()):
            return elicitor.question(limits)
        wants_a_win = (ties or last_visit) and reason == "certain" and not self.threshold
        return elicitor.tie_question(limits) if wants_a_win else None

    def opening_places(self, *, expected: int = 5) -> int:
        """Returns how many top places to ask of a newcomer at once, if `expected` follow."""
        return self._caught_up().opening_places(checked_absent(expected, "expected"))

    def stop_reason(self, *, absent: int = 0) -> Reason | None:
        """Why no more questions are needed, whatever up to `absent` more voters might say.

        Returns "certain" at zero regret or once a count is settled, "threshold" within the
        threshold, "confidence" once the answer is likely enough, and otherwise None. Always None
        without voters.
        """
        return self._caught_up().stop_reason(checked_absent(absent))

    def max_regret(self, *, absent: int = 0) -> float | None:
        """The goal's minimax regret: the least, over its answers, of the most they can be wrong by.

        Up to `absent` more voters are counted, of whom nothing is known. Returns points of the
        rule, or None if it has none. They are a sound upper bound if `result().exact` is False.
        """
        return self._caught_up().max_regret(checked_absent(absent))

    def pairwise_regret(self, option: str, rival: str) -> float | None:
        """The most that `rival` can finish ahead of `option`, over all completions.

        Returns points of the rule, negative if the rival must stay behind. They are a sound upper
        bound if the solver runs out of time, and None if the rule has no points.
        """
        pair = self._ballots.index(option), self._ballots.index(rival)
        return self._caught_up().pairwise_regret(*pair)

    def necessary_winners(self) -> Winners:
        """The options that come first, alone or level, in every completion.

        Returns a tuple of names. If its `exact` is False, one may be missing.
        """
        return self._caught_up().necessary_winners()

    def possible_winners(self) -> Winners:
        """The options that come first, alone or level, in some completion.

        Returns a tuple of names. If its `exact` is False, some may be unable to win.
        """
        return self._caught_up().possible_winners()

    def win_chances(self) -> dict[str, float]:
        """Estimate each option's chance of winning, from a model of the unknown preferences.

        Returns the chances by name. They add up to 1, or to the seats, and are no guarantee.
        """
        chances = self._caught_up().win_chances()
        return dict(zip(self.options, chances.tolist(), strict=True))

    def satisfied(self, winner: str) -> dict[str, bool]:
        """Say who got their way with `winner`, for `Turns.after`.

        A voter did unless they put two options above it, or one in a vote on two or three. So
        holding back earns nothing. Returns True or False for each voter who has said anything.
        """
        option, size = self._ballots.index(winner), len(self.options)
        places = 2 if size > 3 else 1
        return {
            voter: bool(order.above[:, option].sum() < places)
            for voter, order in self._ballots.orders.items()
            if order != Order.empty(size)
        }

    def ballot(self, voter: str) -> tuple[Order, float]:
        """Returns the known order of `voter`, as `set_ballot` takes it, and their weight."""
        return self._known_order(voter), self._ballots.weights.get(voter, 1.0)

    def profile(self) -> Profile:
        """Returns what is known of the group without its names, for `regretless.aggregation`."""
        return self._current().profile().merged()

    def result(self, *, absent: int = 0) -> Result:
        """Returns the `Result` from what is known so far, with `absent` more silent voters."""
        return self._caught_up().result(checked_absent(absent))

    def to_json(self) -> str:
        """Save the settings and every answer that stands.

        Returns JSON text with a format number, which `from_json` opens in this and later releases.
        """
        from regretless import saving

        return saving.written(self._KIND, self._saved())

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Resume from `text`, which `to_json` wrote.

        Returns a vote that asks what the saved one would have asked. Raises `RegretlessError` if
        the text is damaged, of another kind of vote or from a newer release.
        """
        from regretless import saving

        with saving.opened(cls._KIND, text) as saved:
            # A goal such as "top3" outlives the options that it needed at the start.
            first: dict[str, Any] = {name: {} for name in saved["first_options"]}
            vote = cls(first, **saved["settings"])
            vote._restore(saved)
        return vote

    def _saved(self) -> dict[str, Any]:
        settings = {
            "rule": self._rule_spec,
            "goal": self.goal.name,
            "threshold": self.threshold,
            "confidence": None if self.confidence is None else float(self.confidence),
            "max_choices": self._max_choices,
            "seed": self._seed,
            "head_start": self._head_start,
            "weight": self._weight,
        } | ({"fit": True} if self._fit else {})
        return {"settings": settings, "first_options": self._first_options, **self._ballots.saved()}

    def _restore(self, saved: dict[str, Any]) -> None:
        self._ballots = Ballots.restored(saved["options"], saved["voters"])
        if any(order.aside for order in self._ballots.orders.values()):
            self._check_no_opinion()
        self._options_changed()

    def _known_order(self, voter: str) -> Order:
        """The order that counts for a voter. A subclass may infer more than was said."""
        return self._ballots.orders[voter]

    def _new_state(self, rule: ScoredRule) -> State:
        return State(self.options, rule, self.goal)

    def _check_stops_early(self) -> None:
        if not self.rule.has_regret:
            raise RegretlessError(
                _(
                    "A vote under {rule} is certain or not yet, so it takes no threshold or "
                    "confidence."
                ).format(rule=self.rule.name)
            )

    def _check_no_opinion(self) -> None:
        if not self.rule.no_opinion:
            raise RegretlessError(
                f"No opinion has no meaning under {self.rule.name}, which gives every place its "
                "points. It needs borda, a head-to-head rule or a runoff."
            )

    def _current(self) -> State:
        return self._caught_up().state

    def _caught_up(self) -> Elicitor:
        """Changes are applied only when needed, so that replaying a log costs little."""
        if voters := list(self._changed):
            orders, size = list(map(self._known_order, voters)), len(self.options)
            at_least = matrices_of(orders, size)
            if self.rule.no_opinion == "unranked":
                at_least = sunk(at_least, aside_of(orders, size))
            weights = np.array([self._ballots.weights.get(voter, 1.0) for voter in voters])
            self._elicitor.update(voters, at_least, weights)
            self._changed = {}
        self._elicitor.state.threshold, self._elicitor.confidence = self.threshold, self.confidence
        return self._elicitor

    def _options_changed(self) -> None:
        self.rule = fitted_rule(self._rule_spec, self.options, self._head_start, self._weight)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._elicitor = elicitor_for(
            self.rule, self.options, self._new_state, self._max_choices, self._seed
        )
        self._changed = dict.fromkeys(self.voters)
