"""A kind of decision answers for itself, and a new one needs no change to the life cycle."""

import ast
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

import regretless_bot
from regretless_bot.votes import events, kinds, lifecycle, outcomes
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.kinds import Kind, kind_of
from regretless_bot.votes.member_events import Action, Join, Press
from regretless_bot.votes.members import LogEntry, Screen
from regretless_bot.votes.model import Place, Standing, VoteState
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.votes.transition import Reply

SOURCE = Path(regretless_bot.__file__).parent
ELSEWHERE = [
    path
    for package in ("votes", "reading", "conversation", "platforms", "playground", "runtime")
    for path in (SOURCE / package).rglob("*.py")
    if SOURCE / "votes/kinds" not in path.parents
]
RULES = {rule for kind in kinds.KINDS for rule in kind.rules}
RULE_NAMES = {"APPROVAL", "PROPORTIONAL", "SCOTTISH"}


def conditions(node):
    match node:
        case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.UnaryOp(ast.Not(), test):
            return [test]
        case ast.BoolOp(_, parts) | ast.comprehension(ifs=parts):
            return parts
        case ast.Call(ast.Name("bool"), parts):
            return parts
    return []


def is_catalogue(node):
    match node:
        case ast.NamedExpr(_, inner) | ast.Compare(inner):
            return is_catalogue(inner)
    return isinstance(node, ast.Attribute) and node.attr == "catalogue"


def asks_which_kind(node):
    match node:
        case ast.Attribute(attr="is_for_times"):
            return True
        case ast.ImportFrom(module) if module:
            return module.startswith("regretless_bot.votes.kinds.")
        case ast.Call(
            ast.Name("isinstance" | "type"), [ast.Call(ast.Name("kind_of" | "kind_for")), *_]
        ):
            return True
        case ast.Compare(ast.Attribute(attr="rule" | "ballot" as asked), _, [other]):
            parts = list(ast.walk(other))
            texts = {part.value for part in parts if isinstance(part, ast.Constant)}
            names = {part.id for part in parts if isinstance(part, ast.Name)}
            return bool(texts if asked == "ballot" else texts & RULES or names & RULE_NAMES)
    return any(map(is_catalogue, conditions(node)))


def test_nothing_else_asks_which_kind_a_vote_is():
    found = [
        f"{path.relative_to(SOURCE)}: {ast.unparse(node).splitlines()[0]}"
        for path in ELSEWHERE
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if asks_which_kind(node)
    ]
    assert ELSEWHERE and not found, "Give Kind or Subject a member that answers this."


@pytest.mark.parametrize(
    "code",
    [
        "a = b if vote.catalogue else c",
        "a = vote.catalogue is None or b",
        "if catalogue := vote.catalogue: pass",
        "a = terms.is_for_times",
        "a = terms.rule == APPROVAL",
        "a = vote.terms.rule in ('stv', 'borda')",
        "a = kind_of(vote).ballot == 'marks'",
        "a = isinstance(kind_of(vote), b)",
        "from regretless_bot.votes.kinds.seats import Seats",
    ],
)
def test_each_way_of_asking_is_found(code):
    assert any(map(asks_which_kind, ast.walk(ast.parse(code))))


@dataclass
class Hands:
    raised: Counter

    def stop_reason(self, absent=0):
        return None if absent else "certain"


class ShowOfHands(Kind):
    """One tap each, an engine of its own, and no close before everyone has answered."""

    rules = ("show of hands",)

    def next_screen(self, transition, person):
        return None if transition.ballot(person).counts else Screen("question", options=(0, 1))

    def is_unanswered(self, screen, ballot):
        return not ballot.counts

    def press(self, transition, event, screen):
        transition.record(event.person, LogEntry("answer", ((event.argument,),)))
        return Reply()

    def undone(self, transition, person, entry):
        return Reply()

    def tally(self, vote, analysis):
        picks = (ballot.entries[-1].tiers[0][0] for ballot in analysis.voters(vote).values())
        return Hands(Counter(vote.names_of(picks)))

    def question(self, vote, analysis, among, only):
        return None

    def outcome(self, vote, analysis, start, absent):
        counts = self.tally(vote, analysis).raised.most_common()
        rows = tuple(Standing(name, n, n, n, True, False, 0) for name, n in counts)
        return replace(start, standings=rows, winners=(rows[0].name,))

    def exported(self, vote, analysis):
        return [["Vote"], *([name] for name in self.tally(vote, analysis).raised.elements())]

    agreed = call_back = page = typed = satisfied = absent_matter = None
    describe = when_done = how_to_type = reading = None


def test_a_new_kind_goes_through_the_life_cycle(monkeypatch):
    monkeypatch.setattr(kinds, "KINDS", (*kinds.KINDS, ShowOfHands))
    options, terms = (Option("For"), Option("Against")), Terms(rule="show of hands")
    vote, analysis = (
        VoteState("id", Place(1, "Club", size=5), "Pay?", options, terms, 0, 900),
        Analysis(),
    )

    def send(event, now=1):
        nonlocal vote
        vote, _ = lifecycle.handle(vote, event, now, analysis)

    def press(person, action, option=0):
        send(Press(person, vote.members[person].screen.serial, action, option))

    send(events.Opened())
    for person in range(4):
        send(Join(person))
        press(person, Action.PICK)
    press(3, Action.UNDO)
    press(3, Action.PICK, 1)
    send(events.Tick(), 20)
    assert vote.is_open  # Although three of five are in favour.
    send(Join(4), 21)
    press(4, Action.PICK, 1)
    send(events.Tick(), 40)
    assert [(row.name, row.score) for row in vote.outcome.standings] == [("For", 3), ("Against", 2)]
    assert len(kind_of(vote).exported(*outcomes.as_counted(vote, analysis))) == 1 + 5
