"""Members tick the projects that they would fund, and a budget is spent on some of them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import ClassVar

from pydantic import BaseModel

from regretless import Budget
from regretless.funding.election import exact
from regretless.funding.result import BUDGET_RULES, GREEDY, BudgetResult, Loss
from regretless_bot.limits import Refusal
from regretless_bot.votes import electorate
from regretless_bot.votes.analysis import Analysis, Ask
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.crowds import SMALLEST_CROWD
from regretless_bot.votes.kinds.base import Tally
from regretless_bot.votes.kinds.ticks import RollCall, Ticks, ticked
from regretless_bot.votes.model import Outcome, Standing, VoteState
from regretless_bot.votes.reports import Report, Row, Section
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Option, Spec, Terms
from regretless_bot.wording import funding, motions, results
from regretless_bot.wording.catalogues import money
from regretless_bot.wording.text import Text, clip, clip_apart, dotted, isolated, joined, spaced

_NOT_FOR_BUDGETS = (
    *("goal", "seats", "threshold", "confidence", "early", "assume", "standings", "questions"),
    *("take turns", "head start", "weight"),
)
_HEADLINE_ROOM = 760
_MOST_RIVALS = 3


class Spending(BaseModel):
    """What a stored result holds beside its winners and their votes."""

    by_lot: bool


class Fund(Ticks):
    rules, command = tuple(BUDGET_RULES), "fund"
    not_offered = (*_NOT_FOR_BUDGETS, "rule")
    own_settings: ClassVar = {"budget": funding.NEEDS_A_BUDGET}
    has_prices, export_formats = True, ("pb",)
    logs_confirming = True  # Nothing is offered again, so no ballot is a copy of an earlier one.
    sign_columns = Ticks.sign_columns + len("€1,000 · ")
    how_to_add, other_way = funding.WITH_ITS_PRICE, ""
    invitation, outlook, enough = funding.INVITATION, motions.WAITS, motions.MAY_CHANGE

    def agreed(self, terms: Terms, chosen: Collection[str], options: Sequence[Option]) -> Terms:
        if unfit := next((key for key in chosen if key in _NOT_FOR_BUDGETS), None):
            raise Refusal(funding.NOT_FOR_BUDGETS.format(key=SETTINGS[unfit].name))
        if any(option.cost is None for option in options):
            raise Refusal(funding.NEEDS_A_BUDGET)
        fields = {SETTINGS[key].field for key in _NOT_FOR_BUDGETS} - {""}
        return replace(terms, **{field: getattr(Terms, field) for field in fields})

    def start(self, vote: VoteState, analysis: Analysis) -> None:
        if not vote.terms.budget:
            raise Refusal(spaced(funding.ASK_BUDGET, funding.BUDGET_HINT))

    def prompt(self, vote: VoteState, ballot: Ballot) -> tuple[Text, Text]:
        return funding.QUESTION, funding.ANY_NUMBER.format(budget=_money(vote, vote.terms.budget))

    def how_to_tap(self, vote: VoteState) -> Text:
        return funding.HOW_TO_TAP

    def tally(self, vote: VoteState, analysis: Analysis) -> Tally:
        return RollCall(has_gaps=bool(_behind(vote, analysis)))

    def question(
        self, vote: VoteState, analysis: Analysis, among: Collection[int], only: int | None
    ) -> Ask | None:
        behind = (p for p in _behind(vote, analysis) if p in among and only in (None, p))
        return next((Ask(person, tuple(vote.live)) for person in behind), None)

    def satisfied(self, vote: VoteState, analysis: Analysis) -> dict[str, bool]:
        return {}

    def outcome(self, vote: VoteState, analysis: Analysis, start: Outcome, absent: int) -> Outcome:
        result = _count(vote, analysis)
        # Only if every project is funded already is it known that more ballots change nothing.
        may_change = bool(result.lost) and (start.absent_mattered or absent > 0)
        return replace(
            start,
            standings=tuple(
                Standing(name, votes, votes, votes, True, False, 0)
                for name, votes in result.support.items()
            ),
            winners=tuple(name for name in vote.names if name in result.funded),
            is_unsettled=bool(result.lost and _behind(vote, analysis)),
            absent_mattered=may_change,
            own=Spending(by_lot=bool(result.tied)).model_dump_json(),
        )

    def report(self, vote: VoteState) -> Report:
        outcome, costs = vote.outcome, _costs(vote)
        assert outcome is not None
        funded = list(outcome.winners)
        if len(", ".join(funded)) > _HEADLINE_ROOM:
            funded = clip_apart(funded, max(_HEADLINE_ROOM // len(funded) - 2, 6))
        headline = joined(", ", map(isolated, funded)) or funding.NOTHING
        if not outcome.is_certain:
            headline = results.DOUBTED.format(names=headline, doubts=results.NOT_CERTAIN)
        budget, spent = exact(vote.terms.budget), sum(exact(costs[x]) for x in outcome.winners)
        sums = {"spent": spent, "budget": budget, "left": budget - spent}
        sentences = [
            funding.SPENT.format(**{key: _money(vote, float(x)) for key, x in sums.items()}),
            _passed_over(vote, outcome),
            spaced(
                "" if outcome.is_certain else funding.ADDED_LATE,
                funding.ABSENT if outcome.absent_mattered else "",
                funding.BY_LOT if Spending.model_validate_json(outcome.own).by_lot else "",
            ),
        ]
        return Report(headline, sentences, _sections(vote, outcome))

    def details(self, vote: VoteState, analysis: Analysis) -> Report:
        result, costs = _count(vote, analysis), _costs(vote)
        how: list[Text] = [self.goal_on_card(vote)]
        if result.share:
            plain = vote.terms.budget / float(electorate.weight_of_all(vote, analysis.voters(vote)))
            words = funding.RAISED if result.share > plain + 0.5 else funding.HOW_SHARES_WORK
            shares = {"plain": plain, "share": result.share}
            said = words.format(**{key: _money(vote, round(x, 2)) for key, x in shares.items()})
            how = [said, funding.BOUGHT_IN_TURN]
        if result.topped_up:
            how.append(funding.TOPPED_UP.format(names=_named(result.topped_up)))
        rows = [
            Row(
                isolated(clip(name, 60)),
                dotted(_money(vote, costs[name]), funding.votes(result.support[name])),
                note=_why(vote, result, name, loss),
            )
            for name, loss in result.lost.items()
        ]
        sections = [Section(funding.WHY_NOT, rows)] if rows else []
        return Report(sentences=[spaced(*how)], sections=sections)

    def exported(self, vote: VoteState, analysis: Analysis) -> Budget:
        return _budget(vote, analysis)

    def goal_on_card(self, vote: VoteState | Spec) -> Text:
        terms = vote.terms
        if not terms.budget:
            return funding.LABEL
        cost = sum(exact(option.cost or 0) for option in vote.options if not option.removed)
        how = funding.BY_GREED if terms.rule == GREEDY else funding.BY_SHARES
        is_whole = isinstance(vote, VoteState) and vote.is_open and not vote.is_nominating
        if cost <= exact(terms.budget) and (is_whole or not terms.nominations):
            how = funding.ALL_FIT
        return spaced(funding.HAS_BUDGET.format(budget=_money(vote, terms.budget)), how)

    def remark_on(self, option: Option) -> Text:
        return money(option.cost or 0, option.currency)


def _money(vote: VoteState | Spec, amount: float) -> Text:
    return money(amount, vote.terms.currency)


def _costs(vote: VoteState) -> dict[str, float]:
    """In the order of the vote's lot, so that the typed order decides nothing."""
    return {vote.options[option].name: vote.options[option].cost or 0 for option in vote.lot_order}


def _budget(vote: VoteState, analysis: Analysis) -> Budget:
    budget = Budget(_costs(vote), vote.terms.budget, rule=str(vote.terms.rule))
    for person, ballot in analysis.voters(vote).items():
        budget.add_voter(str(person), vote.members[person].weight)
        budget.approve(str(person), vote.names_of(ticked(ballot)))
    return budget


def _count(vote: VoteState, analysis: Analysis) -> BudgetResult:
    return _budget(vote, analysis).result()


def _behind(vote: VoteState, analysis: Analysis) -> list[int]:
    """The voters who have not been back since a project was added."""
    return [
        person
        for person, ballot in analysis.voters(vote).items()
        if vote.members[person].active_at <= vote.course.added_at and ballot.unmarked
    ]


def _sections(vote: VoteState, outcome: Outcome) -> list[Section]:
    """Without figures, even the order of the rows would tell of the ballots."""
    costs, votes = _costs(vote), {each.name: each.score for each in outcome.standings}
    most = max(votes.values()) or 1

    def row(name: str) -> Row:
        row = Row(isolated(name), _money(vote, costs[name]))
        if outcome.has_figures:
            figure = dotted(row.figure, funding.votes(votes[name]))
            row = row._replace(figure=figure, bar=votes[name] / most)
        return row._replace(state="chosen") if name in outcome.winners else row

    names = list(votes) if outcome.has_figures else outcome.winners
    parts = {
        funding.FUNDED: [name for name in names if name in outcome.winners],
        funding.NOT_FUNDED: [name for name in names if name not in outcome.winners],
    }
    return [Section(title, list(map(row, part))) for title, part in parts.items() if part]


def _passed_over(vote: VoteState, outcome: Outcome) -> Text:
    """Why the most popular loser lost, if something less popular won."""
    lost = [each for each in outcome.standings if each.name not in outcome.winners]
    won = [each for each in outcome.standings if each.name in outcome.winners]
    if not (outcome.has_figures and lost and won and lost[0].score > won[-1].score):
        return ""
    name, other = map(isolated, clip_apart([lost[0].name, won[-1].name], 40))
    words = funding.OUTGROWN if vote.terms.rule == GREEDY else funding.OUTSPENT
    return words.format(name=name, other=other)


def _named(names: Sequence[str]) -> Text:
    return joined(", ", map(isolated, clip_apart(names, max(200 // len(names), 12))))


def _why(vote: VoteState, result: BudgetResult, name: str, loss: Loss) -> Text:
    """Where one or two supporters' money went would be their ballots."""
    if loss.cause in ("no support", "tie"):
        return funding.LOST_THE_LOT if loss.cause == "tie" else funding.NO_SUPPORT
    if loss.held is None or loss.left is None:
        return funding.NO_ROOM
    held, left = (_money(vote, int(100 * amount + 1e-6) / 100) for amount in (loss.held, loss.left))
    if loss.cause == "too few":
        return funding.TOO_FEW.format(held=held)
    is_crowd = result.support[name] >= SMALLEST_CROWD and not electorate.has_weights(vote)
    if not (is_crowd or vote.terms.names):
        return funding.SPENT_ELSEWHERE
    rivals = _named(list(loss.spent_on)[:_MOST_RIVALS])
    return funding.SPENT_ON.format(held=held, names=rivals, left=left)
