"""A vote that was given in labelled fields, as on a form. Each is taken as it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from regretless_bot.limits import Refusal
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.opening.captions import with_pictures
from regretless_bot.reading.opening.messages import Refiner, listed_in, vote_of
from regretless_bot.reading.opening.proposals import Answers, Attachment, Proposal
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.options import has_marks, read_option, without_marks
from regretless_bot.reading.terms import split_setting
from regretless_bot.votes.spec import Terms
from regretless_bot.votes.spelling import tidy
from regretless_bot.wording import openings

FieldsReader = Callable[
    [str, Sequence[str], Attachment | None, SettingLines, Terms, Answers], Proposal
]
"""Gets the title, and the lines of options."""


@dataclass(frozen=True)
class Fields:
    title: str
    options: str
    """One a line. For /build the parts, and for /when the times."""
    description: str = ""
    setting_lines: str = ""


def read_fields(
    read: FieldsReader,
    fields: Fields,
    defaults: Terms,
    now: float,
    table: Attachment | None = None,
    answers: Answers | None = None,
) -> Proposal:
    answers = answers or Answers()
    settings = SettingLines(Doubts(answers.picks), now)
    settings.remarks += filter(None, [fields.description])
    for line in _lines(fields.setting_lines):
        if not (stated := split_setting(line, colon_optional=True)):
            raise Refusal(openings.not_a_setting(line))
        settings.found.append(stated)
    return read(fields.title, _lines(fields.options), table, settings, defaults, answers)


def listed_of(
    title: str,
    lines: Sequence[str],
    table: Attachment | None,
    settings: SettingLines,
    defaults: Terms,
    answers: Answers,
    *,
    refine: Refiner | None = None,
) -> Proposal:
    if table and lines:
        raise Refusal(openings.TABLE_OR_LIST)
    is_pasted_list = all(has_marks([*lines]))  # Else "- 5 degrees" keeps its minus.
    options = [read_option(line) for line in (without_marks([*lines]) if is_pasted_list else lines)]
    options = listed_in(table, settings.doubts) if table else options
    options = with_pictures(options, answers.pictures, settings.doubts, defaults.language)
    options = refine(options, settings.doubts) if refine else options
    return vote_of(title, options, settings, defaults, answers)


def _lines(text: str) -> list[str]:
    return [tidy(line) for line in text.splitlines() if line.strip()]
