"""Names that are cut short, or written from the right."""

import random

from regretless_bot.conversation.views.values import option_line
from regretless_bot.votes.spec import Option, Spec, Terms
from regretless_bot.votes.spelling import fold
from regretless_bot.wording.text import clip_apart, isolated


def test_a_cut_keeps_what_tells_names_apart():
    names = [f"Conference hotel in {city} with breakfast included" for city in ("Rome", "Riga")]
    rome, riga, thai = clip_apart([*names, "Thai"], 24)
    assert "Rome" in rome and "Riga" in riga and thai == "Thai"


def test_equal_names_are_numbered():
    assert clip_apart(["Lunch?", "Day?", "Lunch?"], 20) == ["Lunch? (1)", "Day?", "Lunch? (3)"]


def test_shortened_names_fit_and_differ():
    rng = random.Random(1)
    for _ in range(300):
        words = ["a", "bb", "(1)", "(2)", "long-word", "…"]
        names = [" ".join(rng.choices(words, k=rng.randint(1, 9))) for _ in range(12)]
        length = rng.randint(6, 30)
        short = clip_apart(names, length)
        assert len(set(short)) == len(names) and max(map(len, short)) <= length


def test_only_right_to_left_names_are_isolated():
    assert isolated("Café 寿司") == "Café 寿司"
    spec = Spec("?", (Option("פיצה"),), Terms(), 0)
    assert str(option_line(spec, 2, *spec.options, 80, "+3")) == "2. \u200e\u2068פיצה\u2069 (+3)"
    assert fold(isolated("פיצה")) == "פיצה"
