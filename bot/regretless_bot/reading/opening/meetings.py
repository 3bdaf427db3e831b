"""The message after /when: a title, times to choose from, and setting lines."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import any_of, spelled
from regretless_bot.reading.names.removals import without_named
from regretless_bot.reading.opening import asides
from regretless_bot.reading.opening.proposals import (
    Answers,
    Attachment,
    NoOptions,
    Proposal,
    proposal_of,
)
from regretless_bot.reading.opening.replies import ADD, is_meant_as_option
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.opening.titles import count_in
from regretless_bot.reading.times.slots import read_slots
from regretless_bot.votes import clock
from regretless_bot.votes.slots import closing_in_time, options_for
from regretless_bot.votes.spec import APPROVAL, Option, Terms
from regretless_bot.wording import deadlines, marks, openings
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import Text, clip, worded

_DURATION = re.compile(
    rf"(?im)^{any_of(['duration', *spelled('settings', 'duration')])} ?[:=] ?(.+)"
)


def read_when(
    text: str,
    defaults: Terms,
    now: float,
    table: Attachment | None = None,
    answers: Answers | None = None,
) -> Proposal:
    answers = answers or Answers()
    settings = SettingLines(Doubts(answers.picks), now)
    text = _DURATION.sub(lambda found: _length_or_deadline(found[0], found[1], settings), text)
    lines = asides.without_asides(settings.take(text), settings)
    proposal = when_of("", lines, table, settings, defaults, answers)
    count, is_likely = count_in(f"{proposal.title} {proposal.description}", len(proposal.options))
    notes = [openings.FINDS_ONE_TIME.format(count=count)] if is_likely else []
    return replace(proposal, notes=(*proposal.notes, *notes))


def _length_or_deadline(line: str, length: str, settings: SettingLines) -> str:
    """Here `duration: 2h` is more likely the meeting's than the vote's."""
    return settings.doubts.ask(
        openings.what_is(line),
        (deadlines.EACH_LASTS.format(length=clip(length, 20)), f"for {length}"),
        (settings.label("closes", length), line),
    )


def when_of(
    title: str,
    lines: Sequence[str],
    table: Attachment | None,
    settings: SettingLines,
    defaults: Terms,
    answers: Answers,
) -> Proposal:
    """Unless the title is given, it is whatever stands before the times."""
    if table:
        raise Refusal(marks.NO_FILES)
    now, body, defaults = settings.now, "\n".join(lines), replace(defaults, rule=APPROVAL)
    terms = proposal_of("", [], settings, defaults, answers).terms  # For its time zone.
    if terms.rule != defaults.rule:
        raise Refusal(marks.HAS_OWN_RULE)
    zone = clock.zone(terms.time_zone)
    first = read_slots(body, now, zone)
    picked = read_slots(answers.hours if answers.days else "", now, zone, answers.days)
    options = options_for(sorted(first.slots + picked.slots, key=lambda s: s.start), terms, now)
    unread, assumed = [*first.unread, *picked.unread], [*first.doubts, *picked.doubts]
    if title and first.title:
        unread.append(first.title)
    for addition in answers.additions:
        if (fewer := without_named(addition, options)) is not None:
            options = fewer
            continue
        added = read_slots(ADD.sub("", addition), now, zone)
        is_alike = {slot.is_all_day for slot in added.slots} <= {
            option.slot.is_all_day for option in options if option.slot
        }
        is_plain = is_alike and not (added.title or added.unread)
        is_sure = is_plain or ADD.match(addition) or not (options and added.slots)
        if not (is_sure or is_meant_as_option(addition, settings.doubts)):
            continue
        unread += filter(None, (added.title, *added.unread))
        assumed += added.doubts
        slots = [*(replace(o.slot, note=o.note) for o in options if o.slot), *added.slots]
        options = options_for(sorted(slots, key=lambda slot: slot.start), terms, now)
    settings.remarks += dict.fromkeys(unread)
    assumed += [marks.NOT_A_TIME.format(text=clip(piece, 60)) for piece in unread]
    settings.doubts.notes += {str(note): note for note in assumed}.values()
    if len(options) < 2 and not terms.nominations:
        raise NoOptions(marks.NEEDS_TIMES)
    title = title or first.title or worded(marks.TITLE, translation(terms.language))
    proposal = proposal_of(title, options, settings, defaults, answers)
    proposal = replace(proposal, terms=replace(proposal.terms, is_for_times=True))
    is_given = "closes" in {*proposal.settings, *answers.settings}
    return proposal if is_given else closing_in_time(proposal, now)


def read_more_times(
    text: str, terms: Terms, now: float, beside: Sequence[Option] = ()
) -> tuple[list[Option], list[Text]]:
    """For /add: the options, and what had to be assumed.

    A time without an end lasts as long as those `beside` it, if they all agree.
    """
    found = read_slots(text, now, clock.zone(terms.time_zone))
    if stray := next(filter(None, (found.title, *found.unread, text * (not found.slots))), None):
        raise Refusal(marks.UNREADABLE.format(text=clip(stray, 60)))
    timed = [o.slot for o in beside if o.slot and not (o.removed or o.slot.is_all_day)]
    lengths = {slot.end and slot.end - slot.start for slot in timed}
    usual = lengths.pop() if len(lengths) == 1 else None
    slots = [replace(s, end=s.end or (usual and s.start + usual)) for s in found.slots]
    return options_for(slots, terms, now), list(found.doubts)
