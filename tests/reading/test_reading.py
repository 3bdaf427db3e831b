"""The readers of typed text, on what people type and on anything at all."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regretless import RegretlessError
from regretless_bot.limits import Refusal
from regretless_bot.reading import times
from regretless_bot.reading.ballots.rankings import read_ranking
from regretless_bot.reading.opening.messages import read_build, read_vote
from regretless_bot.reading.options import option_readings, read_options
from regretless_bot.reading.terms import read_group_settings
from regretless_bot.votes import clock
from regretless_bot.votes.setting_texts import write_group_settings
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import languages
from regretless_bot.wording.languages import translation
from tests.support.world import NOON

NAMES = ["Thai", "Pizza", "Café Olé", "Fish, chips", "Room 12"]


@pytest.mark.parametrize(
    "text",
    [
        "Lunch?\nThai\nPizza\nSushi",
        "Lunch? Thai, Pizza, Sushi",
        "Lunch? Thai,Pizza or Sushi?",
        "Lunch?\nThai; Pizza; Sushi;",
        "\n Lunch? \r\n\r\n1. Thai\r\n2) Pizza\r\n3.Sushi\r\n",
        "Lunch?\na) Thai,\nb) Pizza,\nc) Sushi",
        "Lunch?\n•Thai\n* Pizza\n– Sushi\nPIZZA",
        "Lunch?\n1️⃣ Thai\n2️⃣ Pizza\n3️⃣ Sushi",
        "Rule = Borda\nLunch?\nThai\nPizza\nSushi\nCloses : 24 hours",
        "Lunch? Thai, Pizza, Sushi, closes: 1d",
    ],
)
def test_spellings_of_one_vote(text):
    assert read_vote(text, Terms(), NOON).options == read_options("Thai\nPizza\nSushi")
    assert read_vote(text, Terms(), NOON).title == "Lunch?"


@pytest.mark.parametrize(
    "names",
    [
        ["Note: bring cash", "10:30", "1.5 hours", "-5 degrees", "$1,500"],
        ["1. FC Köln", "Hertha", "Union"],
        ["1. May", "2. May"],
        ["J. Smith", "K. Jones"],
        ["9 - 11", "10 - 12", "11 - 13"],
        ["Fish, chips", "Tea or coffee"],
    ],
)
def test_options_that_only_look_like_something_else(names):
    proposal = read_vote("\n".join(["Which?", *names]), Terms(), NOON)
    assert [option.name for option in proposal.options] == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("90 min", "03-02 13:30"),
        ("in 1 hour and 30 minutes", "03-02 13:30"),
        ("1,5h", "03-02 13:30"),
        ("2 Days", "03-04 12:00"),
        ("6 PM", "03-02 18:00"),
        ("18.30", "03-02 18:30"),
        ("9:15", "03-03 09:15"),
        ("tomorrow", "03-03 23:59"),
        ("Tomorrow at noon", "03-03 12:00"),
        ("tue 9am", "03-09 09:00"),
        ("this friday 5pm", "03-05 17:00"),
        ("5 April", "04-05 23:59"),
        ("25/03 18:00", "03-25 18:00"),
        ("2027-04-05 08:00", "04-05 08:00"),
        ("next tuesday", "03-09 23:59"),
        ("thurs 5pm", "03-04 17:00"),
        ("1st", "04-01 23:59"),
        ("tonight at 9", "03-02 21:00"),
        ("tonight 8:30", "03-02 20:30"),
        ("25.12.", "12-25 23:59"),
        ("6pm New York", "03-02 23:00"),
        ("18:00 UTC+2", "03-02 16:00"),
        ("18:00 Europe/Berlin", "03-02 17:00"),
        ("5pm PT", "03-03 01:00"),
        ("5pm PST friday", "03-06 01:00"),
        ("friday 5pm (Eastern time)", "03-05 22:00"),
        ("18.30 CEST", "03-02 17:30"),
        ("5pm GMT", "03-02 17:00"),
    ],
)
def test_deadlines(text, expected):
    deadline = times.read_deadline(text, NOON, "UTC")
    assert f"{datetime.fromtimestamp(deadline, UTC):%m-%d %H:%M}" == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("20", "can't read"),
        ("sunday 8", "can't read"),
        ("friday 6 march", "don't match"),
        ("5:30", "two things"),
        ("next friday 5pm", "12.03. 5pm, 05.03. 5pm"),
        ("18h30", "two things"),
        ("04/05", "day/month"),
        ("today 9am", "future"),
        ("0m", "future"),
        ("2020-01-01", "future"),
        ("900 days", "at most"),
        ("5pm XYZ", "can't read"),
        ("5pm IST", "Kolkata"),
        ("5pm CST", "Chicago"),
        ("to 2 hours", "can't read"),
    ],
)
def test_deadlines_that_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        times.read_deadline(text, NOON, "UTC")


@pytest.mark.parametrize(("zone", "hour"), [("EST", 21), ("EDT", 21), ("CET", 15), ("BST", 16)])
def test_an_abbreviation_means_the_clock_there_in_summer_too(zone, hour):
    july = datetime(2027, 7, 6, 12, tzinfo=UTC)
    deadline = times.read_deadline(f"5pm {zone}", july.timestamp(), "UTC")
    assert datetime.fromtimestamp(deadline, UTC) == july.replace(hour=hour)
    with pytest.raises(Refusal, match="London"):
        times.read_deadline("5pm GMT", july.timestamp(), "UTC")


@pytest.mark.parametrize(
    ("minutes", "texts"),
    [
        (10, ["by 10 minutes", "10 more minutes", "+10m", "another 10 min", "ten minutes longer"]),
        (30, ["half an hour", "another half hour", "by half an hour", "to 12:30"]),
        (60, ["another hour", "one more hour", "an extra hour", "in 25h", "until tomorrow 1pm"]),
        (90, ["an hour and a half", "one and a half hours"]),
        (600, ["to 22:00", "till 10pm", "until 22h"]),
        (2 * 1440 + 719, ["until friday", "to Friday", "through fri"]),
    ],
)
def test_extensions_of_a_vote_that_closes_tomorrow_at_noon(minutes, texts):
    closes = NOON + 24 * 3600
    for text in texts:
        deadline = times.read_deadline(text, NOON, "UTC", counted_from=closes)
        assert deadline == closes + 60 * minutes, text


def test_shown_settings_read_back():
    terms = read_group_settings(
        "rule: 5 2 0\nduration 1h30\ntz: utc-3:30\nquiet: 22-7.30\nopeners: all\nconfidence: .9",
        Terms(),
    )
    assert terms.quiet_hours == (22 * 60, 7 * 60 + 30) and terms.duration == 5400
    for code in languages.NAMES:
        own = replace(terms, language=code, has_own_language=True)
        shown = write_group_settings(own).worded(translation(code))
        assert read_group_settings(shown, Terms()) == own


def test_early_shuffle_and_a_share_of_the_chat():
    lines = "early: on\nshuffle: yes\nturnout: 50%"
    expected = Terms(early=True, shuffle=True, turnout_share=0.5)
    assert read_vote(f"Lunch? Thai, Pizza\n{lines}", Terms(), NOON).terms == expected
    assert read_group_settings(lines, Terms(minimum_turnout=3)) == expected
    shown = str(write_group_settings(expected)).replace("language: English", "")
    assert read_group_settings(shown, Terms()) == replace(expected, is_zone_chosen=True)
    assert read_group_settings("turnout: 3", expected).turnout_share == 0


PIECES = [
    *"\n\n\n ,:;>=<|?.-+%/()0123456789²٣",
    *["closes:", "rule:", "goal: top", "threshold:", "confidence:", "head start:", "weight:"],
    *[
        "quiet:",
        "tz:",
        "never:",
        "budget:",
        "Thai",
        "Pizza",
        "rest",
        "am",
        "h",
        "utc",
        "fri",
        "may",
    ],
    *["\n- ", "\n1. ", " and ", " or ", '"', "https://a.example/", "closes in ", " PT", "seats: "],
    *[
        "Lunch? Thai, Pizza",
        "Lunch?\nThai\nPizza\n",
        "Trip\nA: x, y\nB: z +1, w\n",
        "tomorrow",
        "99999999999",
        "1e9",
    ],
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    st.text() | st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join)
)
def test_any_text_is_read_or_refused(text):
    readers = [
        lambda: read_vote(text, Terms(), NOON).options,
        lambda: read_vote(f"Lunch?\nThai\nPizza\n{text}", Terms(), NOON).options,
        lambda: read_build(text, Terms(), NOON).catalogue,
        lambda: read_options(text),
        lambda: read_ranking(text, NAMES).tiers,
        lambda: write_group_settings(read_group_settings(text, Terms())),
        lambda: times.read_deadline(text, NOON, "Europe/Berlin") > NOON,
        lambda: clock.zone(times.read_time_zone(text)),
        lambda: times.read_quiet_hours(text) != (0, 0),
    ]
    for read in readers:
        with suppress(RegretlessError):
            assert read()


@pytest.mark.parametrize(
    ("text", "title", "names", "minutes"),
    [
        ("Eat? Thai, Pizza, and Sushi closes: 20m", "Eat?", ["Thai", "Pizza", "Sushi"], 20),
        ("Eat?\nOptions:\nThai\nPizza\ncloses in 20m", "Eat?", ["Thai", "Pizza"], 20),
        ("Hi all!\nEat?\n- Thai\n- Pizza\nuntil: 12:20", "Hi all! Eat?", ["Thai", "Pizza"], 20),
        ("Deadline: which day?\nMon\nTue", "Deadline: which day?", ["Mon", "Tue"], 1440),
        ("When? Fri, 5 March; Sat, 6 March", "When?", ["Fri, 5 March", "Sat, 6 March"], 1440),
        (
            "When?\n1. March\n2. March\n5. April",
            "When?",
            ["1. March", "2. March", "5. April"],
            1440,
        ),
        ("Budget? 100,200,300", "Budget?", ["100", "200", "300"], 1440),
        ("Budget? $1,500, $20,000", "Budget?", ["$1,500", "$20,000"], 1440),
        ("Eat? Thai https://example.org/@5,13, Pizza", "Eat?", ["Thai", "Pizza"], 1440),
    ],
)
def test_other_shapes_of_a_vote(text, title, names, minutes):
    proposal = read_vote(text, Terms(), NOON)
    assert (proposal.title, [option.name for option in proposal.options]) == (title, names)
    assert proposal.deadline == NOON + 60 * minutes


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Thai | cash only", [("Thai", "cash only")]),
        ("Fish, chips | cheap", [("Fish, chips", "cheap")]),
        ("5. Burgers", [("Burgers", "")]),
        ("5. Burgers – cash only", [("Burgers", "cash only")]),
        ("5. Burgers\n6. Tacos", [("Burgers", ""), ("Tacos", "")]),
        ("5. April", [("5. April", "")]),
        ("Sat, 6 March", [("Sat, 6 March", "")]),
        ("Thai https://a.example/?b=1,2", [("Thai", "https://a.example/?b=1,2")]),
        ("Thai\nhttps://a.example", [("Thai", "https://a.example")]),
        ("Curry; Ramen", [("Curry", ""), ("Ramen", "")]),
        ('"Curry, mild"', [("Curry, mild", "")]),
    ],
)
def test_a_plain_addition(text, options):
    assert [(option.name, option.note) for option in read_options(text)] == options
    assert option_readings(text) == []


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Fish and chips", [["Fish and chips"], ["Fish", "chips"]]),
        ("Truth or Dare", [["Truth or Dare"], ["Truth", "Dare"]]),
        ("Curry, Ramen", [["Curry", "Ramen"], ["Curry, Ramen"]]),
        ("1. FC Köln", [["1. FC Köln"], ["FC Köln"]]),
    ],
)
def test_an_addition_with_several_readings(text, readings):
    plain = [meant for _, meant in option_readings(text)]
    assert [[option.name for option in read_options(meant)] for meant in plain] == readings
    assert read_options(text) == read_options(plain[0])
    assert not any(map(option_readings, plain))


def test_negative_points_keep_their_sign():
    assert read_group_settings("rule: 3, 1, -1", Terms()).rule == (3, 1, -1)
