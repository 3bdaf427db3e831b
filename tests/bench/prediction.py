"""Predicting the hidden half of real ballots: python -m tests.bench.prediction DATA

Errors cover the hidden options only. "Places" is the mean distance between an option's place in
the predicted ranking and its true place. "Pairs" is the share of unstated pairs in the wrong order.
"""

import argparse
from pathlib import Path

import numpy as np

from regretless.aggregation import Rankings, predict_places, scores
from regretless_bot.ballotfiles.ballots import read_ballots
from tests.support.ballot_files import rankings_of

MOST_BALLOTS = 2000


def complete_ballots(path):
    ballots = read_ballots(path)
    size = len(ballots.options)
    strict = [b for b in rankings_of(ballots) if all(isinstance(place, str) for place in b)]
    full = [b + [x for x in ballots.options if x not in b] for b in strict if len(b) >= size - 1]
    return ballots.options, full


def by_group_order(order, shown, rest):
    """The baseline, which also keeps whatever the voter said."""
    if rest == "below":
        return shown + [name for name in order if name not in shown]
    own = iter(shown)
    return [next(own) if name in shown else name for name in order]


def errors(guess, truth, shown, rest):
    hidden = np.array([name not in shown for name in truth])
    places = np.array([guess.index(name) for name in truth])
    unstated = hidden[:, None] & hidden if rest == "below" else hidden[:, None] | hidden
    swapped = (places[:, None] > places)[np.triu(unstated, 1)]
    return np.abs(places - np.arange(len(truth)))[hidden].mean(), swapped.mean()


def trial(rng, options, full, rest):
    half = (len(options) + 1) // 2
    truths = [full[i] for i in rng.permutation(len(full))[:MOST_BALLOTS]]
    kept = [np.sort(rng.permutation(len(options))[:half]) for _ in truths]
    shown = [
        truth[:half] if rest == "below" else [truth[place] for place in places]
        for truth, places in zip(truths, kept, strict=True)
    ]
    rankings = Rankings(options, shown, rest)
    order = list(scores(rankings))
    cases = zip(predict_places(rankings), truths, shown, strict=True)
    return np.mean(
        [
            (
                errors(list(predicted), truth, seen, rest),
                errors(by_group_order(order, seen, rest), truth, seen, rest),
            )
            for predicted, truth, seen in cases
        ],
        axis=0,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of .soc and .soi files")
    rng = np.random.default_rng(0)
    for path in sorted(parser.parse_args().data.glob("*.so[ci]")):
        options, full = complete_ballots(path)
        for rest, hidden in (("unknown", "a random half"), ("below", "the lower half")):
            trials = 1 if rest == "below" or len(full) > MOST_BALLOTS else 10
            ours, group = np.mean([trial(rng, options, full, rest) for _ in range(trials)], axis=0)
            print(
                f"{path.name:16} {min(len(full), MOST_BALLOTS):4} ballots, {hidden:14} hidden: "
                f"places {ours[0]:.2f} (group's order {group[0]:.2f}), "
                f"pairs {ours[1]:.1%} ({group[1]:.1%})"
            )


if __name__ == "__main__":
    main()
