"""The CPU time from an answer to the next question, and the memory that it takes."""

import resource
import time
from itertools import islice
from multiprocessing import get_context

import numpy as np

from regretless import Vote
from regretless.simulation import interview
from regretless_bot.playground.tastes import mallows
from tests.bench.question_counts import generated_groups, table
from tests.support.tastes import uniform

CASES = [
    ("borda", 10, 10, 400),
    ("borda", 100, 20, 400),
    ("borda", 1_000, 20, 100),
    ("borda", 2_000, 20, 50),
    ("borda", 5_000, 50, 5),
    ("maximin", 20, 10, 200),
    ("copeland", 20, 10, 200),
]
"""The rule, voters, options, and how many questions to time."""
CROWDS = [(20, 10), (2_000, 10), (5_000, 10), (20, 20), (2_000, 20), (20, 50), (1_000, 50)]


def _tell_tops(vote, tastes):
    for number, (voter, taste) in enumerate(tastes.items()):
        vote.tell(voter, sorted(taste, key=taste.get)[: 1 + number % 5], "below")


def _timed_questions(rule, voters, size, count, baseline):
    """A vote too long to time whole starts with each voter's top one to five places known."""
    for names, group in generated_groups(mallows, voters, size, max(1, count // voters)):
        tastes = dict(zip(map(str, range(voters)), group, strict=True))
        vote = Vote(names, tastes, rule)
        if voters > count:
            _tell_tops(vote, tastes)
        questions = interview(vote, tastes, baseline)
        next(questions)
        started = time.process_time()
        for _ in questions:
            yield -started + (started := time.process_time())


def _measure(rule, voters, size, count):
    ours, css = (
        list(islice(_timed_questions(rule, voters, size, count, baseline), count))
        for baseline in (None, "CSS top")
    )
    times = [f"{1000 * s:,.1f} ms" for s in (*np.percentile(ours, [50, 95]), np.median(css))]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return [rule, f"{voters:,} × {size}", *times, f"{megabytes:.0f} MB"]


def speed_table():
    # One at a time, and each in a new process so that the peak memory is its own.
    with get_context("forkserver").Pool(1, maxtasksperchild=1) as pool:
        rows = pool.starmap(_measure, CASES, chunksize=1)
    header = ["Rule", "Voters × options", "Median", "p95", "CSS top, median", "Peak memory"]
    return table(header, rows)


def _tap_times(voters, size, taps):
    """After each answer: a question for that voter, then one for a crowd with a tenth away."""
    [(names, group)] = generated_groups(uniform, voters, size, 1)
    tastes = dict(zip(map(str, range(voters)), group, strict=True))
    vote, away = Vote(names, tastes), list(tastes)[::10]
    _tell_tops(vote, tastes)
    question = vote.next_question()
    for _ in range(taps):
        started = time.process_time()
        vote.answer(question, min(question.options, key=tastes[question.voter].get))
        vote.next_question(voter=question.voter)
        halfway = time.process_time()
        question = vote.next_question(exclude=away)
        yield halfway - started, time.process_time() - halfway


def tap_table(taps=11):
    rows = []
    for voters, size in CROWDS:
        medians = np.median(list(_tap_times(voters, size, taps)), axis=0)
        rows.append([f"{voters:,} × {size}", *(f"{1000 * s:,.1f} ms" for s in medians)])
    return table(["Voters × options", "An answer, then `voter=`", "`exclude=` after it"], rows)


if __name__ == "__main__":
    print(tap_table(), speed_table(), sep="\n\n")
