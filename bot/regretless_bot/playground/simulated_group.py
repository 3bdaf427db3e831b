"""The real bot and a group of simulated members, on the stand-in, with nothing kept afterwards."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from regretless.errors import RegretlessError
from regretless_bot.platforms.telegram.updates import room_address
from regretless_bot.playground.members import SimulatedMember
from regretless_bot.playground.opinions import Opinion
from regretless_bot.playground.standin import Group, StandIn, User
from regretless_bot.runtime.startup import Runtime, running_bot
from regretless_bot.settings import Settings
from regretless_bot.storage import votes
from regretless_bot.votes.model import VoteState

_LONGEST_SILENCE = 60
_NAMES = (
    "Ann Bo Cy Dev Eli Fay Gus Hana Ivo Jun Kai Lena Mo Nia Omar Pia Quin Ravi Sam Tess Uma Vik "
    "Wen Xia Yara Zed Abe Bea Cal Dara Emil Finn Gita Hugo Ines Joel Kim Luis Mei Noor Olga Per "
    "Rosa Suki Tom Ugo Vera Will Yuki Zoe"
)


class Clock:
    """A time source that can skip a wait."""

    def __init__(self, source: Callable[[], float]) -> None:
        self._source, self._skipped = source, 0.0

    def __call__(self) -> float:
        return self._source() + self._skipped

    def skip_to(self, moment: float) -> None:
        self._skipped += max(0, moment - self())


@dataclass(frozen=True)
class Simulation:
    telegram: StandIn
    bot: Runtime
    clock: Clock
    group: Group
    admin: User
    members: Sequence[SimulatedMember]

    async def settle(self) -> None:
        """Wait until the bot has dealt with everything so far."""
        try:
            async with asyncio.timeout(_LONGEST_SILENCE):
                await self.bot.settle(lambda: self.telegram.unconfirmed)
        except TimeoutError:
            raise RegretlessError(f"the bot was stuck for {_LONGEST_SILENCE} seconds.") from None

    async def votes(self, *, is_open: bool | None = None) -> list[VoteState]:
        """The bot's own records, which the members never see."""
        store = self.bot.store
        room = await store.directory.at(room_address(self.group.id))
        return await store.votes(await votes.in_room(store.database, room.id, is_open=is_open))


@asynccontextmanager
async def open_simulation(
    opinions: Sequence[Opinion], clock: Clock, person: str | None = None
) -> AsyncIterator[Simulation]:
    """The admin is `person`, whom nobody simulates, or else the first member."""
    with TemporaryDirectory(prefix="regretless-") as folder:
        async with StandIn(clock=clock, record_calls=False) as telegram:
            users = [telegram.add_user(_name(number)) for number in range(len(opinions))]
            admin = telegram.add_user(person) if person else users[0]
            group = telegram.add_group("Friday club", admin, users)
            members = [
                SimulatedMember(user, group, opinion)
                for user, opinion in zip(users, opinions, strict=True)
            ]
            settings = Settings.model_construct(
                token=telegram.token,
                db=Path(folder, "demo.db"),
                api_url=telegram.url,
                flood_limits=False,
                monitor_listen=None,
            )
            async with running_bot(settings, clock) as bot:
                simulation = Simulation(telegram, bot, clock, group, admin, members)
                group.add_bot(by=admin)
                await simulation.settle()
                yield simulation


def _name(number: int) -> str:
    names = _NAMES.split()
    lap, place = divmod(number, len(names))
    return f"{names[place]} {lap + 1}" if lap else names[place]
