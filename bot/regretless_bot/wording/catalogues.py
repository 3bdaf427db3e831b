"""How a catalogue or a table was read, or why it cannot be used."""

from collections.abc import Sequence

from regretless.sentences import Sentence, _, ngettext
from regretless_bot.wording import offers
from regretless_bot.wording.formats import Figure, Listed
from regretless_bot.wording.text import Text, joined, spaced

_EXAMPLE = _("Place: Lisbon, Berlin\nStay: hotel +900, hostel +400\nnever: Berlin, hotel")

NO_ATTRIBUTES = _("List what there is to choose, one line each. For example:\n{example}").format(
    example=_EXAMPLE
)
UNREADABLE_LINE = _("I can't read “{line}”.")
WITH_EXAMPLE = _("{problem}\nLines look like this:\n{example}").format(example=_EXAMPLE)
PROBLEMS = _("Some lines need another look:\n{problems}")
NO_VALUES = _("“{attribute}” has nothing to choose from. List its values, with commas between.")
NOTHING_TO_DECIDE = _(
    "That leaves only one combination, so there is nothing to decide: {only}. "
    "Put commas between values, and check the rules and the budget."
)
ATTRIBUTE_TWICE = _("“{attribute}” is there twice. List all its values in one place.")
VALUE_TWICE = _("“{attribute}” lists “{value}” twice.")
TOO_LONG = _("“{start}…” is too long. Names can have up to {limit} characters.")
TOO_LONG_CELL = _("“{start}…” is too long. A cell can have up to {limit:,} characters.")
TOO_MANY_ATTRIBUTES = _("That is too many things to choose. The limit is {limit}.")
TOO_MANY_VALUES = _("That is too many values. The limit is {limit} in all.")
TOO_MANY_RULES = _("That is too many rules. The limit is {limit}.")

UNKNOWN_VALUE = _("In “{line}”, “{value}” is not one of the values listed.")
DID_YOU_MEAN = _("{problem} Did you mean “{value}”?")
WHICH_ATTRIBUTE = _("In “{line}”, which “{value}” do you mean? Write {spellings}.")
EITHER = _("“{first}” or “{second}”")
INCOMPLETE_RULE = _(
    "“{line}” is not a whole rule. Write rules like “never: Berlin, cabin” or “cabin needs June”."
)
OR_ACROSS_ATTRIBUTES = _(
    "In “{line}”, “or” joins a value of {first} with a value of {second}. "
    "It only works within one of them. Use “never:” lines instead."
)
IMPOSSIBLE = _("No combination fits all of these, so drop or loosen one:\n{clash}")
CHEAPEST = _("{problem}\nThe cheapest combination costs {price}.")

TWO_READINGS = _(
    "“{line}” can be read in two ways. For one rule about all of them together, write "
    "“{together}”. For separate rules, write “{apart}”."
)
NEVER_LINE = _("never: {values}")
BUDGET_LINE = _("budget: {amount}")
TWO_NEEDS = _("“{line}” can be read in two ways. Write “{first}” or “{second}”.")
SEVERAL_RULES = _("“{line}” seems to hold several rules. Give each a line of its own.")
SAME_ATTRIBUTE = _(
    "“{line}” has {attribute} on both sides, but a combination has only one {attribute}."
)
MISSING_PARTS = _("That leaves out {missing}. Name one value for each of: {attributes}.")
TWO_OF_A_PART = _("“{line}” has both {first} and {second}. Name one {attribute}.")
FORBIDDEN = _("“{name}” breaks a rule of this vote:\n{rule}")
OVER_BUDGET = _("“{name}” costs {price}, which is over the budget of {budget}.")

UNREADABLE_PRICE = _("I can't read “{text}” as an amount. Write it like 1200 or 12.50.")
AMBIGUOUS_NUMBER = _("Is “{text}” {whole} or {fraction}? Send it all again with one of those.")
PRICE_OR_NAME = _(
    "Is {number} the price of “{name}”? If so, write “{name} +{number}”. "
    "If it is part of the name, write “{name} {number} +0”."
)
TOO_GREAT = _("“{text}” is too large. Numbers can go up to {limit:,.0f}.")
TWO_PRICES = _("“{text}” has two prices. Give one total, like “hotel +900”.")
UNREAD_MONEY = _(
    "I can't tell what “{value}” costs, so I can't hold it to the budget. "
    "End it with one price, like “+900”, or with “+0” if it is free."
)
MIXED_CURRENCIES = _("The prices mix {first} and {second}. Use one currency.")
BUDGET_TWICE = _("There are two budgets. Keep one.")
BUDGET_WITHOUT_PRICES = _("There is a budget, but no prices. Write them like “hotel +900”.")

IN_ROW = _("{name}, row {row}: {problem}")
EMPTY_TABLE = _("{name} needs a row of headings, and rows below it.")
NO_HEADING = _("“{cell}” is in a column without a heading.")
COLUMN_OF_WHAT = _("Put the column “{heading}” directly after the column that it is about.")
ROW_WITHOUT_VALUE = _("Each row needs an attribute and one of its values.")
REPEATS_IN_COLUMN = _("“{attribute}” lists “{value}” twice. List each value once. {offer}").format(
    offer=offers.VOTE_ON_ROWS
)
ROW_WITHOUT_NAME = _("This option has no name.")
OPTION_TWICE = _("“{option}” is already in row {row}. Give each option a name of its own.")
HEADING_TWICE = _("Two columns are headed “{heading}”.")
OPTION_TABLE_TOO_LARGE = _(
    "{name} is too large. A vote can have at most {options} options, with {columns} columns."
)
CATALOGUE_TOO_LARGE = _(
    "{name} is too large. A catalogue can have at most {attributes} things to choose, "
    "{values} values in all and {rules} rules."
)
NOTHING_BEFORE = _("“{cell}” under “{heading}” has no value before it in its row.")
NOT_A_NUMBER = _("“{cell}” is not a number like the rest of “{heading}”. Fix it or leave it empty.")

NOT_READ = _("Not read: “{text}”")
RULE_NOT_READ = _("Not read as a rule. {problem}")
COLUMN_NOT_READ = _("The column “{heading}” was not read.")
NUMBERING_NOT_READ = _("The first column numbers the rows, and was not read.")
COLUMN_ABOUT = _("The column “{heading}” was read as being about {attribute}.")
COLUMN_NOT_PRICES = _(
    "The column “{heading}” was read as something to choose. "
    "If it prices the column before it, head it “Price”."
)
COLUMN_NOT_APPLIED = _(
    "The column “{heading}” rules nothing out: every row is an option. {offer}"
).format(offer=offers.APPLY_LIMITS)
READ_AS_BUDGET = _("“{text}” was read as the budget.")
READ_AS_RULE = _("“{text}” was read as a rule.")
READ_AS_VALUE = _("“{value}” was read as a choice of {attribute}, not as a rule, limit or remark.")
READ_AS_GROUPS = _(
    "The column “{groups}” was read as the things to decide, and “{values}” as their choices."
)
READ_AS_HEADINGS = _("“{text}” was read as headings.")
READ_AS_WORDS = _("“{heading}” was read as words, since “{cell}” is not a number like the rest.")
READ_AS_OPTION = _("“{text}” was read as an option.")
READ_AS_ATTRIBUTE = _(
    "“{attribute}” was read as something to choose, not as a price, rule or limit."
)
READ_AS_PRICE = _("“{text}” was read as “{name}” at {price}, counted once.")
READ_AS_DISCOUNTS = _("In {attribute}, a price with a minus was read as a discount.")
NUMBER_IN_NAME = _(
    "Counted as free, with the amount as part of the name: {values}. A price looks like “+900”."
)
ERROR_CELL = _("A cell holds the error {error}.")
NO_PRICE = _("Counted as free, since no price is given: {values}.")
RULES_REMOVE = _("The rules leave no combination with {values}.")
BUDGET_REMOVES = _("Always over the budget: {values}")

PART = _("{attribute}: {values}")
BRACKETED = _("({words})")
NEVER_ALONE = _("Ruled out: {values}")
NEVER_TOGETHER = _("Never together: {values}")
NEEDS = _("{this} needs {that}")
BUDGET = _("Budget: {amount}, counted like the prices")


def some_of(names: Sequence[Text], most: int = 6) -> Text:
    listed = joined("; " if any(", " in str(name) for name in names) else ", ", names[:most])
    more = ngettext("{names} and {count} more", "{names} and {count} more", len(names) - most)
    return more.format(names=listed) if len(names) > most else listed


def more_notes(count: int) -> Sentence:
    return ngettext("…and {count} more note", "…and {count} more notes", count)


def more_lines(count: int) -> Sentence:
    return ngettext("…and {count} more line", "…and {count} more lines", count)


def any_of(names: Sequence[str]) -> Text:
    return Listed(tuple(names), "or") if names[1:] else names[0]


def money(amount: float, currency: str) -> Text:
    """With every decimal that was read, since a rounded price would hide a misreading."""
    whole, decimals = f"{abs(amount):,.9f}".split(".")
    figure = Figure(f"{whole}.{decimals.rstrip('0'):0<2}".removesuffix(".00"))
    # Translators: a price with a one-character currency, as in €900.
    with_sign = _("{sign}{amount}").format(sign=currency, amount=figure)
    price = with_sign if len(currency) == 1 else spaced(figure, currency)
    return joined("", ["−" if amount < 0 else "", price])


def surcharge(amount: float, currency: str) -> Text:
    """The sign keeps the price apart from a name that ends in a number."""
    return joined("", ["+" if amount >= 0 else "", money(amount, currency)])
