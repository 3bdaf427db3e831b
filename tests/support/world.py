"""The real bot, real SQLite and the stand-in on one movable clock, with people to play."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from regretless_bot.platforms.telegram.updates import person_address, room_address
from regretless_bot.playground.standin import StandIn
from regretless_bot.runtime.startup import running_bot
from regretless_bot.settings import Settings
from regretless_bot.storage.votes import in_room, next_wake
from regretless_bot.votes.progress import UNDO_WINDOW

NOON = datetime(2027, 3, 2, 12, tzinfo=UTC).timestamp()  # A Tuesday.
LUNCH = "Where do we eat?\nThai\nPizza\nSushi\nTacos"
CONTROLS = {
    "Same to me",
    "Skip",
    "Undo",
    "Stop asking",
    "Can't do…",
    "No opinion…",
    "Put these above the rest",
    "Done: none of the rest",
}
FOLD, FOLDED = "⚙️ Organiser", ("Decide now", "More time", "Close", "Fix", "✏️ Fix")
_OUR_FAULT = (
    "parse entities",
    "ENTITY_",
    "too long",
    "TOO_LONG",
    "BUTTON_DATA",
    "text is empty",
    "URL_INVALID",
)


def choices(message):
    """The options that a question offers; none if the message is no question."""
    labels = message.labels if message else []
    return [label for label in labels if label not in CONTROLS] if "Skip" in labels else []


def address_of(user_or_chat):
    return (room_address if user_or_chat.id < 0 else person_address)(user_or_chat.id)


def settings_for(telegram, **changes):
    """Nothing comes from the environment."""
    usual = {"token": telegram.token, "api_url": telegram.url, "monitor_listen": None}
    return Settings.model_construct(**usual | changes)


class World:
    def __init__(self, database, ballots_in_groups=False):
        self.now, self._ballots_in_groups = NOON, ballots_in_groups
        self.database = database
        self.telegram = StandIn(clock=lambda: self.now)
        self.ann, self.bo, self.cy, self.di = map(self.telegram.add_user, ["Ann", "Bo", "Cy", "Di"])
        self.group = self.add_group("Lunch club", [self.bo, self.cy, self.di])
        self.bot, self.beside = None, []
        self._stop = None

    def add_group(self, title, members, *, bot_is_admin=False, **options):
        group = self.telegram.add_group(title, self.ann, members, **options)
        group.add_bot(by=self.ann, admin=bot_is_admin)
        return group

    def add_people(self, count):
        return [self.telegram.add_user(f"Member {number}") for number in range(count)]

    async def start(self, **changes):
        # In a task of its own, because a fixture starts and ends in different tasks.
        switches = {"flood_limits": False, "ballots_in_groups": self._ballots_in_groups}
        settings = settings_for(self.telegram, db=self.database, **switches | changes)
        started, self._stop = asyncio.get_running_loop().create_future(), asyncio.Event()

        async def run():
            async with running_bot(settings, lambda: self.now, self.beside) as bot:
                started.set_result(bot)
                await self._stop.wait()

        self._task = asyncio.create_task(run())
        await asyncio.wait([started, self._task], return_when=asyncio.FIRST_COMPLETED)
        self.bot = started.result() if started.done() else self._task.result()
        await self.settle()

    async def stop(self):
        self._stop.set()
        await self._task
        self.bot = None

    async def restart(self, **changes):
        await self.stop()
        await self.start(**changes)

    async def settle(self):
        async with asyncio.timeout(60):
            await self.bot.settle(lambda: self.telegram.unconfirmed)

    async def wait(self, seconds):
        """Let time pass, stopping at each moment when a vote is due."""
        end = self.now + seconds
        while self.now < end:
            due = await next_wake(self.bot.store.database)
            self.now = min(end, max(due or end, self.now))
            await self.settle()

    async def say(self, user, text, chat=None, **options):
        """Returns the bot's new messages in that chat, as one text."""
        chat = chat or self.group
        await self.settle()
        before = chat.bot_messages
        user.say(chat, text, **options)
        await self.settle()
        return "\n\n".join(m.text for m in chat.bot_messages if m not in before)

    async def whisper(self, user, text, **options):
        return await self.say(user, text, user.private, **options)

    async def press(self, user, label, message=None):
        """An organiser's button is unfolded first. If that is refused, so is the press."""
        message = message or self.screen(user)
        if label in FOLDED and FOLD in message.labels[-1:]:
            unfolding = await self.press(user, FOLD, message)
            if message.labels[-1] == FOLD:
                return unfolding
        press = user.press(message, label)
        await self.settle()
        return press

    async def folded(self, card, label):
        """One of the organiser's buttons."""
        await self.press(self.ann, FOLD, card)
        return card.button(label)

    async def open(self, text=LUNCH, chat=None, command="vote", **options):
        """Returns the card."""
        chat = chat or self.group
        reply = await self.say(self.ann, f"/{command} {text}", chat, **options)
        if reply.count("❓") == 1 and "→ Time zone: UTC" in reply and "⚠️" not in reply:
            await self.press(self.ann, "Open", chat.bot_messages[-1])  # A group is asked once.
        else:
            assert reply.startswith("🗳"), reply
        return next(m for m in reversed(chat.bot_messages) if m.text.startswith("🗳"))

    async def join(self, user, card, ranking=None):
        await self.press(user, "Vote", card)
        if ranking:
            reply = await self.whisper(user, ranking, reply_to=self.screen(user))
            assert "Read as" in reply, reply

    async def forget(self, user):
        await self.whisper(user, "/forget")
        await self.press(user, "Erase everything")
        return self.screen(user).text

    async def answer(self, user, taste):
        """Answer truthfully for as long as there are questions. Returns the number of taps."""
        taps = 0
        while offered := choices(self.screen(user)):
            await self.press(user, min(offered, key=taste.index))
            taps += 1
        return taps

    async def finish(self, tastes, chat=None):
        """Have everyone answer until the result is posted, and return that."""
        while sum([await self.answer(user, taste) for user, taste in tastes.items()]):
            pass
        await self.wait(UNDO_WINDOW)
        return self.result(chat)

    async def id_of(self, user_or_group):
        """The bot's own id for them."""
        return (await self.bot.store.directory.at(address_of(user_or_group))).id

    async def votes(self, chat=None):
        """Newest first."""
        store = self.bot.store
        return await store.votes(
            await in_room(store.database, await self.id_of(chat or self.group))
        )

    def screen(self, user):
        messages = user.private.bot_messages
        return messages[-1] if messages else None

    def results(self, chat=None):
        return [m for m in (chat or self.group).bot_messages if m.text.startswith("🏆")]

    def result(self, chat=None):
        [result] = self.results(chat)
        return result

    async def details(self, chat=None):
        """The text behind the latest result's Details button."""
        chat = chat or self.group
        await self.press(self.ann, "Details", self.results(chat)[-1])
        return [m.text for m in chat.seen_by(self.ann) if m.text.startswith("Details")][-1]

    def pings(self, user):
        """Messages that the bot started, as they read when they arrived."""
        first_texts = [(m.edits or [m.text])[0] for m in user.private.bot_messages]
        return [text for text in first_texts if "could settle" in text or "only reminder" in text]

    def malformed_requests(self):
        outcomes = [call.outcome for call in self.telegram.calls]
        return [outcome for outcome in outcomes if any(fault in outcome for fault in _OUR_FAULT)]


@asynccontextmanager
async def open_world(database, **options):
    world = World(database, **options)
    async with world.telegram:
        await world.start()
        try:
            yield world
        finally:
            if world.bot:
                await world.stop()
