"""The terminal demo: whole votes through the real bot, checked by a count made here."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from regretless.errors import RegretlessError
from regretless.orders import Order
from regretless_bot.ballotfiles.ballots import read_ballots
from regretless_bot.cli import main
from regretless_bot.playground import audit, scenarios, terminal
from regretless_bot.playground.opinions import Opinion
from regretless_bot.playground.transcript import Transcript
from regretless_bot.reading.opening.messages import read_vote
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.spec import Terms

AWKWARD = [
    "closes: 5m",
    "- Thai, or = not > Pizza",
    "Skip",
    "Same to me",
    "2",
    "1. May – " + "a long name " * 15 + "one",
    "1. May – " + "a long name " * 15 + "two",
    "A | B https://example.invalid/menu;",
    "<b>R&D</b> \x1b[31m🎉",
    "skip",
]


@pytest.fixture(autouse=True)
def no_errors_logged(caplog):
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []


def preflib(folder, names, ballots, title="Test", times=1):
    """`ballots` are lists of tiers of option numbers, from 0."""
    lines = [f"# TITLE: {title}", f"# NUMBER ALTERNATIVES: {len(names)}"]
    lines += [f"# ALTERNATIVE NAME {number}: {name}" for number, name in enumerate(names, 1)]
    for ballot in ballots:
        tiers = ["{" + ",".join(str(option + 1) for option in tier) + "}" for tier in ballot]
        lines.append(f"{times}: {','.join(tiers)}")
    path = folder / "ballots.toi"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def random_ballots(options, voters, seed, places=None):
    random = Random(seed)
    ballots = []
    for _ in range(voters):
        order = random.sample(range(options), places or options)
        cuts = [0, *sorted(random.sample(range(1, len(order)), len(order) // 2)), len(order)]
        ballots.append([order[start:end] for start, end in pairwise(cuts)])
    return ballots


def borda(ballots, options):
    scores = [0] * options
    for ballot in ballots:
        left = options
        for tier in [*ballot, set(range(options)).difference(*ballot)]:
            left -= len(tier)
            for option in tier:
                scores[option] += left + (len(tier) - 1) / 2
    return scores


def scenario_of(path, unranked="below", size=None, seed=1):
    return scenarios.from_ballots(read_ballots(path, unranked), unranked, size, seed)


@pytest.fixture
def hold(monkeypatch):
    """Holds a vote, checks that nothing untrue was said, and returns the output and the vote."""
    held, report = [], audit.report
    monkeypatch.setattr(
        audit, "report", lambda vote, *rest: held.append(vote) or report(vote, *rest)
    )

    async def run(scenario):
        lines = []
        assert await terminal.hold_vote(scenario, lines.append), "\n".join(lines)
        vote = held[-1]
        for user, opinion in zip(vote.members, scenario.opinions, strict=True):
            said = Ballot.of(vote, user).order
            meant = opinion.order(vote.names)
            assert not (said.above & ~meant.above).any() and not (said.tied & ~meant.tied).any()
        return "\n".join(lines), vote

    return run


def test_the_command_needs_nothing_and_leaves_nothing(tmp_path):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "MPL"))}
    environment |= {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "PYTHONIOENCODING": "utf-8"}
    # The real bot's settings must not leak in.
    environment |= {"REGRETLESS_DB": str(tmp_path / "real.db"), "REGRETLESS_TOKEN": "1:real"}
    done = subprocess.run(
        [sys.executable, "-m", "regretless_bot", "demo"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert not list(tmp_path.iterdir())
    regrets = [float(figure) for figure in re.findall(r" regret +(\d+)", done.stdout)]
    assert regrets == sorted(regrets, reverse=True) and (regrets[0], regrets[-1]) == (8 * 7, 0)
    opinions = scenarios.lunch(None, 1).opinions
    names = opinions[0].options
    best = max(names, key=lambda x: sum(o.at_least(x, y) for o in opinions for y in names))
    assert f"🏆 {best}\n" in done.stdout
    assert re.search(r"would take 56: \d+% saved", done.stdout)
    assert len(done.stdout.splitlines()) < 120


@pytest.mark.parametrize("places", [None, 4])
async def test_ties_short_ballots_and_awkward_names_reach_the_true_winner(tmp_path, hold, places):
    ballots = random_ballots(len(AWKWARD), 4, seed=2, places=places)
    scenario = scenario_of(preflib(tmp_path, AWKWARD, ballots, title="Goal: choose"))
    output, vote = await hold(scenario)
    scores = borda(ballots, len(AWKWARD))
    assert vote.names == list(scenario.opinions[0].options)
    assert {scores[vote.names.index(name)] for name in vote.outcome.winners} == {max(scores)}
    assert (vote.outcome.turnout, vote.outcome.max_regret) == (4, 0)
    assert "Respelled" in scenario.notes[-1] and "\x1b" not in output


async def test_members_say_nothing_of_options_they_do_not_know(tmp_path, hold):
    ballots = [[[0], [1], [2]], [[3], [0, 4]], [[1], [3]], [[2]]]
    output, vote = await hold(scenario_of(preflib(tmp_path, "ABCDE", ballots), "unknown"))
    assert vote.outcome.turnout == 3 and vote.outcome.max_regret > 0
    assert "types A > B > C" in output and "✓ The full ballots have gaps" in output


async def test_a_ballot_of_any_shape_is_told_in_full_when_the_vote_needs_it(hold):
    names = list("ABCDE")
    diamond = Order.empty(5).with_ranking([[0], [1], [3]]).with_ranking([[0], [2, 4], [3]])
    apart = Order.empty(5).with_ranking([[3], [1]]).with_ranking([[2], [0]])
    opinions = [Opinion(0, n, names, order) for n, order in enumerate([apart, diamond])]
    _, vote = await hold(scenarios.Scenario("", "/vote Pick? A, B, C, D, E", opinions))
    first, _ = vote.members
    assert (Ballot.of(vote, first).order.at_least == apart.at_least).all()


async def test_ballots_that_say_nothing_give_no_winner(tmp_path, hold):
    output, _ = await hold(scenario_of(preflib(tmp_path, "ABC", [[[0]], [[1]]]), "unknown"))
    assert "No winner" in output and "🏆" not in output


async def test_fifty_long_names(tmp_path, hold):
    names = [f"{'x' * 70} {number} {'y' * 70}" for number in range(50)]
    ballots = [[[7], [3, 49]], [[7], [12]]]
    _, vote = await hold(scenario_of(preflib(tmp_path, names, ballots)))
    assert vote.outcome.winners == (vote.names[7],) and len(vote.outcome.standings) == 50


async def test_a_large_file_is_sampled_by_seed_and_says_so(tmp_path, hold):
    path = preflib(tmp_path, "ABC", [[[0], [1]], [[0], [2]], [[1], [0]]], times=5000)

    def sample(seed):
        return [o.favourites("ABC") for o in scenario_of(path, seed=seed).opinions]

    assert len(sample(1)) == scenarios.SAMPLE_SIZE and sample(1) == sample(1) != sample(2)
    output, _ = await hold(scenario_of(path, size=3, seed=4))
    words = " ".join(output.split())
    assert "sample (seed 4) of the file's 15,000 ballots" in words
    assert "A count of all 15,000 ballots puts A first." in words


async def test_a_build_vote_picks_the_best_of_its_shortlist(hold):
    scenario = scenarios.offsite(3, seed=1)
    output, vote = await hold(scenario)
    scores = {
        x: sum(o.worth(x) > o.worth(y) for o in scenario.opinions for y in vote.names)
        for x in vote.names
    }
    assert scores[vote.outcome.winners[0]] == max(scores.values())
    for member, opinion in zip(vote.members.values(), scenario.opinions, strict=True):
        comparisons = [entry for entry in member.log if entry.configurations]
        assert comparisons
        for entry in comparisons:
            worths = [sum(map(opinion.worth, each.values())) for each in entry.configurations]
            assert worths[entry.favourite] == max(worths)
    assert "all 75 combinations" in output


@pytest.mark.parametrize("unranked", ["below", "unknown"])
async def test_the_check_catches_a_wrong_winner(tmp_path, hold, unranked):
    scenario = scenario_of(preflib(tmp_path, "ABCD", [[[0], [1], [2]]] * 2), unranked)
    _, vote = await hold(scenario)
    lines = []
    wrong = replace(vote, outcome=replace(vote.outcome, winners=("C",)))
    assert not audit.report(wrong, scenario, 4, Transcript(lines.append))
    assert any(line.startswith("✗") for line in lines)


def test_names_that_need_no_respelling_reach_the_bot_as_they_are(tmp_path):
    names = ["1. FC Köln", "2) Roma", "rule: veto", "Salt, pepper", "• dot", "10:30", "פיצה"]
    scenario = scenario_of(preflib(tmp_path, names, [[[x] for x in range(len(names))]]))
    proposal = read_vote(scenario.command.removeprefix("/vote "), Terms(), 0)
    assert [option.name for option in proposal.options] == names and not scenario.notes


def test_too_many_options_are_refused(tmp_path):
    with pytest.raises(RegretlessError, match="up to 50 options, and this file has 51"):
        scenario_of(preflib(tmp_path, [f"Option {n}" for n in range(51)], [[[0]]]))


def test_refusals_name_the_cause(tmp_path, capsys):
    assert main(["demo", str(tmp_path / "none.soc")]) == 1
    assert "none.soc" in capsys.readouterr().err
    assert main(["demo", str(preflib(tmp_path, "AB", [[[0]]])), "--members", "2"]) == 1
    assert "this file has 1" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["demo", "--members", "0"])
    assert "from 1 to" in capsys.readouterr().err
