"""What follows /again and /repeat."""

from dataclasses import replace

from regretless_bot.conversation import intents
from regretless_bot.conversation.commands.command import Command, Meaning, Question
from regretless_bot.conversation.request import about
from regretless_bot.conversation.views.series import stamp
from regretless_bot.limits import Refusal
from regretless_bot.reading.changes import (
    is_for_a_series,
    read_changes,
    read_series_terms,
    read_step,
    without_title,
)
from regretless_bot.reading.timed_terms import with_deadline
from regretless_bot.reading.times.repeats import read_repeat
from regretless_bot.votes import clock
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.repeats import describe
from regretless_bot.votes.series import Series, SeriesAction
from regretless_bot.wording import series as wording


def again(command: Command, vote: VoteState, now: float) -> Meaning:
    changes = read_changes(command.text, vote.names, vote.terms, now)
    terms = with_deadline(vote.terms, changes.rest, now) if changes.rest else None
    return intents.Again(vote.id, changes.added, changes.removed, terms)


def any_change(command: Command, vote: VoteState, now: float) -> None:
    """Refuses what would make sense neither for this vote nor for a series of it."""
    changes = read_changes(command.text, vote.names, vote.terms, now)
    if changes.rest and not read_step(changes.rest):
        read_series_terms(changes.rest, vote.terms, vote.opened_at, now)


def start(text: str, vote: VoteState, now: float) -> Meaning:
    if read_step(text):
        raise Refusal(wording.DOES_NOT_REPEAT)
    terms = read_series_terms(text, vote.terms, vote.opened_at, now)
    if terms.repeat is None:
        raise Refusal(wording.HOW_OFTEN)
    return intents.Repeat(vote.id, terms)


def how_often(vote: VoteState) -> Question:
    zone = clock.zone(vote.terms.time_zone)
    choices = [
        (describe(rhythm), intents.Repeat(vote.id, replace(vote.terms, repeat=rhythm)))
        for text in wording.RHYTHMS
        if (rhythm := read_repeat(text, vote.opened_at, zone))
    ]
    return Question(about(vote, wording.HOW_OFTEN), choices, "repeat")


def change(text: str, series: Series, last_opened_at: float, now: float) -> Meaning:
    if step := read_step(text):
        return intents.StepSeries(series.id, step, stamp(series))
    changes = read_changes(text, [option.name for option in series.options], series.terms, now)
    terms = read_series_terms(changes.rest, series.terms, last_opened_at, now)
    if terms.repeat is None:
        return intents.StepSeries(series.id, SeriesAction.END, stamp(series))
    return intents.ChangeSeries(series.id, changes.added, changes.removed, terms)


def series_named(every: list[Series], command: Command) -> list[tuple[Series, str]]:
    """Those that the text may be about, each with what it says besides their title."""
    text = command.text
    by_title = [(series, rest) for series in every for rest in without_title(text, series.title)]
    if by_title:
        shortest = min(len(rest) for _, rest in by_title)
        return [(series, rest) for series, rest in by_title if len(rest) == shortest]
    is_for_any = command.is_implied or is_for_a_series(text)  # Implied by a reply to their list.
    return [(series, text) for series in every] if is_for_any else []
