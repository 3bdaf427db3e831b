"""Priced lists, as people type and save them."""

import pytest

from regretless.errors import RegretlessError
from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.reading.opening.proposals import Answers, Attachment
from regretless_bot.votes.spec import Terms
from regretless_bot.wording.languages import NAMES, translation
from regretless_bot.wording.text import worded

CLUB = {"Bench": 300, "Pond": 1200.5, "Swing": 2000}


def read(text, command="fund", table=None, **answers):
    table = table and Attachment("list.csv", table.encode())
    return KINDS[command].read(text, Terms(), 0, table, Answers(**answers))


def costs(proposal):
    return {option.name: option.cost for option in proposal.options}


@pytest.mark.parametrize(
    "text",
    [
        "Garden?\nBench 300\nPond 1200.50\nSwing 2000\nbudget: 2500",
        "Garden?\nBench: €300\nPond: €1.200,50\nSwing - 2k\nBudget 2.500 €",
        "Garden?\n$300 Bench\n$1,200.50 for Pond\n$2k - Swing\nwe have $2,500",
        "Garden?\n300 Bench\n1200.5 Pond\n2000 Swing\nbudget = 2500",
        "Garden\n1. Bench (300)\n2. Pond (1200,50 EUR)\n3. Swing (ca. 2000)\nbudget: 2.5k",
        "Garden 2027\n\n- Bench\t300,-\n- Pond, 1200.50\n- Swing = 2,000\n\nBudget: 2500",
        "Garden? Bench 300, Pond 1,200.50 and Swing 2k, budget 2500",
        "Garden: Bench 300; Pond 1200,50; Swing 2000; budget: 2500",
        "Spend 2500 on the garden: Bench 300, Pond 1200.50, Swing 2000",
        "Garden (€2,500)\nBench 300 | oak\nPond 1200.50 (by the 2 oaks)\nSwing 2000 https://x.org/1",
        "Bench 300, Pond 1200.50, Swing 2000\nbudget: 2500",
        "\nBench 300\nPond 1200.50\nSwing 2000\nbudget: 2500",
        "budget: 2500\nBench 300\nPond 1200.50\nSwing 2000",
        "Garden? 1. Bench 300 2. Pond 1200.50 3. Swing 2000\nmax 2500",
        "Garden?\nBench\n300\nPond:\n1200.50\nSwing ... 2000\nBudget\n2500",
        "2500\nBench costs 300\nPond 1200.50.\nSwing +2000",
        "Сад?\nBench 300 руб\nPond: 1 200,50 руб.\nSwing 2 тыс\nбюджет: 2500",
        "Jardín?\nBench 300\nPond 1.200,50\nSwing 2 mil\npresupuesto: 2.500\ncierra: 2h",
    ],
)
def test_a_plain_list_is_read_without_a_question(text):
    proposal = read(text)
    assert (costs(proposal), proposal.terms.budget) == (CLUB, 2500)
    assert (proposal.doubts, proposal.notes, proposal.terms.rule) == ((), (), "equal-shares")


@pytest.mark.parametrize(
    "sheet",
    [
        "Project,Cost\nBench,300\nPond,1200.50\nSwing,2000\nBudget,2500",
        "Budget: 2500\n\nNr;Note;Name;Preis €\n1;oak;Bench;300\n2;;Pond;1.200,50\n3;;Swing;2.000",
        "Name,Remark,Project,Cost\nAnn,,Bench,300\nBo,,Pond,1200.5\nCy,,Swing,2k\nBudget,,,2500",
        "Bench,300\nPond,1200.5\nSwing,2k\nbudget,2500",
        "Bench 300\nPond 1200.50\nSwing 2000\nbudget: 2500",
    ],
)
def test_a_sheet_is_read_like_a_list(sheet):
    proposal = read("Garden?", table=sheet)
    assert (costs(proposal), proposal.terms.budget, proposal.doubts) == (CLUB, 2500, ())


def test_a_comma_in_a_price_never_cuts_it_short():
    typed = read("Kit?", table="Balls: €30,50\nNets: €12,25\nCones: €9")
    assert costs(typed) == {"Balls": 30.5, "Nets": 12.25, "Cones": 9}
    unquoted = read("Kit?", table="Item,Cost\nBalls,30\nNets,1,200\nCones,9")
    assert costs(unquoted) == {"Balls": 30, "Cones": 9} and "Nets" in str(unquoted.notes[0])


def test_an_equals_sign_settles_which_is_the_price():
    proposal = read("Kit?\n€50 vouchers, 2-3 = 150 | for 10\nBalls 20, nets 4 = 90\nbudget: 200")
    assert costs(proposal) == {"€50 vouchers, 2-3": 150, "Balls 20, nets 4": 90}


def test_a_project_may_have_the_name_of_a_setting():
    proposal = read("Kit?\nSeats: 200\nGoal: €150\nquorum: 12\nbudget: 300")
    assert (costs(proposal), proposal.terms.minimum_turnout) == ({"Seats": 200, "Goal": 150}, 12)


def test_numbers_in_names_stay_there():
    proposal = read("Kit?\n2 goals 300\n3D printer €400\nRoom 12 chairs, oak, 90\nbudget: 2050")
    assert costs(proposal) == {"2 goals": 300, "3D printer": 400, "Room 12 chairs, oak": 90}
    assert proposal.terms.budget == 2050


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Shed", "one price for: Shed"),
        ("2 sheds", "one price for: 2 sheds"),
        ("Shed 300-400", "one price for: Shed 300-400"),
        ("Sheds 3 x 100", "one price for"),
        ("Sheds €100 each", "one price for"),
        ("Shed 900", "Shed costs 900, more than the whole budget of 500"),
        ("Total 700", "no project"),
        ("vote by 5", "vote by 5"),
        ("Please be quick, we meet soon", "Please be quick"),
    ],
)
def test_what_is_no_priced_project_is_named(line, said):
    proposal = read(f"Garden?\nBench 300\nPond 400\n{line}\nbudget: 500")
    assert costs(proposal) == {"Bench": 300, "Pond": 400}
    assert said in str([*map(str, proposal.notes), *(str(d.question) for d in proposal.doubts)])


@pytest.mark.parametrize(
    ("prices", "currency"),
    [
        (["30 000 руб", "20000₽", "45 000 р.", "12 500", "9 т.р.", "7 тысяч RUB"], "₽"),
        (["€30000", "20000 EUR", "45000 Euro", "12500 евро", "9k euros", "7000"], "€"),
        (["$30000", "20000 USD", "45000 dollars", "US$12500", "9k bucks", "7000ish"], "$"),
        (["R$ 30.000", "20 mil reais", "BRL 45000", "r$12500", "9000 conto", "7000"], "R$"),
        (["£30,000", "20000 pounds", "45000 GBP", "12500 quid", "9000 Pfund", "7k or so"], "£"),
    ],
)
def test_a_currency_is_one_under_all_its_names(prices, currency):
    proposal = read("\n".join(["Yard?", *map("{} {}".format, "ABCDEF", prices), "budget: 90000"]))
    assert [*costs(proposal).values()] == [30000, 20000, 45000, 12500, 9000, 7000]
    assert (proposal.terms.currency, proposal.doubts, proposal.notes) == (currency, (), ())


@pytest.mark.parametrize(
    "line",
    [
        *("we only have 600", "600 to spend", "€600 budget", "we've got about 600 left"),
        *("wir haben 600 € übrig", "insgesamt 600€ verfügbar", "solo hay 600", "verba: 600"),
        *("presupuesto total de 600 euros", "orçamento de até R$ 600", "всего есть 600"),
    ],
)
def test_a_budget_in_other_words_is_no_project(line):
    proposal = read(f"Trip?\nBudget hotel 300\nHay 400\n{line}")
    assert costs(proposal) == {"Budget hotel": 300, "Hay": 400}
    assert (proposal.terms.budget, proposal.doubts, proposal.notes) == (600, (), ())


def test_a_thousand_is_no_doubt_where_one_would_be_absurd():
    proposal = read("Garden money, 1.000 €\nBench 199,99\nPond 0.2k\nHose 12.50\nShed 1.000")
    assert costs(proposal) == {"Bench": 199.99, "Pond": 200, "Hose": 12.5, "Shed": 1000}
    assert (proposal.terms.budget, proposal.doubts) == (1000, ())


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("Nets 1.500", {"Nets": 1500}, {"Nets": 1.5}),
        ("Weights 20 pounds 45", {"Weights 20 pounds": 45}, {"Weights": 20}),
        ("Phase 2 300", {"Phase": 2300}, {"Phase 2": 300}),
        ("a 3 b 4 c 5", {"a": 3, "b": 4, "c": 5}, {"a 3 b 4 c": 5}),
    ],
)
def test_a_doubtful_price_has_buttons(line, first, second):
    text, others = f"Kit?\nBalls 12.50\nCones 9\n{line}\nbudget: 5 000", {"Balls": 12.5, "Cones": 9}
    [doubt] = read(text).doubts
    assert costs(read(text)) == others | first
    assert costs(read(text, picks={doubt.key: 1})) == others | second


@pytest.mark.parametrize("command", ["fund", "vote"])
@pytest.mark.parametrize("word", ["nominations", "Nominierungen", "выдвижение"])
def test_the_word_alone_opens_nominations(command, word):
    proposal = read(f"Team budget $1,000\n{word}", command)
    assert proposal.terms.nominations and not proposal.options


def test_an_answered_budget_is_not_taken_for_a_typed_one():
    proposal = read("Garden?\nBench €300\nPond 400", settings={"budget": "0.5k"})
    assert (proposal.terms.budget, proposal.terms.currency, proposal.settings) == (500, "€", {})


def test_replies_mend_the_list():
    replies = ["Shed 200", "bench 250", "remove Pond", "budget: 900"]
    proposal = read("Garden?\nBench 300\nPond 400\nShed\nHall 800\nbudget: 500", additions=replies)
    assert costs(proposal) == {"Bench": 250, "Shed": 200, "Hall": 800}
    assert (proposal.terms.budget, proposal.notes) == (900, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bench €300\nPond $400", "€"),
        ("Bench 300\nPond 400\nbudget: lots", "Give an amount"),
        ("Bench 300\nPond 400\nbudget: 0", "Give an amount"),
        ("Bench 300\nPond 400\nbudget: 500\nbudget: 600", "budget"),
        ("Bench\nPond\nbudget: 500", "one price for: Bench, Pond"),
        ("Bench 300\nbench 400\nPond 1", "two prices"),
        ("Bench 300\nPond 400\nseats: 2", "budget"),
        ("Bench 300\nPond 400\nrule: borda", "equal-shares or greedy"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(RegretlessError, match=cause):
        read(f"Garden?\n{text}")


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("vote", "Bench 300\nPond 1200.50\nSwing 2000"),
        ("build", "Bench: no, yes +300\nPond: no, yes +1200.50\nSwing: yes +2000, no"),
    ],
)
def test_other_commands_offer_it(command, lines):
    text = f"Garden?\n{lines}\nbudget: 2500"
    offered = read(text, command)
    assert (costs(offered), offered.terms.budget) == (CLUB, 2500)
    assert "/fund" in str(offered.doubts[0].question)
    assert read(text, command, picks={offered.doubts[0].key: 1}).terms.rule == "borda"


def test_budget_stays_an_ordinary_word_elsewhere():
    cars = read("Which firm?\nHertz: 50\nBudget: 40\nAvis: 45", "vote")
    assert [option.name for option in cars.options] == ["Hertz: 50", "Budget: 40", "Avis: 45"]
    trip = read("Trip\nStay: hotel +70, tent +30\nFood: inn +20, bar +9\nbudget: 80", "build")
    assert trip.catalogue and not trip.doubts


@pytest.mark.parametrize("language", NAMES)
def test_the_example_can_be_typed_in_every_language(language):
    proposal = read(worded(KINDS["fund"].example, translation(language)))
    assert (list(costs(proposal).values()), proposal.terms.budget) == ([300, 400, 500, 150], 1000)
    assert (proposal.doubts, proposal.notes) == ((), ())
