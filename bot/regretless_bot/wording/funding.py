"""What people read about spending a budget."""

from regretless.sentences import _, ngettext
from regretless_bot.wording.catalogues import money
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import OnPage, Text

MENU_LINE = _("Spend a budget on priced projects")
LABEL = _("Spend a budget")
ABOUT = _("Proposals with prices, and not enough money for all of them.")
EXAMPLE = _("What should the club buy?\nBench 300\nPond 400\nSwing 500\nHerb bed 150\nbudget: 1000")
TITLE = _("What should we fund?")
ASK_TITLE = _("What is the money for? Reply with a title, such as “Garden, €1000”.")
ASK_PROJECTS = _("Send the projects, one a line with its price, as in “Bench 300”, or a sheet.")
PROJECTS, PROJECTS_HINT = _("Projects"), _("One a line with its price, as in “Bench 300”.")
PRICE = _("Price")
BUDGET, ASK_BUDGET = _("Budget"), _("How much is there to spend?")
BUDGET_HINT = _("Give an amount, such as 1000 or €2500.")
RULE, ASK_RULE = _("How to spend it"), _("How should the money be spent?")
FAIRLY, BY_POPULARITY = _("An equal share for each voter"), _("The most ticked first")

OFFER = _("This looks like projects with prices and a budget. Spend it as /fund does?")
AS_FUND, AS_TYPED = _("Spend the budget (/fund)"), _("No, keep my command")
IS_IT_THE_BUDGET, NOT_THE_BUDGET = _("Does the title give the budget?"), _("It is not the budget")
WHICH_PRICE = _("What is the price in “{text}”?")
HOW_MUCH = _("How much is “{text}”?")
WITHOUT_SEPARATOR = _("Write thousands without a point or comma.")
WHICH_COLUMN = _("Which column has the prices?")
COMMAS_IN_PRICES = _("I read the commas in the file as part of the prices.")
NAME_AND_PRICE = _("Each row needs a name and a price.")
NO_PRICE = _("I need one price for: {names}. Write it as in “Bench 300”.")
WITH_ITS_PRICE = _("Give its price too, as in “Bench 300”.")
NO_PROJECT = _("“{text}” is no project, so it is left out.")
LEFT_OUT = _("{reason} It is left out for now.")
TWO_PRICES = _("{name} is listed twice, with two prices.")
TICKED_AT = _("{name} was voted on at {price}. For another price, give it another name.")
NEEDS_A_BUDGET = OnPage(
    _("To spend money, use /fund with prices and a line such as “budget: 1000”."),
    _("To spend money, choose “Spend a budget” on the home page."),
)
ONLY_TWO_RULES = _("A budget is spent by the rule equal-shares or greedy.")
WITH_A_COLON = _("Put a colon before the price.")
NOT_FOR_BUDGETS = _("“{key}” does not apply to spending a budget.")

HAS_BUDGET = _("Budget: {budget}.")
BY_SHARES = _("Each vote directs an equal share of it.")
BY_GREED = _("The most ticked projects that fit are funded.")
ALL_FIT = _("It is enough for everything, so all that anyone ticks is funded.")
INVITATION = _("Tick what you would fund.")
HOW_TO_TAP = _("Tap each project that you would fund, then Done.")
QUESTION = _("Which would you fund?")
ANY_NUMBER = _("Budget: {budget}. Tick all that you like, even beyond it.")

NOTHING = _("Nothing is funded")
SPENT = _("That costs {spent} of {budget}, and leaves {left}.")
ABSENT = _("Those who did not vote had no say. Their ballots might have changed it.")
ADDED_LATE = _("Some voted before the list was complete, and have not seen all of it.")
BY_LOT = _("A lot decided between projects with the same price and as many ticks.")
OUTSPENT = _(
    "{name} had more votes than {other}, but each voter directs only a share of the money, and "
    "its supporters had too little left for its price."
)
OUTGROWN = _("{name} had more votes than {other}, but cost more than was left at its turn.")
FUNDED, NOT_FUNDED = _("Funded"), _("Not funded")

HOW_SHARES_WORK = _("By the Method of Equal Shares, each vote directed {share}.")
BOUGHT_IN_TURN = _(
    "Projects were bought in turn, the best supported first, and their supporters split the price."
)
RAISED = _(
    "By the Method of Equal Shares, each vote started with {plain}. Some of that goes unused, so "
    "every share was raised as far as the budget allowed, to {share}."
)
TOPPED_UP = _("The money left at the end went to the most ticked that still fitted: {names}.")
WHY_NOT = _("Why the others lost")
NO_SUPPORT = _("Nobody ticked it.")
TOO_FEW = _("Its supporters held only {held} between them.")
SPENT_ELSEWHERE = _("Its supporters' shares went to other projects that they ticked.")
SPENT_ON = _(
    "Its supporters held {held}, but had {left} left after paying for others, such as {names}."
)
NO_ROOM = _("Too little was left when its turn came.")
LOST_THE_LOT = _("It lost by the lot.")


def votes(amount: float) -> Text:
    form = int(amount) if amount % 1 == 0 else 2  # A fraction takes the form that 2 does.
    return ngettext("{amount} vote", "{amount} votes", form).format(amount=Figure(f"{amount:.10g}"))


def too_dear(name: str, price: float, budget: float, currency: str) -> Text:
    words = _("{name} costs {price}, more than the whole budget of {budget}.")
    return words.format(name=name, price=money(price, currency), budget=money(budget, currency))
