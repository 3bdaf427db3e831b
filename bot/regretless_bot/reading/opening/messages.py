"""The message after /vote or /build: a title, what to choose from, and setting lines."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.reading.catalogues import parse_catalogue, read_catalogue
from regretless_bot.reading.catalogues.listed import read_option_table
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.opening import asides
from regretless_bot.reading.opening.captions import with_pictures
from regretless_bot.reading.opening.motions import instead_of_a_vote
from regretless_bot.reading.opening.outline import Outline
from regretless_bot.reading.opening.proposals import (
    Answers,
    Attachment,
    NoOptions,
    NoTitle,
    Proposal,
    proposal_of,
)
from regretless_bot.reading.opening.replies import with_all_that_followed
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.opening.titles import settings_in_title, times_in_title
from regretless_bot.reading.options import without_repeats
from regretless_bot.reading.terms import PER_OPTION, is_off
from regretless_bot.votes.catalogues import dump_catalogue
from regretless_bot.votes.kinds import can_build, kind_for
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.wording import openings
from regretless_bot.wording.languages import pick, translation
from regretless_bot.wording.text import worded

_NOT_FOR_BUILD = (*PER_OPTION, "assume", "nominations", "take turns", "rest winners")
Refiner = Callable[[Sequence[Option], Doubts], list[Option]]
"""Reads what a kind's options have beside their names."""


def read_vote(
    text: str,
    defaults: Terms,
    now: float,
    table: Attachment | None = None,
    answers: Answers | None = None,
    *,
    refine: Refiner | None = None,
) -> Proposal:
    answers = answers or Answers()
    settings = SettingLines(doubts := Doubts(answers.picks), now)
    if not (lines := settings.take(text)):
        raise NoTitle(openings.NO_TITLE)
    outline = Outline(settings, lines[0], text.isascii() and pick([defaults.language]) == "en")
    if table:
        options = listed_in(table, doubts)
        for line in lines[1:]:
            asides.is_an_option(line, settings, may_be=False)
    else:
        is_titled = answers.is_titled or has_nominations(settings, answers)
        options = outline.read(lines, is_titled=is_titled, starts_below=text.startswith("\n"))
    if table:
        options = with_pictures(options, answers.pictures, doubts, defaults.language)
    else:
        options = with_all_that_followed(options, answers, doubts, defaults.language)
    if refine:
        options = refine(options, doubts)
        times_in_title(outline.title, settings)
    elif not answers.settings.keys() & {"goal", "seats"}:
        settings_in_title(outline.title, len(options), settings)
    title = outline.title or worded(openings.TITLE, translation(defaults.language))
    return vote_of(title, options, settings, defaults, answers)


def vote_of(
    title: str, options: Sequence[Option], settings: SettingLines, terms: Terms, answers: Answers
) -> Proposal:
    distinct, repeats = without_repeats(options)
    if len(distinct) < 2 and not has_nominations(settings, answers):
        raise (Refusal if repeats else NoOptions)(openings.NO_OPTIONS)
    names = [option.name for option in distinct]
    is_bare = distinct == [*map(Option, names)] and not has_nominations(settings, answers)
    may_be_a_motion = is_bare and kind_for(terms).command == "vote"
    if may_be_a_motion and (motion := instead_of_a_vote(title, names, settings, terms, answers)):
        return motion
    return replace(proposal_of(title, distinct, settings, terms, answers), repeats=repeats)


def has_nominations(settings: SettingLines, answers: Answers) -> bool:
    return not is_off((dict(settings.found) | dict(answers.settings)).get("nominations", "off"))


def listed_in(table: Attachment, doubts: Doubts) -> list[Option]:
    rows, notes = read_option_table(table.data, table.name)
    doubts.notes += notes
    return [
        Option(name, note_of(attributes), attributes=attributes)
        for name, attributes in rows.items()
    ]


def note_of(attributes: dict[str, str | float]) -> str:
    return ", ".join(
        f"{key}: {value}" if isinstance(value, str) else f"{key}: {value:.10g}"
        for key, value in attributes.items()
    )[: limits.MAX_NOTE]


def read_build(
    text: str,
    defaults: Terms,
    now: float,
    table: Attachment | None = None,
    answers: Answers | None = None,
) -> Proposal:
    answers = answers or Answers()
    settings = SettingLines(Doubts(answers.picks), now)
    title, *lines = settings.take(text, is_catalogue=True) or [""]
    if not title or re.fullmatch(r"[^:]+:[^,]+(,[^,]+)+", title):
        raise NoTitle(openings.NO_TITLE)
    lines = [
        line
        for line in lines
        if not asides.is_misspelt_setting(line) or asides.is_an_option(line, settings)
    ]
    return build_of(title, lines, table, settings, defaults, answers)


def build_of(
    title: str,
    lines: Sequence[str],
    table: Attachment | None,
    settings: SettingLines,
    defaults: Terms,
    answers: Answers,
) -> Proposal:
    if not lines and not table:
        raise NoOptions(openings.NO_PARTS)
    read = read_catalogue(table.data, table.name, lines) if table else parse_catalogue(lines)
    settings.doubts.notes += read.notes
    keys = [*dict(settings.found), *answers.settings]
    if unfit := next((key for key in keys if key in _NOT_FOR_BUILD), ""):
        raise Refusal(openings.NOT_FOR_BUILD.format(key=SETTINGS[unfit].name))
    defaults = defaults if can_build(defaults) else replace(defaults, rule=Terms.rule)
    proposal = proposal_of(title, [], settings, replace(defaults, take_turns=False), answers)
    if not can_build(proposal.terms):
        rule = SETTINGS["rule"].line(str(proposal.terms.rule))
        raise Refusal(openings.NOT_FOR_BUILD.format(key=rule))
    return replace(proposal, catalogue=dump_catalogue(read.catalogue))
