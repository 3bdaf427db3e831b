"""Searches for better values of the constants in `regretless/fitted.py`, and prints them.

    python -m tests.bench.fit SECTION [--groups N] [--only NAME ...]

Each constant is moved up, then down, for as long as the cost falls by more than its noise. Every
value meets the same made-up groups. No real ballots are used, so that those stay a fair test.
"""

import argparse

import numpy as np

from regretless import fitted
from regretless.simulation import ONE_VISIT, OUR_PAIRS, OURS, replay_weeks, trial
from tests.bench import confidence, rules
from tests.bench.question_counts import MODELS, generated_groups

STEP = 1.25
SEED = 1
"""The benchmarks draw their groups from another."""
TAPS_A_WRONG_WINNER, TAPS_AN_UNPROVED_WINNER, GRIDS_A_QUESTION = 12, 6, 0.5


def made_up_groups(count, voters=10, size=8):
    return [g for model in MODELS for g in generated_groups(model, voters, size, count, SEED)]


def question_costs(count):
    for group in made_up_groups(count):
        yield sum(np.log(trial(method, *group).effort.taps) for method in (OURS, OUR_PAIRS))


def confidence_costs(count):
    for group in made_up_groups(count, voters=15) + made_up_groups(count // 8, voters=80):
        held = confidence.hold(*group)
        yield held.taps + TAPS_A_WRONG_WINNER * (not held.right)


def visit_costs(count):
    for seed, group in enumerate(made_up_groups(count) + made_up_groups(count // 4, voters=30)):
        held = trial(ONE_VISIT, *group, seed)
        yield held.effort.taps + TAPS_AN_UNPROVED_WINNER * (not held.certain)


def availability_costs(count):
    random = np.random.default_rng(SEED)
    for _, model, people, slots in rules.CALENDARS * count:
        share, questions = rules.hold_poll(model(random, people, slots), random)
        yield share + GRIDS_A_QUESTION * questions


def memory_costs(count):
    for seed, group in enumerate(made_up_groups(count, size=12)):
        weeks = list(replay_weeks(*group, 6, seed, cravings=0.25, menu=8))
        yield np.mean([week.effort.taps for week in weeks[2:]])


SECTIONS = {
    "questions": (
        question_costs,
        "GROUP_SPREAD DECISIVENESS WIDENING HARDNESS_POWER SHIELD_IF_AHEAD SHIELD_IF_BEHIND "
        "WASTE_UNDER_LEADER WASTE_OVER_RIVAL PAIR_DISCOUNT LIKELY_DISCOUNT",
    ),
    "confidence": (confidence_costs, "SHARED_DOUBT"),
    "visits": (
        visit_costs,
        "TAPS_FOR_A_PROOF STAKE_POWER SLACK_OF_A_BALLOT ROOM_DOUBT NEWCOMER_DOUBT",
    ),
    "availability": (availability_costs, "SLOT_SLACK USUAL_SHARE_OF_NO"),
    "memory": (memory_costs, "OFFERED_PLACES"),
}


def descend(costs, names):
    best = costs()
    print(f"Cost at the start: {best.mean():.3f}")
    for name in names:
        for factor in (STEP, 1 / STEP):
            while True:
                kept = getattr(fitted, name)
                tried = round(kept * factor, None if isinstance(kept, int) else 4)
                setattr(fitted, name, tried)
                change = costs() - best
                error = change.std(ddof=1) / len(change) ** 0.5
                print(f"  {name} {kept} → {tried}: {change.mean():+.3f} ± {error:.3f}", flush=True)
                if change.mean() >= -2 * error:
                    setattr(fitted, name, kept)
                    break
                best += change
    print(*(f"{name} = {getattr(fitted, name)}" for name in names), sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", choices=SECTIONS)
    parser.add_argument("--groups", type=int, default=50, help="of each kind")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="the constants to move")
    options = parser.parse_args()
    costs, names = SECTIONS[options.section]
    descend(lambda: np.fromiter(costs(options.groups), float), options.only or names.split())


if __name__ == "__main__":
    main()
