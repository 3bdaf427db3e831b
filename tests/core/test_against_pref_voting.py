"""Complete profiles, counted by an independent library."""

import json
import random
import subprocess
import sys

import pytest

from regretless import Vote

# A process of its own: pref_voting loads OR-Tools, whose copy of HiGHS clashes with highspy's.
ORACLE = """
import json, sys
from pref_voting.profiles import Profile
from pref_voting.c1_methods import copeland
from pref_voting.margin_based_methods import minimax
from pref_voting.scoring_methods import anti_plurality, borda, plurality, scoring_rule

def count(rankings):
    profile = Profile(rankings)
    winners = {
        "borda": borda(profile),
        "plurality": plurality(profile),
        "veto": anti_plurality(profile),
        "2-approval": scoring_rule(profile, score=lambda size, rank: int(rank <= 2)),
        "maximin": minimax(profile),
        "copeland": copeland(profile),
    }
    borda_scores, balance = profile.borda_scores(), profile.copeland_scores()
    options = profile.candidates
    return {
        "winners": {rule: sorted(map(int, names)) for rule, names in winners.items()},
        "scores": {
            "borda": [int(borda_scores[x]) for x in options],
            "copeland": [(len(options) - 1 + int(balance[x])) / 2 for x in options],
            "maximin": [int(min(profile.support(x, y) for y in {*options} - {x})) for x in options],
        },
    }

print(json.dumps([count(rankings) for rankings in json.load(sys.stdin)]))
"""


def test_winners_and_scores_agree(monkeypatch):
    chance = random.Random(0)
    sizes = [(chance.randint(3, 8), chance.randint(1, 12)) for _ in range(30)]
    profiles = [[chance.sample(range(m), m) for _ in range(n)] for m, n in sizes]
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    oracle = subprocess.run(
        [sys.executable, "-c", ORACLE], input=json.dumps(profiles), capture_output=True, text=True
    )
    assert oracle.returncode == 0, oracle.stderr
    for rankings, expected in zip(profiles, json.loads(oracle.stdout), strict=True):
        for rule, winners in expected["winners"].items():
            vote = Vote(map(str, range(len(rankings[0]))), map(str, range(len(rankings))), rule)
            for voter, ranking in zip(vote.voters, rankings, strict=True):
                vote.tell(voter, list(map(str, ranking)))
            result, names = vote.result(), tuple(map(str, winners))
            assert result.winners == vote.necessary_winners() == vote.possible_winners() == names
            if scores := expected["scores"].get(rule):
                assert [result.scores[name] for name in vote.options] == pytest.approx(scores)
