"""From a title, options and the settings that were stated to a vote that can open."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from regretless_bot.limits import MAX_OPTIONS, Refusal
from regretless_bot.reading import times
from regretless_bot.reading.doubts import Doubt
from regretless_bot.reading.names import match_option
from regretless_bot.reading.numbers import NUMBER, read_number
from regretless_bot.reading.opening.captions import Captioned
from regretless_bot.reading.opening.setting_lines import SettingLines, Stated
from regretless_bot.reading.terms import with_setting
from regretless_bot.reading.timed_terms import TIMED, with_deadline
from regretless_bot.reading.voters import made_out
from regretless_bot.votes import clock
from regretless_bot.votes.agreement import spec_of
from regretless_bot.votes.kinds import kind_for
from regretless_bot.votes.roll import Entry
from regretless_bot.votes.setting_types import Scope
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import PROPORTIONAL, RUNOFF, SCOTTISH, Option, Spec, Terms
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import deadlines, openings, pictures
from regretless_bot.wording.languages import pick
from regretless_bot.wording.text import Text

_WIDEST_PLAIN_MARGIN = 0.25
"""A `threshold` above this is more likely meant as a majority."""
_LIKELY_ZONES = {
    "en": "UTC Europe/London Europe/Berlin America/New_York America/Los_Angeles",
    "de": "Europe/Berlin UTC",
    "es": "Europe/Madrid America/Mexico_City America/Bogota America/Argentina/Buenos_Aires UTC",
    "pt": "America/Sao_Paulo Europe/Lisbon UTC",
    "ru": "Europe/Moscow Asia/Yekaterinburg Asia/Novosibirsk UTC",
}


class NoTitle(Refusal): ...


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
    is_titled: bool = False
    """The first line was given as the question."""
    pictures: Sequence[Captioned] = ()
    days: Sequence[date] = ()
    """Picked from a calendar. Each is offered at the `hours`, as they were typed."""
    hours: str = ""
    mentions: Sequence[Entry] = ()
    """People whom they picked from the chat's members while typing."""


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
    asks_zone: bool = False
    """One of the doubts is about the group's time zone."""


def proposal_of(
    title: str, options: list[Option], settings: SettingLines, terms: Terms, answers: Answers
) -> Proposal:
    if answers.pictures and (kind_for(terms).subject.has_slots or not options):
        settings.doubts.notes.append(pictures.ONLY_FOR_OPTIONS)
    found = _spelled_out(_with_one_line_of_votes(settings.found), settings)
    answered = dict(_spelled_out(list(answers.settings.items()), settings))
    given: dict[str, str] = {}
    for key, value in [*(each for each in found if each[0] not in answered), *answered.items()]:
        setting = SETTINGS[key]
        if setting.scope == Scope.GROUP:
            raise Refusal(openings.GROUP_SETTING.format(key=setting.name))
        if setting.scope == Scope.OPTION:
            options = _with_bias(options, key, value)
        elif fold(given.setdefault(key, value)) != fold(value):
            raise Refusal(openings.SET_TWICE.format(key=setting.name))
        elif key not in TIMED:
            terms = with_setting(terms, key, value)
    terms = made_out(terms, answers.mentions, settings.doubts)
    if kind_for(terms).needs_a_count and "rule" in given and "goal" not in given:
        counts = [count for count in (2, 3, 4, 1) if count < (len(options) or MAX_OPTIONS)]
        readings = [(settings.label("seats", str(count)), count) for count in counts]
        seats = settings.doubts.ask(openings.HOW_MANY_SEATS, *readings)
        terms = with_setting(terms, "goal", f"top{seats}")
    zones = _zones_to_offer(terms, given.get("closes", ""), settings.now)
    if zones:
        choices = [(deadlines.in_zone(zone), zone) for zone in zones]
        zone = settings.doubts.ask(deadlines.WHICH_ZONE.format(text=given["closes"]), *choices)
        terms = replace(terms, time_zone=zone, is_zone_chosen=True)
    for key in (key for key in TIMED if key in given):
        terms = _with_clear_time(terms, key, given[key], settings)
    description = "\n".join(settings.remarks)
    spec = spec_of(title, options, terms, settings.now, chosen=given, description=description)
    return Proposal(
        **vars(spec),
        settings=dict(found),
        doubts=tuple(settings.doubts.asked.values()),
        notes=tuple(settings.doubts.notes),
        asks_zone=bool(zones),
    )


def _with_one_line_of_votes(typed: Sequence[Stated]) -> list[Stated]:
    others = [stated for stated in typed if stated[0] != "votes"]
    votes = "; ".join(value for key, value in typed if key == "votes")
    return others if len(others) == len(typed) else [*others, ("votes", votes)]


def _spelled_out(typed: Sequence[Stated], settings: SettingLines) -> list[Stated]:
    """`seats: 3` is a goal and a rule, and `threshold: 67%` is seldom a threshold."""
    spelled = [each for stated in typed for each in _unless_a_majority(stated, settings)]
    for stated in [stated for stated in typed if stated[0] == "seats"]:
        meant = with_setting(Terms(), *stated)
        rules = {with_setting(Terms(), key, value).rule for key, value in typed if key == "rule"}
        spelled.remove(stated)
        spelled.append(("goal", f"top{meant.places}"))
        if (meant.places == 1 and rules) or rules == {SCOTTISH}:
            continue
        if rules - {PROPORTIONAL, RUNOFF}:
            raise Refusal(openings.SEATS_HAVE_A_RULE.format(count=meant.places))
        spelled = [*(each for each in spelled if each[0] != "rule"), ("rule", PROPORTIONAL)]
    return spelled


def _unless_a_majority(stated: Stated, settings: SettingLines) -> list[Stated]:
    key, value = stated
    terms = with_setting(Terms(), key, value) if key == "threshold" else Terms()
    if not terms.threshold_is_share or terms.threshold <= _WIDEST_PLAIN_MARGIN:
        return [stated]
    return settings.doubts.ask(
        openings.NO_MAJORITY.format(value=value),
        (openings.NO_THRESHOLD, []),
        (openings.AS_TURNOUT.format(value=value), [("turnout", value)]),
        (settings.label(key, value), [stated]),
    )


def _zones_to_offer(terms: Terms, closes: str, now: float) -> list[str]:
    """Empty unless the deadline is a time of day, on a clock that nobody has named."""
    if not closes or terms.is_zone_chosen or terms.time_zone != Terms.time_zone:
        return []
    moments = {}
    for zone in _LIKELY_ZONES.get(pick([terms.language]), _LIKELY_ZONES["en"]).split():
        with suppress(Refusal):  # "today 5pm" is over in some places.
            moments[zone] = _any_reading(closes, now, zone)
    clocks = {f"{datetime.fromtimestamp(at, clock.zone(z)):%H:%M}" for z, at in moments.items()}
    is_anywhere = len(moments) > 1 and len(set(moments.values())) == 1
    return [] if is_anywhere or clocks == {"23:59"} else list(moments)


def _any_reading(typed: str, now: float, zone: str) -> float:
    try:
        return times.read_deadline(typed, now, zone)
    except times.Unclear as unclear:
        return times.read_deadline(unclear.readings[0], now, zone)


def _with_clear_time(terms: Terms, key: str, typed: str, settings: SettingLines) -> Terms:
    try:
        return TIMED[key](terms, typed, settings.now)
    except times.Unclear as unclear:
        if TIMED[key] is not with_deadline:
            raise
        readings = [(settings.label(key, text), text) for text in unclear.readings]
        meant = settings.doubts.ask(openings.WHICH_TIME.format(text=typed), *readings)
        return _with_clear_time(terms, key, meant, settings)


def _with_bias(options: list[Option], key: str, value: str) -> list[Option]:
    found = re.fullmatch(rf"(.+?)[\s:=]+[+x×*]?\s?(-?{NUMBER})(?:\s?(?:x|×|points?))?", value)
    if not found or (amount := read_number(found[2])) is None:
        raise Refusal(SETTINGS[key].unreadable(value))
    name = match_option(found[1], [option.name for option in options])
    option = next(option for option in options if option.name == name)
    biased = (
        replace(option, weight=amount) if key == "weight" else replace(option, head_start=amount)
    )
    return [biased if each is option else each for each in options]
