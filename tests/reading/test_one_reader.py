"""One phrase means one thing in every place that takes it."""

from datetime import UTC, datetime

import pytest

from regretless import RegretlessError
from regretless_bot.ballotfiles.amounts import read_weight
from regretless_bot.limits import Refusal
from regretless_bot.reading import times
from regretless_bot.reading.ballots.marks import read_marks
from regretless_bot.reading.ballots.rankings import read_ranking
from regretless_bot.reading.catalogues import parse_catalogue
from regretless_bot.reading.catalogues.listed import read_option_table
from regretless_bot.reading.changes import read_changes
from regretless_bot.reading.names import candidates
from regretless_bot.reading.names.lookalikes import lookalike
from regretless_bot.reading.names.removals import read_removal, without_named
from regretless_bot.reading.numbers import read_count, read_number, read_share
from regretless_bot.reading.opening.meetings import read_more_times, read_when
from regretless_bot.reading.opening.messages import read_vote
from regretless_bot.reading.times.slots import read_slots
from regretless_bot.votes.spec import Option, Terms
from tests.support.world import NOON  # Of Tuesday 2 March.

NAMES = ["Thai Garden", "Pizza Hut", "Sushi Go", "Fish, chips and peas", "Café Olé", "Room 12"]
LUNCH = "Lunch? " + ", ".join(f'"{name}"' for name in NAMES)
SLOTS = ["Fri 5 Mar 10:00", "Fri 5 Mar 14:00", "Sat 6 Mar 10:00", "Sun 7 Mar 14:00"]


def vote(line):
    return read_vote(f"{LUNCH}\n{line}", Terms(), NOON)


def gone_from_draft(reply):
    kept = without_named(reply, [Option(name) for name in NAMES])
    return [name for name in NAMES if Option(name) not in kept]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("piza", "Pizza Hut"),
        ("piza hut", "Pizza Hut"),
        ("gardn", "Thai Garden"),
        ("SUSHI", "Sushi Go"),
        ("cafe ole", "Café Olé"),
        ("room12", "Room 12"),
    ],
)
def test_a_name(typed, name):
    found = {
        "ranking": read_ranking(typed, NAMES).tiers[0],
        "marks": read_marks(f"{typed} if need be", NAMES).if_need_be,
        "/remove": read_removal(typed, NAMES),
        "/again": read_changes(f"without {typed}", NAMES, Terms(), NOON).removed,
        "draft": tuple(gone_from_draft(f"remove {typed}")),
        "head start": tuple(o.name for o in vote(f"head start: {typed} 2").options if o.head_start),
        "nomination": (lookalike(typed, NAMES),),
    }
    assert found == dict.fromkeys(found, (name,))
    try:
        lines = [f"Food: {'; '.join(NAMES)}", "Day: a, b", f"never: {typed}, a"]
        assert parse_catalogue(lines).catalogue.never[0]["Food"] == (name,)
    except RegretlessError as refusal:  # A rule is not shown first, so a guess is only offered.
        assert f"Did you mean “{name}”" in str(refusal)


@pytest.mark.parametrize("typed", ["room 13", "pasta", "lizza", "no sushi go"])
def test_what_is_no_name(typed):
    assert not candidates(typed, NAMES)


def test_a_ranking_of_first_words_with_a_slip():
    ranking = read_ranking("thai > piza = sushi", NAMES)
    assert ranking.tiers == (("Thai Garden",), ("Pizza Hut", "Sushi Go")) and ranking.is_plain


@pytest.mark.parametrize(
    ("typed", "gone"),
    [
        ("Thai\nPizza", [0, 1]),
        ("\n- thai\n- piza", [0, 1]),
        ("thai, pizza and sushi", [0, 1, 2]),
        ("el thai y la pizza.", [0, 1]),
        ("1 & 3", [0, 2]),
        ("1, 2", [0, 1]),
        ("Fish, chips and peas", [3]),
        ("thai and fish, chips and peas", [0, 3]),
        ('"Sushi Go"; café', [2, 4]),
        ("2. Pizza Hut – cheap, and near", [1]),
    ],
)
async def test_a_removal(world, typed, gone):
    await world.open(LUNCH)
    await world.say(world.ann, f"/remove {typed}")
    [left] = await world.votes()
    found = {
        "/remove": [name for name in NAMES if name not in left.names],
        "/again": list(read_changes(f"without {typed}", NAMES, Terms(), NOON).removed),
        "draft": gone_from_draft(f"remove {typed}"),
    }
    assert found == {place: [NAMES[at] for at in gone] for place in found}


@pytest.mark.parametrize(
    ("typed", "gone"),
    [("Friday", [0, 1]), ("fri 2pm", [1]), ("el viernes y el domingo", [0, 1, 3]), ("6th", [2])],
)
def test_a_day_is_all_its_slots(typed, gone):
    meant = tuple(SLOTS[at] for at in gone)
    assert read_removal(typed, SLOTS, are_times=True) == meant
    assert read_changes(f"without {typed}", SLOTS, Terms(is_for_times=True), NOON).removed == meant
    assert read_marks(f"{typed} if need be", SLOTS).if_need_be == meant


@pytest.mark.parametrize("typed", ["thai or pizza", "thai, ramen", "thai\nramen", ""])
def test_a_removal_is_whole_or_refused(typed):
    with pytest.raises(Refusal):
        read_removal(typed, NAMES)


def head_start(typed):
    return vote(f"head start: Thai {typed}").options[0].head_start


def price(typed):
    return parse_catalogue([f"Stay: inn +{typed}, tent"]).catalogue.prices["Stay"]["inn"]


def attribute(typed):
    return read_option_table(f'Name,kg\nA,"{typed}"\nB,1'.encode(), "t.csv").options["A"]["kg"]


def weight(typed):
    return read_weight(typed, "row 2")


@pytest.mark.parametrize("read", [read_number, head_start, price, attribute, weight])
@pytest.mark.parametrize(
    ("typed", "value"),
    [("2", 2), ("1,5", 1.5), ("1.5", 1.5), ("0,125", 0.125), ("12,50", 12.5), ("1.2E+01", 12)],
)
def test_a_number(read, typed, value):
    assert read(typed) == value


def test_a_comma_before_three_figures_is_never_taken_for_decimals_unasked():
    assert price("1,500") == 1500  # Money has no three decimals.
    for read in (read_number, head_start, attribute, weight):
        with pytest.raises(RegretlessError, match="1500"):
            read("1,500")


def test_counts_and_shares():
    counts = ["1 200", "1,200", "1.200", "1200.0", "1.2E+03"]
    assert {read_count(typed) for typed in counts} == {1200}
    assert {read_count(typed) for typed in ("three", "drei", "три", "três", "３")} == {3}
    assert {read_count(typed) for typed in ("2.5", "-1", "1.2.3", "many", "")} == {None}
    assert {read_share(typed) for typed in ("75%", "75,000 %", "3/4", "¾")} == {0.75}
    assert read_share("1/0") is read_share("75") is None


def day_of(moment):
    return f"{datetime.fromtimestamp(moment, UTC):%d.%m %H:%M}"


@pytest.mark.parametrize(
    ("typed", "meant", "is_sure"),
    [
        ("friday 6pm", "05.03 18:00", True),
        ("next monday 6pm", "08.03 18:00", True),
        ("next friday 6pm", "12.03 18:00", False),
        ("nächsten Freitag 18 Uhr", "12.03 18:00", False),
        ("KW 11 Freitag 18 Uhr", "19.03 18:00", True),
        ("sáb 13 a las 18:00", "13.03 18:00", True),
        ("3/4 6pm", "03.04 18:00", False),
        ("25.10 18:00", "25.10 18:00", True),
    ],
)
def test_a_time(typed, meant, is_sure):
    terms = Terms(time_zone="Etc/UTC")
    closing = read_vote(f"Lunch?\nThai\nPizza\ncloses: {typed}", terms, NOON)
    meeting = read_when(f"Lunch?\n{typed}\n20 November 6pm", terms, NOON)
    slots, (added, assumed) = read_slots(typed, NOON, UTC), read_more_times(typed, terms, NOON)
    moments = closing.deadline, meeting.options[0].slot.start, slots.slots[0].start
    assert set(map(day_of, (*moments, added[0].slot.start))) == {meant}
    assert {not closing.doubts, slots.is_plain, not assumed} == {is_sure}
    if is_sure:
        assert day_of(times.read_deadline(typed, NOON, "UTC", counted_from=NOON + 60)) == meant
    else:
        with pytest.raises(times.Unclear):
            times.read_deadline(typed, NOON, "UTC")
