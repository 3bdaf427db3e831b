"""Rankings as members type them."""

import pickle

import pytest

from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.rankings import Ambiguous, read_ranking

NAMES = ["Thai", "Pizza", "Café Olé", "Fish, chips", "Room 12"]


@pytest.mark.parametrize(
    "text",
    [
        "Thai > Café Olé > Fish, chips",
        "  THAI,cafe ole ,fish,  chips",
        "1 3 4",
        "#1 -> 3 → 4",
        "1. thai\n2. café\n3. chips",
        "th >> caf > fi",
        "tahi then Cafe Ole then Fihs chips",
        "thai cafe fish",
        "4 < 3 < 1",
        "1) Thai, 2) Cafe 3)fish",
        "1 thai\n2 cafe\n3 fish",
    ],
)
def test_spellings_of_one_ranking(text):
    ranking = read_ranking(text, NAMES)
    assert ranking.tiers == (("Thai",), ("Café Olé",), ("Fish, chips",)) and not ranking.above_rest


def test_ties_and_the_rest():
    ranking = read_ranking("thai = pizza > room 12 > the rest", NAMES)
    assert ranking.tiers == (("Thai", "Pizza"), ("Room 12",)) and ranking.above_rest


FOOD = ["Thai", "Pizza", "Sushi", "Tacos", "Noodles"]
FILMS = ["No Country for Old Men", "The Last of Us", "Pride & Prejudice", "🍕 Party", "Up"]


def written(ranking):
    tiers = [*ranking.tiers, *[["rest"]] * ranking.above_rest]
    parts = [" > ".join(" = ".join(name or "rest" for name in tier) for tier in tiers)]
    parts += [f"👎{name}" for name in ranking.disliked] + [f"🚫{name}" for name in ranking.cannot]
    parts += [f"🤷{name}" for name in ranking.aside]
    return " ".join(parts).strip()


def readings(text, names=FOOD):
    ranking = read_ranking(text, names)
    return [written(each) for each in (ranking, *ranking.alternatives)]


MEANINGS = {
    "Sushi > Pizza = rest": ["sushi > piza = rest", "1. sushi\n2. pizza\n2. the rest"],
    "Thai = Pizza": [
        "thai & piza",
        "thai and pizza",
        "thai or pizza",
        "thai/pizza",
        "thai ＝ pizza",
        "2. thai\n2. pizza",
        "thai + pizza",
        "thai 👍 pizza 👍",
        "1 & 2",
        "thai ≈ pizza",
    ],
    "Sushi > Thai = Pizza": [
        "1. sushi\n2. thai\n2. pizza",
        "2. thai\n2) pizza\n1. sushi",
        "1. sushi 2. thai, pizza",
        "🥈 thai\n🥇 sushi\n🥈 pizza",
        "sushi\nthai & pizza",
        "1. 3\n2. 1\n2. 2",
        "sushi > thai and pizza",
    ],
    "Sushi > Thai": [
        "sushi ＞ thai",
        "ｓｕｓｈｉ，ｔｈａｉ",
        "٣ > ١",
        "３＞１",
        "sushi، thai",
        "sushi 》 thai",
        "2. thai\n1. sushi",
        "2nd thai, 1st sushi",
        "2-thai 1-sushi",
        "2️⃣ thai\n1️⃣ sushi",
        "3️⃣ 1️⃣",
        "- sushi\n- thai",
        "-sushi\n-thai",
        "3. Sushi > 1. Thai",
        "I prefer sushi over thai",
        "thai, sushi ❤️",
        "sushi first, then thai",
        "२ - thai\n१ - sushi",
        "sushi ➡️ thai",
        "🍣 sushi, thai",
        "sushi\n> thai",
        "\u200fsushi >\u00a0thai.",
    ],
    "Sushi > Thai > rest": ["2. thai\n1. sushi\nrest", "rest < thai < sushi"],
    "Thai > rest > Pizza": ["thai > everything else > pizza"],
    "👎Pizza": [
        "pizza 👎",
        "👎🏽pizza",
        "pizza👎👎",
        "no pizza",
        "not piza",
        "anything but pizza",
        "I don’t like pizza",
        "pizza last",
        "pizza is worst",
        "pizza: no!",
        "2 👎",
        "not 2",
    ],
    "🚫Pizza": [
        "🚫 pizza",
        "pizza ❌",
        "can't do pizza",
        "I cannot eat pizza",
        "cant pizza",
        "🙅‍♀️ pizza",
        "pizza ⛔️",
        "never pizza",
    ],
    "👎Pizza 👎Sushi": [
        "no pizza or sushi",
        "pizza & sushi 👎",
        "pizza 👎 sushi 👎",
        "no pizza, no sushi",
    ],
    "🚫Pizza 🚫Sushi": ["Can't do: pizza, sushi", "🚫 pizza 🚫 sushi", "can't do pizza and sushi"],
    "Thai 👎Pizza": [
        "thai, pizza 👎",
        "thai but not pizza",
        "thai 👍 pizza 👎",
        "no pizza\nthai",
        "thai and not pizza",
    ],
    "Thai > Sushi 🚫Pizza": [
        "thai > sushi, 🚫 pizza",
        "🚫 pizza, thai > sushi",
        "1. thai\n2. sushi\n🚫 pizza",
    ],
    "Thai > Pizza 👎Pizza": ["thai > pizza 👎"],
    "Sushi": ["3. Sushi", "1. sushi", "sushi!", "sushi 👍", "sushi <3"],
}


@pytest.mark.parametrize(("meaning", "texts"), MEANINGS.items(), ids=range(len(MEANINGS)))
def test_texts_with_one_reading(meaning, texts):
    assert {text: readings(text) for text in texts} == {text: [meaning] for text in texts}


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        ("thai, pizza and sushi", FOOD, ["Thai > Pizza > Sushi", "Thai > Pizza = Sushi"]),
        ("thai, pizza > sushi", FOOD, ["Thai > Pizza > Sushi", "Thai = Pizza > Sushi"]),
        ("thai >= pizza", FOOD, ["Thai > Pizza", "Thai = Pizza"]),
        ("4. Tacos\n1. Thai", FOOD, ["Thai > Tacos", "Tacos > Thai"]),
        ("🚫 pizza, sushi", FOOD, ["Sushi 🚫Pizza", "🚫Pizza 🚫Sushi"]),
        ("pizza 😒", FOOD, ["Pizza", "👎Pizza"]),
        ("-pizza", FOOD, ["Pizza", "👎Pizza"]),
        ("pizza :(", FOOD, ["Pizza", "👎Pizza"]),
        ("2 > 3", ["3", "2", "1"], ["2 > 3", "2 > 1"]),
        ("8 > 5", ["1", "2", "3", "5", "8"], ["8 > 5"]),
        ("2 1", ["1", "2", "3"], ["2 > 1"]),
        ("+1 > 0 > −1", ["-1", "0", "+1"], ["+1 > 0 > -1"]),
        ("+1\n-1", ["-1", "0", "+1"], ["+1 > -1"]),
        ("3 night > 2 night", ["2 nights", "3 nights"], ["3 nights > 2 nights"]),
        ("2. 2 nights\n1. 3 nights", ["2 nights", "3 nights"], ["3 nights > 2 nights"]),
        ("12/3 > 13/3", ["Fri 12/3", "Sat 13/3"], ["Fri 12/3 > Sat 13/3"]),
        ("no > yes", ["Yes", "No"], ["No > Yes"]),
        ("no country > last of us", FILMS, ["No Country for Old Men > The Last of Us"]),
        ("pride and prej, 🍕", FILMS, ["Pride & Prejudice > 🍕 Party"]),
        ("not pride and prejudice", FILMS, ["👎Pride & Prejudice"]),
        ("🚫 Meat > Fish", ["Fish", "🚫 Meat"], ["🚫 Meat > Fish"]),
        ("寿司＞拉麺、カレー👎", ["拉麺", "寿司", "カレー"], ["寿司 > 拉麺 👎カレー"]),
    ],
)
def test_every_reading_is_offered(text, names, expected):
    assert readings(text, names) == expected


def test_a_stray_no_is_not_taken_for_a_name():
    assert read_ranking("noo, thai", FOOD).is_plain and not read_ranking("no, thai", FOOD).is_plain


def test_a_number_among_signed_numbers_is_not_guessed():
    with pytest.raises(Ambiguous) as raised:
        read_ranking("1", ["-1", "0", "+1"])
    assert pickle.loads(pickle.dumps(raised.value)).candidates == ["-1", "+1"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("thai > 1", "twice"),
        ("room 13", "isn't one"),
        ("1 > 2 < 3", "best first"),
        (">", "Type"),
        ("Pizza 1, Thai 2", "isn't one"),
        ("Thai > (Pizza, Room 12)", "brackets"),
        ("thai 🚫 pizza", "which option the mark"),
        ("no thai pizza", "which option the mark"),
        ("pizza not last", "which option the mark"),
        ("🚫 pizza > thai", "marked Pizza down"),
        ("3. thai", "numbers mean"),
        ("thai\n1. pizza", "numbers mean"),
        ("ne cafe ole", "isn't one"),
        ("the rest", "Type"),
        ("thai & thai", "twice"),
    ],
)
def test_rankings_that_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_ranking(text, NAMES)


def test_a_typo_between_two_names_is_not_guessed():
    with pytest.raises(Ambiguous):
        read_ranking("Bali", ["Bari", "Mali"])


def test_a_number_that_also_starts_a_name_is_not_guessed():
    with pytest.raises(Ambiguous):
        read_ranking("3", ["2 nights", "3 nights", "4 nights"])


SLOTS = ["Tue 9 Mar 10:00", "Tue 9 Mar 14:00", "Wed 10 Mar 10:00"]
BOTH_TUESDAYS = "{0}Tue 9 Mar 10:00 {0}Tue 9 Mar 14:00".format


def question_about(text, names):
    with pytest.raises(Ambiguous) as raised:
        read_ranking(text, names)
    return pickle.loads(pickle.dumps(raised.value))


def offered(text, names):
    doubt = question_about(text, names)
    return [written(read_ranking(text, names, {doubt.typed: each})) for each in doubt.candidates]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't do tacos, allergic", ["🚫Tacos"]),
        ("sushi first then thai, pizza last. can't do tacos", ["Sushi > Thai 👎Pizza 🚫Tacos"]),
        ("I'd love tacos, then thai", ["Tacos > Thai"]),
        ("actually pizza is my favourite now", ["Pizza > rest"]),
        ("I vote piza", ["Pizza"]),
        ("thai second, sushi first", ["Sushi > Thai"]),
        ("I'd rather have thai than pizza", ["Thai > Pizza"]),
        ("I'm fine with thai or sushi but not pizza", ["Thai = Sushi 👎Pizza"]),
        ("sushi for me and no pizza", ["Sushi 👎Pizza"]),
        ("pizza is the worst and thai is fine", ["Thai 👎Pizza"]),
        ("pizza is not my favourite", ["👎Pizza"]),
        ("I wouldn’t want pizza", ["👎Pizza"]),
        ("all but pizza please", ["👎Pizza"]),
        ("I don't mind pizza", ["Pizza"]),
        ("tacos, allergic", ["🚫Tacos", "Tacos"]),
        ("pizza is overrated", ["Pizza", "👎Pizza", "🤷Pizza"]),
        ("I'd love to skip pizza", ["Pizza", "👎Pizza"]),
        ("I can't do tacos, pizza, sorry", ["🚫Tacos 🚫Pizza", "Pizza 🚫Tacos"]),
    ],
)
def test_a_sentence_is_offered_back(text, expected):
    assert offered(text, [*FOOD, "Indian", "Italian"]) == expected


def test_the_words_left_out_are_named():
    assert "“allergic”" in str(question_about("I can't do tacos, allergic", FOOD).cause)


@pytest.mark.parametrize(
    "text",
    ["I don't hate pizza", "pizza is worse than thai", "I give pizza 2"],
)
def test_a_sentence_that_may_mean_the_opposite_is_refused(text):
    with pytest.raises(Refusal, match="which against"):
        read_ranking(text, [*FOOD, "Indian", "Italian"])


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("can't do tue", BOTH_TUESDAYS("🚫")),
        ("not tuesday", BOTH_TUESDAYS("👎")),
        ("I'm busy on Tuesdays", BOTH_TUESDAYS("🚫")),
        ("can't do tue 2pm", "🚫Tue 9 Mar 14:00"),
        ("tue 14:00 > wednesday", "Tue 9 Mar 14:00 > Wed 10 Mar 10:00"),
    ],
)
def test_a_shared_word_may_mean_every_name_that_has_it(text, first):
    assert offered(text, SLOTS)[0] == first


def test_it_may_also_mean_one_of_them():
    names = ["Pizza Hut", "Pizza Express", "Thai"]
    assert offered("no pizza", names)[1:] == ["👎Pizza Hut", "👎Pizza Express"]
    assert question_about("thai please, no piz", names).candidates != ["👍 Thai"]
