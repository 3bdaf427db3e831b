"""A kind of decision answers for itself, and a new one needs no change to the life cycle."""

import ast
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import regretless_bot
from regretless_bot.conversation.exports import ballot_files
from regretless_bot.conversation.views.announcement import announcement
from regretless_bot.conversation.views.details import details
from regretless_bot.conversation.views.screens import screen
from regretless_bot.conversation.views.values import Space
from regretless_bot.votes import events, kinds, lifecycle
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.card_taps import key_of
from regretless_bot.votes.kinds.ticks import Ticks, ticked
from regretless_bot.votes.member_events import Action, Join, Press, Tap
from regretless_bot.votes.model import Place, Standing, VoteState
from regretless_bot.votes.reports import Document, Report, Row, Section
from regretless_bot.votes.spec import Option, Terms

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


class Picnic(Ticks):
    """Everyone brings what they ticked."""

    rules, command, invitation = ("picnic",), "picnic", "Tap Vote."

    def agreed(self, terms, chosen, options):
        return terms

    def prompt(self, vote, ballot):
        return "What will you bring?", ""

    def how_to_tap(self, vote):
        return "Tick what you will bring."

    def outcome(self, vote, analysis, start, absent):
        counts = Counter(
            n for b in analysis.voters(vote).values() for n in vote.names_of(ticked(b))
        )
        rows = tuple(Standing(name, 0, 0, 0, True, False, 0) for name in vote.names)
        return replace(start, standings=rows, winners=tuple(counts), own=json.dumps(counts))

    def report(self, vote):
        rows = [Row(name, str(count)) for name, count in json.loads(vote.outcome.own).items()]
        return Report("A feast", sections=[Section("Coming", rows)] * vote.outcome.has_figures)

    def details(self, vote, analysis):
        return Report(sentences=["Nobody brings plates."])

    def word_to(self, vote, person):
        return f"Bring {len(ticked(Ballot.of(vote, person)))}"

    def exported(self, vote, analysis):
        return (Document("txt", vote.outcome.own),)

    satisfied = None


def test_a_new_kind_goes_from_its_ballot_to_its_export(monkeypatch):
    monkeypatch.setattr(kinds, "KINDS", (*kinds.KINDS, Picnic))
    options, terms = tuple(map(Option, ("Pie", "Tea", "Jam"))), Terms(rule="picnic")
    vote = VoteState("id", Place(1, "Club", size=3), "Sunday", options, terms, 0, 900)
    analysis, space = Analysis(), Space(4096, 64)

    def send(event, now=1):
        nonlocal vote
        vote, effects = lifecycle.handle(vote, event, now, analysis)
        return effects

    def press(person, *labels):
        for label in labels:
            rows = screen(vote, person, space).buttons
            [to] = [b.action for row in rows for b in row if str(b.label).endswith(label)]
            send(Press(person, to.serial, to.action, to.argument))

    send(events.Opened())
    for person in range(2):
        send(Join(person))
    press(0, "Pie", "Tea", "Jam", "Tea", "Done")
    press(1, "Pie", "Tea", "Undo", "Done")
    send(events.Tick(), 400)
    assert vote.is_open  # It waits for the third.
    send(Tap(2, Action.PICK, key_of(options[0]), Join(2)), 401)
    send(Tap(2, Action.MARK_REST), 402)
    effects = send(events.Tick(), 420)

    assert vote.chosen == ("Pie", "Jam") and not vote.is_tied
    assert str(announcement(vote, space).text) == (
        "🏆 A feast\nSunday\n\nComing\nPie · 3\nJam · 1\n\n3 of 3 voted"
    )
    assert "Nobody brings plates." in str(details(vote, analysis).text)
    assert events.ShowScreen(0, fresh=True, urgent=False) in effects
    assert str(screen(vote, 0, space).text).count("Bring 2") == 1
    assert ballot_files("csv", vote, analysis) == [("sunday.txt", b'{"Pie": 3, "Jam": 1}')]
