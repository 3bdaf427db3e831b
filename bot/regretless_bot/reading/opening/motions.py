"""The message after /motion. All of it is the motion's text, but for setting lines around that."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.reading import lists
from regretless_bot.reading.ballots.verdicts import are_yes_and_no
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import any_of, spelled
from regretless_bot.reading.lexicons.glosses import in_english
from regretless_bot.reading.opening import asides
from regretless_bot.reading.opening.proposals import (
    Answers,
    Attachment,
    NoTitle,
    Proposal,
    proposal_of,
)
from regretless_bot.reading.opening.setting_lines import SettingLines, Stated
from regretless_bot.reading.options import without_bullet
from regretless_bot.reading.terms import key_of, with_setting
from regretless_bot.votes.kinds import kind_for
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import MOTION, MOTION_OPTIONS, Terms, check_length
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import deadlines, motions, openings
from regretless_bot.wording.text import Text, clip, spaced

_KIND = kind_for(Terms(rule=MOTION))
_DECISIVE = ("majority", "turnout")
_NAME = any_of(["majority", "quorum", "turnout", *spelled("settings", *_DECISIVE)])
_JOINT = rf" [-–—] |(?<=[0-9%])(?:{lists.AND}|\.? )"
_BARE = re.compile(
    rf"(?i)(^|[,;] ?| ?\(|{_JOINT}|(?<=[.?!]) )({_NAME}):? (?:(?:of|de|von) )?(.{{1,40}}?)"
    rf"(?:\)?\.?$|(?=[,;] |(?:{_JOINT}){_NAME}))"
)
"""A clause that is nothing but a majority or a quorum needs no colon: `…, quorum 5`."""
_COMMON_NOUNS = ("budget", "seats", "weight", "goal")
"""In a motion, "Budget: 500" is what is proposed."""
_LONGEST_ASIDE, _CUT_TITLE, _MOST_CLAUSES = 45, 80, 3
_SHARE = r"[0-9]+ ?/ ?[0-9]+|[0-9][0-9.,]* ?%|(?:[0-9]|two|three)[ -](?:third|quarter)s?"
_NEEDED = rf"(?:{_SHARE}|absolute|unanimous|unanimity)"
_IN_PASSING = {
    "majority": rf"(?:^|majority |plurality |needs? (?:an? )?|requires? (?:an? )?)({_NEEDED})"
    r"( of all)?(?= members| needed| required| quorum|$)"
    rf"|({_NEEDED})[ -](?:majority|plurality|vote)\b( of all)?",
    "turnout": rf"(?:quorum|кворум) (?:of |is )?({_SHARE}|[0-9]+|half)(?= majority|$)",
}
"""How a clause may state them, once its words are English."""


def read_motion(
    text: str,
    defaults: Terms,
    now: float,
    table: Attachment | None = None,
    answers: Answers | None = None,
) -> Proposal:
    answers = answers or Answers()
    settings = SettingLines(Doubts(answers.picks), now)
    check_length(text, 2 * limits.MAX_MOTION)
    title, *rest = _without_settings(text, settings) or [""]
    for count in (3, 2):  # Typed out of habit.
        if len(rest) >= count and are_yes_and_no([*map(without_bullet, rest[-count:])]):
            rest = rest[:-count]
    for reply in answers.additions:
        readings = (openings.leave_out(reply), False), (motions.PART_OF_IT, True)
        if settings.doubts.ask(openings.what_is(reply), *readings):
            rest.append(reply.removeprefix("/add "))
    return motion_of(title, rest, table, settings, defaults, answers)


def motion_of(
    title: str,
    lines: Sequence[str],
    table: Attachment | None,
    settings: SettingLines,
    defaults: Terms,
    answers: Answers,
) -> Proposal:
    if table:
        raise Refusal(motions.NO_FILES)
    if not title:
        raise NoTitle(motions.NO_TEXT)
    description = "\n".join([*lines, *settings.remarks]).strip()
    text, settings.remarks = f"{title}\n{description}".strip(), []
    check_length(text, limits.MAX_MOTION)
    if len(title) > limits.MAX_TITLE:
        title, description = f"{textwrap.wrap(title, _CUT_TITLE)[0]}…", text
    _look_for_terms(text, settings, answers)
    settings.found = [
        each if each[0] in answers.settings else _clear(each, settings) for each in settings.found
    ]
    answered = dict(_clear(each, settings) for each in answers.settings.items())
    defaults, answers = replace(defaults, rule=MOTION), replace(answers, settings=answered)
    if unfit := [key for key in (*dict(settings.found), *answered) if not _KIND.offers(key)]:
        raise Refusal(motions.NOT_FOR_MOTIONS.format(key=SETTINGS[unfit[0]].name))
    proposal = proposal_of(title, [], settings, defaults, answers)
    return replace(proposal, options=MOTION_OPTIONS, description=description)


def _without_settings(text: str, settings: SettingLines) -> list[str]:
    """A blank line between paragraphs is kept."""
    typed = re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).split("\n")
    parts = [_split(line, settings, is_first=not at) for at, line in enumerate(typed)]
    first = next((at for at, (words, _) in enumerate(parts) if words), 0)
    guessed = {
        at: _guessed(line, settings)
        for at, line in enumerate(typed)
        if at > first and len(line) <= _LONGEST_ASIDE and not parts[at][1]
    }
    last = max((at for at, part in enumerate(parts) if part[0] and not guessed.get(at)), default=0)
    kept = []
    for at, (line, (words, stated)) in enumerate(zip(typed, parts, strict=True)):
        if guessed.get(at):
            words, stated, is_plain = "", guessed[at], False
        else:
            is_plain = not first < at < last and without_bullet(line) == line
        kept += _kept(line, words, stated, settings, is_plain=is_plain) if stated else [line]
    return "\n".join(kept).strip().splitlines()


def _split(line: str, settings: SettingLines, *, is_first: bool) -> tuple[str, list[Stated]]:
    """Its words, and the settings that follow them."""
    for typed in dict.fromkeys([_BARE.sub(lambda found: _with_colon(found, settings), line), line]):
        probe = SettingLines(settings.doubts, settings.now)
        words = probe.take(typed) if is_first else probe.take(f"?\n{typed}")[1:]
        is_whole = line.startswith(" ".join(words))
        if is_whole and probe.found and not any(settings.fault(*each) for each in probe.found):
            break
    if not probe.found or any(key in _COMMON_NOUNS for key, _ in probe.found):
        return line, []
    return " ".join(words), probe.found


def _with_colon(found: re.Match[str], settings: SettingLines) -> str:
    gap, name, value = found.groups()
    if settings.fault(key_of(name), value):
        return found[0]
    return f"{gap and ', '}{name}: {value}"


def _guessed(line: str, settings: SettingLines) -> list[Stated]:
    """A deadline in a motion is its own, unless the line speaks of voting."""
    is_call = re.search(asides.CLOSING, line)
    keys = (*_DECISIVE, "names", "closes") if is_call else (*_DECISIVE, "names")
    found = [each for each in asides.guesses(line, settings) if each[0] in keys]
    return found or ([] if settings.fault("majority", line) else [("majority", line)])


def _kept(
    line: str, words: str, stated: list[Stated], settings: SettingLines, *, is_plain: bool
) -> list[str]:
    """What stays in the text, of a line that may hold settings."""
    key, value = stated[0]
    if key in ("rule", "threshold") and not settings.fault("majority", value):
        stated, is_plain = [("majority", value), *stated[1:]], False
    if key == "guests" and sum(word.islower() and "@" not in word for word in value.split()) > 1:
        is_plain = False  # "Guests: welcome on Sundays" names nobody.
    faults = [_fault(*each, settings) for each in stated]
    is_decisive = stated[0][0] in _DECISIVE
    rest = [words] if words else []
    if is_plain and (is_decisive or not any(faults)):  # A majority that can't be read is refused.
        settings.found += stated
        return rest
    readings: list[tuple[Text, tuple[list[str], list[Stated]]]] = [
        (motions.PART_OF_IT, ([line], []))
    ]
    if any(faults):
        readings.append((openings.leave_out(line.removeprefix(words).strip()), (rest, [])))
    else:
        readings.insert(0 if is_decisive else 1, (_label(*stated[0]), (rest, stated)))
    question = next(filter(None, faults), openings.what_is(line))
    kept, taken = settings.doubts.ask(question, *readings)
    settings.found += taken
    return kept


def _fault(key: str, value: str, settings: SettingLines) -> Text:
    if not _KIND.offers(key):
        return motions.NOT_FOR_MOTIONS.format(key=SETTINGS[key].name)
    return settings.fault(key, value)


def _look_for_terms(text: str, settings: SettingLines, answers: Answers) -> None:
    """A text that ends "(needs a two-thirds majority)" must not pass on a simple one unasked."""
    clauses = [*filter(None, map(str.strip, re.split(r"[;()\n?!]|[,.](?: |$)", text)))]
    for clause in (*clauses[-_MOST_CLAUSES:], *clauses[:1]):
        glosses = in_english(fold(clause).replace(":", "").replace("⁄", "/"), "values")
        for key, pattern in _IN_PASSING.items():
            found = next(filter(None, (re.search(pattern, gloss) for gloss in glosses)), None)
            value = "".join(filter(None, found.groups())) if found else ""
            is_said = key in {*dict(settings.found), *answers.settings}
            if value and not is_said and not settings.fault(key, value):
                settings.found += settings.doubts.ask(
                    deadlines.IS_IT_A_SETTING.format(text=clip(clause, 80)),
                    (_label(key, value), [(key, value)]),
                    (motions.PART_OF_IT, []),
                    likeliest=[] if len(clause) > _LONGEST_ASIDE else None,
                )


def _label(key: str, value: str) -> Text:
    return openings.as_setting(motions.QUORUM if key == "turnout" else SETTINGS[key].name, value)


def _clear(stated: Stated, settings: SettingLines) -> Stated:
    """8 to 4 is two thirds and not 67%, and "50%" seldom means that a tie passes."""
    key, typed = stated
    if key != "majority":
        return stated
    majority = with_setting(Terms(), key, typed).majority
    share, whom = majority.share, " of all" * majority.of_all
    bound = "more than " * majority.is_strict
    readings: list[tuple[Text, str]] = []
    question: Text = motions.IS_HALF_ENOUGH.format(typed=typed)
    if share == Fraction(1, 2) and not majority.is_strict:
        readings = [(motions.HALF_FAILS, f"simple{whom}"), (motions.HALF_PASSES, typed)]
    for near in (Fraction(2, 3), Fraction(1, 3), Fraction(1, 2)):
        if majority.whole % 100 == 0 and 0 < abs(share - near) <= Fraction(1, 100):
            percent, is_half = motions.share(majority.part, majority.whole), near.denominator == 2
            question = motions.NEARLY.format(typed=percent, fraction=str(near))
            meant = f"more than 1/2{whom}" if is_half else f"{bound}{near}{whom}"
            label = motions.MORE_THAN.format(share=str(near)) if is_half else str(near)
            readings = [(label, meant), (motions.EXACTLY.format(share=percent), typed)]
    return (key, settings.doubts.ask(question, *readings)) if readings else stated


def instead_of_a_vote(
    title: str, names: Sequence[str], settings: SettingLines, defaults: Terms, answers: Answers
) -> Proposal | None:
    """If a /vote on yes and no is to be a motion. Plainly put, it opens as it was asked for."""
    if not are_yes_and_no(names):
        return None
    stated = [*settings.found, *answers.settings.items()]
    shares = [value for key, value in stated if key == "threshold" and _is_high(value, settings)]
    unfit = [SETTINGS[key].name for key, v in stated if not _KIND.offers(key) and v not in shares]
    is_likely = len(names) == len(MOTION_OPTIONS) or "majority" in dict(stated) or bool(shares)
    if unfit or "majority" not in dict(stated):
        question = spaced(motions.OFFER, *(motions.NOT_FOR_MOTIONS.format(key=k) for k in unfit))
        readings = (motions.AS_VOTE, False), (motions.AS_MOTION, True)
        if not settings.doubts.ask(
            question, *readings, likeliest=is_likely, is_offer=not is_likely
        ):
            return None
    settings.found = [each for each in settings.found if _KIND.offers(each[0])]
    settings.found += [("majority", share) for share in shares]
    kept = {key: value for key, value in answers.settings.items() if _KIND.offers(key)}
    return motion_of(title, [], None, settings, defaults, replace(answers, settings=kept))


def _is_high(threshold: str, settings: SettingLines) -> bool:
    """So that it can only have been meant as a majority."""
    if settings.fault("majority", threshold):
        return False
    return with_setting(Terms(), "majority", threshold).majority.share >= Fraction(1, 2)
