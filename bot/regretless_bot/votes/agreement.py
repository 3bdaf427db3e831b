"""A spec from values, however they were given. They must agree with each other."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from regretless.rules import fitted_rule
from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import RUNOFF, Option, Spec, Terms, check_length, check_options
from regretless_bot.wording import openings, series

_NEED_POINTS = ("threshold", "confidence")


def spec_of(
    title: str,
    options: Sequence[Option],
    terms: Terms,
    now: float,
    *,
    chosen: Collection[str] = (),
    description: str = "",
) -> Spec:
    """`chosen` has the keys of the settings that were asked for. The rest are defaults."""
    check_length(title, limits.MAX_TITLE)
    check_length(description, limits.MAX_DESCRIPTION)
    check_options(options)
    terms = in_agreement(terms, chosen, options)
    if terms.rest_winners and not terms.repeat:
        raise Refusal(series.REST_NEEDS_REPEAT)
    if terms.additive and terms.nominations:
        raise Refusal(openings.ADDITIVE_IS_FIXED)
    if terms.additive and not all(option.attributes for option in options):
        raise Refusal(openings.ADDITIVE_NEEDS_TABLE)
    if isinstance(terms.rule, tuple) and "rule" in chosen and len(terms.rule) > len(options) > 0:
        raise Refusal(openings.TOO_MANY_POINTS.format(points=len(terms.rule), options=len(options)))
    deadline = now + terms.nominations + terms.duration
    return Spec(title, tuple(options), terms, deadline, description=description)


def in_agreement(terms: Terms, chosen: Collection[str], options: Sequence[Option]) -> Terms:
    """What was chosen must fit the rule. A group's default that does not is left aside."""
    if terms.nominations and 0 < terms.most_nominations <= terms.places:
        raise Refusal(openings.CAP_TOO_LOW.format(count=terms.places))
    if terms.rule == RUNOFF and "rule" not in chosen and terms.places > 1:
        terms = replace(terms, rule=Terms.rule)
    if terms.take_turns and terms.is_proportional:
        if "take turns" in chosen:
            raise Refusal(series.TURNS_NEED_A_LIST)
        terms = replace(terms, take_turns=False)
    need_points = [SETTINGS[key] for key in _NEED_POINTS if key in chosen]
    if terms.is_approval:
        biased = any(option.head_start or option.weight != 1 for option in options)
        if terms.goal != Terms.goal or terms.additive or biased or need_points:
            raise Refusal(openings.APPROVAL_IS_PLAIN)
        return replace(terms, confidence=None, pairs=False)
    if fitted_rule(terms.rule, ["a", "b"]).has_regret:
        return terms
    if unfit := next((each for each in need_points if getattr(terms, each.field)), None):
        raise Refusal(openings.NEEDS_POINTS.format(key=unfit.name))
    return replace(terms, confidence=None)
