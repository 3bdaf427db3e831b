"""A spec from values, however they were given. They must agree with each other."""

from collections.abc import Collection, Sequence

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes.kinds import KINDS, kind_for
from regretless_bot.votes.roll import Circle
from regretless_bot.votes.spec import Option, Spec, Terms, check_length, check_options
from regretless_bot.wording import openings, rolls, series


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
    if terms.circle == Circle.REGULARS and not terms.repeat:
        raise Refusal(rolls.REGULARS_NEED_REPEAT)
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
    for key, why in (each for kind in KINDS for each in kind.own_settings.items()):
        if key in chosen and key not in kind_for(terms).own_settings:
            raise Refusal(why)
    return kind_for(terms).agreed(terms, chosen, options)
