"""Rankings typed as lists, without > between the options."""

import pytest

from regretless import RegretlessError
from tests.support.ballot_files import rankings_of

RANKINGS = [["Soup", "Pie", "Stew"], ["Pie", "Stew", "Soup"], ["Pie", "Soup", "Stew"]]
VOTERS = ["Al", "Bea", "Cal"]


def written(name, item, between, after):
    return after.join(
        name.format(voter) + between.join(item.format(x, n) for n, x in enumerate(ranking, 1))
        for voter, ranking in zip(VOTERS, RANKINGS, strict=True)
    )


@pytest.mark.parametrize("title", ["", "Lunch votes\n\n"])
@pytest.mark.parametrize(
    "style",
    [
        ("", "{0}", "\n", "\n\n"),
        ("", "{0}", "\n", "\n---\n"),
        ("", "{1}. {0}", "\n", "\n"),
        ("", "{1}) {0}", "\n\n", "\n\n"),
        ("", "- {0}", "\n", "\n\n"),
        ("{}\n", "{0}", "\n", "\n\n"),
        ("{}:\n", "{0}", "\n", "\n"),
        ("{}\n", "{1}. {0}", "\n", "\n\n"),
        ("{}\n\n", "#{1}: {0}", "\n", "\n"),
        ("{}\n", "• {0}", "\n", "\n"),
        ("{}: ", "{1}. {0}", "\n", "\n"),
        ("", "{0}", ", ", "\n"),
        ("", "{0}", "\t", "\n"),
        ("{}: ", "{0}", ", ", "\n,,\n"),
        ("{}: ", "{0}", ", ", "\n"),
        ("{} - ", "{0}", "; ", "\n\n"),
        ("{}, ", "{0}", ", ", "\n"),
        ("{}: ", "{0}", " then ", "\n"),
        ("{}: ", "{1}. {0}", " ", "\n"),
    ],
)
def test_lists_however_they_are_laid_out(read, title, style):
    ballots = read("a.txt", title + written(*style))
    assert rankings_of(ballots) == RANKINGS
    assert [cast.voter for cast in ballots.cast] == (VOTERS if style[0] else [""] * 3)


def test_numbers_give_the_order_and_labels_may_be_counts(read):
    ballots = read("a.txt", "Al\n2. Soup\n1. Pie\n\nBea\n1. Soup\n1. Pie\n")
    assert rankings_of(ballots) == [["Pie", "Soup"], [{"Soup", "Pie"}]]
    assert read("a.txt", "3: Soup, Pie\n2: Pie, Soup\n").counts.tolist() == [3, 2]


@pytest.mark.parametrize("text", ["Soup\nPie\nSoup\n", "Soup\n\nPie\n\nSoup\n"])
def test_single_votes_stay_single(read, text):
    assert rankings_of(read("a.txt", text)) == [["Soup"], ["Pie"], ["Soup"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Soup\nPie\nSoup\n\nPie\nStew\n", "--format lists.*--format typed"),
        ("Al: Soup 3, Pie 1, Stew 2\nBo: Soup 1, Pie 3, Stew 2\n", "an option and a number"),
        ("Al\nSoup: 2\nPie: 1\n\nBo\nSoup: 1\nPie: 2\n\nCy\nSoup: 1\nPie: 2", "and a number"),
        ("Al: Soup, Pie\nBo: Pie, Soup (sorry)\n", "'Soup' and something else"),
        ("Al: Soup, Pie, Stew\nBo: Pie, Stew and Soup\n", "and something else"),
        ("Soup Pie\nPie Soup\nSoup Pie\n", "several options"),
        ("Al\n1. Soup\n2. Pie\nnot Stew\n\nBo\n1. Pie\n2. Soup\n", "'not Stew' is not numbered"),
        ("Lee, Al\nKim, Bo\nLee, Al\n", "no ballots under a row of headings"),
    ],
)
def test_what_could_be_misread_is_refused(read, text, cause):
    with pytest.raises(RegretlessError, match=cause):
        read("a.txt", text)


def test_rows_without_headings_do_not_make_options_of_voters(read):
    text = written("{}: ", "{0}", ",", "\n")
    with pytest.raises(RegretlessError, match="--format lists"):
        read("a.csv", text, format="headless")
    assert rankings_of(read("a.csv", text, format="lists")) == RANKINGS
    assert rankings_of(read("a.csv", text.replace(": ", ","), format="headless")) == RANKINGS
