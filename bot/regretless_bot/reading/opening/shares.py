"""The message after /assign: a vote's, with room for several people in some options."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.reading.capacities import PEOPLE, capacity_in
from regretless_bot.reading.catalogues.listed import option_grid
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.opening.fields import listed_of
from regretless_bot.reading.opening.messages import note_of, read_vote
from regretless_bot.reading.opening.proposals import Answers, Attachment, Proposal
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.options import read_options
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import SHARING, Option, Terms
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import shares
from regretless_bot.wording.text import Text

_HEADING = re.compile(
    rf"(?i)(?:(?:max\.?|no\.?|number|#)(?: of)? )?(?:capacity|how many|{role('capacity')}|{PEOPLE})"
    r"(?: needed)?(?: \(.*\))?\??"
)


def read_assign(
    text: str,
    defaults: Terms,
    now: float,
    table: Attachment | None = None,
    answers: Answers | None = None,
) -> Proposal:
    refine = partial(_with_capacities, table)
    terms = replace(defaults, rule=SHARING)
    return _checked(read_vote(text, terms, now, table, answers, refine=refine))


def assign_of(
    title: str,
    lines: Sequence[str],
    table: Attachment | None,
    settings: SettingLines,
    defaults: Terms,
    answers: Answers,
) -> Proposal:
    terms, refine = replace(defaults, rule=SHARING), partial(_with_capacities, table)
    return _checked(listed_of(title, lines, table, settings, terms, answers, refine=refine))


def _checked(proposal: Proposal) -> Proposal:
    """A rule or seats would make it another kind of vote."""
    if proposal.terms.rule != SHARING:
        key = "seats" if "goal" in proposal.settings else "rule"
        raise Refusal(shares.NOT_FOR_SHARING.format(key=SETTINGS[key].name))
    return proposal


def read_more_shares(text: str, vote: VoteState) -> tuple[Option, ...]:
    options = read_options(text)
    for option in options:
        if (found := capacity_in(option.name)) and found.doubtful_form is not None:
            several, one = f"{found.name} ×{found.number}", f"{option.name} ×1"
            raise Refusal(shares.WRITE_CAPACITY.format(several=several, one=one))
    return tuple(_typed(options, Doubts(), reads_numbers=False))


def _with_capacities(
    table: Attachment | None, options: Sequence[Option], doubts: Doubts
) -> list[Option]:
    if table:
        options = _from_column(table, options, doubts)
    return _merged(_typed(options, doubts, reads_numbers=True), doubts)


def _typed(options: Sequence[Option], doubts: Doubts, *, reads_numbers: bool) -> list[Option]:
    """A bare number may be one in a note, or if it ends every name, unlike `Room 1`, `Room 2`."""
    bare = [capacity_in(option.name, may_be_bare=True) for option in options]
    may_be_bare = reads_numbers and len({fold(b.name) for b in bare if b}) == len(options)
    verdicts: dict[int | None, bool] = {None: True}
    read = []
    for option in options:
        typed, note = option.name, option.note
        found = capacity_in(typed, may_be_bare=may_be_bare)
        if not found and note and (reads_numbers or not note.isdigit()):
            typed, note = f"{option.name} – {note}", ""
            found = each if (each := capacity_in(typed)) and each.name == option.name else None
        if found and found.doubtful_form not in verdicts and option.capacity is None:
            verdicts[found.doubtful_form] = _is_so(shares.IS_IT_CAPACITY.format(text=typed), doubts)
        if found and option.capacity is None and verdicts[found.doubtful_form]:
            option = replace(
                option, name=found.name, note=note, capacity=_count(found.number, typed)
            )
        read.append(option)
    return read


def _from_column(table: Attachment, options: Sequence[Option], doubts: Doubts) -> Sequence[Option]:
    headings = list({key: None for option in options for key in option.attributes})
    if len(headings) == 1 and headings[0].isdigit():  # There are no headings.
        first = option_grid(table.data, table.name).table()[0].cells[0]
        options = [Option(str(first), attributes={headings[0]: float(headings[0])}), *options]
    has_words = any(isinstance(v, str) for option in options for v in option.attributes.values())
    if has_words and all(option.name.isdigit() for option in options):
        doubts.notes.append(shares.NAMED_BY_NUMBERS)
    named = [key for key in headings if _HEADING.fullmatch(key)]
    numeric = [
        key
        for key in headings
        if all(re.fullmatch("[0-9]{1,3}", _cell(option, key) or "1") for option in options)
    ]
    asked = (
        key
        for key in named or numeric
        if [key] == named or _is_so(shares.IS_COLUMN_CAPACITY.format(heading=key), doubts)
    )
    if (column := next(asked, None)) is None:
        return options
    read = []
    for option in options:
        if cell := _cell(option, column):
            count = found.number if (found := capacity_in(f"? ({cell})")) else cell
            others = {key: value for key, value in option.attributes.items() if key != column}
            capacity = _count(count, f"{option.name}: {cell}")
            option = replace(option, note=note_of(others), attributes=others, capacity=capacity)
        read.append(option)
    return read


def _cell(option: Option, heading: str) -> str:
    value = option.attributes.get(heading, "")
    return value if isinstance(value, str) else f"{value:g}"


def _merged(options: Sequence[Option], doubts: Doubts) -> list[Option]:
    """An option that is listed twice may be for two people."""
    kept: dict[tuple[str, str], Option] = {}
    repeats = []
    for option in options:
        first = kept.setdefault(key := (fold(option.name), fold(option.note)), option)
        if first is option:
            continue
        if _is_so(shares.IS_REPEAT_CAPACITY.format(name=first.name), doubts):
            kept[key] = replace(first, capacity=_count(str(first.room + option.room), first.name))
        else:
            repeats.append(option)
    return [*kept.values(), *repeats]


def _is_so(question: Text, doubts: Doubts) -> bool:
    return doubts.ask(question, (shares.AS_CAPACITY, True), (shares.AS_ONE_EACH, False))


def _count(count: str, typed: str) -> int:
    if not (re.fullmatch("[0-9]{1,9}", count) and 1 <= int(count) <= limits.MAX_SHARERS):
        raise Refusal(shares.BAD_CAPACITY.format(text=typed, limit=limits.MAX_SHARERS))
    return int(count)
