"""Whatever a file holds, it is read or refused; and ballots survive every layout."""

import random
import re

import pytest

from regretless import RegretlessError
from tests.ballotfiles.samples import SAMPLES
from tests.support.ballot_files import rankings_of

PIECES = [
    *"0129²٣-=>,;:#*^/|\"'[](){}\\.x\n\t \u200b",
    *["-1", "99", "1.5", "1e999", "[]", "9" * 5000, "Soup", "overvote", "Count", "Weight", "1st"],
]
HINTS = [
    *[{}] * 4,
    {"best": "highest"},
    {"question": "1"},
    {"ignore": ["Soup"]},
    {"options": ["Soup", "Pie"]},
    {"format": "headless"},
]


def damaged(text, chance):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(parts) + 1)
        end = start + chance.choice([0, 1, 1, 2, 9, 999])
        elsewhere = chance.randrange(len(parts) + 1)
        parts[start:end] = chance.choice([[], [chance.choice(PIECES)], parts[elsewhere:][:9]])
    return "".join(parts)


def check_read_or_refused(read, name, text, hints):
    try:
        ballots = read(name, text, **hints)
        voters = ballots.profile().voters
    except RegretlessError as error:
        assert str(error).endswith((".", "?"))
        return
    assert voters > 0 and all(ballots.options)
    assert len(set(ballots.options)) == len(ballots.options) > 1


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused(read, name):
    chance = random.Random(name)
    for _ in range(25):
        check_read_or_refused(read, name, damaged(SAMPLES[name], chance), chance.choice(HINTS))


def written(names, rankings):
    """Rankings of option numbers, in each layout."""

    def lines(line):
        return "".join(line(ranking) + "\n" for ranking in rankings)

    def places(ranking, blank=""):
        return [str(ranking.index(x) + 1) if x in ranking else blank for x in range(len(names))]

    def named(ranking):
        return [names[x] for x in ranking]

    def numbered(ranking):
        return [str(x + 1) for x in ranking]

    size, voters, listing = len(names), len(rankings), list(enumerate(names, 1))
    return {
        "a.blt": f"{size} 1\n"
        + lines(lambda r: " ".join(["1", *numbered(r), "0"]))
        + "".join(["0\n", *(f'"{name}"\n' for name in names)]),
        "a.abif": lines(lambda r: "1:" + ">".join(f"[{name}]" for name in named(r))),
        "a.cvotes": f"#/Candidates: {';'.join(names)}\n" + lines(lambda r: " > ".join(named(r))),
        "a.soi": "".join([f"{size}\n", *(f"{n},{name}\n" for n, name in listing)])
        + f"{voters},{voters},{voters}\n"
        + lines(lambda r: ",".join(["1", *numbered(r)])),
        "a.txt": "".join(f"Option {n}--->: {name}\n" for n, name in listing)
        + lines(lambda r: "V: " + "".join(places(r, "-"))),
        "options.csv": ",".join(names) + "\n" + lines(lambda r: ",".join(places(r))),
        "grid.csv": ",".join(f"Q [{name}]" for name in names)
        + "\n"
        + lines(lambda r: ",".join(places(r))),
        "places.csv": ",".join(f"Choice {n}" for n, _ in listing)
        + "\n"
        + lines(lambda r: ",".join(named(r))),
    }


@pytest.mark.parametrize("seed", range(25))
def test_random_ballots_come_back_from_every_layout(read, seed):
    chance = random.Random(seed)
    pool = ["Soup", "Crêpe", "寿司", "O'Neil", "Room 1", "Room 2", "10:30", "Time", "Weight", "Yes"]
    names = chance.sample(pool, chance.randint(2, 9))
    order = range(len(names))
    rankings = [chance.sample(order, len(names)) for _ in range(2)]
    rankings += [chance.sample(order, chance.randint(1, len(names))) for _ in range(seed)]
    for name, text in written(names, rankings).items():
        assert rankings_of(read(name, text)) == [[names[x] for x in r] for r in rankings], text
