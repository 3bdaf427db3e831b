"""A result on a page: the verdict, its figures, and the rest in folds."""

import htpy as h

from regretless_bot.conversation import intents
from regretless_bot.conversation.views import ties
from regretless_bot.conversation.views.announcement import result_screen
from regretless_bot.conversation.views.values import option_line
from regretless_bot.platforms.web import figures, pictures
from regretless_bot.platforms.web.components import confirm
from regretless_bot.platforms.web.platform import SPACE
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.platforms.web.vote_parts import heading
from regretless_bot.votes.kinds import kind_of
from regretless_bot.wording import group, marks
from regretless_bot.wording import web as words
from regretless_bot.wording.text import dotted, paragraphs

_HEADLINE_LENGTHS = {"wordy": 24, "endless": 120}
"""Past each, it is set smaller."""


def drawn(
    visit: Visit,
    found: figures.Workings | None,
    named: h.Node,
    downloads: h.Node,
    *,
    has_heading: bool,
) -> tuple[str, h.Node]:
    vote, html = visit.vote, visit.html
    result = result_screen(vote, SPACE.message, visit.chat.id)
    word = result.word or kind_of(vote).word_to_guest(vote, visit.link.name)
    headline = html.say(result.headline or vote.title)
    has_times = any(option.slot and not option.slot.is_all_day for option in vote.options)
    notes = [option_line(vote, None, option, SPACE.message) for option in result.noted]
    zone = marks.in_zone(visit.zone) if has_times else ""
    length = {name: len(headline) > most for name, most in _HEADLINE_LENGTHS.items()}
    verdict = h.section(class_=["panel verdict", length])[
        h.p(".eyebrow")[h.bdi[vote.title]] if result.headline else None,
        heading(headline) if has_heading else None,
        h.div(".word")[html.text(word)] if word else None,
        pictures.gallery(visit, vote.chosen, is_result=True),
        html.text(paragraphs(notes, result.account)),
        h.div(".hint")[html.text(dotted(*result.turnout, zone))],
        _tie_breaks(visit) if visit.is_organiser and not visit.is_past else None,
        vote.chosen_slot is not None
        and h.a(".button.main", href=f"{visit.path}/event.ics")[html.say(words.ADD_TO_CALENDAR)],
    ]
    sections: h.Node = [figures.section(html, section) for section in result.sections]
    if found and found.result and result.sections:
        sections = figures.ranking(html, vote, result.sections[0], found)
    details = found and html.fold(
        "details",
        group.DETAILS,
        html.text(paragraphs(*found.details.sentences)),
        [figures.section(html, section) for section in found.details.sections],
    )
    return headline, [verdict, sections, named, h.div(".folds")[details, downloads]]


def _tie_breaks(visit: Visit) -> h.Node:
    html, buttons = visit.html, ties.buttons(visit.vote)
    lots = [each for each in buttons if isinstance(each.action, intents.DrawLots)]
    others = [each for each in buttons if each not in lots]
    return bool(buttons) and [
        html.form(html.rows([others])),
        confirm(html, "lots", words.DRAW_LOTS, words.LOTS_COST, html.rows([lots])),
    ]
