"""What sharing out costs and achieves on real ballots, beside asking by the plain method.

python -m tests.bench.sharing_out DATA [--groups N] [--only PART] [--seed N]
"""

import argparse
import time
from pathlib import Path
from random import Random
from statistics import fmean, median

import numpy as np

from regretless import Assignment, Turns
from regretless.solver import transport
from regretless_bot.votes.spec import SHARING
from tests.bench.one_visit import Case, hold_vote
from tests.bench.question_counts import FILES, real_groups
from tests.support import tastes

WEEKS = 12


def groups(data, each, random, size=None, voters=None):
    """By file: as many people as options, unless told. Each has a ranking, best first."""
    for file in FILES:
        whole = len(real_groups(data / file, 1, 1)[0][0])
        if whole >= (size or 0):
            drawn = real_groups(data / file, voters or size or whole, each * 5)
            yield file, [_ranked(*group, size, random) for group in random.sample(drawn, each)]


def _ranked(names, group, size, random):
    options = random.sample(list(names), size or len(names))
    return options, {f"v{n}": sorted(options, key=taste.get) for n, taste in enumerate(group)}


def new(options, ballots, **settings):
    capacity = dict.fromkeys(options, -(-len(ballots) // len(options)))
    return Assignment(options, list(ballots), capacity, **settings)


def answer_all(engine, ballots, **how):
    taps = 0
    while question := engine.next_question(**how):
        engine.answer(question, min(question.options, key=ballots[question.voter].index))
        taps += 1
    return taps


def places_in(engine, ballots):
    return [ballots[voter].index(x) + 1 for voter, x in engine.result().assignment.items()]


def unranked_users(options, ballots, depths):
    """The plain method: every unranked option gets the next place. Nobody, once that is a proof."""
    places = np.array([[ballot.index(x) for x in options] for ballot in ballots.values()])
    is_open = (places >= depths[:, None]) & (depths[:, None] < len(options) - 1)
    room = np.full(len(options), -(-len(ballots) // len(options)))
    got = transport(np.minimum(places, depths[:, None]) + is_open * 1e-3, room).columns
    return np.flatnonzero(is_open[np.arange(len(got)), got])


def first_come(options, ballots):
    left = list(options)
    for ballot in ballots.values():
        left.remove(taken := min(left, key=ballot.index))
        yield ballot.index(taken) + 1


def calls(data, each, random):
    print("With call-backs: share of a full ballot's taps, ours and plain; mean and worst place")
    for file, drawn in groups(data, each, random):
        rows = []
        for options, ballots in drawn:
            engine, depths = new(options, ballots), np.zeros(len(ballots), int)
            taps, full = answer_all(engine, ballots), len(ballots) * (len(options) - 1)
            while len(users := unranked_users(options, ballots, depths)):
                depths[users[0]] += 1
            ours, first = places_in(engine, ballots), list(first_come(options, ballots))
            rows.append(
                (taps / full, depths.sum() / full, fmean(ours), max(ours), fmean(first), max(first))
            )
        line = "{:.3f} plain {:.3f}; places {:.1f}, {:.1f}; first come {:.1f}, {:.1f}"
        print(file, line.format(*np.mean(rows, axis=0)), flush=True)


def visits(data, each, random):
    print("One visit: share of taps and certain; then certain with everyone's top 80%, plain")
    for size, voters in (None, None), (8, None), (5, None), (5, 15), (9, 6):
        rows = []
        for _, drawn in groups(data, each, random, size, voters):
            for options, ballots in drawn:
                engine, full = new(options, ballots), len(options) - 1
                taps = sum(
                    answer_all(engine, ballots, voter=voter, last_visit=True) for voter in ballots
                )
                depths = np.full(len(ballots), round(0.8 * full))
                is_plain_certain = not len(unranked_users(options, ballots, depths))
                is_certain = engine.stop_reason() == "certain"
                share = taps / full / len(ballots)
                rows.append((share, is_certain, depths[0] / full, is_plain_certain))
        line = "{:.3f} {:.1%}; plain {:.3f} {:.1%}".format(*np.mean(rows, axis=0))
        print(f"{size or 'all'} options, {voters or 'as many'} people:", line, flush=True)


def chat(data, each, random):
    print("Through the bot's life cycle, 8 options and people: share of taps, certain, pings each")
    drawn = [group for _, some in groups(data, each, random, 8) for group in some]
    for answering in 0, 8:
        case, rows = Case("", voters=8, rule=SHARING, answering=answering), []
        for _, ballots in drawn:
            held = hold_vote(case, list(ballots.values()), None, random)
            rows.append((held.answers / 8 / 7, held.vote.outcome.is_certain, held.pings / 8))
        line = "{:.3f} {:.1%} {:.2f}".format(*np.mean(rows, axis=0))
        print(f"{answering} answer pings:", line, flush=True)


def weeks(data, each, random):
    print(f"{WEEKS} weeks: the mean place, the worst-off member's, and after a bad week")
    drawn = [group for _, some in groups(data, each, random, 8) for group in some]
    for takes_turns in False, True:
        rows = []
        for options, ballots in drawn:
            turns, got = Turns(), []
            for week in range(WEEKS):
                engine = new(options, ballots, seed=week, voter_weight=turns.weights(ballots))
                for voter, ballot in ballots.items():
                    engine.tell(voter, ballot)
                got.append(places_in(engine, ballots))
                if takes_turns:
                    turns = engine.turns_after(engine.result().assignment, turns)
            got = np.array(got)
            worst = got[:-1].argmax(axis=1), np.arange(WEEKS - 1)
            before, after = got[:-1].T[worst].mean(), got[1:].T[worst].mean()
            rows.append((got.mean(), got.mean(axis=0).max(), before, after))
        line = "mean {:.2f}, worst off {:.2f}; a week's worst {:.2f}, the week after {:.2f}"
        print("turns" if takes_turns else "plain", line.format(*np.mean(rows, axis=0)), flush=True)


def speed(data, each, random):
    print("200 people, 50 options: ms of processor time for a question, median and most")
    options = [f"o{n}" for n in range(50)]
    for model in tastes.uniform, tastes.mallows:
        ballots = {f"v{n}": ballot for n, ballot in enumerate(model(options, 200, random))}
        for depth in 0, 3, 20:
            for how in {}, {"voter": "v0", "last_visit": True, "expected": 20}:
                engine, took = new(options, ballots), []
                for voter, ballot in list(ballots.items())[1:]:
                    engine.tell(voter, ballot[:depth], rest="below")
                for _ in range(each):
                    start = time.process_time()
                    question = engine.next_question(**how)
                    took.append((time.process_time() - start) * 1000)
                    if not question:
                        break
                    engine.answer(
                        question, min(question.options, key=ballots[question.voter].index)
                    )
                label = f"{model.__name__}, top {depth} known, {'visit' if how else 'call'}:"
                print(label, f"{median(took):.0f} {max(took):.0f}", flush=True)


def main():
    parts = {part.__name__: part for part in (calls, visits, chat, weeks, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"a folder with {', '.join(FILES)}")
    parser.add_argument("--groups", type=int, default=25, help="per file")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in [options.only] if options.only else parts:
        parts[name](options.data, options.groups, Random(options.seed))


if __name__ == "__main__":
    main()
