import re
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from regretless import RegretlessError
from regretless.sentences import Sentence
from regretless_bot.reading.catalogues import parse_catalogue
from regretless_bot.reading.catalogues.combinations import read_combination, shortlist_option
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.catalogue_words import describe_catalogue
from regretless_bot.votes.catalogues import dump_catalogue, load_catalogue
from regretless_bot.votes.kinds.building import Builder
from regretless_bot.votes.members import LogEntry
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.votes.unusable_values import unusable_values
from regretless_bot.wording.languages import translation

PLAIN = """Place: Lisbon, Berlin, Krakow
Month: May, June, September
Stay: hotel +1200, hostel +400, cabin +600
"""
RULES = "never: Berlin, cabin\ncabin needs June or September\nbudget: 1500"
STORED = (
    '{"version": 1, "attributes": {"Place": ["Lisbon", "Berlin", "Krakow"], '
    '"Month": ["May", "June", "September"], "Stay": ["hotel", "hostel", "cabin"]}, '
    '"never": [{"Place": ["Berlin"], "Stay": ["cabin"]}], '
    '"needs": [[{"Stay": ["cabin"]}, {"Month": ["June", "September"]}]], '
    '"prices": {"Stay": {"hotel": 1200.0, "hostel": 400.0, "cabin": 600.0}}, '
    '"budget": 1500.0, "currency": ""}'
)


def parse(text):
    return parse_catalogue(text.splitlines()).catalogue


def test_the_stored_form_is_written_and_read():
    assert dump_catalogue(parse(PLAIN + RULES)) == STORED
    assert dump_catalogue(load_catalogue(STORED)) == STORED


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("Place: Lisbon, Berlin, Krakow", "\n • Place :  Lisbon,Berlin , Krakow,\n\n"),
        ("Place: Lisbon, Berlin, Krakow", "1. **Place:** Lisbon; Berlin; Krakow."),
        ("Place: Lisbon, Berlin, Krakow", "Place = Lisbon / Berlin / Krakow"),
        ("Place: Lisbon, Berlin, Krakow", "Place:\n- Lisbon\n- Berlin\n\n- Krakow"),
        ("Place: Lisbon, Berlin, Krakow", "Place:\n1. Lisbon\n2. Berlin\n3. Krakow"),
        ("Place: Lisbon, Berlin, Krakow", "Place: Lisbon,\nBerlin, Krakow"),
        ("Place: Lisbon, Berlin, Krakow", "Place? Lisbon, Berlin, Krakow"),
        ("Berlin, Krakow", "Berlin or Krakow?"),
        ("Berlin, Krakow", "Berlin, or Krakow"),
        ("hotel +1200, hostel +400, cabin +600", "hotel+1,200,hostel+400,cabin+600"),
        ("hotel +1200, hostel +400, cabin +600", "\n* hotel: +1200\n* hostel: +400\n* cabin +600"),
        *[
            ("+1200", price)
            for price in (
                *("+ 1,200", "+1.200", "+1 200", "+1'200", "+1\u202f200,00", "+1,200.00", "+1.2k"),
                *("(+1200)", "+€1200", "+1200€", "€1,200", "1200 EUR", "- €1200", "(1.200 euros)"),
                "+1200 pp",
            )
        ],
        ("never: Berlin, cabin", "- NEVER together: berlin + Cabin."),
        ("never: Berlin, cabin", "never Berlin and cabin"),
        ("never: Berlin, cabin", "Never: Place: Berlin, stay = cabin"),
        ("never: Berlin, cabin", "Berlin never with cabin"),
        ("cabin needs June or September", "needs: cabin, June or September"),
        ("cabin needs June or September", "Cabin requires june, september"),
        ("cabin needs June or September", "cabin needs: June/September"),
        ("cabin needs June or September", "if cabin, then June or September"),
        ("cabin needs June or September", "cabin -> June or September"),
        ("cabin needs June or September", "cabin only in June or September"),
        ("cabin needs June or September", "Stay: cabin needs Month: June or September"),
        ("budget: 1500", "Budget 1,500"),
        ("budget: 1500", "max budget: €1.500 per person"),
        ("budget: 1500", "budget = up to 1 500,00 €"),
    ],
)
def test_typing_habits_change_nothing(plain, typed):
    assert plain in PLAIN + RULES
    read = dump_catalogue(parse((PLAIN + RULES).replace(plain, typed)))
    assert read.replace("€", "") == STORED


@pytest.mark.parametrize(
    ("line", "values", "prices"),
    [
        ("Disk: 128,256,512", ["128", "256", "512"], {}),
        ("Guests: 1,000, 2,000", ["1,000", "2,000"], {}),
        ("Phone: iPhone 15, S24+, C++, 2+1", ["iPhone 15", "S24+", "C++", "2+1"], {}),
        ("Zone: UTC+1, UTC+2, UTC-5", ["UTC+1", "UTC+2", "UTC-5"], {}),
        ("Start: 10:30, 9-11, 12 - 14", ["10:30", "9-11", "12 - 14"], {}),
        ("Start:\n10:30\n11:30", ["10:30", "11:30"], {}),
        ("Day: 1. May, 2. May", ["1. May", "2. May"], {}),
        ("Town: Paris, TX; Rome, NY", ["Paris, TX", "Rome, NY"], {}),
        ("Stay: tent (cold, needs car), inn", ["tent (cold, needs car)", "inn"], {}),
        ("Special needs: ramp, lift", ["ramp", "lift"], {}),
        ("Budget: low, high", ["low", "high"], {}),
        ("Deal: none, coupon -12,50", ["none", "coupon"], {"coupon": -12.5}),
        ("Memory: 16 +0, 32 +200", ["16", "32"], {"16": 0, "32": 200}),
        ("Spend: 5-10€, 10-20€", ["5-10€", "10-20€"], {}),
        ('Screen: 13", 15", "big, wide"', ['13"', '15"', "big, wide"], {}),
        ("Size: S/M/L", ["S", "M", "L"], {}),
        ("Plan:\n- swim then eat\nA/C", ["swim then eat", "A/C"], {}),
        ("Gift: €20, €50", ["€20", "€50"], {"€20": 20, "€50": 50}),
        (
            "Meal: soup + 2 rolls, pie + chips +9",
            ["soup + 2 rolls", "pie + chips"],
            {"pie + chips": 9},
        ),
        ("Место: Сочи +5 000 ₽, Казань", ["Сочи", "Казань"], {"Сочи": 5000}),
    ],
)
def test_names_stay_names(line, values, prices):
    catalogue = parse(line)
    [(attribute, read)] = catalogue.attributes.items()
    assert (list(read), catalogue.prices.get(attribute, {})) == (values, prices)


def test_rules_forgive_accents_spaces_and_emoji():
    catalogue = parse("Place: 🇵🇱 Kraków, Rome\nDisk: 1 TB, 2 TB\nnever: krakow, 2TB\nbudget: none")
    assert catalogue.never == ({"Place": ("🇵🇱 Kraków",), "Disk": ("2 TB",)},)


def test_rules_can_name_awkward_values():
    catalogue = parse(
        "never: bed and breakfast and out May\n"
        "Out: May, June\nBack: May, June, July\nStay: bed, bed and breakfast\n"
        "Out June needs Back June or July"
    )
    assert catalogue.never == ({"Stay": ("bed and breakfast",), "Out": ("May",)},)
    assert catalogue.needs == (({"Out": ("June",)}, {"Back": ("June", "July")}),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "List what there is to choose"),
        ("Place:", "nothing to choose from"),
        ("Place: Lisbon Berlin", "only one combination"),
        (PLAIN + "see you there", "can't read “see you there”"),
        (PLAIN + "place: Rome, Oslo", "“place” is there twice"),
        (PLAIN + "Food: pie, Pie", "lists “Pie” twice"),
        (PLAIN + "never: Berln, cabin", "“Berln” is not one .* Did you mean “Berlin”"),
        (PLAIN + "Back: May, July\nnever: may, cabin", "which “May” .* “Month May” or “Back May”"),
        (PLAIN + "never:", "not a whole rule"),
        (PLAIN + "cabin needs", "not a whole rule"),
        (PLAIN + "cabin needs June or Berlin", "joins a value of Month with a value of Place"),
        (PLAIN + "budget: 500\nnever: hostel", "• never: hostel\n• budget: 500\n.* costs 600"),
        (PLAIN + "budget: 500\nbudget: 600", "two budgets"),
        (PLAIN + "budget: 500-600", "can't read “500-600”"),
        (PLAIN + "Food: pie +9O, soup", "can't read “pie \\+9O”"),
        (PLAIN + "Food: pie +$9, soup +9€", "mix \\$ and €"),
        (PLAIN + "Food: pie +1.200, soup +4.50", "Is “1.200” 1200 or"),
        ("Stay: hotel 900, tent 50\nbudget: 800", "no prices"),
        ("Stay: hotel 900, hostel +400, tent +50\nbudget: 800", "Is 900 the price of “hotel”"),
        (PLAIN + "Food: pie €8 (large €9), soup", "two prices"),
        (PLAIN + "Food: pie €8-9, soup\nbudget: 900", "can't tell what “pie €8-9” costs"),
        (PLAIN + "Food: pie (9), soup +4\nbudget: 900", "Is 9 the price of “pie”"),
        (PLAIN + "cabin needs hotel", "Stay on both sides"),
        (PLAIN + "cabin needs June, Lisbon; May, Berlin", "several rules"),
        ("A: " + "x" * 61, "too long"),
        ("A: " + ", ".join(map(str, range(501))), "limit is 500"),
        ("\n".join(f"A{n}: x, y" for n in range(16)), "limit is 15"),
        (PLAIN + "never: May, cabin\n" * 301, "limit is 300"),
    ],
    ids=lambda value: value[-30:],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(RegretlessError, match=message):
        parse(text)


def test_the_description_gives_every_price_and_rule_and_the_budget():
    catalogue = parse(PLAIN + RULES + "€\nnever: Lisbon, May or June")
    assert list(map(str, describe_catalogue(catalogue))) == [
        "Place: Lisbon, Berlin, Krakow",
        "Month: May, June, September",
        "Stay: hotel +€1,200, hostel +€400, cabin +€600",
        "Never together: Berlin + cabin",
        "Never together: Lisbon + (May or June)",
        "cabin needs June or September",
        "Budget: €1,500, counted like the prices",
    ]
    cut = list(map(str, describe_catalogue(catalogue, room=130)))
    assert cut[2:] == ["…and 4 more lines", "Budget: €1,500, counted like the prices"]
    assert len("\n".join(cut)) <= 130


def notes(text):
    return "\n".join(map(str, parse_catalogue(text.splitlines()).notes))


@pytest.mark.parametrize(
    ("typed", "name", "is_plain"),
    [
        ("hotel €900 (breakfast included)", "hotel (breakfast included)", True),
        ("hotel +900 (breakfast included)", "hotel (breakfast included)", True),
        ("hotel (€900, breakfast included)", "hotel (breakfast included)", True),
        ("hotel (breakfast included, €900)", "hotel (breakfast included)", True),
        ("hotel € 900,- (B&B)", "hotel (B&B)", True),
        ("hotel 900 EUR - central", "hotel - central", True),
        ("hotel 4* €900", "hotel 4*", True),
        ("hotel 2 €900 🏨", "hotel 2 🏨", True),
        ("hotel (€900)!", "hotel", True),
        ("€900 hotel", "hotel", True),
        ("hotel costs €900!", "hotel", True),
        ("hotel +9.00E+02", "hotel", True),
        ('"hotel €50" +900', "hotel €50", True),
        ("hotel €900 with breakfast", "hotel with breakfast", False),
        ("hotel +900 a night", "hotel a night", False),
        ("hotel from €900", "hotel", False),
        ("hotel 2 x €900", "hotel 2 x", False),
        ("hotel (suite €900)", "hotel (suite)", False),
        ("hotel €50 +900", "hotel €50", False),
    ],
)
@pytest.mark.parametrize("layout", ["Stay: {}, hostel €400, tent", "Stay:\n- {}\n- inn €4\n- tent"])
def test_a_price_is_read_wherever_it_stands(typed, name, is_plain, layout):
    text = layout.format(typed) + "\nbudget: €800"
    catalogue = parse(text)
    assert catalogue.price({"Stay": name}) == 900
    assert f"Always over the budget: {name}" in map(str, describe_catalogue(catalogue))
    assert notes(text) == "" if is_plain else f"read as “{name}” at" in notes(text)


STAYS = "Place: Lisbon, Berlin, Krakow\nMonth: May, June\nStay: hotel (central), hostel, cabin\n"
PAIRS = ["Never together: Berlin + hotel (central)", "Never together: Lisbon + hostel"]


def rules_read(typed):
    return list(map(str, describe_catalogue(parse(STAYS + typed))))[3:]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("never: Berlin, hotel; Lisbon, hostel", PAIRS),
        ("never: Berlin, hotel; never: Lisbon, hostel;", PAIRS),
        ("never: Berlin, hotel. Lisbon, hostel.", PAIRS),
        ("never: Berlin + hotel, Lisbon + hostel", PAIRS),
        ("never Berlin and hotel or Lisbon and hostel", PAIRS),
        ("never:\n- Berlin, hotel\n- Lisbon, hostel", PAIRS),
        ("Rules:\nBerlin is incompatible with hotel\nLisbon can't go with hostel", PAIRS),
        ("never: Berlin, Krakow, May", ["Never together: (Berlin or Krakow) + May"]),
        ("Berlin not with cabin in May", ["Never together: Berlin + May + cabin"]),
        ("cabin needs June; hostel needs May", ["cabin needs June", "hostel needs May"]),
        ("needs: cabin, June; hostel, May", ["cabin needs June", "hostel needs May"]),
        ("never: cabin", ["Ruled out: cabin"]),
    ],
)
def test_rules_with_one_reading(typed, read):
    def parts(lines):
        return [set(re.split(r": | \+ ", line)) for line in lines]

    assert parts(rules_read(typed)) == parts(read)
    assert notes(STAYS + typed) == ""


@pytest.mark.parametrize(
    "typed",
    [
        "never: Berlin, hotel, Lisbon, hostel",
        "never: Berlin, hotel and Lisbon, hostel",
        "never: Berlin; cabin",
        "never: Berlin or cabin",
        "never: Berlin, Krakow; May",
        "never:\nBerlin\ncabin",
        "Berlin never with cabin, May",
        "Berlin and cabin never in May",
        "Berlin and cabin need June",
        "needs: cabin, June, Lisbon",
    ],
)
def test_two_readings_are_refused_with_a_spelling_for_each(typed):
    with pytest.raises(RegretlessError, match="two ways") as refusal:
        parse(STAYS + typed)
    _, first, second = re.findall("“(.*?)”", str(refusal.value))
    assert allowed(parse(STAYS + first)) != allowed(parse(STAYS + second))


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("never: hotel, hostel", "no combination with hotel, hostel"),
        ("cabin needs June\nnever: cabin, June", "no combination with cabin"),
        ("Food: pie 90, soup 40\nbudget: 1500", "as part of the name: pie 90, soup 40"),
        ("Food: pie 90 baht, soup +4", "as part of the name: pie 90 baht"),
        ("Food: pie €8-9, soup", "as part of the name: pie €8-9"),
        ("Food: pie €€€, soup", "as part of the name: pie €€€"),
        ("Food: pie, €9, soup", "“€9” was read as a choice of Food"),
        ("Food: pie -9, soup +4", "read as a discount"),
        ("Food: pie, soup only in June", "“soup only in June” was read as a choice"),
        ("Food: pie, soup, budget €800", "“budget” was read as a choice"),
        ("Verboten: Berlin, cabin", "“Verboten” was read as something to choose"),
        ("Ceiling: 800", "“Ceiling” was read as something to choose"),
        ("Budget: 800, 900", "“Budget” was read as something to choose"),
    ],
)
def test_what_may_have_been_meant_otherwise_gets_a_note(line, note):
    assert note in notes(PLAIN + line)


@pytest.mark.parametrize(
    "line",
    [
        "Disk: 512 GB, 1 TB +100",
        "Length: 2 nights, 3 nights +100",
        "Day: May 14, June 3",
        "Start: at 10:30, at 11:30",
        "Back: May, June",
        "Phone: iPhone 14, iPhone 15 +100",
        "Screen: 1080p, 4K +120",
        "Deal: none, coupon -50",
        "Memory: 16, 32 +200",
    ],
)
def test_plain_lines_get_none(line):
    assert notes(f"{PLAIN}{line}\nbudget: 1500") == ""


def configurations(catalogue):
    attributes = catalogue.attributes
    return [dict(zip(attributes, values, strict=True)) for values in product(*attributes.values())]


def allowed(catalogue):
    return list(filter(catalogue.allows, configurations(catalogue)))


@pytest.mark.parametrize(
    "typed",
    [
        "Lisbon, June, cabin",
        "CABIN in june and lisbon",
        "lisbon june cabin",
        "Lisbon\nJune\ncabin",
        "Stay: cabin; Place: Lisbon; Month: June",
        "3. Lisbon · June · cabin — price 600",
        "3. Lisbon · June · cabin – цена 1 600,50 €",
    ],
)
def test_an_added_combination_is_named_like_a_drawn_one(typed):
    attributes = {"Place": "Lisbon", "Month": "June", "Stay": "cabin"}
    option = Option("Lisbon · June · cabin", attributes=attributes, price=600)
    assert shortlist_option(STORED, typed) == option


def test_every_drawn_option_can_be_typed_back():
    stored = dump_catalogue(parse("Out: May, June\nBack: May, June\nStay: inn (old) €9, 2 tents"))
    vote = VoteState("", Place(1, ""), "Trip", (), Terms(), 0, 60, catalogue=stored)
    builder = Builder(vote)
    first, second = builder.comparison(1, Ballot((), 0, ()))
    entry = LogEntry("compare", configurations=(first, second), favourite=0)
    builder.tell(vote, 1, Ballot((entry,), 0, ()), None)
    drawn = builder.shortlist()
    assert len(drawn) == 8
    assert tuple(shortlist_option(stored, option.name) for option in drawn) == drawn


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Berlin, June, cabin", "Never together: Berlin \\+ cabin"),
        ("Lisbon, May, cabin", "cabin needs June or September"),
        ("Lisbon, May, hotel", "costs 1,200, which is over the budget of 800"),
        ("Lisbon, cabin", "leaves out Month"),
        ("", "leaves out Place, Month, Stay"),
        ("Lisbon, Berlin, May, hostel", "both Lisbon and Berlin"),
        ("Lisbon, May, hostl", "“hostl” is not one .* Did you mean “hostel”"),
    ],
)
def test_an_added_combination_is_refused_with_the_cause(typed, cause):
    with pytest.raises(RegretlessError, match=cause) as refusal:
        shortlist_option(STORED.replace("1500", "800"), typed)
    assert isinstance(refusal.value.cause, Sentence)


@pytest.mark.parametrize("seed", range(40))
def test_rules_mean_what_brute_force_says(seed):
    random = Random(seed)
    values = {name: [f"{name.lower() * 3}{letter}" for letter in "xyz"] for name in "ABC"}
    price = {value: random.randrange(9) for listed in values.values() for value in listed}
    budget = random.randrange(10, 20)
    pairs = [[random.choice(values[a]) for a in random.sample("ABC", 2)] for _ in range(7)]
    never, needs = pairs[:4], pairs[4:]
    lines = [f"{a}: " + ", ".join(f"{v} €{price[v]} (new)" for v in values[a]) for a in values]
    lines += ["never: " + "; ".join(map(", ".join, never)), *map(" needs ".join, needs)]
    meant = {
        chosen
        for chosen in product(*values.values())
        if not any(a in chosen and b in chosen for a, b in never)
        and all(b in chosen for a, b in needs if a in chosen)
        and sum(map(price.get, chosen)) <= budget
    }
    if len(meant) < 2:
        with pytest.raises(RegretlessError, match=r"No combination|only one"):
            parse_catalogue([*lines, f"budget: {budget}"])
        return
    catalogue = parse_catalogue([*lines, f"budget: {budget}"]).catalogue
    accepted = set()
    for chosen in product(*values.values()):
        with suppress(RegretlessError):
            read_combination(catalogue, " ".join(random.sample(chosen, 3)))
            accepted.add(chosen)
    assert accepted == meant
    unused = [f"{value} (new)" for value in price if not any(value in chosen for chosen in meant)]
    assert unusable_values(catalogue, budget) == unused


@pytest.mark.parametrize(
    "rule",
    [
        "no cabin if we go to Berlin",
        "If we go to Berlin, no cabin",
        "if Berlin then not cabin",
        "no cabin in Berlin",
    ],
)
def test_a_rule_in_everyday_words(rule):
    [never] = parse(PLAIN + rule).never
    assert {part: list(values) for part, values in never.items()} == {
        "Place": ["Berlin"],
        "Stay": ["cabin"],
    }


@pytest.mark.parametrize(
    "line",
    [
        "we can't spend more than 800 each",
        "budget: about 800 each",
        "Max: 800 each",
        "up to 800",
    ],
)
def test_a_budget_in_everyday_words_is_read_with_a_note(line):
    assert parse(PLAIN + line).budget == 800 and "read as the budget" in notes(PLAIN + line)


def test_every_unread_line_is_reported_at_once():
    with pytest.raises(RegretlessError, match=r"(?s)“hello all”.*“be nice”.*“tent”.*“Paris”"):
        parse(PLAIN + "hello all\nnever: tent\nbe nice\nno hotel if we go to Paris")


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("es", "• nunca: май\n• дом necesita май\n• presupuesto: €1.000\n"),
        ("ru", "• нельзя: май\n• Если дом, то май\n• бюджет: 1 000 €\n"),
    ],
)
def test_rules_that_clash_are_named_in_the_readers_language(language, expected):
    parts = "Где: лес +1500,50€, дом +100€\nКогда: май, июнь\n"
    with pytest.raises(RegretlessError) as refusal:
        parse(f"{parts}never: май\nдом needs май\nbudget: 1000")
    said = refusal.value.cause.worded(translation(language)).replace("\xa0", " ")
    assert expected in said and "500,50" in said
    with pytest.raises(RegretlessError) as again:  # They can be typed as they are shown.
        parse(parts + expected)
    assert str(again.value) == str(refusal.value)
