import pytest

from regretless_bot.limits import Refusal
from regretless_bot.reading.opening.proposals import Answers, Attachment
from regretless_bot.reading.opening.shares import read_assign, read_more_shares
from regretless_bot.votes.spec import Terms
from tests.support.world import NOON


def read(text, table=None, **answers):
    sheet = table and Attachment("chores.csv", table.encode())
    return read_assign(text, Terms(), NOON, sheet, Answers(**answers))


def rooms(proposal):
    return {option.name: option.room for option in proposal.options}


PLAIN = [
    *("Dishes ×2", "Dishes×2", "Dishes × 2", "Dishes x2", "Dishes x 2", "Dishes *2", "Dishes 2x"),
    *("Dishes х2", "Dishes (x2)", "Dishes (X2)", "Dishes (2x)", "Dishes - x2", "Dishes [2 slots]"),
    *("2x Dishes", "2 x Dishes", "2× Dishes", "Dishes (2 people)", "Dishes (2 People)"),
    *("Dishes (max 2)", "Dishes (up to 2 people)", "Dishes (1-2 people)", "Dishes - 2 people"),
    *("Dishes: 2 people", "Dishes | 2 people", "Dishes (2 Personen)", "Dishes (2 personas)"),
    *("Dishes (2 vagas)", "Dishes (2 человека)"),
]


@pytest.mark.parametrize("typed", PLAIN)
@pytest.mark.parametrize(
    "layout",
    [
        "Chores\n{}\nBins\nFloor",
        "Chores\nBins\nFloor\n{}",
        "Chores\n- Bins\n- Floor\n- {}",
        "Chores? Bins, Floor, {}",
    ],
)
def test_a_plain_capacity_opens_at_once(typed, layout):
    proposal = read(layout.format(typed))
    assert rooms(proposal) == {"Dishes": 2, "Bins": 1, "Floor": 1}
    assert not proposal.doubts
    assert not any(option.note for option in proposal.options)


@pytest.mark.parametrize(
    "name",
    [
        "Room 2",
        "4x4 trip",
        "4 x 4 trip",
        "Pitch 5x5",
        "Box2",
        "Flat 2b",
        "Shift 9-12",
        "Dune (2021)",
        "Shift 10:30",
        "Linux 2",
    ],
)
def test_other_numbers_belong_to_the_name(name):
    proposal = read(f"Who gets what?\n{name}\nBins\nFloor")
    assert rooms(proposal) == {name: 1, "Bins": 1, "Floor": 1}
    assert not proposal.doubts


def test_numbered_rooms_are_names_and_can_have_a_capacity():
    proposal = read("Who sleeps where?\nRoom 1\nRoom 2 x3\nRoom 3\n4x4 trip ×4")
    assert rooms(proposal) == {"Room 1": 1, "Room 2": 3, "Room 3": 1, "4x4 trip": 4}
    assert not proposal.doubts


@pytest.mark.parametrize(
    "form", ["{} ({})", "{}: {}", "{} - {}", "{} X{}", "{}\t{}", "{} {} people"]
)
def test_a_doubtful_form_is_asked_about_once(form):
    lines = [form.format("Dishes", 2), form.format("Bins", 3)]
    text = "\n".join(["Who does what?", *lines])
    [doubt] = (proposal := read(text)).doubts
    assert rooms(proposal) == {"Dishes": 2, "Bins": 3}
    assert rooms(read(text, picks={doubt.key: 1})) == {" ".join(line.split()): 1 for line in lines}


def test_a_repeat_may_be_a_second_place():
    [doubt] = (proposal := read("Chores\nDishes\nBins\nDishes")).doubts
    assert rooms(proposal) == {"Dishes": 2, "Bins": 1}
    assert rooms(read("Chores\nDishes\nBins\nDishes", picks={doubt.key: 1})) == {
        "Dishes": 1,
        "Bins": 1,
    }


@pytest.mark.parametrize(
    ("table", "doubts"),
    [
        ("Chore,People\nDishes,2\nBins,1", 0),
        ("Chore;Capacity;Minutes\nDishes;2;30\nBins;;5", 0),
        ("Aufgabe,Plätze\nDishes,2 Personen\nBins,1 Person", 0),
        ("Chore,Crew\nDishes,2\nBins,1", 1),
        ("Dishes,2\nBins,1", 1),
        ("Chore\nDishes x2\nBins", 0),
    ],
)
def test_a_sheet_has_it_in_a_column(table, doubts):
    proposal = read("Chores", table)
    assert (rooms(proposal), len(proposal.doubts)) == ({"Dishes": 2, "Bins": 1}, doubts)


def test_numbers_in_place_of_names_are_pointed_out():
    [note] = read("Chores", "Minutes,People,Chore\n30,2,Dishes\n5,1,Bins").notes
    assert "first column" in str(note)


@pytest.mark.parametrize("typed", ["Dishes ×0", "Dishes x1.5", "Dishes (99999 people)"])
def test_an_impossible_capacity_is_refused(typed):
    with pytest.raises(Refusal, match="whole number from 1"):
        read(f"Chores\n{typed}\nBins")


@pytest.mark.parametrize("line", ["rule: borda", "goal: top2", "seats: 2", "standings: on"])
def test_settings_for_a_winner_are_refused(line):
    with pytest.raises(Refusal, match="doesn't apply to sharing out"):
        read(f"Chores\nDishes\nBins\nFloor\n{line}")


def test_an_added_option_is_never_guessed_at():
    with pytest.raises(Refusal, match=r"“Attic ×2”.*“Attic \(2\) ×1”"):
        read_more_shares("Attic (2)", None)
    added = read_more_shares("Attic (2) ×1\nGarden x3", None)
    assert [(option.name, option.room) for option in added] == [("Attic (2)", 1), ("Garden", 3)]


@pytest.mark.parametrize(
    "title",
    [
        *("Putzplan jede Woche", "weekly rota", "Wöchentlicher Putzplan", "Tareas semanales"),
        *("Escala semanal", "Еженедельное дежурство", "Chores every Monday"),
    ],
)
def test_a_rhythm_in_the_title_is_asked_about(title):
    proposal = read(f"{title}\nDishes\nBins\nFloor")
    assert proposal.title == title and proposal.terms.repeat.unit == "week"
    assert any("repeat" in str(doubt.readings[0]) for doubt in proposal.doubts)


@pytest.mark.parametrize("title", ["Putzplan", "Roster", "Tareas", "Escala", "Дежурства"])
def test_a_rotas_plain_title_is_not_asked_about(title):
    proposal = read(f"{title}\nDishes\nBins\nFloor")
    assert proposal.title == title and not proposal.doubts and not proposal.terms.repeat
