"""Who on a roll of links has voted, as far as its organiser may know."""

from collections.abc import Sequence

from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction, begin
from regretless_bot.conversation.views.guests import Attendance
from regretless_bot.storage import links
from regretless_bot.storage.links import Link
from regretless_bot.votes import secrecy
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState


async def of_links(
    transaction: Transaction, vote: VoteState, in_force: Sequence[Link]
) -> list[Attendance]:
    if not (secrecy.may_name_voters(vote) and vote.guests.named):
        return [Attendance.UNTOLD] * len(in_force)
    by_person, found = await transaction.inspect(vote.id, _of_members), {}
    # By name and address, since a link that is being reissued has no stored token yet.
    for name, address, person in await links.holders(transaction.store.database, vote.id):
        if person in by_person:
            found[name, address] = by_person[person]
    return [found.get((link.name, link.address), Attendance.ABSENT) for link in in_force]


async def of_roll(store: VoteStore, vote: VoteState, in_force: Sequence[Link]) -> list[Attendance]:
    async with begin(store) as transaction:
        return await of_links(transaction, vote, in_force)


def _of_members(vote: VoteState, analysis: Analysis) -> dict[int, Attendance]:
    found = dict.fromkeys(vote.members, Attendance.OPENED)
    is_news_to = kind_of(vote).subject.is_news_to
    for person, ballot in analysis.voters(vote).items():
        found[person] = (
            Attendance.BEHIND if vote.is_open and is_news_to(ballot) else Attendance.VOTED
        )
    return found
