"""`voters:` and `votes:`, as people type them."""

import pytest

from regretless_bot.limits import Refusal
from regretless_bot.reading.opening.messages import read_vote
from regretless_bot.reading.opening.proposals import Answers
from regretless_bot.reading.voters import read_change
from regretless_bot.votes.roll import Circle, Entry
from regretless_bot.votes.roll_names import fit
from regretless_bot.votes.spec import Terms


def read(line, *mentions):
    text = f"Lunch?\nThai\nPizza\n{line}"
    proposal = read_vote(text, Terms(), 0, None, Answers(mentions=mentions))
    assert [option.name for option in proposal.options] == ["Thai", "Pizza"]
    return proposal


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("voters: Ann, Bo Lee and @cy_1.", ["Ann", "Bo Lee", "@cy_1"]),
        ("Voters = only Ann; Bo & Cy", ["Ann", "Bo", "Cy"]),
        ("voters: @ann1 @bo22 @cy33", ["@ann1", "@bo22", "@cy33"]),
        ("voters: Ann (@ann1), Bo @bo22", ["@ann1", "@bo22"]),
        ("voters: Ann,Bo, and Cy", ["Ann", "Bo", "Cy"]),
        ("voters: Member 1, Member 12", ["Member 1", "Member 12"]),
        ("voters: Ann E, Bo Y, Cy", ["Ann E", "Bo Y", "Cy"]),
        ("Stimmberechtigte: Jörg und Ute", ["Jörg", "Ute"]),
        ("votantes: Ana y José", ["Ana", "José"]),
        ("quem pode votar: João e Rui", ["João", "Rui"]),
        ("голосующие: Аня и Борис", ["Аня", "Борис"]),
    ],
)
def test_names(line, names):
    proposal = read(line)
    assert [each.name for each in proposal.terms.voters] == names and not proposal.doubts


@pytest.mark.parametrize(
    "value",
    [
        *("chat", "this chat", "The group", "current members", "members", "now", "everyone here"),
        *("the chat as it was when the vote opened", "everyone in the chat right now"),
        *("aktuelle Mitglieder", "el grupo", "membros atuais", "чат"),
    ],
)
def test_the_chat_as_it_is(value):
    terms = read(f"voters: {value}").terms
    assert (terms.voters, terms.circle) == ((), Circle.PRESENT)


@pytest.mark.parametrize(
    ("line", "weights"),
    [
        ("votes: Ann 2", {"Ann": 2}),
        ("votes: Ann Lee = 2, Bo: 1.5 and @cy_1 x3", {"Ann Lee": 2, "Bo": 1.5, "@cy_1": 3}),
        ("votes: Ann (2), Bo ×3, Max 4 votes, Di two", {"Ann": 2, "Bo": 3, "Max": 4, "Di": 2}),
        ("votes: @ann1 2 @bo22 3", {"@ann1": 2, "@bo22": 3}),
        ("votes: Member 1 2\nvotes: Bo 3\nvotes: Cy 3", {"Member 1": 2, "Bo": 3, "Cy": 3}),
        ("Stimmen: Ute 1,5, Jörg 2", {"Ute": 1.5, "Jörg": 2}),
        ("голоса: Аня 2", {"Аня": 2}),
    ],
)
def test_weights(line, weights):
    assert {each.name: each.weight for each in read(line).terms.votes} == weights


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("voters: 12", "Give names"),
        ("voters: admins", "Give names"),
        ("voters: me, Bo", "your own name"),
        ("voters: kim@example.org", "guests:"),
        ("voters: " + ", ".join(f"P{n}x" for n in range(201)), "200"),
        ("votes: 3", "Ann 2"),
        ("votes: Ann, Bo 2", "Ann 2"),
        ("votes: Ann 2 Bo 3", "Ann 2"),
        ("votes: Ann 2, ann 3", "already"),
        ("votes: Ann -1", "above 0"),
        ("votes: Ann 1,500", "1500"),
    ],
)
def test_refusals(line, why):
    with pytest.raises(Refusal, match=why):
        read(line)


def test_mentions_tell_namesakes_apart_and_a_plain_repeat_is_asked_about():
    anns = Entry("Ann", person=1), Entry("Ann", person=2)
    assert read("voters: Ann Ann, Bo", *anns).terms.voters == (*anns, Entry("Bo"))
    assert len(read("voters: Ann, Ann, Bo").doubts) == 1


@pytest.mark.parametrize(
    ("text", "added", "removed"),
    [
        ("Di and Eve", ["Di", "Eve"], []),
        ("-Bo +Di", ["Di"], ["Bo"]),
        ("without Bo and Cy", [], ["Bo", "Cy"]),
        ("remove @bo22, add Di", ["Di"], ["@bo22"]),
        ("without Bo with Di", ["Di"], ["Bo"]),
        ("ohne Bo", [], ["Bo"]),
    ],
)
def test_changes(text, added, removed):
    assert [[each.name for each in lot] for lot in read_change(text, ())] == [added, removed]


def test_a_name_fits_by_whole_words_and_a_fuller_one_fits_better():
    assert fit("Ann Lee", "Ann Lee") > fit("Ann L", "Ann Lee") > fit("Ann", "Ann Lee") > 0
    assert fit("Ann", "Ann Lee") > fit("Lee", "Ann Lee") > 0
    assert fit("jose", "José 🎸") and fit("annlee", "A.", "AnnLee") and fit("🦊", "🦊")
    assert not (fit("Ann", "Anna") or fit("Member 1", "Member 12") or fit("@ann", "@ann"))
