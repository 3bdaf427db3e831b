"""Six people who each know 15 of 40 candidates: standing aside, beside putting the rest last.

Each candidate has a quality, which a person who knows them sees with noise of half its spread.
"""

import argparse
import time

import numpy as np

from regretless import Vote

PEOPLE, KNOWN, CANDIDATES = 6, 15, 40
NAMES = [f"c{number}" for number in range(CANDIDATES)]


def hold(seed, rule, stands_aside, calls_back):
    random = np.random.default_rng(seed)
    quality = random.normal(size=CANDIDATES)
    vote, seen, seconds = Vote(NAMES, rule=rule, seed=seed), {}, []

    def ask(**how):
        while True:
            start = time.perf_counter()
            if (question := vote.next_question(**how)) is None:
                return
            seconds.append(time.perf_counter() - start)
            vote.answer(question, max(question.options, key=seen[question.voter].get))

    for number in range(PEOPLE):
        known = random.choice(CANDIDATES, KNOWN, replace=False)
        voter = f"p{number}"
        seen[voter] = {NAMES[x]: quality[x] + random.normal() / 2 for x in known}
        unknown = [name for name in NAMES if name not in seen[voter]]
        vote.add_voter(voter)
        if stands_aside:
            vote.abstain(voter, unknown)
        else:
            vote.tell(voter, [set(unknown)], rest="above")
        ask(voter=voter, last_visit=True, expected=PEOPLE - 1 - number)
    if calls_back:
        ask()
    # As in the bot, a candidate whom nobody knows is left out.
    winner = next(x for x in vote.result().ranking if any(x in each for each in seen.values()))
    place = 1 + (quality > quality[NAMES.index(winner)]).sum()
    return len(seconds) / PEOPLE, vote.stop_reason() == "certain", place, max(seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=50)
    groups = range(parser.parse_args().groups)
    print("rule     the unknown  call-backs  picks each  certain  winner's true place  slowest")
    for rule in ("borda", "schulze"):
        for stands_aside, calls_back in ((False, False), (True, False), (True, True)):
            runs = np.array([hold(seed, rule, stands_aside, calls_back) for seed in groups])
            picks, certain, place, _ = runs.mean(axis=0)
            print(
                f"{rule:<9}{'no opinion' if stands_aside else 'last':<13}{calls_back!s:<12}"
                f"{picks:<12.1f}{certain:<9.0%}{place:<21.1f}{runs[:, 3].max() * 1000:.0f} ms"
            )
