"""Words beside the options, and the settings that they may mean. A guess is put as a question."""

import re
from itertools import islice

from regretless_bot.reading import terms
from regretless_bot.reading.lexicons import any_of, bare, role, spelled
from regretless_bot.reading.names import closest
from regretless_bot.reading.numbers import read_count
from regretless_bot.reading.opening.setting_lines import CLOSES, SettingLines, Stated
from regretless_bot.reading.opening.shapes import PICK, SEVERAL, UNTIL, words
from regretless_bot.reading.options import without_bullet
from regretless_bot.votes.spec import APPROVAL
from regretless_bot.wording import deadlines, openings
from regretless_bot.wording.text import Text, clip

KEYED = re.compile(r"\W*([^\W\d_]+(?:[ _-][^\W\d_]+){0,2}) ?[:=：](?!//) ?(.+)")
SEATS = words(rf"seats|{any_of(spelled('values', 'seats'))}")
CLOSING = words(rf"{CLOSES}|vot(?:e|es|ing)|poll|reply|answers?|rsvp|know", "reply", "voting")
_CUE = re.compile(rf"(?:{UNTIL}|{words(CLOSES + '|open|close', 'lasts')}):? (?=(.+))")
_EVERY = re.compile(words(rf"every|each|weekly|monthly|{any_of(spelled('times', 'every'))}"))
_WITH = re.compile(rf"(?i)^(?:with an?|with|{role('with', 'together with')}) (.+)")
_HOW_MANY = re.compile(
    rf"(?:{PICK}|(?i:\btop))(?: [^\W\d]+)?? ?\b(?=(\w+))|(\w+) (?:{SEATS}|winners)"
)
_OTHER_NAMES = {
    "closes": "end due expires fin",
    "goal": "winners pick choose top",
    "rule": "method",
}
_KEYS = terms.KEY_BY_NAME | {n: key for key, names in _OTHER_NAMES.items() for n in names.split()}
_MOST_TRIES, _MOST_TIME_WORDS = 5, 6


def guesses(text: str, settings: SettingLines) -> list[Stated]:
    text = re.sub(r"^[0-9]{1,2}[.)] ", "", without_bullet(text)).strip("()[] ")[:300]
    ways: list[Stated] = []
    if keyed := KEYED.fullmatch(text):
        key = _KEYS.get(closest(bare(keyed[1]), _KEYS) or "", "closes")
        ways += [(key, keyed[2]), (key, f"top{keyed[2]}")]
    if (named := terms.split_setting(text, colon_optional=True)) and named[0] != "closes":
        ways.append(named)
    ways += [("rule", rule) for rule in _WITH.findall(text)]
    if whole := next((way for way in ways if not settings.fault(*way)), None):
        return [whole]
    found = [("rule", APPROVAL)] if re.search(SEVERAL, text) else []
    for count in _HOW_MANY.finditer(text):
        if (number := read_count(count[1] or count[2])) and number > 1:
            is_seats = re.search(SEATS, text)
            found = [("seats", str(number)) if is_seats else ("goal", f"top{number}")]
    return found + times_within(text, settings)


def times_within(text: str, settings: SettingLines) -> list[Stated]:
    """A rhythm after "every", and a deadline after a word such as "by"."""
    starts = [("repeat", text[found.start() :]) for found in _EVERY.finditer(text)]
    for cue in _CUE.finditer(text):
        # The cue stays if it is another language's: "до 18 часов" is not 18 hours.
        is_foreign = re.fullmatch(rf"(?i){role('until')}:? ", cue[0])
        starts.append(("closes", f"{cue[0].rstrip(': ')} {cue[1]}" if is_foreign else cue[1]))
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
    text: str, settings: SettingLines, *, is_likely: bool = False, may_be: bool = True
) -> bool:
    """Asks. If it is none, it goes to the settings or the description."""
    meant, keyed = _unsaid(guesses(text, settings), settings), KEYED.fullmatch(text)
    readings = [(settings.label(*each), "setting") for each in meant[:1]]
    question: Text = openings.what_is(text)
    if keyed and (key := terms.key_of(keyed[1])):
        question = settings.fault(key, keyed[2]) or question
    readings.append((openings.as_remark(text), "remark"))
    if may_be:
        readings.append((openings.as_option(text), "option"))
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
    settings.found += settings.doubts.ask(
        deadlines.IS_IT_A_SETTING.format(text=clip(text, 80)),
        (settings.label(*unsaid[0]), unsaid),
        (deadlines.ONLY_A_REMARK, []),
    )


def _unsaid(meant: list[Stated], settings: SettingLines) -> list[Stated]:
    said = {key for key, _ in settings.found}
    if said & {"goal", "seats", "rule"}:
        said |= {"goal", "seats", "rule"}
    return [each for each in meant if each[0] not in said]


def _note_unread_deadline(text: str, settings: SettingLines) -> None:
    is_named = re.search(CLOSING, text) and re.search(UNTIL, text)
    if is_named and _unsaid([("closes", "")], settings):
        settings.doubts.notes.append(deadlines.NOT_READ.format(text=clip(text, 80)))


def without_asides(lines: list[str], settings: SettingLines) -> list[str]:
    """Among times, which are a grammar of their own: `let me know by Sunday` offers no Sunday."""
    kept: list[str] = []
    for line in lines:
        clauses = re.split(r"(?<=[,;.?!(–—]) ?(?=[^\W\d])| - ", line)
        starts = (line.index(each) for each in clauses if _sets_a_deadline(each, settings))
        at = next(starts, None)
        is_title = at == 0 and not kept
        if at is None or is_title or is_an_option(line[at:].rstrip(")"), settings):
            kept.append(line)
        else:
            kept.append(line[:at].rstrip(" ,;(-–—"))
    return list(filter(None, kept))


def _sets_a_deadline(text: str, settings: SettingLines) -> bool:
    return bool(re.search(CLOSING, text)) and "closes" in dict(guesses(text, settings))
