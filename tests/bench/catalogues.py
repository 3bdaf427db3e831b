"""Loss and speed of build-your-own votes with simulated members. Times are CPU time.

python -m tests.bench.catalogues paper|computer|sharing|crowd [--method setwise]
"""

import argparse
import time

import numpy as np

from regretless import Configurator
from tests.bench.shoppers import Shopper, computer, draw_weights, grid

PAPER_ROWS = [(4, "uniform"), (4, "normal"), (5, "uniform"), (5, "sparse uniform")]
PERSONAL_SPREAD = 8


def mean_and_error(values):
    return f"{np.mean(values):.1f} ± {np.std(values, ddof=1) / np.sqrt(len(values)):.1f}"


def ask(learner, shoppers, voter=None):
    """Returns the seconds spent on choosing the question."""
    start = time.process_time()
    question = learner.next_question(voter=voter)
    seconds = time.process_time() - start
    learner.answer(question, shoppers[question.voter].favourite(question.options))
    return seconds


def alone(label, catalogue, kind, marks, options, **manner):
    """Every member answers every question: nothing stops on the true loss."""
    losses, shares, times = {mark: [] for mark in marks}, [], []
    for seed in range(options.runs):
        rng = np.random.default_rng(seed)
        shopper = Shopper(catalogue, draw_weights(catalogue, kind, rng), rng, **manner)
        learner = Configurator(
            catalogue, ["m"], options.choices, seed, method=options.method, tune=options.tune
        )
        for count in range(1, max(marks) + 1):
            times.append(ask(learner, {"m": shopper}))
            if count in marks:
                losses[count].append(shopper.loss(learner.best("m")))
        shares.append(100 * losses[max(marks)][-1] / shopper.top)
    print(
        label,
        *(f"{mark} questions: {mean_and_error(losses[mark])}" for mark in marks),
        f"{mean_and_error(shares)}% of the best, {sum(s <= 10 for s in shares)} within 10%",
        f"median {1000 * np.median(times):.0f} ms",
        sep=" | ",
        flush=True,
    )


def paper(options):
    for size, kind in (row for row in PAPER_ROWS if row[0] in options.sizes):
        alone(f"r = {size} {kind}", grid(size), kind, options.marks, options, noise=options.noise)


def pc(options):
    for kind, thrift in (("uniform", 0.05), ("normal", 0.02), ("sparse uniform", 0.02)):
        alone(f"PC {kind}", computer(), kind, (10, 20, 30), options, thrift=thrift)


def group(catalogue, size, tastes, kind, rng):
    """Members are dealt to the tastes in turn, and each differs a little from theirs."""
    centres = [draw_weights(catalogue, kind, rng) for _ in range(tastes)]
    return {
        str(n): Shopper(
            catalogue, rng.normal(centre, PERSONAL_SPREAD * (centre != 0)), rng, thrift=0.05
        )
        for n, centre in ((n, centres[n % tastes]) for n in range(size))
    }


def sharing(options):
    catalogue = grid(4)
    rows = [(1, "uniform"), (2, "uniform"), (5, "uniform"), (20, "uniform"), (5, "sparse uniform")]
    for tastes, kind in rows:
        losses = {False: [], True: []}
        for seed in range(options.runs):
            for share, found in losses.items():
                shoppers = group(catalogue, 20, tastes, kind, np.random.default_rng(seed))
                learner = Configurator(
                    catalogue, shoppers, 2, seed, method=options.method, share=share
                )
                for voter in [*shoppers] * 5:
                    ask(learner, shoppers, voter)
                found.append(np.mean([s.loss(learner.best(v)) for v, s in shoppers.items()]))
        change = mean_and_error(np.subtract(losses[True], losses[False]))
        print(
            f"{tastes} {kind} tastes | alone {mean_and_error(losses[False])}",
            f"| sharing {mean_and_error(losses[True])} | change {change}",
            flush=True,
        )


def crowd(options):
    """What a chat pays: each member answers five in a row, then the bot restarts."""
    catalogue = computer()
    for size in (20, 500):
        shoppers = group(catalogue, size, 2, "uniform", np.random.default_rng(0))
        learner, log, times = Configurator(catalogue, shoppers), [], []
        for voter in (voter for voter in shoppers for _ in range(5)):
            start = time.process_time()
            question = learner.next_question(voter=voter)
            times.append(time.process_time() - start)
            log.append((voter, question.options, shoppers[voter].favourite(question.options)))
            learner.tell(*log[-1])
        marks = [time.process_time()]
        learner = Configurator(catalogue, shoppers)
        for answer in log:
            learner.tell(*answer)
        marks.append(time.process_time())
        learner.next_question(voter="0")
        marks.append(time.process_time())
        shortlist = learner.shortlist()
        marks.append(time.process_time())
        replay, first, drawing = np.diff(marks)
        everyone = Shopper(catalogue, np.mean([s.weights for s in shoppers.values()], axis=0), None)
        print(
            f"{size} members | question: median {np.median(times):.3f} s, most {max(times):.2f} s",
            f"| replay {replay:.3f} s, then a question {first:.2f} s | shortlist {drawing:.2f} s,",
            f"its best {100 * min(map(everyone.loss, shortlist)) / everyone.top:.1f}% off",
            flush=True,
        )


if __name__ == "__main__":
    parts = {"paper": paper, "computer": pc, "sharing": sharing, "crowd": crowd}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--method", choices=["sampler", "setwise"], default="sampler")
    parser.add_argument("--runs", type=int, default=20, help="members, or groups, per row")
    parser.add_argument("--marks", type=int, nargs="+", default=[10, 20], help="question counts")
    parser.add_argument("--sizes", type=int, nargs="+", default=[4, 5], help="the paper's r")
    parser.add_argument("--choices", type=int, default=2)
    parser.add_argument("--noise", type=float, default=1)
    parser.add_argument("--tune", action="store_true")
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
