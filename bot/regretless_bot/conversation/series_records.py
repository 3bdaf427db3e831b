"""A series to and from its stored form, and kept in step with its rounds.

Locks are taken in the order room, vote, series.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from regretless_bot.conversation import records
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.views.series import offer_of_regulars, paused_by_itself
from regretless_bot.limits import MAX_SERIES, Refusal
from regretless_bot.storage import pictures, rolls
from regretless_bot.storage import series as stored
from regretless_bot.votes import regulars
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.roll import Circle
from regretless_bot.votes.series import Series, changed
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.wording import series as wording

_SERIES = TypeAdapter(Series)


async def read(store: VoteStore, series_id: str) -> Series | None:
    """None if it has ended, or is damaged."""
    row = await stored.load(store.database, series_id)
    try:
        return _SERIES.validate_json(row.state) if row else None
    except ValidationError:
        return None


async def load(transaction: Transaction, series_id: str | None) -> Series | None:
    """Held until the commit."""
    if series_id is None:
        return None
    await transaction.hold(series_id)
    return await read(transaction.store, series_id)


async def in_room(store: VoteStore, room: int) -> list[Series]:
    found = [await read(store, each) for each in await stored.in_room(store.database, room)]
    return list(filter(None, found))


def save(transaction: Transaction, series: Series) -> Series:
    transaction.write(stored.save(series.id, _SERIES.dump_json(series).decode(), series.next_at))
    transaction.write(*pictures.hold("series", series.id, (o.picture for o in series.options)))
    return series


async def amend_terms(
    transaction: Transaction, series_ids: Iterable[str], change: Callable[[Terms], Terms]
) -> None:
    for series_id in sorted(series_ids):
        if series := await load(transaction, series_id):
            save(transaction, replace(series, terms=change(series.terms)))


async def start(transaction: Transaction, vote: VoteState, terms: Terms | None = None) -> Series:
    """With this vote as its first round, in place of any that it had. `terms`: of later ones."""
    assert vote.series is not None
    store, room, terms = transaction.store, vote.place.room, terms or vote.terms
    await transaction.hold(vote.series)
    if len(set(await stored.in_room(store.database, room)) - {vote.series}) >= MAX_SERIES:
        raise Refusal(wording.TOO_MANY.format(limit=MAX_SERIES))
    defaults = await records.group_defaults(store.database, await store.room_of(vote))
    is_nominated = terms.nominations and not vote.is_nominating
    series = Series(
        vote.series,
        vote.title,
        () if is_nominated else tuple(vote.options[option] for option in vote.live),
        terms,
        next_at=None,
        last_round=vote.id,
        description=vote.description,
        catalogue=vote.catalogue,
        room_title=vote.place.title,
        topic=vote.place.topic,
        follows_group_zone=terms.time_zone == defaults.time_zone,
        winners={vote.id: vote.chosen} if vote.outcome else {},
    )
    transaction.write(stored.create(series.id, room, vote.opener))
    series = replace(series, next_at=series.following(store.clock()))
    return save(transaction, series.with_round(vote, store.clock()))


def shares_its_list(series: Series) -> bool:
    return kind_of(series).subject.has_own_list and not series.terms.nominations


async def note_options(
    transaction: Transaction,
    vote: VoteState,
    added: Sequence[Option] = (),
    removed: Collection[str] = (),
) -> None:
    """What changes in the latest round carries over, unless each round has its own list."""
    series = await load(transaction, vote.series)
    is_shared = kind_of(vote).subject.has_own_list and not vote.terms.nominations
    if series and series.last_round == vote.id and is_shared:
        save(transaction, replace(series, options=changed(series.options, added, removed)))


async def note_result(transaction: Transaction, vote: VoteState) -> None:
    if before := await load(transaction, vote.series):
        series = save(transaction, before.with_result(vote.id, vote.chosen, vote.turnout))
        if before.next_at and not series.next_at:
            room = await transaction.store.room_of(vote)
            transaction.send(room, paused_by_itself(series), topic=series.topic)
        await _offer_regulars(transaction, series, vote)


async def regulars_of(store: VoteStore, room: int, series_id: str) -> list[int]:
    return regulars.among(await _attendance(store, room, series_id))


async def _attendance(store: VoteStore, room: int, series_id: str) -> list[tuple[list[int], bool]]:
    return await rolls.attendance(store.database, room, series_id, regulars.ROUNDS_CONSIDERED)


async def _offer_regulars(transaction: Transaction, series: Series, vote: VoteState) -> None:
    """Once, if its rounds wait for people who never come. This round is not stored yet."""
    terms, size = series.terms, vote.place.size
    is_for_everyone = not terms.voters and terms.circle == Circle.EVERYONE
    is_due = len(series.winners) >= regulars.ROUNDS_BEFORE_OFFER and not series.has_offered_regulars
    if not (size and vote.size and series.next_at and is_for_everyone and is_due):
        return
    came = [
        p
        for p, member in vote.members.items()
        if member.log and not (member.left or member.is_guest)
    ]
    earlier = await _attendance(transaction.store, vote.place.room, series.id)
    count = len(regulars.among([*earlier, (came, vote.course.had_last_call)]))
    if regulars.FEWEST <= count < size:
        save(transaction, replace(series, has_offered_regulars=True))
        room = await transaction.store.room_of(vote)
        transaction.send(room, offer_of_regulars(series, count, size), topic=series.topic)


async def follow_zone(transaction: Transaction, room: int, time_zone: str) -> None:
    for series_id in await stored.in_room(transaction.store.database, room):
        series = await load(transaction, series_id)
        if series and series.follows_group_zone and series.terms.time_zone != time_zone:
            moved = replace(series, terms=replace(series.terms, time_zone=time_zone))
            # From half a day before, so that a round that was skipped stays skipped.
            since = max((series.next_at or 0) - 12 * 3600, transaction.store.clock())
            save(transaction, replace(moved, next_at=series.next_at and moved.following(since)))
