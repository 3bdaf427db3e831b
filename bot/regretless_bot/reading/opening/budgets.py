"""The message after /fund: a title, projects with their prices, a budget and setting lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from regretless.funding.result import EQUAL_SHARES
from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.reading.catalogues.amounts import (
    BUDGET_LABEL,
    Amount,
    one_currency,
    read_amount,
)
from regretless_bot.reading.catalogues.priced import read_priced_sheet
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names.removals import without_named
from regretless_bot.reading.opening import asides, shapes, titles
from regretless_bot.reading.opening.items import check_count
from regretless_bot.reading.opening.messages import has_nominations, vote_of
from regretless_bot.reading.opening.proposals import Answers, Attachment, NoTitle, Proposal
from regretless_bot.reading.opening.replies import ADD
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.options import without_marks
from regretless_bot.reading.prices import (
    MONEY,
    SPACED_THOUSANDS,
    Priced,
    as_option,
    budget_in,
    items_in,
    read_budget,
    read_priced,
    value_among,
)
from regretless_bot.reading.terms import with_setting
from regretless_bot.votes.kinds import kind_for
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import funding, openings, pictures
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import clip, listed, worded

OF_SPENDING = re.compile(rf"(?i:\b(?:spend|we have|{role('spend')}))|{BUDGET_LABEL.pattern}")
_YEAR = re.compile("20[2-9][0-9]")
_LIKE_A_SETTING = re.compile(
    rf"(?im)\b(goal|seats?|weight|names|guests|rules?|questions) ?[:=] ?"
    rf"(?=(?![0-9]$){MONEY.pattern}$)"
)
"""Here `Seats: 200` is a project."""
_SUM = re.compile(r"(?i)(?:grand )?total|sum(?:me|a)?|gesamt|итого|всего")


@dataclass
class _PricedList:
    settings: SettingLines
    projects: list[Priced] = field(default_factory=list)
    budgets: list[Amount] = field(default_factory=list)
    has_spaced_thousands: bool = False
    """Beside `Fence 80 000`, `Gate 12 500` is no twelfth gate."""

    def take(self, lines: Sequence[str]) -> None:
        check_count(list(lines))
        doubts, bare = self.settings.doubts, list[str]()
        for line in without_marks(lines):
            is_its_price = bare and MONEY.fullmatch(line) and not MONEY.search(bare[-1])
            bare.append(f"{bare.pop().rstrip(':')}: {line}" if is_its_price else line)
        self.has_spaced_thousands |= any(
            SPACED_THOUSANDS.search(line) and not budget_in(line) for line in bare
        )
        is_one = sum(bool(MONEY.search(line) and not budget_in(line)) for line in bare) < 2
        for line in bare:
            items = items_in(line, doubts, is_the_list=is_one and bool(MONEY.search(line)))
            check_count([*items, *(each.name for each in self.projects)])
            for item in without_marks(items) if items[1:] else items:
                self._take(item)

    def _take(self, item: str) -> None:
        settings = self.settings
        project = read_priced(item, settings.doubts, has_spaced_thousands=self.has_spaced_thousands)
        if budget := budget_in(item):
            self.budgets.append(budget)
        elif BUDGET_LABEL.fullmatch(item.partition(":")[0]) and ":" in item:
            raise Refusal(SETTINGS["budget"].unreadable(item.partition(":")[2].strip()))
        elif _SUM.fullmatch(project.name) or not project.name:
            settings.doubts.notes.append(funding.NO_PROJECT.format(text=clip(item, 60)))
        elif _is_aside(item, project, settings):
            asides.is_an_option(item, settings, may_be=False)
        else:
            self.projects.append(project)

    def options(self, answers: Answers, may_be_empty: bool) -> list[Option]:
        """It also states the budget, with the currency that they all share."""
        doubts = self.settings.doubts
        self._doubt_odd_numbers()
        for reply in answers.additions:
            self._take_reply(reply)
        if (answer := answers.settings.get("budget")) is not None:
            if (answered := read_budget(answer)) is None:
                raise Refusal(SETTINGS["budget"].unreadable(answer))
            self.budgets = [answered]
        prices = [each.amount for each in self.projects if each.amount]
        currency = one_currency([*self.budgets, *prices])
        totals = {value_among(each, prices, doubts, is_budget=True) for each in self.budgets}
        if len(totals) > 1:
            raise Refusal(openings.SET_TWICE.format(key=SETTINGS["budget"].name))
        self.settings.found += [("budget", written_amount(total, currency)) for total in totals]
        options = [as_option(x, prices, currency, doubts) for x in self.projects if x.amount]
        priced = {fold(option.name) for option in options}
        unpriced = [clip(x.name, 40) for x in self.projects if fold(x.name) not in priced]
        dear = [x for x in options if any((x.cost or 0) > total > 0 for total in totals)]
        faults = [
            *([funding.NO_PRICE.format(names=listed(unpriced, 150))] if unpriced else []),
            *(funding.too_dear(x.name, x.cost or 0, min(totals), currency) for x in dear),
        ]
        options = [option for option in options if option not in dear]
        if faults and len(options) < 2 and not may_be_empty:
            raise Refusal(faults[0])
        doubts.notes += [funding.LEFT_OUT.format(reason=fault) for fault in faults]
        return options

    def _doubt_odd_numbers(self) -> None:
        """Among `Bench 300` and `Pond 400`, `2 swings` has no price."""
        if 2 * sum(each.is_plain for each in self.projects) >= len(self.projects):
            self.projects = [
                Priced(f"{x.amount.number} {x.name}") if x.amount and not x.is_plain else x
                for x in self.projects
            ]

    def _take_reply(self, reply: str) -> None:
        """A project that is named again takes its new price, and so does the budget."""
        names = [Option(each.name) for each in self.projects]
        if (fewer := without_named(reply, names, self.settings.doubts)) is not None:
            self.projects = [each for each in self.projects if Option(each.name) in fewer]
            return
        said = _PricedList(self.settings, has_spaced_thousands=self.has_spaced_thousands)
        said.take(_lines(ADD.sub("", reply)))
        self.budgets = said.budgets or self.budgets
        newer = {fold(each.name): each for each in said.projects}
        kept = [_repriced(each, newer.pop(fold(each.name), None)) for each in self.projects]
        self.projects = [*kept, *newer.values()]


def _repriced(old: Priced, new: Priced | None) -> Priced:
    return old._replace(amount=new.amount, note=new.note or old.note) if new and new.amount else old


def _is_aside(item: str, project: Priced, settings: SettingLines) -> bool:
    """As `vote by 5` is, although it ends in a number."""
    if project.amount:
        is_call = re.search(asides.CLOSING, item) or re.match(shapes.UNTIL, item)
        return bool(is_call and not project.amount.currency and asides.guesses(item, settings))
    return bool(asides.guesses(item, settings)) or (
        shapes.is_sentence(item) and not MONEY.search(item)
    )


def written_amount(total: float, currency: str) -> str:
    return f"{total:.9f} {currency}".strip()


def _lines(text: str) -> list[str]:
    return [tidy(line) for line in text.splitlines() if line.strip()]


def read_fund(
    text: str,
    defaults: Terms,
    now: float,
    table: Attachment | None = None,
    answers: Answers | None = None,
) -> Proposal:
    answers = answers or Answers()
    settings = SettingLines(Doubts(answers.picks), now)
    text = _LIKE_A_SETTING.sub(r"\1 – ", text)
    if not (lines := settings.take(text)) and not table:
        raise NoTitle(openings.NO_TITLE)
    first, *body = lines or [""]
    title, tail = titles.split_title(first)
    if MONEY.fullmatch(tail) or not MONEY.search(tail):
        title, tail = first, ""
    if not (tail or answers.is_titled) and _starts_the_list(first, body, text, settings.doubts):
        title, tail = "", first
    return fund_of(title, [*filter(None, [tail]), *body], table, settings, defaults, answers)


def _starts_the_list(first: str, body: list[str], text: str, doubts: Doubts) -> bool:
    items = items_in(first, Doubts(), is_the_list=not any(map(MONEY.search, body)))
    if sum(read_priced(item, Doubts()).is_plain for item in items) > 1:
        return True
    project = read_priced(first, Doubts())
    if not project.amount or _YEAR.fullmatch(project.amount.number) or re.search("[?？]", first):
        return False
    if text.startswith("\n") or without_marks([first, *body])[0] != first:
        return True
    if OF_SPENDING.search(first) or not (project.is_plain and any(map(budget_in, body))):
        return False
    readings = (openings.as_option(first), True), (openings.as_title(first), False)
    return doubts.ask(openings.what_is(first), *readings)


def fund_of(
    title: str,
    lines: Sequence[str],
    table: Attachment | None,
    settings: SettingLines,
    defaults: Terms,
    answers: Answers,
) -> Proposal:
    listing = _PricedList(settings)
    if table:
        listing.projects, typed = read_priced_sheet(table.data, table.name, settings.doubts)
        listing.take(typed)
    listing.take(lines)
    if not listing.budgets and "budget" not in answers.settings:
        listing.budgets = _budget_in_title(title, settings.doubts)
    if answers.pictures:
        settings.doubts.notes.append(pictures.ONLY_FOR_OPTIONS)
    is_typed = bool(listing.budgets) or "budget" not in answers.settings
    options = listing.options(answers, has_nominations(settings, answers))
    asides.look_within(title[:300], asides.times_within(title[:300], settings), settings)
    if not title or MONEY.fullmatch(title):
        title = worded(funding.TITLE, translation(defaults.language))
    proposal = budget_proposal(title, options, settings, defaults, answers)
    said = {key: value for key, value in proposal.settings.items() if key != "budget" or is_typed}
    return replace(proposal, settings=said)


def budget_proposal(
    title: str, options: list[Option], settings: SettingLines, defaults: Terms, answers: Answers
) -> Proposal:
    names = [(fold(option.name), fold(option.note)) for option in options]
    for option, name in zip(options, names, strict=True):
        if options[names.index(name)].cost != option.cost:
            raise Refusal(funding.TWO_PRICES.format(name=clip(option.name, 60)))
    stated = dict(settings.found) | dict(answers.settings)
    ruled = with_setting(Terms(), "rule", stated.get("rule", EQUAL_SHARES))
    if "seats" in stated or not kind_for(ruled).has_prices:
        raise Refusal(funding.ONLY_TWO_RULES)
    others = {key: value for key, value in answers.settings.items() if key != "budget"}
    defaults, answers = replace(defaults, rule=EQUAL_SHARES), replace(answers, settings=others)
    return vote_of(title, options, settings, defaults, answers)


def _budget_in_title(title: str, doubts: Doubts) -> list[Amount]:
    """A number there is the budget unasked only if it is plainly money."""
    if ":" in title and (stated := budget_in(title)):
        return [stated]
    typed = [x for x in MONEY.findall(title[: limits.MAX_TITLE]) if not _YEAR.fullmatch(x)]
    typed = [each for each in typed if read_amount(each).currency] or typed
    is_money = any(read_amount(x).currency or x == title for x in typed)
    readings = [(SettingLines.label("budget", each), [read_amount(each)]) for each in typed[:3]]
    if len(readings) == 1 and (is_money or OF_SPENDING.search(title)):
        return readings[0][1]
    return doubts.ask(funding.IS_IT_THE_BUDGET, *readings, (funding.NOT_THE_BUDGET, []))
