"""Tables of how many questions each way of asking needs. Every method meets the same groups."""

from functools import partial
from random import Random

import numpy as np

from regretless.simulation import OUR_PAIRS, OURS, full_ballot_effort, trial
from regretless_bot.ballotfiles.ballots import read_ballots
from regretless_bot.ballotfiles.tallying.groups import ballot_pool, random_group
from tests.support import tastes

FILES = ("shirt.soc", "breakfast.soc", "dublin-west.soi", "debian-2007.soi")
TOP = (OURS, "CSS top", "random top")
PAIRS = (OUR_PAIRS, "CSS pairs", "random pairs")
GENERATED = [
    # Tastes, voters, options, and the share of the usual number of groups.
    (tastes.mallows, 10, 10, 1),
    (tastes.two_camps, 10, 10, 1),
    (tastes.uniform, 10, 10, 1),
    (tastes.mallows, 3, 10, 2),
    (tastes.uniform, 3, 10, 2),
    (tastes.mallows, 100, 10, 0.08),
    (tastes.uniform, 100, 10, 0.08),
    (tastes.mallows, 10, 4, 2),
    (tastes.uniform, 10, 4, 2),
    (tastes.mallows, 10, 20, 0.24),
    (tastes.uniform, 10, 20, 0.24),
]
OTHER_TERMS = [
    {"rule": "plurality"},
    {"rule": "veto"},
    {"rule": "3-approval"},
    {"rule": "maximin"},
    {"rule": "copeland"},
    {"goal": "top3"},
    {"goal": "ranking"},
]


def opposed_camps(options, voters, random):
    """About 60% vary one ranking, and the others its reverse."""
    centre = random.sample(options, len(options))
    ways = random.choices([1, -1], [0.6, 0.4], k=voters)
    return [tastes.near(centre[::way], 0.5, random) for way in ways]


def left_and_right(options, voters, random):
    """Two wings on one line, who prefer the options that lie near them."""
    lies = {name: random.gauss() for name in options}
    stands = [random.gauss(random.choice([-1, 1]), 0.6) for _ in range(voters)]
    return [sorted(options, key=lambda x: random.gauss(abs(lies[x] - at), 0.25)) for at in stands]


def divisive_options(options, voters, random):
    """Some options are loved or hated, and others leave everyone lukewarm."""
    appeal = {name: (random.gauss(0, 0.6), random.lognormvariate(0, 0.6)) for name in options}
    return [sorted(options, key=lambda x: random.gauss(*appeal[x])) for _ in range(voters)]


MODELS = (tastes.mallows, tastes.two_camps, tastes.uniform)
MODELS += (opposed_camps, left_and_right, divisive_options)


def real_groups(path, voters, count):
    ballots, random = read_ballots(path), np.random.default_rng(voters)
    pool, _ = ballot_pool(ballots, voters, "skip")
    return [random_group(ballots, pool, voters, random) for _ in range(count)]


def among(most, options, group):
    """The options come shuffled, so the first few are a random choice."""
    return options[:most], [{name: taste[name] for name in options[:most]} for taste in group]


def places_in(rankings):
    return [{name: place for place, name in enumerate(ranking)} for ranking in rankings]


def generated_groups(model, voters, size, count, seed=0):
    names, random = [f"option {number}" for number in range(size)], Random(seed)
    groups = [model(names, voters, random) for _ in range(count)]
    return [(names, places_in(group)) for group in groups]


def _hold(method, terms, seed, group):
    return trial(method, *group, seed, **terms)


def hold(pool, method, groups, **terms):
    return pool.starmap(partial(_hold, method, terms), enumerate(groups), chunksize=1)


def taps(trials):
    return np.array([held.effort.taps for held in trials])


def effort(trials):
    return f"{taps(trials).mean():.2f} ({np.mean([t.effort.options_read for t in trials]):.0f})"


def ratio(ours, theirs):
    """Of mean taps, with its standard error over paired groups."""
    value = taps(ours).mean() / taps(theirs).mean()
    spread = np.std(taps(ours) - value * taps(theirs), ddof=1)
    return value, spread / taps(theirs).mean() / len(ours) ** 0.5


def mean_ratio(ratios):
    values, errors = np.transpose(ratios)
    return values.mean(), np.linalg.norm(errors) / len(errors)


def shown(figure):
    return "{:.3f} ± {:.3f}".format(*figure)


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def real_table(held, groups, methods):
    """`held` is by file, then by method."""
    rows, ratios = [], []
    for name, trials in held.items():
        ratios.append(ratio(trials[methods[0]], trials[methods[1]]))
        full = [full_ballot_effort(dict(enumerate(group))) for _, group in groups[name]]
        everything = np.mean([(each.taps, each.options_read) for each in full], axis=0)
        cells = [*(effort(trials[m]) for m in methods), "{:.2f} ({:.0f})".format(*everything)]
        rows.append([name, *cells, shown(ratios[-1])])
    rows.append(["Mean", *[""] * (len(methods) + 1), f"**{shown(mean_ratio(ratios))}**"])
    return table(["File", *methods, "Full ballot", f"Ratio to {methods[1]}"], rows)


def generated_table(pool, count):
    rows = []
    for model, voters, size, share in GENERATED:
        groups = generated_groups(model, voters, size, max(2, round(count * share)))
        rows.append([model.__name__.replace("_", " "), f"{voters} × {size}", len(groups)])
        for methods in (TOP, PAIRS):
            ours, css = (hold(pool, method, groups) for method in methods[:2])
            rows[-1] += [effort(ours), shown(ratio(ours, css))]
    header = [OURS, "Ratio to CSS top", OUR_PAIRS, "Ratio to CSS pairs"]
    return table(["Tastes", "Voters × options", "Groups", *header], rows)


def terms_table(pool, groups):
    rows = []
    for terms in OTHER_TERMS:
        ours, css, blind = (hold(pool, method, groups, **terms) for method in TOP)
        assert all(held.right for held in ours)
        rows.append([*terms.values(), *map(effort, (ours, css, blind)), shown(ratio(ours, css))])
    return table(["Rule or goal", *TOP, "Ratio to CSS top"], rows)
