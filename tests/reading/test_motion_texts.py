"""A motion's text, its majority, and a vote on it, as people type them."""

import pytest

from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.verdicts import verdict_in
from regretless_bot.reading.opening.messages import read_vote
from regretless_bot.reading.opening.motions import read_motion
from regretless_bot.reading.opening.polls import read_poll
from regretless_bot.reading.opening.proposals import Answers
from regretless_bot.reading.terms import with_setting
from regretless_bot.votes.majorities import Majority
from regretless_bot.votes.spec import MOTION_OPTIONS, Terms
from tests.support.world import NOON

TERMS = Terms(is_zone_chosen=True)
TWO_THIRDS = Majority(2, 3, False)
SPELLINGS = {
    Majority(): "simple|Simple majority|more than half|50% + 1|einfache Mehrheit|mayoría simple"
    "|simples|простое большинство",
    TWO_THIRDS: "2/3|⅔|Two-Thirds|a two-thirds majority|66⅔%|2/3 of votes cast|zwei Drittel"
    "|Zweidrittelmehrheit|dos tercios|dois terços|две трети|2/3 голосов",
    Majority(60, 100, False): "60%|60 percent|at least 60 %",
    Majority(1, 1, False): "unanimous|einstimmig|por unanimidad|unanimidade|единогласно",
    Majority(of_all=True): "absolute|absolute Mehrheit|mayoría absoluta|абсолютное",
    Majority(2, 3, False, True): "2/3 of all members|two thirds of the members|2/3 aller Mitglieder"
    "|2/3 de todos los miembros|2/3 dos membros|2/3 от всех членов",
}


def read(text, reader=read_motion, **answers):
    return reader(text.replace("⏎", "\n"), TERMS, NOON, None, Answers(**answers))


def test_each_spelling_of_a_majority():
    for majority, spellings in SPELLINGS.items():
        for typed in spellings.split("|"):
            assert with_setting(TERMS, "majority", typed).majority == majority, typed


@pytest.mark.parametrize("typed", ["60", "3/2", "0%", "2/0", "2/3 of those present", "lots"])
def test_a_majority_that_cannot_be_read_is_refused(typed):
    with pytest.raises(Refusal, match="I can't read “majority"):
        read(f"Buy a boat⏎majority: {typed}")


@pytest.mark.parametrize(("typed", "share"), [("67%", 67), ("66 %", 66)])
def test_nearly_two_thirds_is_asked_about(typed, share):
    [doubt] = (proposal := read(f"Buy a boat⏎majority: {typed}")).doubts
    assert proposal.terms.majority == TWO_THIRDS
    exact = read(f"Buy a boat⏎majority: {typed}", picks={doubt.key: 1})
    assert exact.terms.majority == Majority(share, 100, False)
    assert read("Buy a boat", settings={"majority": typed}).doubts == (doubt,)


@pytest.mark.parametrize(
    "text",
    [
        "Resolved: that we buy a boat, a van or a tent; and sell the shed",
        "That the club⏎1. buys a boat, red;⏎2. sells: shed, van⏎⏎Budget: 500⏎To be paid by Friday",
        "That the quorum be 10 from now on",
        "That the majority of our funds go to charity",
        "That we " + "row, sail, " * 100 + "and swim.⏎Signed: Ann, Bo",
    ],
)
def test_a_motion_is_one_text(text):
    proposal = read(f"{text}⏎majority: 2/3⏎Quorum: 5")
    assert text.replace("⏎", "\n") in f"{proposal.title}\n{proposal.description}"
    assert proposal.options == MOTION_OPTIONS and not proposal.doubts and not proposal.notes
    assert (proposal.terms.majority, proposal.terms.minimum_turnout) == (TWO_THIRDS, 5)


@pytest.mark.parametrize(
    "text",
    [
        "Buy a boat majority: 2/3",
        "Buy a boat⏎majorty: 2/3",
        "Buy a boat⏎2/3",
        "Buy a boat (needs a two-thirds majority)",
        "Buy a boat, needs two thirds",
        "Buy a boat⏎rule: 2/3",
        "Buy a boat⏎majority: 2/3⏎Thanks!",
        "Satzung ändern (2/3-Mehrheit nötig)",
    ],
)
def test_a_majority_said_in_passing_is_asked_about(text):
    proposal = read(text)
    assert len(proposal.doubts) == 1 and proposal.terms.majority == TWO_THIRDS


@pytest.mark.parametrize(
    "options", ["yes⏎no", "Nein⏎Ja", "Sí⏎No", "Sim⏎Não", "За⏎Против", "👍 Yes⏎👎 No"]
)
def test_yes_and_no_offer_a_motion(options):
    [offer] = (proposal := read(f"Boat?⏎{options}", read_vote)).doubts
    assert offer.is_offer and len(proposal.options) == 2
    assert read(f"Boat?⏎{options}", read_vote, picks={offer.key: 1}).options == MOTION_OPTIONS
    poll = read_poll(["Boat?", *options.split("⏎"), "Abstain"], "", TERMS, NOON, Answers())
    assert poll.options == MOTION_OPTIONS and not poll.doubts[0].is_offer


@pytest.mark.parametrize("line", ["Guests: welcome on Sundays", "Rule: no dogs", "Names: Ann, Bo"])
def test_a_line_that_looks_like_a_setting_stays_in_the_text_and_is_asked_about(line):
    proposal = read(f"New house rules⏎{line}")
    assert proposal.description == line and len(proposal.doubts) == 1


def test_a_majority_in_another_vote():
    assert read("Boat?⏎Yes⏎No⏎majority: 2/3", read_vote).terms.majority == TWO_THIRDS
    assert read("Boat?⏎Yes⏎No⏎threshold: 67%", read_vote).terms.majority == TWO_THIRDS
    assert read("Lunch?⏎Thai⏎Pizza⏎quorum: 3", read_vote).terms.minimum_turnout == 3
    with pytest.raises(Refusal, match="Use /motion"):
        read("Lunch?⏎Thai⏎Pizza⏎majority: 2/3", read_vote)


def test_a_typed_vote():
    said = {
        "For": "Yes!|I vote yes|yes please|👍|+1|dafür|sí|a favor|за",
        "Against": "no.|I'm against|no thanks|-1|nein|en contra|não|я против",
        "Abstain": "I abstain|ich enthalte mich|me abstengo|abstenção|воздержусь",
        None: "not for|yes?|no problem|👎 yes|ok|1|yes and no",
    }
    for choice, texts in said.items():
        assert {text: verdict_in(text) for text in texts.split("|")} == dict.fromkeys(
            texts.split("|"), choice
        )


@pytest.mark.parametrize(
    "terms",
    [
        *(", majority: 2/3, quorum 5", "⏎majority: 2/3⏎quorum 5", "⏎quorum 5⏎majority 2/3"),
        *("⏎majority 2/3 quorum 5", "; Quorum 5; majority two thirds", "⏎Mehrheit 2/3, Quorum 5"),
        *(" (majority 2/3, quorum 5)", " - majority 2/3 - quorum 5", "⏎majority: 2/3 and quorum 5"),
        *(", mayoría de dos tercios, quórum de 5", "⏎Quorum 5. Majority 2/3."),
        *("⏎mayoría 2/3⏎quórum 5", ", maioria 2/3, quórum 5", "⏎большинство 2/3, кворум 5"),
    ],
)
def test_a_majority_and_a_quorum_need_no_colon(terms):
    proposal = read(f"Buy a kiln{terms}")
    assert (proposal.title, proposal.description, proposal.doubts) == ("Buy a kiln", "", ())
    assert proposal.terms == read("Buy a kiln⏎majority: 2/3⏎quorum: 5").terms


@pytest.mark.parametrize("line", ["2/3 голосов", "2/3 majority", "Zweidrittelmehrheit"])
def test_a_line_that_is_only_a_majority_is_asked_about(line):
    proposal = read(f"Buy a kiln⏎quorum 5⏎{line}")
    assert len(proposal.doubts) == 1 and proposal.terms.majority == TWO_THIRDS
