"""/again and /repeat."""

from collections.abc import Sequence
from dataclasses import replace

from regretless_bot.conversation import rounds, series_records
from regretless_bot.conversation.presenter import GUIDE, present
from regretless_bot.conversation.request import Command, Request, about
from regretless_bot.conversation.views import series as views
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.reading import times
from regretless_bot.reading.changes import (
    Step,
    is_for_a_series,
    read_changes,
    read_series_terms,
    read_step,
    without_title,
)
from regretless_bot.reading.model import Option, Terms
from regretless_bot.reading.opening.meetings import weeks_later
from regretless_bot.reading.opening.proposals import with_deadline
from regretless_bot.reading.options import check_options
from regretless_bot.reading.repeats import describe, next_after, read_repeat
from regretless_bot.storage import series as stored
from regretless_bot.votes import events
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.series import Series, changed, copy_of, shifted
from regretless_bot.wording import group, nominations, openings
from regretless_bot.wording import series as wording
from regretless_bot.wording.text import clip, clip_apart

_SERIES = " series"
"""The key under which a command keeps the series that was chosen for it."""


def fits_again(command: Command, vote: VoteState, now: float) -> bool:
    try:
        rest = read_changes(command.text, vote.names, vote.terms, now).rest
        return not rest or bool(times.read_deadline(rest, now, vote.terms.time_zone))
    except Refusal:
        return False


async def again(request: Request, command: Command, vote: VoteState) -> None:
    await request.require_organiser()
    open_votes = await rounds.check_room(request.transaction, request.chat.id)
    if any(other.title == vote.title for other in await request.store.outlines(open_votes)):
        raise Refusal(openings.ALREADY_OPEN.format(title=vote.title))
    now, live = request.store.clock(), tuple(vote.options[option] for option in vote.live)
    series = await series_records.load(request.transaction, vote.series)
    if series:
        terms = series.terms_for_another_round(now)
    else:
        terms = replace(vote.terms, repeat=None, rest_winners=0)
    terms = terms if vote.ended_in_nominations else replace(terms, nominations=0)
    shares_list = series and not (series.catalogue or series.terms.nominations)
    live = weeks_later(series.options, terms, now) if series and shares_list else live
    changes = read_changes(command.text, [option.name for option in live], terms, now)
    options = _checked(changed(live, changes.added, changes.removed), live, terms, vote.catalogue)
    if series and shares_list:
        series = replace(series, options=options)
        options = changed(options, removed=series.resting())
    copy = copy_of(vote.title, options, terms, vote.catalogue, vote.description, now)
    if changes.rest:
        terms = with_deadline(terms, changes.rest, now)
        copy = replace(copy, terms=terms, deadline=now + terms.nominations + terms.duration)
    place = Place(request.chat.id, request.origin.title, request.origin.topic)
    follows = series.last_round if series else vote.id
    opened, _ = await rounds.open_vote(
        request.transaction, rounds.new_id(), copy, place, request.person, series, follows
    )
    if series:
        series_records.save(request.transaction, series.with_round(opened, now))


def fits_repeat(command: Command, vote: VoteState, now: float) -> bool:
    try:
        changes = read_changes(command.text, vote.names, vote.terms, now)
        if changes.rest and not read_step(changes.rest):
            read_series_terms(changes.rest, vote.terms, vote.opened_at, now)
    except Refusal:
        return False
    return True


async def without_a_vote(request: Request, command: Command) -> bool:
    """Deals with a /repeat that is about the room's series, not about one of its votes."""
    every = await series_records.in_room(request.store, request.chat.id)
    if command.vote_id or not every:
        return False
    if not command.text:
        request.say(views.listing(every, request.store.clock()), f"{GUIDE}:repeat")
        return True
    chosen = [series for series in every if series.id == command.resolved.get(_SERIES)]
    named = [(series, command.text) for series in chosen] or _named(every, command)
    if len(named) == 1:
        await _change(request, named[0][0].id, named[0][1])
    elif named:
        await request.require_organiser()
        titles = clip_apart([series.title for series, _ in named], 32)
        commands = [Command("repeat", text, resolved={_SERIES: s.id}) for s, text in named]
        request.ask_which(group.WHICH_VOTE, list(zip(titles, commands, strict=True)))
    return bool(named)


async def repeat(request: Request, command: Command, vote: VoteState) -> None:
    if vote.series and await series_records.read(request.store, vote.series):
        await _change(request, vote.series, command.text)
    elif read_step(command.text):
        raise Refusal(wording.DOES_NOT_REPEAT)
    elif command.text:
        await _start(request, command.text, vote)
    else:
        zone = times.zone(vote.terms.time_zone)
        rhythms = {text: read_repeat(text, vote.opened_at, zone) for text in wording.RHYTHMS}
        choices = [(describe(r), replace(command, text=text)) for text, r in rhythms.items() if r]
        request.ask_which(about(vote, wording.HOW_OFTEN), choices, "repeat")


async def on_press(request: Request, series_id: str, step: Step, next_at: int) -> None:
    """A button names the date that it was drawn for, so a double tap skips one round."""
    series = await _held(request, series_id)
    if next_at != views.stamp(series) and step in (Step.SKIP, Step.RESUME):
        raise Refusal(wording.HAS_CHANGED)
    request.say(_take_step(request, series, step), f"{GUIDE}:repeat")


async def _start(request: Request, text: str, vote: VoteState) -> None:
    terms = read_series_terms(text, vote.terms, vote.opened_at, request.store.clock())
    if terms.repeat is None:
        raise Refusal(wording.HOW_OFTEN)
    if terms.closes_at == vote.terms.closes_at:
        opens = next_after(terms.repeat, request.store.clock(), times.zone(terms.time_zone))
        terms = shifted(terms, vote.opened_at, opens)
    series_id = rounds.new_series_id()
    vote = await request.transaction.amend(
        vote.id, lambda v: replace(v, series=series_id, terms=replace(v.terms, repeat=terms.repeat))
    )
    series = await series_records.start(request.transaction, vote, terms)
    await present(request.transaction, vote, [events.ShowCard()])
    request.say(views.listing([series], request.store.clock()), f"{GUIDE}:repeat", vote.id)


async def _held(request: Request, series_id: str) -> Series:
    row = await stored.load(request.store.database, series_id)
    if row is None or row.room_id != request.chat.id:
        raise Refusal(wording.HAS_ENDED)
    if row.opener is not None and row.opener == request.person:
        await request.require_organiser()
    else:
        await request.require_admin(request.chat)
    if (series := await series_records.load(request.transaction, series_id)) is None:
        raise Refusal(wording.HAS_ENDED)
    return series


async def _change(request: Request, series_id: str, text: str) -> None:
    series, now = await _held(request, series_id), request.store.clock()
    if step := read_step(text):
        request.say(_take_step(request, series, step), f"{GUIDE}:repeat")
        return
    changes = read_changes(text, [option.name for option in series.options], series.terms, now)
    last = await request.store.outlines([series.last_round])
    terms = read_series_terms(changes.rest, series.terms, last[0].opened_at if last else now, now)
    if terms.repeat is None:
        request.say(_take_step(request, series, Step.END))
        return
    options = changed(series.options, changes.added, changes.removed)
    options = _checked(options, series.options, terms, series.catalogue)
    is_moved = (terms.repeat, terms.time_zone) != (series.terms.repeat, series.terms.time_zone)
    follows = series.follows_group_zone and terms.time_zone == series.terms.time_zone
    new = replace(series, options=options, terms=terms, follows_group_zone=follows)
    series = new.moved(series, now) if is_moved else new
    series_records.save(request.transaction, series)
    request.say(
        views.listing([series], now, wording.FROM_NEXT_ROUND if text else ""), f"{GUIDE}:repeat"
    )


def _take_step(request: Request, series: Series, step: Step) -> View:
    now = request.store.clock()
    match step:
        case Step.END:
            request.transaction.write(stored.drop(series.id))
            return View(wording.ENDED.format(title=clip(series.title, 200)))
        case Step.PAUSE:
            series = replace(series, next_at=None)
        case Step.RESUME:
            series = replace(series, next_at=series.following(now), unanswered=0)
        case Step.SKIP if series.next_at is None:
            raise Refusal(wording.IS_PAUSED)
        case Step.SKIP:
            series = replace(series, next_at=series.following(max(series.next_at or 0, now)))
    return views.listing([series_records.save(request.transaction, series)], now)


def _checked(
    options: tuple[Option, ...], before: Sequence[Option], terms: Terms, catalogue: str | None
) -> tuple[Option, ...]:
    if options != tuple(before):
        if catalogue:
            raise Refusal(wording.HAS_NO_LIST)
        if terms.additive and {o.name for o in options} - {o.name for o in before}:
            raise Refusal(openings.ADDITIVE_IS_FIXED)
        if len(options) <= terms.places and not terms.nominations:
            raise Refusal(nominations.NEEDS_MORE.format(count=terms.places + 1))
        check_options(options)
    return options


def _named(every: list[Series], command: Command) -> list[tuple[Series, str]]:
    """Those that the text may be about, each with what it says besides their title."""
    text = command.text
    by_title = [(series, rest) for series in every for rest in without_title(text, series.title)]
    if by_title:
        shortest = min(len(rest) for _, rest in by_title)
        return [(series, rest) for series, rest in by_title if len(rest) == shortest]
    is_for_any = command.is_implied or is_for_a_series(text)  # Implied by a reply to their list.
    return [(series, text) for series in every] if is_for_any else []
