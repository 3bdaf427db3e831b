"""A reply to a draft: settings, a removal or more options. Anything else is asked about."""

import re
from collections.abc import Sequence

from regretless_bot.limits import Refusal
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names.removals import without_named
from regretless_bot.reading.numbers import read_count
from regretless_bot.reading.opening import shapes
from regretless_bot.reading.opening.asides import guesses
from regretless_bot.reading.opening.captions import with_pictures
from regretless_bot.reading.opening.proposals import Answers
from regretless_bot.reading.opening.setting_lines import SettingLines, Stated
from regretless_bot.reading.opening.shapes import UNTIL, is_about_the_vote
from regretless_bot.reading.options import option_readings, read_options
from regretless_bot.reading.terms import PER_OPTION, split_setting
from regretless_bot.reading.times import NotATime, read_deadline
from regretless_bot.votes.spec import Option
from regretless_bot.wording import openings, pictures
from regretless_bot.wording.text import clip

ADD = re.compile(r"^(?:/?add|plus):?\s+", re.I)
_COMMENT = (
    rf"(?i)^{shapes.ANSWER}|^actually|\binstead\b"
    r"|\b(?:ok(?:ay)?|good|fine|great|perfe[ck]t[oa]?|passt|gut|vale|ок|хорошо|отлично)\W*$"
)
_IN_A_PLACE = re.compile(r"(?i)^.*\b(?:in|en|em|в) ")
_POST = re.compile(
    rf"(?i)(?:please )?(?:post|publish|send|schedule|{role('post')})"
    rf"(?P<it> (?:it|this|the vote|{role('what is posted')}))?(?: for)?(?P<time> .+?)?[.!]*"
)


def with_all_that_followed(
    options: list[Option], answers: Answers, doubts: Doubts, language: str
) -> list[Option]:
    """Pictures and replies in the order of sending, so that a number means what was on show."""
    seen: set[str] = set()
    removed: set[str] = set()
    for at in range(len(answers.additions) + 1):
        sent = [each for each in answers.pictures if each.after == at]
        options = with_pictures(options, sent, doubts, language, len(seen))
        seen |= {each.picture for each in sent}
        removed |= {option.picture for option in options}
        options = with_replies(options, answers.additions[at : at + 1], doubts)
        removed -= {option.picture for option in options}
    if any(removed) and all(each.caption or each.picture in removed for each in answers.pictures):
        doubts.withdraw(pictures.WITHOUT_CAPTIONS)
    return options


def with_replies(options: list[Option], replies: Sequence[str], doubts: Doubts) -> list[Option]:
    for reply in replies:
        if (fewer := without_named(reply, options, doubts)) is not None:
            options = fewer
        elif (text := ADD.sub("", reply)) != reply or _is_an_addition(reply, options, doubts):
            readings = option_readings(text) or [("", text)]
            options += read_options(doubts.ask(openings.one_or_several(text), *readings))
    return options


def _is_an_addition(reply: str, options: Sequence[Option], doubts: Doubts) -> bool:
    """Names are. A sentence more likely speaks of the draft, so it changes nothing unasked."""
    names = [option.name for option in options] or ["-"]
    is_plain = not any(
        re.search(_COMMENT, new.name)
        or shapes.is_longer(new.name, names, 2)
        or (" " in new.name and shapes.own_signs(new.name, names) & shapes.SPEECH)
        for new in read_options(reply)
    )
    return is_plain or is_meant_as_option(reply, doubts)


def is_meant_as_option(reply: str, doubts: Doubts) -> bool:
    readings = (openings.leave_out(reply), False), (openings.as_option(reply), True)
    return doubts.ask(openings.UNCLEAR_REPLY.format(text=clip(reply, 60)), *readings)


def posting_in_reply(text: str, now: float) -> str | None:
    """The time in "post it friday 9am": empty if it names none, and None for "Post office"."""
    if not (found := _POST.fullmatch(text)):
        return None
    try:
        read_deadline(time := (found["time"] or "").strip(), now, "UTC")
    except NotATime:
        return "" if found["it"] else None
    except Refusal:
        pass  # It is a time, and is yet to be read by the group's clock.
    return time


def settings_in_reply(text: str, asked: str | None, now: float) -> dict[str, str]:
    """Empty unless every line is a setting, or the text answers the one that was `asked` for."""
    typed = [_setting_in(line.strip(), now) for line in text.splitlines() if line.strip()]
    settings = [stated for stated in typed if stated and stated[0] not in PER_OPTION]
    if len(settings) == len(typed):
        return dict(settings)
    if asked == "goal" and (count := read_count(text)):
        return {asked: f"top{count}"}
    if asked == "time zone":  # It is asked for in passing, so a reply may as well be an option.
        place = _IN_A_PLACE.sub("", text).rstrip(".!")
        return {} if SettingLines(Doubts(), now).fault(asked, place) else {asked: place}
    return {asked: text} if asked else {}


def _setting_in(line: str, now: float) -> Stated | None:
    settings = SettingLines(Doubts(), now)
    if not settings.take(f"?\n{line}")[1:] and len(settings.found) == 1:
        return settings.found[0]
    if stated := split_setting(line):
        return stated
    # "Until 18:00" may be an option.
    is_deadline = is_about_the_vote(line) and not re.match(UNTIL, line)
    meant = guesses(line, settings)
    return meant[0] if len(meant) == 1 and (is_deadline or meant[0][0] != "closes") else None
