"""The test of a plain list: its items are alike in shape.

What is not an option mostly stands first or last, so the ends are held to more than the middle.
The test only decides whether to ask. It may ask too often, which costs a tap.
"""

import re
from collections.abc import Sequence
from enum import Flag, auto
from functools import lru_cache

from regretless_bot.reading import lists, terms
from regretless_bot.reading.lexicons import any_of, role, spelled, time_words
from regretless_bot.reading.opening.setting_lines import CLOSES
from regretless_bot.reading.options import is_link, read_option


def words(english: str, *roles: str) -> str:
    """A pattern for any of these words, or for those of other languages in these roles."""
    return rf"(?i:(?<![\w'’])(?:{english}|{role(*roles)})(?!\w))"


_DAYS = [*time_words.WEEKDAYS, *time_words.DAYS_FROM_NOW, *time_words.NAMED_HOURS]
_DAYS += ["weekend", "end of day", "end of month", "evening", "morning", "afternoon"]
_UNITS = [unit for unit in time_words.UNITS if len(unit) > 1]
_DAY = any_of([*_DAYS, *(word for word in spelled("times", *_DAYS) if len(word) > 3)])
_UNIT = any_of([*_UNITS, *spelled("times", *_UNITS)])
TIME = rf"(?i:\b(?:{_DAY}|[0-9]{{1,2}}(?::[0-9]{{2}}| ?(?:[ap]m|h|m|uhr|{_UNIT})))\b)"
UNTIL = words(
    r"until|till?|by|before|within|due|ends|closing|no later than|open for|you have", "until"
)
_BY_THEN = rf"{UNTIL}:?(?: [^\W\d]{{1,8}}){{0,2}} (?:[0-9]|{TIME}|(?i:{_UNIT}|eod|eow)\b)"
PICK = words("pick|choose|elect|select|we need", "pick")
SEATS = words(rf"seats|{any_of(spelled('values', 'seats'))}")
SEVERAL = words("multiple|multi-?choice|more than one|as many as|all that|several", "several")
TOPIC = words(
    r"wh(?:at|ich|ere|en|o)|how|for|best|favou?rite|next|new|our|team|vote|poll|pick|choose"
    r"|lunch|dinner|breakfast|food|snacks?|drinks|film|movie|books?|games?|name|venue|place|trip"
    r"|location|date|day|time|night|colou?r|logo|gift|theme|topic|budget|plans?|party|meeting|election",
    *("topic", "pick"),
)

_VOTING = words(
    rf"{CLOSES}|close (?:at|in|on|by)|vot(?:es?|ing)|poll|ballot|results?|winners?|wins|ties?|seats"
    r"|majority|(?:instant.)?run-?off|ranked|plurality|borda|anonymous(?:ly)?"
    r"|weekly|(?:max\.?|top) ?\d+"
    r"|please|pl[sz]|thanks?|thx|cheers|rsvp|reply|respond|answers?|let (?:me|us) know|lmk|asap"
    r"|suggest(?:ions?)?|ideas|options?|choices?|thoughts|etc|p\.?s|n\.?b|btw|fyi",
    *("voting", "please", "reply", "options"),
)
_SETTING = (
    rf"(?i:^\W*(?:{terms.NAMES}|{TOPIC}) ?[:=]|^\W*(?:every|{any_of(spelled('times', 'every'))}) )"
)
_TALK = words(
    r"(?:i|we|you|it|that|there|let|who|what)['’](?:m|re|ve|ll|d|s)|im|lets|i|we|you|me|us|my|our|your"
    r"|is|are|was|be|will|would|can|could|should|must|need|have|has|\w+n['’]t|dont|if|so|but"
    r"|because|either|whatever|anything|something|anyone|everyone|guys|folks|maybe|just|also|only"
    r"|this|what|which|who|how|why|when|where|not|else|pays?|first|last|sorry|welcome"
    r"|e\.g|lol|(?:ha)+h?|idk|hurry|quick(?:ly)?|enjoy|budget|^bring",
    "talk",
)
_VERB = rf"(?i:\w\w{role('verb endings')}\b)"
_ANSWER = words("yes|no|yeah|yep|nope|maybe|sure|agree|for|against|in|out", "answer")
_OPT_OUT = words(
    r"none(?: of \w+(?: above)?)?|neither|either|both|other|(?:some|any)(?:thing|where) else"
    r"|(?:i )?(?:don['’]?t|do not) (?:mind|care|know)|(?:i )?can['’]?t (?:make it|come)|not sure"
    r"|no preference|maybe",
    "opt out",
)
_SMALL = words("the|an?|of|and|&|in|on|at|to|for|with", "article", "and", "with", "within a name")
STOP = r"(?<!\b\w)(?<!\b\w\w)(?<!\b[A-Z][a-z]s)(?<!\.)\.++|(?<!\.)\.\.++|(?<![!?])[!?…。！]++"
"""The end of a sentence. Not that of `Mrs.`, `J.` or `15.`."""


class Trait(Flag):
    VOTING = auto()
    """It speaks of the vote itself."""
    TALK = auto()
    """It has a word that sentences have, and names seldom do."""
    STOP = auto()
    JOINT = auto()
    """A dash, a bracket or the like, as if something were tacked on."""
    TIME = auto()
    FIGURE = auto()
    LETTERS = auto()
    PICTURE = auto()
    CAPITAL = auto()


_PATTERNS = {
    Trait.VOTING: rf"{_VOTING}|{_BY_THEN}|{SEVERAL}|{_SETTING}|{PICK} \w|\d {SEATS}"
    r"|\s@\w|^@\w+\s|^@all|(?<!\w)#[^\W\d]",
    Trait.TALK: rf"{_TALK}|{_VERB}",
    Trait.STOP: rf"^(?!\w[\w-]*[!.]$).*(?:(?:{STOP})(?:\W|$)|:$)",
    # "Dune: Part Two" is a name, unlike "colour: red" and "Secret: Yes".
    Trait.JOINT: r"\s(?:[-–—/+=]|\w\w?\.)\s|[(\[;]|->|^[a-zа-я][^:]*:\s"
    r"|:\s(?:[0-9]|(?i:yes|no|on|off)\b)",
    Trait.TIME: TIME,
    Trait.FIGURE: "[0-9]",
    Trait.LETTERS: r"\w",
    Trait.PICTURE: r"^[^\w\s\x00-\u20cf]",
}


@lru_cache(maxsize=1024)
def traits(item: str) -> Trait:
    name = _name(item)
    found = Trait(0)
    for trait, pattern in _PATTERNS.items():
        found |= trait if re.search(pattern, name) else Trait(0)
    if re.sub(r"^[\W\d]+", "", name)[:1].isupper():
        found |= Trait.CAPITAL
    is_name = _is_proper_name(name) or (name.isalpha() and name.istitle())
    return found & ~Trait.TALK if is_name else found


def _name(item: str) -> str:
    """What is in quotation marks, or after a bar, is as its author wants it."""
    name = read_option(item).name
    return "Name" if lists.unquoted(name) != name else name[:300]


def _main_words(item: str) -> list[str]:
    return re.findall(r"[^\W\d][\w'’-]*", re.sub(_SMALL, "", _name(item)))


def _is_proper_name(item: str) -> bool:
    """Such as `The Lord of the Rings`."""
    main = _main_words(item)
    return len(main) > 1 and not item.isupper() and all(word[0].isupper() for word in main)


def length(item: str) -> int:
    """In main words. Either side of a colon or a dash is a name of its own."""
    return max(
        1 if _is_proper_name(side) else len(_main_words(side))
        for side in re.split(":| [-–—] ", _name(item))
    )


def is_sentence(text: str) -> bool:
    return bool(traits(text) & (Trait.VOTING | Trait.TALK | Trait.STOP)) or length(text) > 3


def is_answer(item: str) -> bool:
    """Such as "Yes, gladly". Its fellows may be short sentences too."""
    return bool(re.match(rf"\W*{_ANSWER}(?:\W*$|,)", item))


def first_cue(item: str) -> int:
    """Where it begins to speak of the vote."""
    found = re.search(_PATTERNS[Trait.VOTING], item)
    return found.start() if found else 0


def speaks_of_the_vote(item: str, others: Sequence[str]) -> bool:
    """Unless its fellows do, as with "until 18:00" and "until 20:00"."""
    opening = item.lower().split()[:1]
    has_twin = any(o.lower().split()[:1] == opening and Trait.VOTING in traits(o) for o in others)
    return Trait.VOTING in traits(item) and not (has_twin or _most(Trait.VOTING, others))


def is_out_of_place(item: str, others: Sequence[str]) -> bool:
    """For any item of a list that has no bullets: a heading, a sentence, a bare "or"."""
    if speaks_of_the_vote(item, others) or (is_link(item) and not any(map(is_link, others))):
        return True
    if any(item.endswith(end) and not any(o.endswith(end) for o in others) for end in ":?"):
        return True
    usual = max(len(other.split()) for other in others)
    is_speech = Trait.TALK in traits(item) and len(item.split()) > max(3, 2 * usual)
    is_speech &= not is_answer(item)
    is_joint = re.fullmatch(lists.AND, f" {item} ") and len(item) > 1
    is_list = " / " in item and not any(" / " in other for other in others)
    return bool(is_speech or is_joint or is_list or item.startswith("("))


def stands_out(item: str, others: Sequence[str], *, is_last: bool = True) -> bool:
    """For an item at either end of a list that has no bullets. Most asides come last."""
    own = traits(item)
    if Trait.VOTING in own:
        return speaks_of_the_vote(item, others)
    answers = any(map(is_answer, others)) and (is_answer(item) or length(item) < 5)
    if re.fullmatch(rf"\W*{_OPT_OUT}\W*", item) or (answers and Trait.STOP not in own):
        return False
    if is_last:  # Two asides must not vouch for each other.
        others = others[: len(others) // 2 + 1]
    some, every = Trait(0), ~Trait(0)
    for other in others:
        some, every = some | traits(other), every & traits(other)
    extra, lacking = own & ~some, every & ~own if len(others) > 1 else Trait(0)
    if any(each in own and not _most(each, others) for each in (Trait.TALK, Trait.STOP)):
        return True
    if extra & (Trait.JOINT | Trait.TIME) or Trait.LETTERS in lacking:
        return True
    if " " not in _name(item) or _is_proper_name(item):
        return False
    longest = max(2, *map(length, others))
    if not is_last:
        return length(item) > longest + 1
    has_amount = Trait.FIGURE in extra and bool(re.search(r" .* |[$€£₽%]", _name(item)))
    return length(item) > longest or has_amount or bool(lacking)


def _most(trait: Trait, items: Sequence[str]) -> bool:
    return 2 * sum(trait in traits(item) for item in items) > len(items)
