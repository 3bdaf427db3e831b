"""Further rounds of a vote. Its deadline, such as "friday 5pm", is read afresh for each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.reading.timed_terms import with_deadline
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.series import GAP, Series, changed, day_of
from regretless_bot.votes.slots import closing_in_time, weeks_later
from regretless_bot.votes.spec import Option, Spec, Terms

_TIME_TO_VOTE = 300


def round_at(series: Series, now: float, due: float | None = None) -> Spec:
    """It closes before the next one. If it opens later than `due`, a named close holds."""
    options = changed(weeks_later(series.options, series.terms, now), removed=series.resting())
    proposal = copy_of(series, options, series.terms, now)
    room = series.following(now) - GAP - now
    if due and series.terms.closes_at:
        room = min(room, round_at(series, due).deadline - now)
    if (length := proposal.deadline - now) <= room:
        return proposal
    share, terms = room / length, proposal.terms
    terms = replace(terms, nominations=terms.nominations * share, duration=terms.duration * share)
    return replace(proposal, terms=terms, deadline=now + room)


def is_too_late(series: Series, now: float) -> bool:
    """Whether the round that is due would be all but over, or the next one is nearer."""
    due = series.last_due(now)
    closes = round_at(series, due).deadline
    is_over = closes - now < min(_TIME_TO_VOTE, (closes - due) / 2)
    return is_over or series.following(now) - now < now - due


def moved(series: Series, before: Series, now: float) -> Series:
    """To its new rhythm. A round that was skipped stays so, on its new day."""
    if before.next_at and before.is_skipping(now):
        now = max(now, before.next_at - (before.following(before.next_at) - before.next_at) / 2)
    terms, opens = series.terms, series.following(now)
    if terms.closes_at == before.terms.closes_at:
        terms = shifted(terms, before.following(now), opens)
    return replace(series, terms=terms, next_at=opens, unanswered=0)


def terms_for_another_round(series: Series, now: float) -> Terms:
    """A second go on the same day does not wait for the next day's close."""
    is_second = day_of(now, series.terms) == series.served
    return shifted(series.terms, series.following(now), now) if is_second else series.terms


def next_closes(every: Sequence[Series]) -> list[float | None]:
    return [series.next_at and round_at(series, series.next_at).deadline for series in every]


def shifted(terms: Terms, before: float, opens: float) -> Terms:
    """For a round that opens at another time. If its close would slip by a day, it moves along."""
    if terms.closes_at is None:
        return terms
    old, new = (_closing_after(terms, moment) for moment in (before, opens))
    days_before, days = (
        day_of(moment + each.nominations + each.duration, terms) - day_of(moment, terms)
        for moment, each in ((before, old), (opens, new))
    )
    return replace(old, closes_at=None) if days > days_before else terms


def _closing_after(terms: Terms, now: float) -> Terms:
    with suppress(Refusal):  # A date in the past: a copy runs for as long as the original.
        return with_deadline(terms, terms.closes_at, now) if terms.closes_at else terms
    return terms


def copy_of(of: VoteState | Series, options: Sequence[Option], terms: Terms, now: float) -> Spec:
    """The same vote, opening now."""
    terms = _closing_after(terms, now)
    options = weeks_later(options, terms, now) if kind_of(of).subject.has_own_list else ()
    deadline = now + terms.nominations + terms.duration
    spec = Spec(of.title, options, terms, deadline, of.catalogue, of.description)
    return closing_in_time(spec, now)
