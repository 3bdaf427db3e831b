"""Reads the bot's messages as a person does: by their text and labels, never by button data."""

import re
from collections.abc import Collection
from functools import cache
from itertools import accumulate, pairwise

from regretless_bot.playground.opinions import PART_SEPARATOR
from regretless_bot.playground.standin import Button, Group, Message
from regretless_bot.votes.members import Mark
from regretless_bot.wording import funding, marks, members, nominations, series, ticks
from regretless_bot.wording import group as group_words
from regretless_bot.wording.languages import NAMES, translation
from regretless_bot.wording.text import Text, worded

_CARD_MARK = "🗳 "
_NOTE_MARK = " – "
_ISOLATED = re.compile("\u200e\u2068(.*?)\u2069")


@cache
def in_any_language(text: Text) -> frozenset[str]:
    return frozenset(worded(text, translation(code)) for code in NAMES)


def shows(message: Message, text: Text) -> bool:
    return any(words in message.text for words in in_any_language(text))


def button_for(message: Message, label: Text) -> Button | None:
    return next((b for b in message.buttons if b.label in in_any_language(label)), None)


def cards(group: Group) -> list[Message]:
    return [message for message in group.bot_messages if message.text.startswith(_CARD_MARK)]


def open_cards(group: Group) -> list[Message]:
    return [card for card in cards(group) if button_for(card, group_words.VOTE)]


def card_for(question: Message, group: Group) -> Message | None:
    heading = _CARD_MARK + question.text.partition("\n")[0]
    fitting = [card for card in open_cards(group) if card.text.partition("\n")[0] == heading]
    return fitting[-1] if fitting else None


def numbers_on(card: Message) -> dict[str, str]:
    """Each option's number."""
    return {name: number for number, name in _numbered_lines(card)}


def nominating_cards(group: Group) -> list[Message]:
    return [card for card in cards(group) if button_for(card, nominations.NOMINATE)]


def is_question(message: Message) -> bool:
    return _controls_row(message) is not None or is_for_marks(message) or bool(ticks_on(message))


def is_for_marks(message: Message) -> bool:
    return shows(message, marks.HOW_TO) and bool(message.keyboard)


def ticks_on(message: Message) -> list[tuple[str, bool, Button]]:
    """Each project's name, whether it is ticked, and its button. Empty on any other screen."""
    if not shows(message, funding.QUESTION):
        return []
    return [
        (button.label.partition(" · ")[2], button.label.startswith(ticks.TICKED), button)
        for button in message.buttons
        if button.label.startswith((ticks.TICKED, ticks.UNTICKED)) and " · " in button.label
    ]


def marks_on(question: Message) -> list[tuple[str, Mark | None, Button]]:
    """Each option's name, its mark so far, and its button. The last two rows are controls."""
    found: list[tuple[str, Mark | None, Button]] = []
    for button in _offered(question, -2):
        sign, _, name = button.label.partition(" ")
        mark = Mark(marks.SIGNS.index(sign)) if sign in marks.SIGNS else None
        found.append((button.label if mark is None else name, mark, button))
    return found


def control(question: Message, text: str) -> Button:
    """Searched from the end, since an option may have the same name."""
    return next(button for button in reversed(question.buttons) if button.label == text)


def choices(question: Message, known: Collection[str] = ()) -> dict[str, Button]:
    """The whole name of each option offered, with its button."""
    buttons = _offered(question, _controls_row(question))
    names = _combinations(question, buttons) or [
        button.label if button.label in known else _whole_name(question, button)
        for button in buttons
    ]
    return dict(zip(names, buttons, strict=True))


def last_time(question: Message) -> list[str]:
    """The lines that "Same as last time" would confirm, if it is on offer."""
    if str(series.SAME_AS_LAST_TIME) not in question.labels[:1]:
        return []
    text = _ISOLATED.sub(r"\1", question.text).partition(f"{series.LAST_TIME}\n")[2]
    gap = str(series.NOT_COVERED).partition("{")[0]
    return text.partition("\n\n")[0].partition(f"\n{gap}")[0].split("\n")


def claims(
    lines: list[str], names: list[str], question: Message, above: Collection[str]
) -> list[tuple[str, str, bool]]:
    """Each pair that the lines order, and whether they tie it. Empty if a name is unreadable."""
    runs = [
        [
            *(tier.split(" = ") for tier in chain.split(" > ")),
            *([lower.split(", ")] if lower else []),
        ]
        for chain, _, lower in (line.partition(", ahead of ") for line in lines)
    ]
    ties = [
        tier.split(" = ") for line in lines for tier in line.split(", ahead of ")[0].split(" > ")
    ]
    # "The rest" is what the text neither places nor leaves out, below what is placed `above` it.
    gap = question.text.partition(str(series.NOT_COVERED).partition("{")[0])[2].partition("\n")[0]
    placed = {name for tier in runs[0] for name in tier}
    rest = [n for n in names if n not in placed and n not in gap[:-1].split(", ")]
    rest = [name for name in rest if name not in above]
    runs = [[rest if tier == ["the rest"] else tier for tier in run] for run in runs]
    pairs = [(a, b, True) for tie in ties for a, b in pairwise(tie)]
    pairs += [(a, b, False) for run in runs for up, down in pairwise(run) for a in up for b in down]
    return pairs if all(a in names and b in names for a, b, _ in pairs) else []


def _offered(question: Message, end: int | None) -> list[Button]:
    has_verdicts = str(series.SAME_AND_BETTER) in question.labels
    has_shortlist = question.labels[0] in in_any_language(members.ABOVE_REST)
    rows = question.keyboard[bool(last_time(question)) + has_verdicts + has_shortlist : end]
    return [button for row in rows for button in row]


def _controls_row(message: Message) -> int | None:
    same, skip = in_any_language(members.SAME), in_any_language(members.SKIP)
    pairs = [(place, row[:2]) for place, row in enumerate(message.keyboard) if len(row) > 1]
    return max((at for at, (a, b) in pairs if a.label in same and b.label in skip), default=None)


def _combinations(question: Message, buttons: list[Button]) -> list[str]:
    """A build vote sets out the parts that differ under the letters A and B."""
    blocks = re.findall(r"\n\n([AB])(?: · .*)?((?:\n.+: .+)+)", question.text)
    if [f"{letter}: " for letter, _ in blocks] != [button.label[:3] for button in buttons]:
        return []
    names = [PART_SEPARATOR.join(re.findall(r"\n.+?: (.+)", parts)) for _, parts in blocks]
    return names if len(set(names)) == len(names) else []


def _numbered_lines(message: Message) -> list[tuple[str, str]]:
    return re.findall(r"^(\d+)\. (.+)$", _ISOLATED.sub(r"\1", message.text), re.M)


def _whole_name(question: Message, button: Button) -> str:
    """A name that is too long for its button is written out under the same number."""
    number, _, name = _ISOLATED.sub(r"\1", button.label).partition(". ")
    if not (number.isdecimal() and name):
        return button.label
    line = dict(_numbered_lines(question)).get(number, name)
    starts: list[str] = list(accumulate(line.split(_NOTE_MARK), lambda a, b: a + _NOTE_MARK + b))
    return next((s for s in starts if s.endswith(name.rpartition("…")[2])), starts[0])
