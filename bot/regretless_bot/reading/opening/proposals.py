"""The message that opens a vote: a title, options and setting lines."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.reading import times
from regretless_bot.reading.catalogues import parse_catalogue, read_catalogue, read_option_table
from regretless_bot.reading.doubts import Doubt, Doubts
from regretless_bot.reading.lists import LINK
from regretless_bot.reading.opening.agreement import (
    in_agreement,
    places_in_title,
    with_nominations,
    with_repeat,
    with_seats_spelled_out,
)
from regretless_bot.reading.opening.outline import NoTitle, Outline
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.options import (
    read_items,
    read_option,
    ways_to_add,
    with_notes,
    without_marks,
    without_repeats,
)
from regretless_bot.reading.rankings import match_option
from regretless_bot.reading.removals import without_named
from regretless_bot.reading.terms import (
    GROUP_ONLY,
    NUMBER,
    PER_OPTION,
    is_off,
    to_number,
    with_setting,
)
from regretless_bot.votes.catalogues import dump_catalogue
from regretless_bot.votes.spec import APPROVAL, Option, Spec, Terms, check_length, check_options
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import openings, refusals, series
from regretless_bot.wording.settings import setting_line, setting_name
from regretless_bot.wording.text import Text

_NOT_FOR_BUILD = (*PER_OPTION, "assume", "nominations", "take turns", "rest winners")


class NoOptions(Refusal):
    """So far there is only a title."""


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes


@dataclass(frozen=True)
class Answers:
    """What the author has said beside the text. It outranks the text."""

    picks: Mapping[str, int] = field(default_factory=dict)
    """The reading chosen for each doubt."""
    settings: Mapping[str, str] = field(default_factory=dict)
    additions: Sequence[str] = ()
    """Further options, as after /add."""


@dataclass(frozen=True)
class Proposal(Spec):
    """A spec, and how it was come by."""

    repeats: tuple[str, ...] = ()
    """Names that were given more than once and kept once."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """As the text itself gives them."""
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Text, ...] = ()
    """The reading is plain if there are no doubts and no notes."""


def read_vote(
    text: str,
    defaults: Terms,
    now: float,
    table: Attachment | None = None,
    answers: Answers | None = None,
) -> Proposal:
    answers = answers or Answers()
    doubts = Doubts(answers.picks)
    try:
        return _read_vote(text, defaults, now, table, answers, doubts)
    except NoOptions:  # Then the likeliest reading was not the one.
        for doubt in list(doubts.asked.values())[:3]:
            for index in range(1, len(doubt.readings)):
                with suppress(Refusal):
                    other = Doubts({doubt.key: index, **answers.picks})
                    return _read_vote(text, defaults, now, table, answers, other)
        raise


def _read_vote(
    text: str,
    defaults: Terms,
    now: float,
    table: Attachment | None,
    answers: Answers,
    doubts: Doubts,
) -> Proposal:
    settings = SettingLines(doubts, now)
    if not (lines := settings.take(text)):
        raise NoTitle(openings.NO_TITLE)
    outline = Outline(doubts, settings, title=lines[0])
    if table:
        rows, notes = read_option_table(table.data, table.name)
        options = [_with_attributes(*row) for row in rows.items()]
        outline.remarks = settings.sift(lines[1:], beside=list(rows))
        doubts.notes += [*notes, *map(openings.beside_table, outline.remarks[:1])]
    else:
        options = outline.read(lines)
        for addition in answers.additions:
            if (fewer := without_named(addition, options, doubts)) is not None:
                options = fewer
                continue
            readings = option_readings(addition) or [("", addition)]
            options += read_options(doubts.ask(openings.one_or_several(addition), *readings))
    options, repeats = without_repeats(options)
    check_length(outline.title, limits.MAX_TITLE)
    nominations = (dict(settings.found) | dict(answers.settings)).get("nominations", "off")
    if len(options) < 2 and is_off(nominations):
        raise NoOptions(openings.NO_OPTIONS)
    check_options(options)
    settings.remarks[:0] = outline.remarks
    if not answers.settings.keys() & {"goal", "seats"}:
        settings.found += places_in_title(outline.title, len(options), settings.found, doubts)
    proposal = proposal_of(outline.title, options, settings, defaults, answers)
    if proposal.terms.additive and proposal.terms.nominations:
        raise Refusal(openings.ADDITIVE_IS_FIXED)
    if proposal.terms.additive and not table:
        raise Refusal(openings.ADDITIVE_NEEDS_TABLE)
    return replace(proposal, repeats=repeats)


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
    check_length(title, limits.MAX_TITLE)
    if not (lines := settings.sift_catalogue(lines)) and not table:
        raise NoOptions(openings.NO_PARTS)
    read = read_catalogue(table.data, table.name, lines) if table else parse_catalogue(lines)
    settings.doubts.notes += read.notes
    keys = [*dict(settings.found), *answers.settings]
    if unfit := next((key for key in keys if key in _NOT_FOR_BUILD), ""):
        raise Refusal(openings.NOT_FOR_BUILD.format(key=setting_name(unfit)))
    defaults = replace(defaults, rule=Terms.rule) if defaults.is_approval else defaults
    proposal = proposal_of(title, [], settings, replace(defaults, take_turns=False), answers)
    if proposal.terms.is_approval:
        raise Refusal(openings.NOT_FOR_BUILD.format(key=setting_line("rule", APPROVAL)))
    return replace(proposal, catalogue=dump_catalogue(read.catalogue))


def read_options(text: str) -> tuple[Option, ...]:
    """The options after /add, in the likeliest of their `option_readings`."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        options = read_items(ways_to_add(lines[0])[0])
    else:
        links = [bool(re.fullmatch(LINK, line)) for line in lines]
        noted = lines if all(links[:1]) else with_notes(lines, links)
        options = [read_option(line) for line in without_marks(noted)]
    options, _ = without_repeats(options)
    if not options:
        raise Refusal(refusals.ADD_WHAT)
    check_options(options)
    return tuple(options)


def option_readings(text: str) -> list[tuple[Text, str]]:
    """Empty if /add's text is plain. Else each reading's label, and a plain text that means it."""
    ways = ways_to_add(text.strip()) if len(text.strip().splitlines()) == 1 else []
    readings = [
        (openings.as_several(way), "\n".join(way))
        if len(way) > 1
        else (openings.as_one(way[0]), f"{way[0]} |")
        for way in ways
        if way
    ]
    return readings if len(readings) > 1 else []


def _with_attributes(name: str, attributes: dict[str, str | float]) -> Option:
    shown = {
        key: value if isinstance(value, str) else f"{value:.10g}"
        for key, value in attributes.items()
    }
    note = ", ".join(f"{key}: {value}" for key, value in shown.items())
    return Option(name, note[: limits.MAX_NOTE], attributes=attributes)


def proposal_of(
    title: str, options: list[Option], settings: SettingLines, terms: Terms, answers: Answers
) -> Proposal:
    now, doubts = settings.now, settings.doubts
    check_length(description := "\n".join(settings.remarks), limits.MAX_DESCRIPTION)
    given: dict[str, str] = {}
    found = with_seats_spelled_out(settings.found)
    answered = dict(with_seats_spelled_out(list(answers.settings.items())))
    for key, value in [*(each for each in found if each[0] not in answered), *answered.items()]:
        if key in GROUP_ONLY:
            raise Refusal(openings.GROUP_SETTING.format(key=setting_name(key)))
        if key in PER_OPTION:
            options = _with_bias(options, key, value)
        elif fold(given.setdefault(key, value)) != fold(value):
            raise Refusal(openings.SET_TWICE.format(key=setting_name(key)))
        elif key != "closes":
            terms = with_setting(terms, key, value)
    terms = in_agreement(terms, given, options, doubts)
    if "nominations" in given:  # Times come last, because a later line may name the time zone.
        terms = with_nominations(terms, given["nominations"], now)
    if "repeat" in given:
        terms = with_repeat(terms, given["repeat"], now)
    if terms.rest_winners and not terms.repeat:
        raise Refusal(series.REST_NEEDS_REPEAT)
    if "closes" in given:
        terms = _with_clear_deadline(terms, given["closes"], now, doubts)
    if isinstance(terms.rule, tuple) and "rule" in given and len(terms.rule) > len(options) > 0:
        raise Refusal(openings.TOO_MANY_POINTS.format(points=len(terms.rule), options=len(options)))
    return Proposal(
        title,
        tuple(options),
        terms,
        now + terms.nominations + terms.duration,
        description=description,
        settings=dict(found),
        doubts=tuple(doubts.asked.values()),
        notes=tuple(doubts.notes),
    )


def _with_clear_deadline(terms: Terms, typed: str, now: float, doubts: Doubts) -> Terms:
    try:
        return with_deadline(terms, typed, now)
    except times.Unclear as unclear:
        readings = [(openings.as_setting("closes", text), text) for text in unclear.readings]
        meant = doubts.ask(openings.WHICH_TIME.format(text=typed), *readings)
        return _with_clear_deadline(terms, meant, now, doubts)


def with_deadline(terms: Terms, typed: str, now: float) -> Terms:
    """A length too short to cover the nominations can only be that of the voting."""
    length = times.read_deadline(typed, now, terms.time_zone) - now
    closes_at = None if times.read_duration(typed) else typed
    if length > terms.nominations:
        length -= terms.nominations
    elif closes_at:
        raise Refusal(openings.CLOSES_TOO_SOON)
    return replace(terms, duration=length, closes_at=closes_at)


def _with_bias(options: list[Option], key: str, value: str) -> list[Option]:
    found = re.fullmatch(rf"(.+?)[\s:=]+[+x×*]?\s?(-?(?:{NUMBER}))(?:\s?(?:x|×|points?))?", value)
    if not found:
        raise Refusal(openings.bad_setting(key, value))
    name, amount = match_option(found[1], [option.name for option in options]), to_number(found[2])

    def biased(option: Option) -> Option:
        return (
            replace(option, weight=amount)
            if key == "weight"
            else replace(option, head_start=amount)
        )

    return [biased(option) if option.name == name else option for option in options]
