"""The votes that the demo holds and the playground offers."""

from io import BytesIO

from PIL import Image, ImageDraw

from regretless_bot.conversation.kinds_on_offer import OPENERS

LUNCH_TITLE = "Where do we eat?"
LUNCH_OPTIONS = ("Thai", "Pizza", "Sushi", "Tacos", "Ramen", "Falafel", "Curry", "Burgers")

OFFSITE = """\
/build Team offsite
Place: Lisbon, Berlin, Krakow, Ghent
Month: May, June, September
Stay: hotel +700, hostel +300, cabin +500
Outing: hike, boat +150, cooking +200
never: Berlin, cabin
budget: 800"""

_FLAVOURS = """\
Almond, Apricot, Banana, Black sesame, Blackberry, Blueberry, Brownie, Butter pecan, Caramel, \
Cardamom, Cheesecake, Cherry, Chestnut, Chocolate, Cinnamon, Coconut, Coffee, Cookie dough, \
Elderflower, Fig, Ginger, Grapefruit, Hazelnut, Honey, Lavender, Lemon, Lime, Liquorice, Lychee, \
Mango, Maple, Matcha, Melon, Mint, Orange, Passion fruit, Peach, Peanut, Pear, Pineapple, \
Pistachio, Plum, Raspberry, Rhubarb, Rum and raisin, Stracciatella, Strawberry, Tiramisu, Vanilla, \
Walnut"""

NOMINEES = (
    *("Emma", "Dracula", "Middlemarch", "Frankenstein", "Moby-Dick", "Don Quixote"),
    *("Jane Eyre", "The Trial", "Anna Karenina", "Candide", "The Odyssey", "Mrs Dalloway"),
)

_EXAMPLES = (
    ("Lunch", "\n".join([f"/vote {LUNCH_TITLE}", *LUNCH_OPTIONS[:5], "closes: 20m"])),
    (
        "Weekly lunch",
        f"/vote Friday lunch? {', '.join(LUNCH_OPTIONS)}\nrepeat: fridays 10:00\ntake turns: on",
    ),
    ("Find a time", "/when Team sync?\nMon–Fri next week, 10:00 and 15:00"),
    ("Nominations", "/vote What do we read next?\nnominations: 3 days, 1 each"),
    ("Runoff", "/vote Who chairs the club?\nAda\nBen\nCleo\nDara\nEmil\nrule: instant-runoff"),
    ("Three seats", "\n".join(["/vote Which three books this term?", *NOMINEES[:8], "seats: 3"])),
    ("Head to head", "/vote Our new name?\nFalcon\nHeron\nKestrel\nOsprey\nrule: schulze"),
    (
        "Yes or no",
        "/vote Which film will do?\nMetropolis\nNosferatu\nThe Kid\nSunrise\nrule: approval",
    ),
    ("Build a trip", OFFSITE),
    (
        "Top three",
        "/vote Which three games do we bring?\n"
        "Chess | two players\nGo | two players\nCharades | any number\nPoker\nDominoes\nMahjong\n"
        "goal: top3\nstandings: on",
    ),
    (
        "Pairs only",
        "/vote Which day suits?\nMonday\nTuesday\nThursday\nFriday\n"
        "questions: pairs\nrule: copeland",
    ),
    ("50 options", f"/vote Which ice cream do we order?\n{_FLAVOURS}\nthreshold: 10%"),
    ("Add one", "/add Dumplings"),
)
EXAMPLES = _EXAMPLES + tuple(
    (str(kind.label), f"/{command} {kind.example}")
    for command, kind in OPENERS.items()
    if not any(text.startswith(f"/{command} ") for _, text in _EXAMPLES)
)


def logos() -> list[tuple[str, bytes]]:
    """An album: each picture with its caption."""
    shapes = {
        "Peak": (3, "teal"),
        "Block": (4, "tomato"),
        "Hive": (6, "gold"),
        "Plum": (24, "plum"),
    }
    album = []
    for name, (corners, colour) in shapes.items():
        image = Image.new("RGB", (600, 450), "white")
        ImageDraw.Draw(image).regular_polygon((300, 225, 180), corners, fill=colour)
        image.save(content := BytesIO(), "PNG")
        album.append((name, content.getvalue()))
    return album
