"""The fields of a form that have to be read. Any other is taken as it is."""

from dataclasses import replace

from regretless_bot.conversation import intents
from regretless_bot.conversation.commands.options import check_can_add, made_up
from regretless_bot.conversation.kinds_on_offer import OPENERS
from regretless_bot.conversation.store import VoteStore
from regretless_bot.reading import times
from regretless_bot.reading.rolls import Reading as Reading
from regretless_bot.reading.rolls import read_roll
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Option


async def addition(store: VoteStore, vote: VoteState, text: str) -> intents.Add:
    check_can_add(vote)
    if not kind_of(vote).subject.is_named_by_people:
        return await store.compute(made_up, text, replace(vote, members={}), store.clock())
    if read := OPENERS[kind_of(vote).command].read_added:
        return intents.Add(vote.id, await store.compute(read, text, replace(vote, members={})))
    name, _, note = (" ".join(part.split()) for part in text.partition("|"))
    return intents.Add(vote.id, (Option(name, note) if name else Option(text),))


async def roll(store: VoteStore, text: str, file: tuple[str, bytes] | None) -> Reading:
    return await store.compute(read_roll, text, file)


async def extension(store: VoteStore, vote: VoteState, moment: str) -> intents.Extend:
    zone = vote.terms.time_zone
    return intents.Extend(
        vote.id, await store.compute(times.read_deadline, moment, store.clock(), zone)
    )
