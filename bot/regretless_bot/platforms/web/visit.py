"""Where a link has led a reader, and what they may do there."""

import hashlib
import zlib
from dataclasses import dataclass
from functools import cached_property

from regretless_bot.conversation import intents, page_reads
from regretless_bot.conversation.links import guest_address
from regretless_bot.conversation.page_reads import Contact, Kind, Link
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views.values import Button
from regretless_bot.platforms.web.guard import Denied
from regretless_bot.platforms.web.markup import THIS_VOTE, HtmlWriter
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.votes import naming, secrecy
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.members import Member
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import group
from regretless_bot.wording import web as words

_MOST_WATCHED = 50
"""With more voters, the table of who can come no longer redraws every open page."""


@dataclass
class Visit:
    store: VoteStore
    reader: Reader
    link: Link
    vote: VoteState
    earlier: list[str]
    """The link's votes but for its latest, newest first."""
    chat: Contact
    """The guest; for an organiser, the vote's room."""

    @classmethod
    async def by(
        cls,
        store: VoteStore,
        reader: Reader,
        place: str,
        token: str,
        round: str = "",
        *,
        has_pass: bool = False,
    ) -> "Visit":
        """Changes nothing. A guest is a browser with this link, and so a stranger to others."""
        link = await page_reads.link_with(store.database, token)
        vote_ids = await page_reads.votes_of(store.database, token) if link else []
        meant = [each for each in vote_ids if not round or round_of(each) == round]
        vote = await store.vote(meant[0]) if meant else None
        if not (link and vote) or (link.kind == Kind.MANAGE) != (place == "manage"):
            raise Denied(404, words.GONE)
        if link.kind == Kind.MANAGE:
            chat = await store.room_of(vote)
        else:
            chat = await _guest_by(store, reader, link)
        if link.is_withdrawn and chat.id not in vote.members and not has_pass:
            raise Denied(404, words.GONE)
        if vote.outcome and vote.outcome.is_small:
            vote = secrecy.for_reader(vote, await _guests_of(store, reader, vote, link))
        return cls(store, reader, link, vote, vote_ids[1:], chat._replace(language=reader.language))

    async def afresh(self) -> "Visit":
        round = self.html.round if self.is_past else ""
        return await self.by(self.store, self.reader, self._place, self.link.token, round)

    @property
    def is_organiser(self) -> bool:
        return self.link.kind == Kind.MANAGE

    @property
    def is_past(self) -> bool:
        """An earlier round, which can only be looked at."""
        return self.vote.id in self.earlier

    @property
    def path(self) -> str:
        return self.path_of(self.vote.id) if self.is_past else self.latest_path

    @property
    def latest_path(self) -> str:
        return f"/{self._place}/{self.link.token}"

    def path_of(self, earlier: str) -> str:
        return f"{self.latest_path}/round/{round_of(earlier)}"

    @property
    def is_someone_elses(self) -> bool:
        return self.link.holder not in (None, self.chat.address.key)

    @property
    def member(self) -> Member | None:
        return self.vote.members.get(self.chat.id)

    @property
    def may_order(self) -> bool:
        """Whether they can put the whole list in order now."""
        vote, member = self.vote, self.member
        is_ranked = kind_of(vote).takes_an_order and kind_of(vote).takes_ballots(vote)
        return vote.is_open and is_ranked and member is not None and not member.left

    @property
    def state(self) -> str:
        return self.state_in(self.vote, common_state(self.vote))

    def state_in(self, vote: VoteState, common: str) -> str:
        """Differs whenever the page does, but for a guest not with every other's answer."""
        if naming.has_table(vote) and (self.is_organiser or vote.turnout <= _MOST_WATCHED):
            said = [len(member.log) for member in vote.members.values()]
            common = f"{common}.{vote.turnout}.{vote.screens_shown}.{_digest(said)}"
        if self.is_organiser:
            facts = vote.turnout, len(vote.members), vote.guests, vote.stands, vote.is_deciding
            return f"{common}.{_digest((*facts, vote.leaders))}"
        member = vote.members.get(self.chat.id)
        return f"{common}.{(member.page or member.screen).serial}" if member else common

    @property
    def press(self) -> str:
        return self.reader.sent("press").replace(THIS_VOTE, self.vote.id)

    @property
    def is_of_this_round(self) -> bool:
        return self.reader.sent("round") == self.html.round

    @property
    def zone(self) -> str:
        """A guest's own. An organiser types times by the vote's clock, and so reads them by it."""
        return (None if self.is_organiser else self.reader.zone) or self.vote.terms.time_zone

    @cached_property
    def html(self) -> HtmlWriter:
        vote_id = self.vote.id
        # None that ends the vote: the page has those, and asks first.
        reopen = Button(group.COMMANDS["reopen"], intents.Reopen(vote_id))
        offers = {"reopen": reopen} if self.is_organiser else {}
        this_round = round_of(vote_id)
        return HtmlWriter(self.reader, self.store.clock(), self.zone, vote_id, this_round, offers)

    @property
    def _place(self) -> str:
        return "manage" if self.is_organiser else "vote"


def round_of(vote_id: str) -> str:
    return hashlib.sha256(vote_id.encode()).hexdigest()[:8]


async def _guest_by(store: VoteStore, reader: Reader, link: Link) -> Contact:
    if link.is_mailed:
        return await store.directory.at(guest_address(link.mailed_guest))
    key = await page_reads.guest_at(store.database, link.token, reader.derived("guest", link.token))
    return await store.directory.at(guest_address(key))


async def _guests_of(store: VoteStore, reader: Reader, vote: VoteState, own: Link) -> set[int]:
    """Whom this browser is, by each of the vote's links."""
    in_force = await page_reads.to_ballot(store.database, vote.id)
    used = [link for link in in_force if link.holder or link.kind == Kind.OPEN]
    used = [link for link in used if link == own or not link.is_mailed]
    return {(await _guest_by(store, reader, link)).id for link in used}


def common_state(vote: VoteState) -> str:
    stage = vote.is_nominating, vote.ended_at, vote.next_deadline
    # An erased name must leave the result's pages, and the downloads that are kept for them.
    names = (
        vote.outcome
        and naming.keeps_names(vote)
        and sum(bool(m.name) for m in vote.members.values())
    )
    wording = vote.title, vote.description, vote.names, [option.note for option in vote.options]
    return _digest((vote.id, wording, stage, vote.outcome, names))


def _digest(facts: object) -> str:
    return f"{zlib.crc32(repr(facts).encode()):x}"
