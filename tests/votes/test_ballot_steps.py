"""What a member's steps do to their ballot and their screen, through the pure life cycle."""

import random
from itertools import combinations, pairwise

import pytest

from regretless.orders import Order, OrderConflict
from regretless_bot import limits
from regretless_bot.conversation.views.screens import screen
from regretless_bot.limits import Refusal
from regretless_bot.platforms.telegram.markup import SPACE
from regretless_bot.reading.ballots.rankings import read_ranking
from regretless_bot.votes import events, lifecycle
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.member_events import Action, Join, Leave, Press, Rank, ShowBallot, Stop
from regretless_bot.votes.members import LogEntry, Member, Screen
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.spec import Option, Terms

FOOD = ["Thai", "Sushi", "Ramen", "Tacos"]


class Phone:
    """Member 1's view of one vote."""

    def __init__(self, names=FOOD, note="", **terms):
        options = tuple(Option(name, note) for name in names)
        place = Place(-1, "Club", size=9)
        self.vote = VoteState("id", place, "Lunch?", options, Terms(**terms), 0, 86400)
        self.analysis, self.now = Analysis(), 0
        self.apply(events.Opened())
        self.apply(Join(1))

    def apply(self, event):
        self.vote, effects = lifecycle.handle(self.vote, event, self.now, self.analysis)
        for effect in effects:
            if isinstance(effect, events.ShowScreen) and effect.person == 1:
                self.view = screen(self.vote, 1, SPACE, effect.notice)
                return str(self.view.text)
        return ""

    def tap(self, *labels, view=None):
        for label in labels:
            keys = [key for row in (view or self.view).buttons for key in row]
            key = next(key for key in keys if label in str(key.label))
            answer = key.action
            text = self.apply(Press(1, answer.serial, answer.action, answer.argument))
        return text

    def type(self, text):
        read = read_ranking(text, self.vote.names)
        return self.apply(Rank(1, read.tiers, read.above_rest, read.disliked, read.cannot))

    def mine(self):
        return self.apply(ShowBallot(1)).split("\n\n")[1].removeprefix("Your ballot, best first:\n")

    @property
    def rows(self):
        return [[str(key.label) for key in row] for row in self.view.buttons if row]

    @property
    def offered(self):
        return [label for row in self.rows[:-2] for label in row]

    @property
    def member(self):
        return self.vote.members[1]


@pytest.mark.parametrize(
    ("typed", "ballot"),
    [
        ("sushi > ramn = rest", "Sushi > Thai = Ramen = Tacos"),
        ("thai > rest > ramen", "Thai > the rest > Ramen\nNot yet in order: Sushi, Tacos"),
        ("ramen 👎", "the rest > Ramen\nNot yet in order: Thai, Sushi, Tacos"),
        ("🚫 ramen", "Can't do: Ramen"),
        ("thai, no tacos, 🚫 ramen", "Thai > Sushi > Tacos\nCan't do: Ramen"),
        ("thai & sushi", "Thai = Sushi\nNot placed yet: Ramen, Tacos"),
    ],
)
def test_a_typed_message_is_one_step(typed, ballot):
    phone = Phone()
    phone.type(typed)
    assert phone.mine() == ballot
    phone.tap("Undo")
    assert phone.mine() == "You haven't ranked anything yet."


def test_the_entries_in_force_replay_to_the_same_ballot():
    phone = Phone()
    phone.type("thai, 🚫 ramen, 🚫 tacos")
    phone.type("ramen > thai")
    ballot = Ballot.of(phone.vote, 1)
    again = Ballot(tuple(ballot.entries), ballot.size, ballot.live)
    assert again.order == ballot.order and again.entries == ballot.entries


def test_unconnected_answers_are_not_listed_as_a_ranking():
    phone = Phone(pairs=True)
    phone.tap("Thai", "Ramen")
    assert phone.mine() == "Your answers so far:\nThai > Sushi\nRamen > Tacos"


def test_one_name_answers_the_open_pair():
    phone = Phone(pairs=True)
    assert "Read as: Sushi > Thai\n" in phone.type("sushi")
    assert phone.mine() == "Sushi > Thai\nNot placed yet: Ramen, Tacos"


def test_one_name_answers_an_open_list_but_not_a_forgotten_one():
    phone = Phone()
    phone.tap("Thai")
    assert "Ramen is the best of those 3" in phone.type("ramen")
    assert phone.mine().startswith("Thai > Ramen > the rest")
    phone.tap("Undo")
    phone.now += 7200
    assert "Read as: Ramen > the rest" in phone.type("ramen")


def test_a_correction_puts_no_third_option_first():
    phone = Phone()
    phone.tap("Sushi", "Ramen")
    phone.type("Thai > Sushi")
    assert phone.mine() == "Thai > Sushi > Ramen > Tacos"


def test_an_option_that_a_correction_does_not_name_never_rises():
    rng, names = random.Random(1), list("ABCDEF")
    for _ in range(25):
        phone = Phone(names)
        for _ in range(6):
            before = Ballot.of(phone.vote, 1).order.above
            named = rng.sample(range(6), rng.randint(2, 3))
            phone.type(" > ".join(names[option] for option in named))
            after = Ballot.of(phone.vote, 1).order.above
            assert all(after[a, b] for a, b in pairwise(named))
            for other in set(range(6)) - set(named):
                assert (after[:, other] >= before[:, other]).all()


def test_a_replay_equals_adding_every_pair_newest_first():
    rng = random.Random(2)
    for _ in range(200):
        chains = [rng.sample(range(6), rng.randint(2, 6)) for _ in range(5)]
        order = Order.empty(6)
        for chain in reversed(chains):
            for a, b in [*pairwise(chain), *combinations(chain, 2)]:
                try:
                    order = order.with_ranking([[a], [b]])
                except OrderConflict:
                    continue
        log = tuple(LogEntry("ranking", tuple((o,) for o in chain)) for chain in chains)
        assert Ballot(log, 6, tuple(range(6))).order == order


def test_two_cants_are_level_and_never_compared():
    phone = Phone()
    assert "clash" not in phone.tap("Can't do", "Ramen", "Can't do", "Tacos")
    assert phone.offered == ["Thai", "Sushi"]
    assert Ballot.of(phone.vote, 1).order.tied[2, 3]
    assert "You've ranked everything" in phone.tap("Sushi")
    assert "clash" not in phone.tap("My ballot", "Can't do", "Ramen")
    assert phone.mine().endswith("Can't do: Tacos")


@pytest.mark.parametrize(
    ("taps", "said"),
    [
        (["Thai"], "your pick of Thai"),
        (["Same to me"], "“Same to me”"),
        (["Skip"], "“Skip”"),
        (["Can't do", "Thai"], "Can't do: Thai"),
        (["Thai", "Stop asking"], "“Stop asking”"),
        (["Thai", "Sushi", "Ramen", "My ballot", "Least", "Tacos"], "the rest > Tacos"),
        (["Thai", "Sushi", "Ramen", "My ballot", "Start over"], "“Start over”"),
    ],
)
def test_undo_says_what_it_took_back(taps, said):
    assert f"Undone: {said}" in Phone().tap(*taps, "Undo")


def test_undo_after_stop_asking_keeps_the_answer():
    phone = Phone()
    phone.tap("Thai", "Stop asking", "Undo")
    assert not phone.member.stopped and phone.mine().startswith("Thai > the rest")


def test_a_double_tap_on_undo_takes_back_one_step():
    phone = Phone(pairs=True)
    phone.type("ramen > tacos")
    phone.type("ramen > tacos")
    phone.tap("Undo", "Undo", view=phone.view)
    assert phone.mine() == "Ramen > Tacos\nNot placed yet: Thai, Sushi"


def test_stop_asking_holds_until_it_is_lifted():
    phone = Phone()
    phone.tap("Thai", "Stop asking", "Rank more", "Sushi", "Undo", "Undo")
    phone.mine()
    phone.type("thai")
    phone.mine()
    phone.tap("Start over", "Undo")
    phone.apply(Leave(1))
    phone.apply(Join(1))
    assert phone.member.stopped
    phone.tap("Ask me again")
    assert not phone.member.stopped


@pytest.mark.parametrize("depth", range(6))
def test_stop_asking_is_on_every_screen_and_works_on_an_old_one(depth):
    phone = Phone()
    phone.tap(*["Thai", "Sushi", "Ramen", "My ballot", "Can't do"][:depth] or ["Skip"])
    old = phone.view
    phone.type("tacos > thai")
    phone.tap("Stop asking", view=old)
    assert phone.member.stopped


def test_mine_leaves_the_question_open():
    phone = Phone()
    phone.tap("Thai")
    question = phone.view
    phone.mine()
    phone.tap("Back")
    assert phone.view.buttons == question.buttons
    phone.mine()
    assert "Noted: Ramen" in phone.tap("Ramen", view=question)


def test_leaving_can_be_undone_unless_they_left_the_chat():
    phone = Phone()
    phone.tap("Thai")
    phone.apply(Leave(1))
    assert phone.vote.turnout == 0
    assert "back in this vote" in phone.tap("Undo")
    assert phone.vote.turnout == 1 and phone.mine().startswith("Thai > the rest")
    phone.apply(Leave(1))
    left = phone.view
    phone.apply(events.Moved(phone.vote.place, 1))
    with pytest.raises(Refusal):
        phone.tap("Undo", view=left)


def test_a_member_who_left_frees_their_place_and_their_steps(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMBERS", 1)
    monkeypatch.setattr(limits, "MAX_LOG_ENTRIES", 2)
    phone = Phone()
    phone.tap("Thai", "Undo")
    for event in (Join(2), Rank(1, (("Thai",),))):
        with pytest.raises(Refusal, match="limit"):
            phone.apply(event)
    phone.apply(Stop(1))
    phone.apply(Leave(1))
    phone.apply(Join(2))
    with pytest.raises(Refusal, match="limit"):
        phone.apply(Join(1))
    phone.apply(Leave(2))
    phone.apply(Join(1))
    assert "Read as" in phone.type("sushi > thai")


@pytest.mark.parametrize(
    ("long", "name", "offered"),
    [
        (0, "", 15),
        (5, "A fairly long name {}", 15),
        (50, "A fairly long name {}", 10),
        (50, "The conference hotel by the old harbour, room {} with breakfast included", 10),
        (50, "東京駅八重洲北口の近くにある第{}会議室とその隣の休憩室", 10),
    ],
)
@pytest.mark.parametrize("note", ["", "five minutes from the station, cash only"])
def test_the_question_and_title_stay_in_sight(long, name, offered, note):
    names = [
        (name if (n % 2 and n < 2 * long) or long == 50 else "No. {}").format(n) for n in range(50)
    ]
    phone = Phone(names, note)
    assert len(set(phone.offered)) == offered
    for label in (phone.offered[0], "Can't do", "More options"):
        in_sight = str(phone.view.text).splitlines()[-8:]
        assert "Lunch?" in in_sight and any(line.startswith("Which") for line in in_sight)
        assert len(phone.rows) <= 12
        assert all(len(text) <= 35 // len(row) for row in phone.rows for text in row)
        phone.tap(label)


def test_a_shuffle_is_each_members_own_and_shows_the_cards_numbers():
    names = list("ABCDEFGH")
    phone = Phone(names, shuffle=True)
    first = phone.offered
    assert sorted(first) == [f"{number}. {name}" for number, name in enumerate(names, 1)]
    phone.tap(first[3])
    assert phone.offered == [label for label in first if label != first[3]]
    phone.apply(Join(2))
    labels = [str(key.label) for row in screen(phone.vote, 2, SPACE).buttons for key in row]
    others = [label for label in labels if label[0].isdigit()]
    assert others != first and sorted(others) == sorted(first)


def test_a_list_to_mark_that_format_1_stored_as_the_screen_still_works():
    phone = Phone()
    phone.vote.members[1] = Member(screen=Screen("cant", serial=1))
    assert "Can't do: Ramen" in phone.apply(Press(1, 1, Action.PICK, 2))
    assert "first choice" in phone.tap("Back")
