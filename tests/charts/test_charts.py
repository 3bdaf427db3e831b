"""A missing glyph makes matplotlib warn, and warnings fail these tests."""

import io
from gettext import NullTranslations

import numpy as np
import pytest
from matplotlib.image import imread

from regretless import Availability, Vote
from regretless.aggregation import Camp
from regretless_bot import notebook
from regretless_bot.charts import fonts, signs
from regretless_bot.charts.page import Page
from regretless_bot.charts.parts import MAX_LEGEND
from regretless_bot.charts.result import camps_chart, result_chart

# No font that the charts use has Tibetan letters, whatever the machine has installed.
UNDRAWABLE = "མོག་མོག"
ODD = [UNDRAWABLE, "🍕", "🍣 Sushi", "寿司", "مطعم الشام", r"$\frac{1$", "Long " * 40, "a\nb\u202e"]


def result(options, **settings):
    vote = Vote(options, ["ann", "bo"], **settings)
    vote.tell("ann", options)
    vote.tell("bo", options[:1], rest="below")
    return vote.result()


@pytest.mark.parametrize("options", [["Yes", "No"], ODD, ODD + list(map(str, range(56)))])
def test_nothing_runs_off_the_picture(options):
    chart = result_chart(result(options, head_start={options[-1]: -3}), "A long title 🎉 " * 20)
    pixels = imread(io.BytesIO(chart.png))
    assert pixels.shape[1] == 1080
    assert all((edge == 1).all() for edge in (pixels[:, :20], pixels[:, -20:], pixels[-10:]))


def test_bars_are_as_long_as_the_scores():
    pixels = imread(io.BytesIO(result_chart(result(["A", "B", "C"]), "T").png))

    def longest(colour):
        wanted = np.array(list(bytes.fromhex(colour))) / 255
        return np.isclose(pixels[..., :3], wanted, atol=1e-3).all(axis=2).sum(axis=1).max()

    assert longest("4878b4") == pytest.approx(longest("e08a00") / 4, abs=3)


def test_every_place_in_a_camp_is_legible_with_the_most_options():
    names = tuple(map(str, range(64)))
    pixels = imread(io.BytesIO(camps_chart([Camp(5, names), Camp(4, names[::-1])], "T").png))
    brightness = pixels[..., :3].mean(axis=2)
    cells = brightness[-24 - 64 * 48 : -24, 545:735].reshape(64, 48, -1)[:, :44]
    assert (np.diff(cells[:, 0, 0]) >= 0).all()
    assert (np.ptp(cells, axis=(1, 2)) > 0.4).all()


@pytest.mark.parametrize("name", ["\u2800", "\u0301", "\u200dA", "A" + "\u0301" * 50, "Ǻ"])
def test_blank_and_towering_text_is_drawn(name):
    assert result_chart(result([name, "B"]), name).png.startswith(b"\x89PNG")


def test_names_that_cannot_be_told_apart_go_into_the_legend():
    chart = result_chart(result([UNDRAWABLE, "Thai 🌶", "🔴 Team", "🔵 Team", "🍕"]), "T")
    assert chart.legend == f"1. {UNDRAWABLE}\n3. 🔴 Team\n4. 🔵 Team\n5. 🍕"


def test_the_legend_fits_a_caption():
    legend = result_chart(result(["🍕" * n for n in range(30, 50)]), "T").legend
    assert len(legend.encode("utf-16-le")) <= 2 * MAX_LEGEND
    assert legend.endswith("places in the ranking.")


def test_long_names_keep_both_ends():
    shown = fonts.fitted("Trattoria " + "della " * 30 + "Nonna", 40, 500)
    assert shown.startswith("Trattoria")
    assert shown.endswith("Nonna")
    assert fonts.width(shown, 40) <= 500


@pytest.fixture
def written(monkeypatch):
    """The texts on the picture, joined line by line."""
    lines = {}

    def write(page, text, x, baseline, *style, **more):
        lines[baseline] = f"{lines.get(baseline, '')} {text}".strip()

    monkeypatch.setattr(Page, "write", write)
    return lines.values()


def starred(written):
    return [line for line in written if line.startswith("★")]


@pytest.mark.parametrize("rule", ["borda", "schulze", "stv"])
def test_a_shortlist_is_named_and_marked(written, rule):
    outcome = result(list("ABCDE"), goal="top3", rule=rule)
    result_chart(outcome, "T", ["A", "B", "C"], "A, B, C (not certain)")
    headline, *rows = starred(written)
    assert headline == "★ A, B, C (not certain)"
    assert [row[:6] for row in rows] == ["★ 1. A", "★ 2. B", "★ 3. C"]


def test_a_doubt_outlasts_names_that_are_long_or_cannot_be_drawn(written):
    headline = f"{UNDRAWABLE}, {'Long ' * 20}(may be tied)"
    result_chart(result([UNDRAWABLE, "B"]), "T", [UNDRAWABLE], headline)
    assert "★ #1, Long" in " ".join(written) and "(may be tied)" in " ".join(written)


@pytest.mark.parametrize(
    ("second", "doubt"),
    [
        ("ABC", []),
        ("BAC", ["★ Tied"]),
        ("AC", ["★ Cannot be beaten, but may be tied"]),
        ("BC", ["★ Leading, but not certain"]),
    ],
)
def test_without_a_headline_the_result_gives_its_own_doubt(written, second, doubt):
    vote = Vote(list("ABC"), ["ann", "bo"])
    vote.tell("ann", list("ABC"))
    vote.tell("bo", list(second))
    result_chart(vote.result(), "T")
    assert [line for line in starred(written) if "." not in line] == doubt


@pytest.mark.parametrize(("word", "shown"), [("σίγουρο", "σίγουρο"), (UNDRAWABLE, "sure")])
def test_the_key_is_in_the_readers_language_if_a_font_has_it(written, word, shown):
    class Language(NullTranslations):
        def gettext(self, message):
            return word if message == "sure" else message

    result_chart(result(list("ABC")), "T", language=Language())
    assert f"{shown} still possible expected" in written


def counted(rule, ballots, silent=0, **settings):
    vote = Vote(sorted(ballots[0]), map(str, range(len(ballots) + silent)), rule=rule, **settings)
    for voter, ballot in enumerate(ballots):
        vote.tell(str(voter), list(ballot))
    return vote.result()


def test_a_notebook_draws_the_rounds_with_their_transfers_and_quota(written):
    notebook.chart(counted("stv", ["ABC"] * 7 + ["CBA"] * 2, goal="top2"))
    assert {"★ 1. A 7 in round 1", "3. C 2, out in round 2", "+3 from #1"} <= set(written)
    assert "quota: 4" in " ".join(written)


def test_a_cycle_gets_the_table_of_paths_too(written):
    result_chart(counted("schulze", ["ABC"] * 4 + ["BCA"] * 3 + ["CAB"] * 2), "T")
    assert starred(written) == ["★ 1. A 6 4", "★ 1. A 6 6"]


def test_a_poll_shows_each_answer_and_what_is_unknown(written):
    poll = Availability(["Mon", "Tue"], voters=list("abcde"))
    poll.tell("a", yes=["Mon"], no=["Tue"])
    poll.tell("b", yes=["Mon"], maybe=["Tue"])
    poll.tell("c", maybe=["Mon"])
    result_chart(poll.result(), "T", headline="Mon")
    assert {"★ 1. Mon 2 · 1 · 0 · 2", "2. Tue 0 · 1 · 1 · 3"} <= set(written)
    assert "Not certain" in " ".join(written) and "worst case" in " ".join(written)


def test_a_polls_key_has_the_ballots_signs(monkeypatch):
    drawn = []
    monkeypatch.setattr(signs.Sign, "draw", lambda sign, *where: drawn.append(sign))
    poll = Availability(["Mon", "Tue"], ["a"])
    poll.tell("a", yes=["Mon"], no=["Tue"])
    result_chart(poll.result(), "T")
    assert drawn == [signs.FINE, signs.IF_NEED_BE, signs.NO]


def test_the_rows_of_a_count_go_by_their_figures(written):
    result_chart(counted("stv", ["ABC"] * 4 + ["CBA"] * 5, goal="top2"), "T")
    assert starred(written) == ["★ 1. C 5 in round 1", "★ 2. A 4 in round 1"]


@pytest.mark.parametrize("rule", ["instant-runoff", "stv", "schulze"])
@pytest.mark.parametrize(("silent", "note"), [(1, "but not the outcome"), (5, "Not certain")])
def test_a_count_with_unknowns_says_so_whatever_the_headline(written, rule, silent, note):
    result_chart(counted(rule, ["ABC"] * 3, silent), "T", headline="A")
    assert note in " ".join(written) and "never mentioned" in " ".join(written)


@pytest.mark.parametrize("rule", ["stv", "schulze"])
def test_no_count_runs_off_the_picture(rule):
    outcome = result(ODD + list("ABCDEF"), rule=rule, voter_weight={"ann": 123456.7})
    pixels = imread(io.BytesIO(result_chart(outcome, "T").png))
    assert all((edge == 1).all() for edge in (pixels[:, :20], pixels[:, -20:], pixels[-10:]))
