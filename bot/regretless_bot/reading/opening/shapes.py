"""The test of a plain list: its items are alike in shape.

It only decides whether to ask. It may ask too often, which costs a tap.
"""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from regretless_bot.reading import lists, terms
from regretless_bot.reading.capacities import without_capacity
from regretless_bot.reading.lexicons import any_of, role, spelled, time_words
from regretless_bot.reading.opening.setting_lines import CLOSES
from regretless_bot.reading.options import PICTURE, read_option


def words(english: str, *roles: str) -> str:
    """A pattern for any of these words, or for those of other languages in these roles."""
    return rf"(?i:(?<![\w'’])(?:{english}|{role(*roles)})(?!\w))"


_DAYS = [*time_words.WEEKDAYS, *time_words.DAYS_FROM_NOW, *time_words.NAMED_HOURS, "weekend"]
_DAY = any_of([*_DAYS, *(word for word in spelled("times", *_DAYS) if len(word) > 3)])
TIME = rf"(?i:\b(?:{_DAY}|[0-9]{{1,2}}(?::[0-9]{{2}}|m| ?(?:[ap]m|h|uhr|{lists.UNIT})))\b)"
UNTIL = words("until|till?|by|before|within|due|ends|closing|no later than|open for", "until")
EVERY = words(rf"every|each|(?:bi-?)?weekly|monthly|{any_of(spelled('times', 'every'))}")
_ON_DAYS = [word for word, days in time_words.SETS_OF_DAYS.items() if len(days) == 1]
_HOW_OFTEN = ["daily", "weekly", "biweekly", "fortnightly", "monthly", *_ON_DAYS]
ON_DAYS = words(any_of([*_ON_DAYS, *spelled("times", *_ON_DAYS)]))
"""As "mondays", which needs no "every"."""
HOW_OFTEN = words(any_of([*_HOW_OFTEN, *spelled("times", *_HOW_OFTEN)]))
PICK = words("pick|choose|elect|select|we need", "pick")
SEATS = words(rf"seats|{any_of(spelled('values', 'seats'))}")
SEVERAL = words("multiple|multi-?choice|more than one|as many as|all that|several", "several")
TOPIC = words(
    r"wh(?:at|ich|ere|en|o)|how|for|best|favou?rite|next|new|our|team|vote|poll|pick|choose"
    r"|lunch|dinner|breakfast|food|snacks?|drinks|film|movie|books?|games?|name|venue|place|trip"
    r"|location|date|day|time|night|colou?r|logo|gift|theme|topic|budget|plans?|party|meeting"
    r"|election|committee|board|chair|chores|tasks|jobs|duties|rota|rooms|shifts|talks"
    r"|roster|schedule|housework|roles|assignments",
    *("topic", "pick"),
)
STOP = r"(?<!\b\w)(?<!\b\w\w)(?<!\b[A-Z][a-z]s)(?<!\.)\.++|(?<!\.)\.\.++|(?<![!?])[!?…。！]++"
"""The end of a sentence. Not that of `Mrs.`, `J.` or `15.`."""
VOTING = words(
    r"vot(?:es?|ing)|poll|ballot|results?|winners?|majority|run-?off|anonymous(?:ly)?"
    r"|please|pl[sz]|thanks?|cheers|rsvp|reply|answers?|let (?:me|us) know|asap|suggestions|ideas"
    r"|options?|thoughts|etc|p\.?s",
    *("voting", "please", "reply", "options"),
)
_TALK = words(
    r"\w+['’](?:m|re|ve|ll|t)|(?:it|let)['’]?s|im|i|we|you|me|us|my|our|your|is|are|be|will|can|need"
    r"|have|dont|if|so|but|whatever|any\w+|everyone|guys|just|also|only|what|which|who|not|else"
    r"|either|maybe|e\.g|sorry|welcome|idk|lol|^bring",
    "talk",
)
ANSWER = words("yes|no|maybe|for|against|in|out", "answer")
_MAIN_WORD = re.compile(r"\b(?!the\b|and\b)[^\W\d][\w'’]{2,}|\b[^\W\d]+$")
_CONSONANT = "[b-df-hj-np-tv-xzбвгджзк-нп-тф-щ]"
_SHORTHAND = rf"(?<![0-9] )(?<![\w'’./-])(?:{_CONSONANT}{{2,}}|q|(?:[hjх][aа]){{2,}})(?![\w.])"
"""No vowel, or laughter: "thx", "спс", "jaja"."""


class Sign(Enum):
    """What names seldom have, unless all of a list do."""

    SETTING = (
        rf"{UNTIL}:?(?: [^\W\d]{{1,8}}){{0,2}} (?:[0-9]|{TIME}|(?i:{lists.UNIT}|eod|eow)\b)"
        rf"|(?i:^\W*{terms.NAMES} ?[:=]|\b(?:max\.?|top) ?\d)|^\W*{EVERY} |{PICK} \w|\d {SEATS}"
        rf"|{SEVERAL}|{words(CLOSES + '|close (?:at|in|on|by)')}"
    )
    VOTE = rf"{VOTING}|\s@\w|^@\w+\s|^@all"
    TALK = _TALK
    SHORTHAND = rf"{_SHORTHAND}|^[^(]*\)"
    END = rf"^(?!\w[\w-]*[!.]$).*(?:{STOP})(?:\W|$)"
    JOINT = r"\s(?:[-–—/+=]|\w\w?\.)\s|[(\[;]|,\s(?![0-9])|->"
    # "Dune: Part Two" is a name, unlike "colour: red" and "Secret: Yes".
    LABEL = rf"^(?:[a-zа-я][^:]*|{TOPIC}):\s|:\s(?:[0-9]|(?i:yes|no|on|off)\b)"
    NO_NAME = rf"^\W*$|^{lists.LINK}$|^\(|[:?]$|^(?:or|and)$"
    CLOCK = TIME
    RHYTHM = rf"^(?:\w\w )?{HOW_OFTEN}\W*$"
    PRICE = "[$€£₽%]"


SPEECH = frozenset({Sign.SETTING, Sign.VOTE, Sign.TALK, Sign.SHORTHAND})
_HABITS = (lists.LINK, f"^{PICTURE}", "[0-9]", Sign.JOINT.value)
"""An item that lacks one of these stands out if all the others have it."""


@lru_cache(maxsize=1024)
def signs(item: str) -> frozenset[Sign]:
    name = _name(item)
    found = {sign for sign in Sign if re.search(sign.value, name)}
    main = _MAIN_WORD.findall(name)
    is_headline = main and all(word[0].isupper() for word in main) and not name.isupper()
    return frozenset(found - {Sign.TALK} if is_headline else found)  # "Lean on Me"


def _name(item: str) -> str:
    """What is in quotation marks, or after a bar, is as its author wants it."""
    name = without_capacity(read_option(item).name)
    return "Name" if lists.unquoted(name) != name else name[:300].strip() or "-"


def length(item: str) -> int:
    """In words, but for small ones and the rest of a proper name."""
    sides = (side.split()[1:] for side in re.split(": | [-–—] ", _name(item)))
    return 1 + max(sum(len(word) > 3 and word[0].islower() for word in side) for side in sides)


def is_answer(item: str) -> bool:
    """Such as "Yes, gladly". Its fellows may be short sentences too."""
    return bool(re.match(rf"\W*{ANSWER}(?:\W*$|,)", item))


def is_about_the_vote(text: str) -> bool:
    return bool(signs(text) & {Sign.SETTING, Sign.VOTE})


def is_sentence(text: str) -> bool:
    return is_about_the_vote(text) or Sign.TALK in signs(text) or length(text) > 3


def own_signs(item: str, others: Sequence[str]) -> frozenset[Sign]:
    """Only the first half can vouch for a sign, since asides come last, and in runs."""
    return signs(item).difference(*map(signs, others[: len(others) // 2 + 1]))


def is_longer(item: str, others: Sequence[str], least: int = 1) -> bool:
    return length(item) > max(least, *map(length, others))


def breaks_a_habit(item: str, others: Sequence[str]) -> bool:
    """Of the list's: to start with a capital or without, or to have a link or a figure."""
    own, *theirs = (re.sub(r"^\W+", "", each)[:1] for each in (item, *others))
    is_opposite = str.isupper if own.islower() else str.islower
    is_lacking = any(
        not re.search(habit, item) and all(re.search(habit, other) for other in others)
        for habit in _HABITS
    )
    has_own_case = own.isalpha() and all(map(is_opposite, theirs))
    has_own_link = re.search(lists.LINK, item) and not re.search(lists.LINK, " ".join(others))
    is_odd = is_lacking or bool(has_own_link)
    return len(others) > 1 and (has_own_case or (is_odd and " " in _name(item)))


def stands_out(item: str, others: Sequence[str]) -> bool:
    """For the end of a list that has no bullets, which is where asides mostly stand."""
    own = own_signs(item, others)
    if any(map(is_answer, others)) and length(item) < 4:
        return bool(own - {Sign.TALK, Sign.JOINT})
    is_only_phrase = _name(item).partition(" ")[2].islower() and len(others) > 2
    is_only_phrase &= not any(" " in _name(other) for other in others)
    return bool(own) or is_only_phrase or is_longer(item, others, 2) or breaks_a_habit(item, others)


def aside_within(item: str) -> int:
    """Where words about the vote, or a closing "etc", begin after a name. Else 0."""
    closing = rf"(?=\S{{2,3}}\W*$){VOTING}|{_SHORTHAND}\W*$"
    found = re.search(rf" (?:{Sign.SETTING.value}|{closing})", item[:300])
    return found.start() if found else 0


def is_surely_a_remark(item: str, others: Sequence[str]) -> bool:
    """Words alone never say so: "Gracias a la vida" is a song. Its shape must agree."""
    own = own_signs(item, others)
    if item.endswith("?"):
        return Sign.TALK in own
    if own & {Sign.NO_NAME, Sign.LABEL} or re.fullmatch(rf"\W*{VOTING}\W*", item):
        return True
    is_punctuated = bool(own & {Sign.END, Sign.JOINT})
    if own & {Sign.SETTING, Sign.VOTE}:
        return is_punctuated or breaks_a_habit(item, others) or is_longer(item, others, 2)
    return is_punctuated and bool(own & SPEECH) and len(item.split()) > 2
