"""One command or button press: who made it, where, and how to answer them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from regretless.errors import RegretlessError
from regretless_bot.conversation import records
from regretless_bot.conversation.incoming import Origin, Upload
from regretless_bot.conversation.platform import Aside, Platform, Shareable
from regretless_bot.conversation.presenter import present
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.views.screens import screen
from regretless_bot.conversation.views.values import DeepLink, View
from regretless_bot.limits import Refusal
from regretless_bot.storage import votes
from regretless_bot.storage.contacts import Contact
from regretless_bot.votes.events import Effect, Event, ShowScreen
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_events import MemberEvent, Seated, Signature
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import card, faults, group, refusals
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import Clipped, Text, clip, lines, worded


def about(vote: VoteState, text: Text) -> Text:
    """Under the vote's title, unless it names the vote already."""
    title = clip(vote.title, 60)
    is_named = any(f"“{each}" in str(text) for each in (title, vote.title[:20]))
    return text if is_named else lines(group.QUOTED.format(title=title), text)


@dataclass
class Request:
    transaction: Transaction
    origin: Origin
    chat: Contact
    """A room, or in private the sender."""
    sender: Contact | None
    """None for someone who hides behind a room's name."""
    upload: Upload | None = None
    is_press: bool = False
    wants_reply: bool = False
    """The press completes a typed command, which is answered in the chat like any other."""
    toast: Text = ""
    is_alert: bool = False
    """The toast stays until they close it."""
    deep_link: DeepLink | None = None
    is_aside: bool = False
    """The presser's own screen is shown to them in the room."""
    aside: Aside | None = None
    shareable: list[Shareable] | None = None
    subject: VoteState | None = None
    """The vote that the replies are about."""
    _is_admin_of: dict[int, bool] = field(default_factory=dict)

    @property
    def store(self) -> VoteStore:
        return self.transaction.store

    @property
    def platform(self) -> Platform:
        return self.store.platform(self.chat)

    @property
    def person(self) -> int | None:
        return self.sender.id if self.sender else None

    @property
    def is_private(self) -> bool:
        return not self.chat.address.is_room

    def say(
        self,
        view: View,
        slot: str | None = None,
        vote_id: str | None = None,
        *,
        is_edit: bool = False,
    ) -> None:
        self.transaction.send(
            self.chat,
            view,
            is_edit=is_edit,
            vote_id=vote_id,
            slot=slot,
            topic=self.origin.topic,
            reply_to=None if self.is_private or self.is_press else self.origin.message_id,
        )

    def tell(self, text: Text) -> None:
        """A short answer: a pop-up after a press, a reply after a message."""
        if self.origin.is_copy or (self.is_press and not self.wants_reply):
            self.toast = text
        elif vote := self.subject:
            self.say(View(Clipped(about(vote, text), 1000)), vote_id=vote.id)
        else:
            self.say(View(Clipped(text, 1000)))

    async def votes(self, vote_ids: list[str]) -> list[VoteState]:
        """Those that can be read. A room is told if some cannot."""
        found: list[VoteState] = []
        is_damage = False
        for vote_id in vote_ids:
            try:
                found += filter(None, [await self.store.vote(vote_id)])
            except records.Damaged:
                is_damage = True
        if is_damage and not found:
            raise Refusal(faults.SOME_DAMAGED)
        if is_damage and not self.is_private:
            self.tell(faults.SOME_DAMAGED)
        return found

    async def own_votes(self) -> list[VoteState]:
        """In private: the open votes that the sender is in."""
        vote_ids = await votes.of_member(self.store.database, self.chat.id, is_open=True)
        return [vote for vote in await self.store.votes(vote_ids) if vote.has_member(self.chat.id)]

    @contextmanager
    def concerning(self, vote: VoteState) -> Iterator[None]:
        """From here on the replies name this vote, and so does a refusal within."""
        self.subject = vote
        try:
            yield
        except RegretlessError as error:
            raise Refusal(about(vote, error.cause)) from None

    async def apply(self, vote_id: str, event: Event) -> VoteState:
        return await self.show(*await self.transaction.apply(vote_id, self.signed(event)))

    def signed(self, event: Event) -> Event:
        """What the sender does as a member comes with their name."""
        seated = Seated(event, Seat.PRIVATE) if isinstance(event, MemberEvent) else event
        if not (isinstance(seated, Seated) and seated.event.person == self.person):
            return event
        return replace(seated, signature=Signature(self.origin.name, self.origin.handle))

    async def show(self, vote: VoteState, effects: list[Effect]) -> VoteState:
        own = self.own_screens(effects) if self.is_aside else []
        if own:
            self._show_own_screen(vote, own[-1])
        for text in await present(self.transaction, vote, [e for e in effects if e not in own]):
            self.tell(text)
        return vote

    def own_screens(self, effects: list[Effect]) -> list[ShowScreen]:
        """Those that answer what the sender has just done."""
        screens = (effect for effect in effects if isinstance(effect, ShowScreen))
        return [each for each in screens if each.person == self.person and not each.ping]

    @property
    def shows_asides(self) -> bool:
        person = None if self.is_private else self.origin.person
        return person is not None and self.platform.shows_asides(self.chat.address, person)

    def show_aside(
        self, view: View, *, is_secret: bool, excuse: Text = "", if_busy: Text = card.BUSY
    ) -> None:
        language = translation((self.sender or self.chat).language)
        body = self.platform.draw(view, language)
        self.aside = Aside(body, is_secret, worded(excuse, language), worded(if_busy, language))

    def _show_own_screen(self, vote: VoteState, effect: ShowScreen) -> None:
        member, space = vote.members[effect.person], self.platform.space
        view = screen(vote, effect.person, replace(space, message=space.aside), effect.notice)
        # Only a first question is the same for everyone.
        is_plain = not (member.log or member.earlier or kind_of(vote).shows_answers)
        other_way = card.USE_CARD if kind_of(vote).is_on_card(vote) else card.USE_PRIVATE
        if_busy = lines(effect.notice and Clipped(effect.notice, 50), card.BUSY, other_way)
        self.show_aside(view, is_secret=not is_plain, if_busy=if_busy)

    def require_person(self) -> int:
        if self.sender is None:
            raise Refusal(refusals.OLD_BUTTON)
        return self.sender.id

    async def is_member(self, room: Contact) -> bool | None:
        """None if their platform cannot tell."""
        return self.sender and await self.platform.is_member(room.address, self.sender.address)

    async def require_admin(self, room: Contact) -> None:
        if self.origin.speaks_for_room or room.id == self.person:
            return
        if self.sender is None:
            raise Refusal(refusals.AS_CHANNEL)
        if not room.address.is_room:  # Somebody else's private chat.
            raise Refusal(refusals.ADMINS_ONLY)
        if room.id not in self._is_admin_of:
            is_admin = await self.platform.is_admin(room.address, self.sender.address)
            self._is_admin_of[room.id] = is_admin
        if not self._is_admin_of[room.id]:
            raise Refusal(refusals.ADMINS_ONLY)

    async def is_organiser(self, vote: VoteState) -> bool:
        try:
            await self.require_organiser(vote)
        except Refusal:
            return False
        return True

    async def require_organiser(self, vote: VoteState | None = None) -> None:
        """An admin; or, where everyone may open votes, a member opening or running their own."""
        room = await self.store.room_of(vote) if vote else self.chat
        if self.sender and (vote is None or vote.opener == self.person):
            defaults = await records.group_defaults(self.store.database, room)
            if (
                defaults.anyone_opens
                and room.address.is_room
                and not self.origin.is_broadcast
                and await self.is_member(room) is not False
            ):
                return
        await self.require_admin(room)
