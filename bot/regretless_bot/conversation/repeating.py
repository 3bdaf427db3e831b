"""A vote is run again, or made to repeat, and a series is changed."""

from collections.abc import Sequence
from dataclasses import replace

from regretless_bot.conversation import intents, rounds, series_records
from regretless_bot.conversation.commands.command import Meaning, Question
from regretless_bot.conversation.commands.repeats import how_often
from regretless_bot.conversation.presenter import GUIDE, present
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views import series as views
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.reading import next_rounds
from regretless_bot.storage import links
from regretless_bot.storage import series as stored
from regretless_bot.votes import clock, events, roll_names
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.repeats import next_after
from regretless_bot.votes.roll import Circle
from regretless_bot.votes.series import Series, SeriesAction, changed
from regretless_bot.votes.slots import weeks_later
from regretless_bot.votes.spec import Option, Terms, check_options
from regretless_bot.wording import nominations, openings, organiser
from regretless_bot.wording import series as wording
from regretless_bot.wording.text import Text, clip

_SLOT = f"{GUIDE}:repeat"


async def another_round(
    store: VoteStore, vote: VoteState, series: Series | None, now: float
) -> tuple[tuple[Option, ...], Terms]:
    """What /again starts from."""
    options = tuple(vote.options[option] for option in vote.live)
    if series:
        terms = await store.compute(next_rounds.terms_for_another_round, series, now)
    else:
        terms = replace(vote.terms, repeat=None, rest_winners=0)
    terms = terms if vote.course.ended_in_nominations else replace(terms, nominations=0)
    if series and series_records.shares_its_list(series):
        options = weeks_later(series.options, terms, now)
    return options, terms


async def again(request: Request, intent: intents.Again, vote: VoteState) -> None:
    open_votes = await rounds.check_room(request.transaction, request.chat.id)
    if any(other.title == vote.title for other in await request.store.outlines(open_votes)):
        raise Refusal(openings.ALREADY_OPEN.format(title=vote.title))
    series, now = await series_records.load(request.transaction, vote.series), request.store.clock()
    live, terms = await another_round(request.store, vote, series, now)
    options = _checked(changed(live, intent.added, intent.removed), live, terms, vote)
    if series and series_records.shares_its_list(series):
        series = replace(series, options=options)
        options = changed(options, removed=series.resting())
    copy = await request.store.compute(
        next_rounds.copy_of, replace(vote, members={}), options, terms, now
    )
    if own := intent.terms:
        copy = replace(copy, terms=own, deadline=now + own.nominations + own.duration)
    place = Place(request.chat.id, request.origin.title, request.origin.topic)
    follows = series.last_round if series else vote.id
    opened, _ = await rounds.open_vote(
        request.transaction, rounds.new_id(), copy, place, request.person, series, follows
    )
    if series:
        if copy.terms.guests:  # From now on only their links know them.
            series = replace(series, terms=series.terms.without_guests)
        series_records.save(request.transaction, series.with_round(opened, now))


async def repeat(request: Request, intent: intents.Repeat, vote: VoteState) -> Meaning:
    store, terms = request.store, intent.terms
    if vote.series and await series_records.read(store, vote.series):
        if terms is None:
            return intents.ShowSeries(vote.series)
        series = await held(request, vote.series)  # Begun since they were asked how often.
        return intents.ChangeSeries(series.id, (), (), replace(series.terms, repeat=terms.repeat))
    if terms is None or (rhythm := terms.repeat) is None:
        return await store.compute(how_often, replace(vote, members={}))
    if terms.closes_at == vote.terms.closes_at:
        opens = next_after(rhythm, store.clock(), clock.zone(terms.time_zone))
        terms = await store.compute(next_rounds.shifted, terms, vote.opened_at, opens)
    series_id = rounds.new_series_id()
    vote = await request.transaction.amend(
        vote.id, lambda v: replace(v, series=series_id, terms=replace(v.terms, repeat=rhythm))
    )
    series = await series_records.start(request.transaction, vote, terms)
    await present(request.transaction, vote, [events.ShowCard()])
    request.say(await _listing(request, [series]), _SLOT, vote.id)
    return None


async def show(request: Request, intent: intents.ShowSeries) -> None:
    every = await series_records.in_room(request.store, request.chat.id)
    if not (shown := [each for each in every if intent.series_id in (None, each.id)]):
        raise Refusal(wording.HAS_ENDED)
    request.say(await _listing(request, shown), _SLOT)


async def take_step(request: Request, intent: intents.StepSeries) -> Meaning:
    series = await held(request, intent.series_id)
    is_on_a_page = not request.platform.takes_messages
    if intent.step == SeriesAction.END and is_on_a_page and not intent.is_confirmed:
        return Question(organiser.END_SERIES, [(wording.END, replace(intent, is_confirmed=True))])
    if intent.next_at != views.stamp(series) and intent.step in (
        SeriesAction.SKIP,
        SeriesAction.RESUME,
    ):
        raise Refusal(wording.HAS_CHANGED)
    request.say(await _take_step(request, series, intent.step), _SLOT)
    return None


async def change(request: Request, intent: intents.ChangeSeries) -> None:
    series, terms, now = await held(request, intent.series_id), intent.terms, request.store.clock()
    options = changed(series.options, intent.added, intent.removed)
    options = _checked(options, series.options, terms, series)
    if terms.votes:  # Refused now, rather than when the next round is due.
        guests = await links.to_ballot(request.store.database, series.last_round)
        await request.store.compute(roll_names.roll_of, terms, [each.name for each in guests])
    is_moved = (terms.repeat, terms.time_zone) != (series.terms.repeat, series.terms.time_zone)
    follows = series.follows_group_zone and terms.time_zone == series.terms.time_zone
    new = replace(series, options=options, terms=terms, follows_group_zone=follows)
    if is_moved:
        new = await request.store.compute(next_rounds.moved, new, series, now)
    series = series_records.save(request.transaction, new)
    request.say(await _listing(request, [series], wording.FROM_NEXT_ROUND), _SLOT)


async def wait_for(request: Request, intent: intents.WaitFor) -> Meaning:
    series = await held(request, intent.series_id)
    if series.terms.voters:
        raise Refusal(wording.HAS_CHANGED)
    circle = Circle.REGULARS if intent.only_regulars else Circle.EVERYONE
    return intents.ChangeSeries(series.id, (), (), replace(series.terms, circle=circle))


async def listing(
    store: VoteStore, every: Sequence[Series], notice: Text = "", in_group: bool = False
) -> View:
    closes = await store.compute(next_rounds.next_closes, every)
    return views.listing(every, closes, store.clock(), notice, in_group)


async def _listing(request: Request, every: Sequence[Series], notice: Text = "") -> View:
    in_group = request.platform.takes_messages and not request.is_private
    return await listing(request.store, every, notice, in_group)


async def held(request: Request, series_id: str) -> Series:
    """If the sender may change it."""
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


async def _take_step(request: Request, series: Series, step: SeriesAction) -> View:
    now = request.store.clock()
    match step:
        case SeriesAction.END:
            request.transaction.write(stored.drop(series.id))
            return View(wording.ENDED.format(title=clip(series.title, 200)))
        case SeriesAction.PAUSE:
            series = replace(series, next_at=None)
        case SeriesAction.RESUME:
            series = replace(series, next_at=series.following(now), unanswered=0)
        case SeriesAction.SKIP if series.next_at is None:
            raise Refusal(wording.IS_PAUSED)
        case SeriesAction.SKIP:
            series = replace(series, next_at=series.following(max(series.next_at or 0, now)))
    return await _listing(request, [series_records.save(request.transaction, series)])


def _checked(
    options: tuple[Option, ...], before: Sequence[Option], terms: Terms, of: VoteState | Series
) -> tuple[Option, ...]:
    if options != tuple(before):
        if not kind_of(of).subject.has_own_list:
            raise Refusal(wording.HAS_NO_LIST)
        if terms.additive and {o.name for o in options} - {o.name for o in before}:
            raise Refusal(openings.ADDITIVE_IS_FIXED)
        if len(options) <= terms.places and not terms.nominations:
            raise Refusal(nominations.NEEDS_MORE.format(count=terms.places + 1))
        check_options(options)
    return options
