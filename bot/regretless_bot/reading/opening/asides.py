"""Words beside the options, and the settings that they may mean. A guess is put as a question."""

import re
from itertools import islice

from regretless_bot.reading import terms
from regretless_bot.reading.lexicons import any_of, bare, role, spelled
from regretless_bot.reading.names import closest
from regretless_bot.reading.numbers import read_count
from regretless_bot.reading.opening.setting_lines import CLOSES, SettingLines, Stated
from regretless_bot.reading.opening.shapes import (
    EVERY,
    ON_DAYS,
    PICK,
    SEATS,
    SEVERAL,
    TIME,
    UNTIL,
    Sign,
    signs,
    words,
)
from regretless_bot.reading.options import without_bullet
from regretless_bot.votes.spec import APPROVAL
from regretless_bot.wording import deadlines, openings
from regretless_bot.wording.text import Text, clip

KEYED = re.compile(r"\W*([^\W\d_]+(?:[ _-][^\W\d_]+){0,2}) ?[:=：](?!//) ?(.+)")
CLOSING = words(
    rf"{CLOSES}|vot(?:e|es|ing)|poll|reply|answers?|rsvp|know|results?|decide", "reply", "voting"
)
_CUE = re.compile(rf"(?:{UNTIL}|{words(CLOSES + '|open|close', 'lasts')}):? (?=(.+))")
_SHORT_UNITS = ["min", "mins", "minutes", "hour", "hours"]
_SHORT_LENGTH = re.compile(
    rf"(?i)\b[0-9]{{1,3}} ?{any_of([*_SHORT_UNITS, *spelled('times', *_SHORT_UNITS)])}\b"
)
_WITH = re.compile(rf"(?i)^(?:with an?|with|{role('with', 'together with')}) (.+)")
_HOW_MANY = re.compile(
    rf"(?:{PICK}|(?i:\b(?:top|best)))(?: [^\W\d]+)?? ?\b(?=(\w+))|(\w+) (?:{SEATS}|winners)"
)
_OTHER_NAMES = {
    "closes": "end due expires fin",
    "goal": "winners pick choose top",
    "rule": "method",
}
_KEYS = terms.KEY_BY_NAME | {n: key for key, names in _OTHER_NAMES.items() for n in names.split()}
_MOST_TRIES, _MOST_TIME_WORDS, _MOST_CLAUSES = 5, 6, 30


def guesses(text: str, settings: SettingLines) -> list[Stated]:
    text = re.sub(r"^[0-9]{1,2}[.)] ", "", without_bullet(text)).strip("()[] ")[:300]
    ways: list[Stated] = []
    if keyed := KEYED.fullmatch(text):
        key = _KEYS.get(closest(bare(keyed[1]), _KEYS) or "")
        ways += [(key, keyed[2]), (key, f"top{keyed[2]}")] if key else []
    if (named := terms.split_setting(text, colon_optional=True)) and named[0] != "closes":
        ways.append(named)
    if Sign.RHYTHM in signs(text):
        ways.append(("repeat", text))
    if not re.search("[0-9]", text):
        ways.append(("rule", _WITH.sub(r"\1", text)))
    if whole := next((way for way in ways if not settings.fault(*way)), None):
        return [whole]
    found = [("rule", APPROVAL)] if re.search(SEVERAL, text) else []
    for count in _HOW_MANY.finditer(text):
        if (number := read_count(count[1] or count[2])) and number > 1:
            is_seats = re.search(SEATS, text)
            found = [("seats", str(number)) if is_seats else ("goal", f"top{number}")]
    return found + times_within(text, settings)


def times_within(text: str, settings: SettingLines) -> list[Stated]:
    """A rhythm, and a deadline: after "by" and the like, or some minutes or hours."""
    starts = [
        ("repeat", text[found.start() :]) for found in re.finditer(f"{EVERY}|{ON_DAYS}", text)
    ]
    for cue in _CUE.finditer(text):
        # The cue stays if it is another language's: "до 18 часов" is not 18 hours.
        is_foreign = re.fullmatch(rf"(?i){role('until')}:? ", cue[0])
        starts.append(("closes", f"{cue[0].rstrip(': ')} {cue[1]}" if is_foreign else cue[1]))
    starts += [("closes", length) for length in _SHORT_LENGTH.findall(text)]
    found: dict[str, str] = {}
    for key, rest in islice(starts, _MOST_TRIES):
        said = re.split(r"[!?;()]|(?<![0-9])\.(?: |$)", rest)[0].split()[:_MOST_TIME_WORDS]
        ways = [" ".join(said[:end]).rstrip(",") for end in range(len(said), 0, -1)]
        ways += [f"{way}:00" for way in ways if re.search(r"(?<![0-9:.])[0-9]{1,2}$", way)]
        if way := next((way for way in ways if not settings.fault(key, way)), None):
            found.setdefault(key, way)
    return list(found.items())


def is_misspelt_setting(line: str) -> bool:
    """Among parts, which all have a colon: one with a single value, and nearly a setting's name."""
    keyed = re.fullmatch(r"([^:]+): ?[^\s,;/]+", line)
    return bool(keyed and closest(bare(keyed[1]), _KEYS))


def is_an_option(
    text: str,
    settings: SettingLines,
    *,
    is_likely: bool = False,
    may_be: bool = True,
    is_a_part: bool = False,
) -> bool:
    """Asks. If it is none, nor `is_a_part` of one, it goes to the settings or the description."""
    meant, keyed = _unsaid(guesses(text, settings), settings), KEYED.fullmatch(text)
    readings = [(settings.label(*each), "setting") for each in meant[:1]]
    question: Text = openings.what_is(text)
    if keyed and (key := terms.key_of(keyed[1])):
        question = settings.fault(key, keyed[2]) or question
    readings.append((openings.as_remark(text), "remark"))
    if may_be:
        readings.append(((openings.as_typed if is_a_part else openings.as_option)(text), "option"))
    if keyed or not may_be:
        readings.append((openings.leave_out(text), "nothing"))
    reading = settings.doubts.ask(question, *readings, likeliest="option" if is_likely else None)
    if reading == "setting":
        settings.found += meant
    # "until 14:00" has nothing to add to its setting.
    says_more = len(text.split()) > 3 + sum(len(value.split()) for _, value in meant)
    if reading == "remark" or (reading == "setting" and says_more):
        settings.remarks.append(without_bullet(text))
    if reading == "remark" and not meant:
        _note_unread_deadline(text, settings)
    return reading == "option"


def look_within(text: str, meant: list[Stated], settings: SettingLines) -> None:
    """For the title or the description, which stay as they are."""
    if not (unsaid := _unsaid(meant, settings)):
        _note_unread_deadline(text, settings)
        return
    # "Who is free until 6?" more likely sets no deadline.
    is_likely = unsaid[0][0] != "closes" or re.search(rf"{CLOSING}|[,.(?!:–—-] ?\w|[^?]$", text)
    settings.found += settings.doubts.ask(
        deadlines.IS_IT_A_SETTING.format(text=clip(text, 80)),
        (settings.label(*unsaid[0]), unsaid),
        (deadlines.ONLY_A_REMARK, []),
        likeliest=unsaid if is_likely else [],
    )


def _unsaid(meant: list[Stated], settings: SettingLines) -> list[Stated]:
    said = {key for key, _ in settings.found}
    if said & {"goal", "seats", "rule"}:
        said |= {"goal", "seats", "rule"}
    return [each for each in meant if each[0] not in said]


def _note_unread_deadline(text: str, settings: SettingLines) -> None:
    is_named = re.search(CLOSING, text) and re.search(rf"{UNTIL}|(?=[0-9]){TIME}", text)
    if is_named and _unsaid([("closes", "")], settings):
        settings.doubts.notes.append(deadlines.NOT_READ.format(text=clip(text, 80)))


def without_asides(lines: list[str], settings: SettingLines) -> list[str]:
    """Among times, which are a grammar of their own: `let me know by Sunday` offers no Sunday."""
    kept: list[str] = []
    cued = [line for line in lines[1:] if re.match(UNTIL, line)]
    for line in lines:
        clauses = re.split(r"(?<=[,;.?!(–—]) ?(?=[^\W\d])| - ", line, maxsplit=_MOST_CLAUSES)
        calls = (each for each in clauses if cued == [each] or re.search(CLOSING, each))
        call = next((each for each in calls if "closes" in dict(guesses(each, settings))), None)
        if call and (kept or not line.startswith(call)):
            aside = re.split("[)?]", line[line.index(call) :])[0]
            if not is_an_option(aside, settings):
                line = line.replace(aside, "").replace(" ()", "").rstrip(" ,;-–—")
        kept += filter(None, [line])
    return kept
