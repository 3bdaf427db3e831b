"""A result on a page: the verdict, its figures, and the rest in folds."""

from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from regretless.sentences import Sentence
from regretless_bot.conversation import intents
from regretless_bot.conversation.page_reads import Kind
from regretless_bot.conversation.views import ties
from regretless_bot.conversation.views.announcement import places_left, result_screen
from regretless_bot.conversation.views.values import option_line
from regretless_bot.platforms.web import figures, pictures
from regretless_bot.platforms.web.components import badge, confirm, panel
from regretless_bot.platforms.web.entrance import name_field
from regretless_bot.platforms.web.markup import NO_DEFAULT, hidden
from regretless_bot.platforms.web.platform import SPACE
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.reports import Report
from regretless_bot.votes.slots import has_times
from regretless_bot.wording import ballot_pages, group, marks
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text, dotted, paragraphs, spaced

_HEADLINE_LENGTHS = {"wordy": 24, "endless": 120}
"""Past each, it is set smaller."""


class Common(NamedTuple):
    """The figures, which are the same for all readers of one language and clock."""

    at_once: h.Node
    """A table without a title is what the headline speaks of."""
    sections: h.Node
    details: h.Node


def common_parts(visit: Visit, found: figures.Workings | None) -> Common:
    vote, html = visit.vote, visit.html
    shown, details = (
        result_screen(vote, SPACE.message).sections,
        found.details if found else Report(),
    )
    if report := kind_of(vote).report(vote):
        shown = [figures.explained(html, section, details) for section in shown]
    first = 1 if report and shown and not shown[0].title else 0
    sections: h.Node
    if found and found.result and shown:
        sections = figures.ranking(html, vote, shown[0], found)
    else:
        sections = [figures.section(html, section) for section in shown[first:]]
    said = {row.note for section in shown for row in section.rows}
    unsaid = [s for s in details.sections if not all(r.note and r.note in said for r in s.rows)]
    workings = found and html.fold(
        "details",
        group.DETAILS,
        html.text(paragraphs(*details.sentences)),
        [figures.section(html, section) for section in unsaid],
    )
    at_once = [figures.section(html, section) for section in shown[:first]]
    return Common(*(Markup(h.fragment[each]) for each in (at_once, sections, workings)))


def drawn(
    visit: Visit,
    common: Common,
    named: h.Node,
    downloads: h.Node,
    *,
    has_heading: bool,
) -> tuple[str, h.Node]:
    vote, html = visit.vote, visit.html
    result = result_screen(vote, SPACE.message, visit.chat.id)
    word = result.word or kind_of(vote).word_to_guest(vote, visit.link.name)
    report = kind_of(vote).report(vote)
    is_won = result.headline and vote.chosen and not (report and report.is_defeat)
    trophy, whole = "🏆" if is_won else "", html.for_page(result.headline or vote.title)
    chosen, doubts = _without_doubts(whole)
    headline = html.say(spaced(trophy, chosen))
    title = h.h1(tabindex=-1, data_focus=True)[
        h.bdi[headline], [" ", badge(html, doubts, "doubt")] if doubts else None
    ]
    notes = [option_line(vote, None, option, SPACE.message) for option in result.noted]
    zone = marks.in_zone(visit.zone) if has_times(vote) else ""
    length = {name: len(headline) > most for name, most in _HEADLINE_LENGTHS.items()}
    verdict = h.section(class_=["panel verdict", length])[
        h.p(".eyebrow")[h.bdi[vote.title]] if result.headline else None,
        title if has_heading else None,
        h.div(".word")[html.text(word)] if word else None,
        common.at_once,
        pictures.gallery(visit, vote.chosen, is_result=True),
        html.text(paragraphs(notes, result.account)),
        h.div(".hint")[html.text(dotted(*result.turnout, zone))],
        _tie_breaks(visit) if visit.is_organiser and not visit.is_past else None,
        vote.chosen_slot is not None
        and h.a(".button.main", href=f"{visit.path}/event.ics")[html.say(words.ADD_TO_CALENDAR)],
    ]
    folds = h.div(".folds")[common.details, downloads]
    taking = None if word else _places_left(visit)
    return html.say(spaced(trophy, whole)), [verdict, taking, common.sections, named, folds]


def _without_doubts(headline: Text) -> tuple[Text, Text]:
    """And the doubts."""
    match headline:
        case Sentence(arguments={"names": names, "doubts": doubts}):
            assert isinstance(names, Text) and isinstance(doubts, Text)
            return names, doubts
    return headline, ""


def _places_left(visit: Visit) -> h.Node:
    """Whoever has a personal link has been dealt a place by name."""
    html, rows = visit.html, places_left(visit.vote)
    if not rows or visit.link.kind != Kind.OPEN or visit.link.is_withdrawn or visit.is_past:
        return None
    form = html.form(hidden("do", "take"), NO_DEFAULT, name_field(visit), html.rows(rows))
    return panel(html, ballot_pages.PLACES_LEFT, form)


def _tie_breaks(visit: Visit) -> h.Node:
    html, buttons = visit.html, ties.buttons(visit.vote)
    lots = [each for each in buttons if isinstance(each.action, intents.DrawLots)]
    others = [each for each in buttons if each not in lots]
    return bool(buttons) and [
        html.form(html.rows([others])),
        confirm(html, "lots", words.DRAW_LOTS, words.LOTS_COST, html.rows([lots])),
    ]
